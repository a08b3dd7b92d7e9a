"""Reads the peoples' lists: the units and stores that each may buy."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

from game.content.battle.armies.prices import ARMIES, cost_of, cost_of_extra
from game.content.battle.schema import TroopsSchema
from game.content.battle.troops import stock_unit
from game.content.schema import Schema, decode_table, read_toml
from game.rules.battle.units import Ability, Unit

Arm = Literal[
    "foot", "heavy", "bows", "horse", "horse-bows", "monsters",
    "rams", "towers", "catapults", "trebuchets", "leaders",
]  # fmt: skip
Gift = Literal["ladder", "blasting_fire"] | Ability
Table = dict[str, Any]
# How many of each unit and store, by its id in the list.
Purchase = Mapping[str, int]
NOTHING: Purchase = {}
SHELVES = TROOPS, GEAR, HEROES = "Troops", "Engines and stores", "Heroes"


class Recruit(NamedTuple):
    """A kind of counter that may be bought."""

    id: str
    arm: str
    text: str
    is_unique: bool
    force: Table  # its keys as a scenario's [[forces]] would have them
    unit: Unit
    cost: int

    @property
    def name(self) -> str:
        return self.unit.name


class Store(Schema, kw_only=True):
    """Something that one counter carries."""

    id: str
    name: str
    gives: Gift
    emblem: str
    text: str

    @property
    def arm(self) -> str:
        return self.id

    @property
    def cost(self) -> int:
        return cost_of_extra(self.gives)

    def suits(self, unit: Unit) -> bool:
        return "catapult" in unit.abilities if self.gives == "fire-shot" else unit.is_foot


Item = Recruit | Store


def shelf_of(item: Item) -> str:
    if isinstance(item, Store) or item.unit.is_engine:
        return GEAR
    return HEROES if item.unit.is_leader else TROOPS


class People(NamedTuple):
    id: str
    name: str
    recruits: dict[str, Recruit]
    stores: dict[str, Store]

    @property
    def items(self) -> dict[str, Item]:
        return {**self.recruits, **self.stores}

    def cost(self, army: Purchase) -> int:
        items = self.items
        return sum(items[id].cost * count for id, count in army.items())

    def bearers(self, store: Store, army: Purchase) -> int:
        """How many of an army could carry a store."""
        return sum(army.get(id, 0) for id, recruit in self.recruits.items() if store.suits(recruit.unit))


class _ListSchema(Schema, kw_only=True):
    name: str
    stores: tuple[str, ...]
    units: dict[str, Table]


class _RecruitSchema(Schema, kw_only=True):
    """The keys of a unit in a list, besides those of a force."""

    arm: Arm
    text: str
    unique: bool = False


@cache
def people_ids() -> list[str]:
    return sorted(path.stem for path in (ARMIES / "peoples").glob("*.toml"))


@cache
def people(id: str) -> People:
    schema = decode_table(_ListSchema, read_toml(ARMIES / "peoples" / f"{id}.toml"))
    recruits = {key: _recruit(key, table) for key, table in schema.units.items()}
    tables = read_toml(ARMIES / "stores.toml")
    stores = {key: decode_table(Store, {"id": key, **tables[key]}) for key in schema.stores}
    return People(id, schema.name, recruits, stores)


def unit_from(force: Table) -> Unit:
    """The counter for a force's keys, with no id, side or place."""
    return stock_unit(decode_table(TroopsSchema, {"side": "", "at": [""], **force}))


def _recruit(id: str, table: Table) -> Recruit:
    force = {key: value for key, value in table.items() if key not in _RecruitSchema.__struct_fields__}
    own = decode_table(_RecruitSchema, {key: value for key, value in table.items() if key not in force})
    unit = unit_from(force)
    return Recruit(id, own.arm, own.text, own.unique, force, unit, cost_of(unit))
