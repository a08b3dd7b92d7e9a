"""The file of an expedition's places, hazards and treasures, which several scenarios may share."""

from typing import Annotated, NamedTuple

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from game.content.forms import FEW, Form, Prose, Text, area_named, choose
from game.content.slips import Slip, Slips
from game.rules.board import Board
from game.rules.expedition.ground import WALKABLE
from game.rules.expedition.happenings import HAZARD_DIE
from game.rules.expedition.lore import Effect, Happening, Site, Trait, Treasure
from game.rules.stances.people import Skill

Change = Annotated[int, Meta(ge=-50, le=50)]
Bonus = Annotated[int, Meta(ge=0, le=3)]


class EffectForm(Form, kw_only=True):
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


class HappeningForm(Form, kw_only=True):
    title: Text
    skill: Skill | None = None
    gain: EffectForm = field(default_factory=EffectForm)
    loss: EffectForm = field(default_factory=EffectForm)

    def __post_init__(self) -> None:
        if self.skill is None and self.loss != EffectForm():
            raise ValueError("Only a test can have a `loss`, so give it a `skill`")


class TreasureForm(Form, kw_only=True):
    name: Text
    damage: Bonus = 0
    armour: Bonus = 0
    shared: bool = False
    sight: Bonus = 0
    muffles: Bonus = 0
    guides: bool = False


class SiteForm(Form, kw_only=True):
    text: Prose = ""
    traits: Annotated[tuple[Trait, ...], FEW] = ()
    enter: HappeningForm | None = None
    search: HappeningForm | None = None


class LoreForm(Form, kw_only=True):
    hazards: Annotated[tuple[HappeningForm, ...], Meta(max_length=HAZARD_DIE)] = ()
    treasures: Annotated[dict[Text, TreasureForm], FEW] = field(default_factory=dict)
    places: Annotated[dict[Text, SiteForm], FEW] = field(default_factory=dict)


class Lore(NamedTuple):
    hazards: tuple[Happening, ...]
    treasures: dict[str, Treasure]
    sites: dict[str, Site]


def walkable_area(name: str, board: Board) -> str:
    name = area_named(name, board)
    if not any(board.terrain.get(hex) in WALKABLE for hex in board.area(name)):
        raise Slip(f"nobody can walk in {name!r} on the map. Paint a floor there.")
    return name


def build_lore(form: LoreForm, board: Board) -> Lore:
    slips, sites = Slips(), {}
    names: dict[str, str] = {}
    for key in form.places:
        with slips.at("places", key):
            names[key] = walkable_area(key, board)

    def happening(it: HappeningForm, *keys: str | int) -> Happening:
        gain, loss = effect(it.gain, *keys, "gain"), effect(it.loss, *keys, "loss")
        return Happening(title=it.title, skill=it.skill, gain=gain, loss=loss)

    def effect(it: EffectForm, *keys: str | int) -> Effect:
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
