"""Reads a skirmish's figure types, weapons and armour: the stock ones, and a scenario's own."""

import re
from collections.abc import Iterable
from functools import cache

from msgspec.structs import asdict, replace

from game.content import cast
from game.content.errors import ErrorCollector, Problem
from game.content.forces import Origin
from game.content.name_matching import choose
from game.content.schema import FORMAT, decode_table, from_schema, read_toml
from game.content.skirmish.schema import DAMAGE_PATTERN, ArmsSchema, SkirmishSchema, TypeSchema, WeaponSchema
from game.files import ASSETS
from game.rules.skirmish.figure_design import RACES, Armoury, Design, kit_faults
from game.rules.skirmish.spells import SPELLS
from game.rules.skirmish.weapons import Damage, Protection, Weapon


@cache
def stock_types(format: int = FORMAT) -> dict[str, TypeSchema]:
    """The nameless types and the cast, as a scenario of some format knows them."""
    types = read_toml(ASSETS / "figures.toml") | {id: _type(id, one) for id, one in cast.members().items()}
    return decode_table(dict[str, TypeSchema], cast.as_in_format(format, "skirmish", "types", types))


def _type(id: str, member: cast.Member) -> cast.Table:
    weapons = cast.gear()["weapons"]
    shared = {
        "name": member.name,
        "emblem": id,
        "race": member.people if member.people in RACES else "man",
        "large": member.is_large,
        "abilities": member.abilities,
        "weapons": [weapon for weapon in member.weapons if "skirmish" in weapons[weapon].figures],
        "armour": member.armour,
        "shield": member.shield,
    }
    return shared | member.figures["skirmish"]


@cache
def stock_armoury(format: int = FORMAT) -> Armoury:
    tables = cast.gear_tables("skirmish").items()
    known = {kind: cast.as_in_format(format, "skirmish", kind, items) for kind, items in tables}
    weapons, protections = read_armoury(decode_table(ArmsSchema, known))
    prized = {id for items in cast.gear().values() for id, item in items.items() if not item.is_common}
    prized -= {id for id, weapon in weapons.items() if weapon.kind == "natural"}
    return Armoury(
        {id: replace(weapon, is_cast_only=id in prized) for id, weapon in weapons.items()},
        {id: replace(worn, is_cast_only=id in prized) for id, worn in protections.items()},
    )


def cast_designs() -> dict[str, Design]:
    """Every hero and monster by id, for the armoury of the latest format."""
    return {id: build_design(id, stock_types(FORMAT)[id], stock_armoury(FORMAT)) for id in cast.members()}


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
