"""Reads the cast: each hero, monster and piece of gear, defined once with its figures for every scale.

A scale's figures stay plain tables here. The rule set of that name decodes them with its own schema.
"""

from functools import cache
from typing import Any, Literal

from msgspec import field

from game.content.schema import FORMAT, Schema, Text, decode_table, read_toml
from game.files import ASSETS
from game.rules.cast_abilities import CastAbility

Table = dict[str, Any]
Scale = Literal["stances", "skirmish"]
GearKind = Literal["weapons", "armour", "shields"]
_FOLDER = ASSETS / "cast"


class Member(Schema, kw_only=True):
    """A hero or a monster. Its id is also its emblem."""

    name: Text
    people: str
    is_large: bool = field(name="large", default=False)
    abilities: tuple[CastAbility, ...] = ()
    weapons: tuple[str, ...]
    armour: str = ""
    helm: str = ""
    shield: str = ""
    stances: Table
    skirmish: Table
    battle: Table = field(default_factory=dict)


class Item(Schema, kw_only=True):
    name: Text
    is_common: bool = field(name="common", default=False)  # a figure built by points may have it
    stances: Table | None = None
    skirmish: Table | None = None


@cache
def heroes() -> dict[str, Member]:
    return decode_table(dict[str, Member], read_toml(_FOLDER / "heroes.toml"))


@cache
def monsters() -> dict[str, Member]:
    return decode_table(dict[str, Member], read_toml(_FOLDER / "monsters.toml"))


def members() -> dict[str, Member]:
    return heroes() | monsters()


@cache
def gear() -> dict[GearKind, dict[str, Item]]:
    return decode_table(dict[GearKind, dict[str, Item]], read_toml(_FOLDER / "gear.toml"))


def gear_tables(scale: Scale) -> dict[str, dict[str, Table]]:
    """The gear that counts at a scale, as a scenario of that rule set would write it."""
    return {
        kind: {
            id: {"name": item.name, **table} for id, item in items.items() if (table := getattr(item, scale))
        }
        for kind, items in gear().items()
    }


def as_in_format(format: int, scale: Scale, heading: str, entries: dict[str, Table]) -> dict[str, Table]:
    """Today's stock entries under a heading, as a scenario of some format knows them."""
    if format == FORMAT:
        return entries
    changes = dict(_changes(format)[scale][heading])
    every, unchanged = changes.pop("every", {}), changes.pop("unchanged", ())
    return {id: entries[id] | every | changes.get(id, {}) for id in (*unchanged, *changes)}


@cache
def _changes(format: int) -> Table:
    return read_toml(_FOLDER / f"format-{format}.toml")
