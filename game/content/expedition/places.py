"""The file of an expedition's places, hazards and treasures, which several scenarios may share."""

from typing import Annotated, NamedTuple

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from game.content.errors import ContentError, ErrorCollector
from game.content.schema import FEW, Prose, Schema, Text, area_named, choose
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


class HappeningSchema(Schema, kw_only=True):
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
    enter: HappeningSchema | None = None
    search: HappeningSchema | None = None


class LoreSchema(Schema, kw_only=True):
    hazards: Annotated[tuple[HappeningSchema, ...], Meta(max_length=HAZARD_DIE)] = ()
    treasures: Annotated[dict[Text, TreasureSchema], FEW] = field(default_factory=dict)
    places: Annotated[dict[Text, SiteSchema], FEW] = field(default_factory=dict)


class Lore(NamedTuple):
    hazards: tuple[Encounter, ...]
    treasures: dict[str, Treasure]
    sites: dict[str, Site]


def walkable_area(name: str, board: Board) -> str:
    name = area_named(name, board)
    if not any(board.terrain.get(hex) in WALKABLE for hex in board.area(name)):
        raise ContentError(f"nobody can walk in {name!r} on the map. Paint a floor there.")
    return name


def build_lore(form: LoreSchema, board: Board) -> Lore:
    slips, sites = ErrorCollector(), {}
    names: dict[str, str] = {}
    for key in form.places:
        with slips.at("places", key):
            names[key] = walkable_area(key, board)

    def happening(it: HappeningSchema, *keys: str | int) -> Encounter:
        gain, loss = effect(it.gain, *keys, "gain"), effect(it.loss, *keys, "loss")
        return Encounter(title=it.title, skill=it.skill, gain=gain, loss=loss)

    def effect(it: EffectSchema, *keys: str | int) -> Effect:
        decoy = treasure = ""
        with slips.at(*keys, "decoy"):
            decoy = it.decoy and choose(it.decoy, names.values(), "place")
        with slips.at(*keys, "treasure"):
            treasure = it.treasure and choose(it.treasure, form.treasures, "treasure")
        return replace(Effect(**asdict(it)), decoy=decoy, treasure=treasure)

    hazards = tuple(happening(it, "hazards", number) for number, it in enumerate(form.hazards))
    for key, it in form.places.items():
        enter = happening(it.enter, "places", key, "enter") if it.enter else None
        search = happening(it.search, "places", key, "search") if it.search else None
        name = names.get(key, key)
        sites[name] = Site(name=name, text=it.text.strip(), traits=it.traits, enter=enter, search=search)
    slips.settle()
    return Lore(hazards, {id: Treasure(**asdict(it)) for id, it in form.treasures.items()}, sites)
