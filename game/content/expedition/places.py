"""Reads the TOML file of an expedition's places, hazards and treasures, which scenarios may share."""

from typing import Annotated, NamedTuple

from msgspec import Meta, field

from game.content.errors import ContentError, ErrorCollector
from game.content.name_matching import choose
from game.content.schema import FEW, Prose, Schema, Text, area_named, from_schema
from game.rules.board import Board
from game.rules.expedition.encounters import HAZARD_DIE
from game.rules.expedition.passages import WALKABLE
from game.rules.expedition.places import Effect, Encounter, Site, Trait, Treasure
from game.rules.stances.fighters import Skill

Change = Annotated[int, Meta(ge=-50, le=50)]
Bonus = Annotated[int, Meta(ge=0, le=3)]


class EffectSchema(Schema, kw_only=True):
    light: Change = 0
    drums: Change = 0
    endurance: Change = 0
    hope: Change = 0
    shadow: Change = 0
    fatigue: Change = 0
    heals: bool = False
    slows: bool = False
    noise: bool = False
    survey: bool = False
    decoy: str = ""
    treasure: str = ""


class EncounterSchema(Schema, kw_only=True):
    title: Text
    skill: Skill | None = None
    gain: EffectSchema = field(default_factory=EffectSchema)
    loss: EffectSchema = field(default_factory=EffectSchema)

    def __post_init__(self) -> None:
        if self.skill is None and self.loss != EffectSchema():
            raise ValueError("Only a test can have a `loss`, so give it a `skill`")


class TreasureSchema(Schema, kw_only=True):
    name: Text
    damage: Bonus = 0
    armour: Bonus = 0
    shared: bool = False
    sight: Bonus = 0
    muffles: Bonus = 0
    guides: bool = False


class SiteSchema(Schema, kw_only=True):
    text: Prose = ""
    traits: Annotated[tuple[Trait, ...], FEW] = ()
    enter: EncounterSchema | None = None
    search: EncounterSchema | None = None


class PlacesSchema(Schema, kw_only=True):
    hazards: Annotated[tuple[EncounterSchema, ...], Meta(max_length=HAZARD_DIE)] = ()
    treasures: Annotated[dict[Text, TreasureSchema], FEW] = field(default_factory=dict)
    places: Annotated[dict[Text, SiteSchema], FEW] = field(default_factory=dict)


class Places(NamedTuple):
    hazards: tuple[Encounter, ...]
    treasures: dict[str, Treasure]
    sites: dict[str, Site]


def walkable_area(name: str, board: Board) -> str:
    name = area_named(name, board)
    if not any(board.terrain.get(hex) in WALKABLE for hex in board.area(name)):
        raise ContentError(f"nobody can walk in {name!r} on the map. Paint a floor there.")
    return name


def build_places(schema: PlacesSchema, board: Board) -> Places:
    errors, sites = ErrorCollector(), {}
    names: dict[str, str] = {}
    for key in schema.places:
        with errors.catch("places", key):
            names[key] = walkable_area(key, board)

    def encounter(entry: EncounterSchema, *keys: str | int) -> Encounter:
        gain, loss = effect(entry.gain, *keys, "gain"), effect(entry.loss, *keys, "loss")
        return Encounter(title=entry.title, skill=entry.skill, gain=gain, loss=loss)

    def effect(entry: EffectSchema, *keys: str | int) -> Effect:
        decoy = treasure = ""
        with errors.catch(*keys, "decoy"):
            decoy = entry.decoy and choose(entry.decoy, names.values(), "place")
        with errors.catch(*keys, "treasure"):
            treasure = entry.treasure and choose(entry.treasure, schema.treasures, "treasure")
        return from_schema(Effect, entry, decoy=decoy, treasure=treasure)

    hazards = tuple(encounter(hazard, "hazards", number) for number, hazard in enumerate(schema.hazards))
    for key, site in schema.places.items():
        enter = encounter(site.enter, "places", key, "enter") if site.enter else None
        search = encounter(site.search, "places", key, "search") if site.search else None
        name = names.get(key, key)
        sites[name] = Site(name=name, text=site.text.strip(), traits=site.traits, enter=enter, search=search)
    errors.raise_if_any()
    treasures = {id: from_schema(Treasure, treasure) for id, treasure in schema.treasures.items()}
    return Places(hazards, treasures, sites)
