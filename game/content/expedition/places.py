"""Reads the TOML file of an expedition's places, hazards and treasures, which scenarios may share."""

from typing import Annotated, NamedTuple

from msgspec import Meta, field
from msgspec.structs import replace

from game.content.errors import ContentError, ErrorCollector
from game.content.expedition.effects import EffectReader, TestSchema
from game.content.name_matching import choose
from game.content.schema import FEW, Names, Picture, Prose, Schema, Text, area_named, from_schema
from game.rules.board import Board
from game.rules.expedition.encounters import HAZARD_DIE
from game.rules.expedition.passages import walkable_terrains
from game.rules.expedition.places import Encounter, Site, Trait, Treasure

MOST_FINDS = 8
Bonus = Annotated[int, Meta(ge=0, le=3)]


class EncounterSchema(TestSchema, kw_only=True):
    title: Text


class TreasureSchema(Schema, kw_only=True):
    name: Text
    damage: Bonus = 0
    armour: Bonus = 0
    shared: bool = False
    sight: Bonus = 0
    muffles: Bonus = 0
    guides: bool = False
    light: Annotated[int, Meta(ge=0, le=50)] = 0
    load: Annotated[int, Meta(ge=0, le=12)] = 0
    mends: Annotated[int, Meta(ge=0, le=12)] = 0
    hides: Bonus = 0
    charts: bool = False
    note: Annotated[str, Meta(max_length=80)] = ""


class SiteSchema(Schema, kw_only=True):
    text: Prose = ""
    traits: Annotated[tuple[Trait, ...], FEW] = ()
    enter: EncounterSchema | None = None
    search: EncounterSchema | None = None
    finds: Annotated[tuple[EncounterSchema, ...], Meta(max_length=MOST_FINDS)] = ()
    rumour: Annotated[str, Meta(max_length=200)] = ""
    battlefield: str | None = None
    art: Picture | None = None

    def __post_init__(self) -> None:
        if self.search and self.finds:
            raise ValueError(
                "A place has a `search` or `finds`, and not both. Make the search one of the finds"
            )


class PlacesSchema(Schema, kw_only=True):
    hazards: Annotated[tuple[EncounterSchema, ...], Meta(max_length=HAZARD_DIE)] = ()
    treasures: Annotated[dict[Text, TreasureSchema], FEW] = field(default_factory=dict)
    places: Annotated[dict[Text, SiteSchema], FEW] = field(default_factory=dict)
    passages: Annotated[dict[Text, Annotated[Names, Meta(min_length=1)]], FEW] = field(default_factory=dict)


class Places(NamedTuple):
    hazards: tuple[Encounter, ...]
    treasures: dict[str, Treasure]
    sites: dict[str, Site]
    passages: dict[str, tuple[str, ...]]  # the battlefields for each terrain
    board: Board  # with any battlefields and pictures that the file gives its places


def walkable_area(name: str, board: Board) -> str:
    name = area_named(name, board)
    if walkable_terrains(board).isdisjoint(map(board.terrain.get, board.area(name))):
        raise ContentError(f"nobody can walk in {name!r} on the map. Paint a floor there.")
    return name


def build_places(schema: PlacesSchema, earlier: Places) -> Places:
    """A file adds to the earlier ones, and replaces what they say of any place that it has."""
    errors, board, sites, passages = (
        ErrorCollector(),
        earlier.board,
        dict(earlier.sites),
        dict(earlier.passages),
    )
    treasures = earlier.treasures | {
        id: from_schema(Treasure, entry) for id, entry in schema.treasures.items()
    }
    names: dict[str, str] = {}
    for key in schema.places:
        with errors.catch("places", key):
            names[key] = walkable_area(key, board)
    reader = EffectReader([*sites, *names.values()], treasures, errors)

    def encounter(entry: EncounterSchema, *keys: str | int) -> Encounter:
        return from_schema(Encounter, entry, **reader.effects(entry, *keys))

    hazards = tuple(encounter(hazard, "hazards", number) for number, hazard in enumerate(schema.hazards))
    marked = {place.name: place for place in board.places}
    for key, site in schema.places.items():
        name = names.get(key, key)
        sites[name] = Site(
            name=name,
            text=site.text.strip(),
            traits=site.traits,
            enter=encounter(site.enter, "places", key, "enter") if site.enter else None,
            search=encounter(site.search, "places", key, "search") if site.search else None,
            finds=tuple(encounter(find, "places", key, "finds", n) for n, find in enumerate(site.finds)),
            rumour=site.rumour,
        )
        for property in ("battlefield", "art"):
            if (value := getattr(site, property)) is not None and key in names:
                with errors.catch("places", key, property):
                    place = marked[choose(name, marked, "place on the map")]
                    marked[place.name] = replace(place, **{property: value})
    for terrain, files in schema.passages.items():
        with errors.catch("passages", terrain):
            passages[choose(terrain, sorted(walkable_terrains(board)), "terrain that can be walked")] = files
    errors.raise_if_any()
    board = replace(board, places=tuple(marked.values()))
    return Places(hazards or earlier.hazards, treasures, sites, passages, board)
