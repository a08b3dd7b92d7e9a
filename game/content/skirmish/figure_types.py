"""Reads a skirmish's figure types, weapons and armour: the stock ones, and a scenario's own."""

import re
from collections.abc import Iterable
from functools import cache

from msgspec.structs import asdict

from game.content.errors import ErrorCollector, Problem
from game.content.forces import Origin
from game.content.name_matching import choose
from game.content.schema import decode_table, from_schema, read_toml
from game.content.skirmish.schema import DAMAGE_PATTERN, ArmsSchema, SkirmishSchema, TypeSchema, WeaponSchema
from game.files import ASSETS
from game.rules.skirmish.figure_design import RACES, Armoury, Design, kit_faults
from game.rules.skirmish.spells import SPELLS
from game.rules.skirmish.weapons import Damage, Protection, Weapon


@cache
def stock_types() -> dict[str, TypeSchema]:
    return decode_table(dict[str, TypeSchema], read_toml(ASSETS / "figures.toml"))


@cache
def stock_armoury() -> Armoury:
    return read_armoury(decode_table(ArmsSchema, read_toml(ASSETS / "arms.toml")))


def read_armoury(schema: ArmsSchema | SkirmishSchema) -> Armoury:
    armour = {id: Protection(id=id, **asdict(entry)) for id, entry in schema.armour.items()}
    shields = {id: Protection(id=id, is_shield=True, **asdict(entry)) for id, entry in schema.shields.items()}
    return Armoury({id: _weapon(id, entry) for id, entry in schema.weapons.items()}, armour | shields)


def _weapon(id: str, schema: WeaponSchema) -> Weapon:
    [(dice, plus)] = re.findall(DAMAGE_PATTERN, schema.damage)
    return from_schema(Weapon, schema, id=id, damage=Damage(int(dice), int(plus or 0)))


def build_design(key: str, schema: TypeSchema, armoury: Armoury) -> Design:
    errors, origin = ErrorCollector(), Origin(("types", key), f"[types.{key}]: ")

    def known(name: str, options: Iterable[str], what: str) -> str:
        with origin.catch(errors):
            return choose(name, options, what)
        return ""

    built = from_schema(
        Design,
        schema,
        race=known(schema.race, RACES, "race"),
        weapons=tuple(known(weapon, armoury.weapons, "weapon") for weapon in schema.weapons),
        armour=schema.armour and known(schema.armour, armoury.protections, "armour"),
        shield=schema.shield and known(schema.shield, armoury.protections, "shield"),
        spells=tuple(known(spell, SPELLS, "spell") for spell in schema.spells),
        colour=schema.colour or "",
    )
    errors.raise_if_any()
    for fault in kit_faults(built, armoury):
        errors.add(Problem(f"{origin.lead}{fault} Change the figure or what it has.", origin.keys))
    errors.raise_if_any()
    return built
