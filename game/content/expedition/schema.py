"""The tables and keys of an expedition scenario's TOML file."""

from typing import Annotated

from msgspec import Meta, field

from game.content.schema import FEW, Names, ScenarioSchema, Schema, SideSchema, Text, Turn
from game.content.skirmish.schema import TypeSchema
from game.content.stances.schema import Numbers, RosterSchema
from game.rules.expedition.discovery import MOST_FALLS
from game.rules.expedition.validation import MOST_MOVE
from game.rules.stances.scenario import MOST_HEROES

MOST_CANDIDATES, MOST_GEAR, MOST_STORES = 9, 4, 8
Files = Annotated[tuple[str, ...], Meta(max_length=8)]
Amount = Annotated[int, Meta(ge=0, le=1000)]
Worth = Annotated[int, Meta(ge=1, le=100)]


class WarbandSchema(Schema, kw_only=True):
    name: Text
    emblem: str = "orc"
    foes: Annotated[Numbers, Meta(min_length=1)]
    cost: Amount
    move: Annotated[int, Meta(ge=0, le=MOST_MOVE)] = 3
    earshot: Amount = 6
    wakes_at: Amount = 0
    is_unique: bool = field(name="unique", default=False)
    is_shy: bool = field(name="shy", default=False)
    is_aquatic: bool = field(name="aquatic", default=False)


class ExpeditionSchema(ScenarioSchema, kw_only=True):
    places: str | Annotated[Files, Meta(min_length=1)]
    encounters: str | Files = ()
    falls: Annotated[int, Meta(ge=0, le=MOST_FALLS)] = 0
    shut: Names = ()
    watches: Turn
    start: Text
    exit: str = ""
    goal: Amount = 0
    prizes: Annotated[dict[str, Worth], FEW] = field(default_factory=dict)
    light: Amount
    drums: Amount = 0
    heroes: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_HEROES)]
    candidates: Annotated[tuple[str, ...], Meta(max_length=MOST_CANDIDATES)] = ()
    vital: Names = ()
    gear: Annotated[tuple[str, ...], Meta(max_length=MOST_GEAR)] = ()
    stores: Annotated[tuple[str, ...], Meta(max_length=MOST_STORES)] = ()
    sides: tuple[SideSchema, SideSchema]

    coins: Amount = 0
    purse: Amount
    most_bands: Annotated[int, Meta(ge=1, le=12)] = 4
    alarms: Annotated[tuple[Amount, ...], FEW] = ()
    lairs: Annotated[tuple[Text, ...], Meta(min_length=1, max_length=50)]
    warbands: Annotated[dict[Text, WarbandSchema], Meta(min_length=1, max_length=12)]
    roster: RosterSchema = field(default_factory=RosterSchema)

    battlefields: Annotated[dict[str, str], Meta(max_length=8)] = field(default_factory=dict)
    figures: Annotated[dict[str, str], FEW] = field(default_factory=dict)
    types: Annotated[dict[Text, TypeSchema], FEW] = field(default_factory=dict)
