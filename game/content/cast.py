"""Reads the cast: each hero, monster and piece of gear, defined once with its figures for every scale.

A scale's figures stay plain tables here. The rule set of that name decodes them with its own schema.
"""

from functools import cache
from typing import Any, Literal

from msgspec import field

from game.content.schema import FORMAT, Schema, Text, decode_table, read_toml
from game.files import ASSETS
from game.rules.cast_abilities import CastAbility
from game.rules.registry import rule_set_names

Table = dict[str, Any]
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
    figures: dict[str, Table]  # by rule set


class Item(Schema, kw_only=True):
    name: Text
    is_common: bool = field(name="common", default=False)  # a figure built by points may have it
    figures: dict[str, Table]  # by rule set, for those in which it counts


@cache
def heroes() -> dict[str, Member]:
    return decode_table(dict[str, Member], _entries(read_toml(_FOLDER / "heroes.toml")))


@cache
def monsters() -> dict[str, Member]:
    return decode_table(dict[str, Member], _entries(read_toml(_FOLDER / "monsters.toml")))


def members() -> dict[str, Member]:
    return heroes() | monsters()


@cache
def gear() -> dict[GearKind, dict[str, Item]]:
    kinds = {kind: _entries(items) for kind, items in read_toml(_FOLDER / "gear.toml").items()}
    return decode_table(dict[GearKind, dict[str, Item]], kinds)


def gear_tables(scale: str) -> dict[str, dict[str, Table]]:
    """The gear that counts at a scale, as a scenario of that rule set would write it."""
    return {
        kind: {
            id: {"name": item.name, **table}
            for id, item in items.items()
            if (table := item.figures.get(scale))
        }
        for kind, items in gear().items()
    }


def as_in_format(format: int, scale: str, heading: str, entries: dict[str, Table]) -> dict[str, Table]:
    """Today's stock entries under a heading, as a scenario of some format knows them."""
    if format == FORMAT:
        return entries
    changes = dict(_changes(format)[scale][heading])
    every, unchanged = changes.pop("every", {}), changes.pop("unchanged", ())
    return {id: entries[id] | every | changes.get(id, {}) for id in (*unchanged, *changes)}


def _entries(table: Table) -> Table:
    """In each entry, the keys that name a rule set are gathered under `figures`."""
    scales = rule_set_names()
    return {
        id: {key: value for key, value in entry.items() if key not in scales}
        | {"figures": {scale: entry[scale] for scale in scales if scale in entry}}
        for id, entry in table.items()
    }


@cache
def _changes(format: int) -> Table:
    return read_toml(_FOLDER / f"format-{format}.toml")
