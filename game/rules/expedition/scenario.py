"""An expedition's fixed data. The first side is the Company, and the second the Shadow."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from msgspec.structs import force_setattr, replace

from game.rules.expedition.passages import Ground
from game.rules.expedition.places import Encounter, Site, Trait, Treasure
from game.rules.hexes import Hex, Record
from game.rules.rule_set import Scenario
from game.rules.skirmish.battlefields import Arms, Battlefield
from game.rules.skirmish.figure_design import Design
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.stances.fighters import Foe, Hero

_GROUNDS_KEPT = 12


class WarbandKind(Record, frozen=True, kw_only=True):
    """A warband that the Shadow can muster."""

    name: str
    emblem: str
    foes: tuple[str, ...]
    cost: int
    move: int = 3
    earshot: int = 6
    wakes_at: int = 0  # the Drums that it needs
    is_unique: bool = False  # one at a time, and never again once it is beaten
    is_shy: bool = False  # it has no zone, never attacks, and scatters if the Company comes beside it
    is_aquatic: bool = False  # it rises at water, not at a lair


class SetPiece(Record, frozen=True, kw_only=True):
    """A skirmish that is always fought the same way round. Its figures mark where the sides stand."""

    place: str
    template: SkirmishScenario


class ExpeditionScenario(Scenario, frozen=True, kw_only=True, dict=True):
    """The Company's aim is to reach `exit` or, if there is none, to claim places worth `goal`."""

    rules = "expedition"
    watches: int
    start: Hex
    exit: str = ""
    goal: int = 0
    light: int
    drums: int = 0
    heroes: tuple[Hero, ...]

    coins: int = 0
    purse: int  # the most coins that the Shadow can keep
    most_bands: int = 4
    alarms: tuple[int, ...] = ()  # the Drums at which the Company is shown
    lairs: tuple[str, ...]  # areas
    kinds: dict[str, WarbandKind]  # as they wake, and then by cost
    foes: dict[str, Foe]  # one of each kind

    sites: tuple[Site, ...]
    hazards: tuple[Encounter, ...]
    treasures: dict[str, Treasure]
    battlefields: tuple[SetPiece, ...] = ()
    maps: dict[str, Battlefield] = {}  # noqa: RUF012  (by the names that places and passages give them)
    passages: dict[str, tuple[str, ...]] = {}  # noqa: RUF012  (the maps for each terrain)
    arms: Arms | None = None  # for fights on those maps
    encounters: tuple[Encounter, ...] = ()
    falls: int = 0  # how many passages have fallen in
    shut: tuple[str, ...] = ()  # areas that nobody enters
    candidates: tuple[Hero, ...] = ()  # who may come in place of the heroes
    vital: tuple[str, ...] = ()  # the heroes who must come, and live
    stores: tuple[str, ...] = ()  # the treasures that may be packed
    gear: tuple[str, ...] = ()  # those that are, unless as many others are chosen
    figures: dict[str, Design]  # for a skirmish, by a hero's id or a foe's kind

    def __post_init__(self) -> None:
        ids = sorted(self.kinds, key=lambda id: (self.kinds[id].wakes_at, self.kinds[id].cost, id))
        force_setattr(self, "kinds", {id: self.kinds[id] for id in ids})

    @property
    def company(self) -> str:
        return self.sides[0].id

    @property
    def shadow(self) -> str:
        return self.sides[1].id

    @property
    def must_live(self) -> int:
        """More than half of the heroes."""
        return len(self.heroes) // 2 + 1

    @cached_property
    def roster(self) -> dict[str, Hero]:
        """Everyone who may come, as they would set out."""
        return {hero.id: hero for hero in (*self.heroes, *self.candidates)}

    @cached_property
    def ground(self) -> Ground:
        """The passages before any has fallen."""
        return self.ground_without(())

    @cached_property
    def ground_without(self) -> Callable[[tuple[Hex, ...]], Ground]:
        shut = {hex for area in self.shut for hex in self.board.area(area)}
        return lru_cache(_GROUNDS_KEPT)(lambda falls: Ground(self.board, shut.union(falls)))

    @cached_property
    def site(self) -> dict[str, Site]:
        return {site.name: site for site in self.sites}

    @cached_property
    def site_at(self) -> dict[Hex, Site]:
        return {hex: site for site in self.sites for hex in self.hexes_of(site.name)}

    @cached_property
    def exits(self) -> tuple[Hex, ...]:
        return self.hexes_of(self.exit) if self.exit else ()

    def hexes_of(self, area: str) -> tuple[Hex, ...]:
        return tuple(hex for hex in self.board.area(area) if hex in self.ground)

    def main_hex(self, area: str) -> Hex:
        """The hex that stands for a place or a lair."""
        return self._main_hexes[area]

    def has(self, hex: Hex, trait: Trait) -> bool:
        return hex in self.site_at and trait in self.site_at[hex].traits

    def sources(self, kind: str) -> tuple[str, ...]:
        """The lairs, or the places, at which a kind of warband can be mustered."""
        if self.kinds[kind].is_aquatic:
            return tuple(site.name for site in self.sites if "water" in site.traits)
        return self.lairs

    def set_piece(self, hex: Hex) -> SetPiece | None:
        """The one whose place a hex is in or beside."""
        around = self.ground.within(hex, 1).keys()
        return next((piece for piece in self.battlefields if around & self.hexes_of(piece.place)), None)

    def battlefield(self, hex: Hex) -> Battlefield | None:
        """That of the place that a hex is in, or else one of those for its kind of passage."""
        if (site := self.site_at.get(hex)) and (name := self._place_maps.get(site.name)):
            return self.maps.get(name)
        kind = self.board.kinds[self.board.terrain[hex]]
        names = self.passages.get(kind.name) or self.passages.get(kind.painted_like, ())
        return self.maps[names[(hex.q // 3 + hex.r) % len(names)]] if names else None

    @cached_property
    def _place_maps(self) -> dict[str, str]:
        return {place.name: place.battlefield for place in self.board.places}

    @cached_property
    def _main_hexes(self) -> dict[str, Hex]:
        marked = {place.name: place.hex for place in self.board.places}
        areas = {name: self.hexes_of(name) for name in (*self.site, *self.lairs)}
        return {name: marked[name] if marked.get(name) in area else area[0] for name, area in areas.items()}


def with_handicap(scenario: ExpeditionScenario, side: str, percent: int) -> ExpeditionScenario:
    """The Company starts with that share less light, Hope and Endurance; a foe with less Endurance."""

    def less(amount: int) -> int:
        return min(amount, max(1, amount * (100 - percent) // 100))

    if side == scenario.company:
        heroes, candidates = (
            tuple(replace(hero, hope=less(hero.hope), endurance=less(hero.endurance)) for hero in group)
            for group in (scenario.heroes, scenario.candidates)
        )
        return replace(scenario, heroes=heroes, candidates=candidates, light=less(scenario.light))
    foes = {kind: replace(foe, endurance=less(foe.endurance)) for kind, foe in scenario.foes.items()}
    return replace(scenario, foes=foes)
