"""An expedition's state, in three parts: what both sides know, and each side's secrets."""

from typing import Literal

from msgspec.structs import replace

from game.rules.expedition.passages import Ground
from game.rules.expedition.places import Encounter, Site, Treasure
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.hexes import Hex, Record
from game.rules.nesting import HostPosition, HostState
from game.rules.skirmish.battlefields import Way
from game.rules.skirmish.nesting import InnerSkirmish
from game.rules.stances.fighters import Hero
from game.rules.stances.nesting import InnerStanceFight

PaceName = Literal["march", "creep", "grope", "search", "rest"]
Phase = Literal["company", "shadow"]
# Who saw the other first.
First = Literal["company", "shadow", "both", "neither"]
Sense = Literal["heard", "seen"]
TRAIL = 6  # how many traces the Shadow keeps


class Trace(Record, frozen=True):
    """Where the Company was, or seemed to be, in some watch."""

    hex: Hex
    watch: int
    how: Sense


class Sighting(Record, frozen=True):
    """A warband as the Company saw or heard it. It is still there if its hex is lit."""

    kind: str
    foes: tuple[str, ...]
    hex: Hex
    watch: int
    how: Sense = "seen"


class Find(Record, frozen=True):
    treasure: str
    bearer: str = ""  # a hero, if it serves only one


class Party(Record, frozen=True, kw_only=True):
    """What only the Company knows."""

    hex: Hex
    light: int
    heroes: tuple[Hero, ...]  # the living
    pace: PaceName = "rest"  # the last that it chose
    is_lit: bool = True
    is_slowed: bool = False
    tests: tuple[Encounter, ...] = ()  # waiting to be rolled
    visited: tuple[str, ...] = ()  # places, in the order of first entering
    searched: tuple[str, ...] = ()
    camped: tuple[str, ...] = ()  # the havens that have given their long rest
    finds: tuple[Find, ...] = ()
    lost: tuple[tuple[str, str], ...] = ()  # a hero, and what its figure left on a skirmish map
    sightings: tuple[Sighting, ...] = ()
    came_from: Hex | None = None  # the hex before its last step
    is_hastened: bool = False
    gear: tuple[str, ...] | None = None  # what it chose to pack, if it chose
    falls: tuple[Hex, ...] = ()  # the fallen passages that it knows of
    discovered: tuple[tuple[str, int], ...] = ()  # a place, and which of its finds is there
    met: tuple[str, ...] = ()  # encounters of the deck

    def hero(self, id: str) -> Hero:
        return next(hero for hero in self.heroes if hero.id == id)


class Warband(Record, frozen=True, kw_only=True):
    id: str
    kind: str
    foes: tuple[str, ...]
    hex: Hex
    has_moved: bool = False
    idle: int = 0  # watches without news


class Horde(Record, frozen=True, kw_only=True):
    """What only the Shadow knows."""

    coins: int
    bands: tuple[Warband, ...] = ()
    raised: int = 0  # how many warbands there have been
    has_mustered: bool = False
    beaten: tuple[str, ...] = ()  # kinds
    quarry: Hex | None = None  # where the Company is, if it has been seen since it last moved
    trail: tuple[Trace, ...]  # the latest last
    falls: tuple[Hex, ...] = ()  # every fallen passage

    def band(self, id: str) -> Warband:
        return next(band for band in self.bands if band.id == id)


class Contact(Record, frozen=True, kw_only=True):
    """The Company's hex, and the warbands in contact with it."""

    hex: Hex
    bands: tuple[Sighting, ...]
    first: First
    ways: tuple[Way, ...] = ()  # by which the Company came to its battlefield, and each warband


class ExpeditionState(HostState, kw_only=True):
    """`turn` is the watch. Every field is replaced, never changed in place. A view lacks the other's part."""

    phase: Phase = "company"
    drums: int
    noise: Trace | None = None  # the last
    shown_in: int = 0  # the watch in which the Drums show the Company
    company: tuple[str, ...] = ()  # the heroes who set out, if they were chosen
    claimed: tuple[str, ...] = ()
    fallen: tuple[str, ...] = ()  # heroes
    contact: Contact | None = None
    party: Party | None = None
    horde: Horde | None = None
    scene: InnerStanceFight | InnerSkirmish | None = None


class Expedition(HostPosition):
    scenario: ExpeditionScenario
    state: ExpeditionState

    # Questions

    @property
    def party(self) -> Party:
        if self.state.party is None:
            raise LookupError("the Company is hidden from this view")
        return self.state.party

    @property
    def horde(self) -> Horde:
        if self.state.horde is None:
            raise LookupError("the Shadow is hidden from this view")
        return self.state.horde

    @property
    def contact(self) -> Contact:
        if self.state.contact is None:
            raise LookupError("the sides are not in contact")
        return self.state.contact

    @property
    def company(self) -> tuple[Hero, ...]:
        """The heroes as they set out, which both sides know."""
        return tuple(self.scenario.roster[id] for id in self.state.company) or self.scenario.heroes

    @property
    def is_broken(self) -> bool:
        """Whether the Company has lost too many to go on, or one whom it cannot do without."""
        scenario, fallen = self.scenario, self.state.fallen
        return len(scenario.heroes) - len(fallen) < scenario.must_live or any(
            id in fallen for id in scenario.vital
        )

    @property
    def ground(self) -> Ground:
        """The passages, less all that this position knows to have fallen."""
        horde = self.state.horde
        return self.scenario.ground_without(horde.falls) if horde else self.known_ground

    @property
    def known_ground(self) -> Ground:
        """The passages as the Company believes them to be."""
        return self.scenario.ground_without(self.state.party.falls if self.state.party else ())

    def search_at(self, site: Site) -> Encounter | None:
        """What a search of a place gives, as far as this position knows."""
        number = dict(self.state.party.discovered).get(site.name) if self.state.party else None
        return site.search if number is None else site.finds[number]

    @property
    def site(self) -> Site | None:
        """The place that the Company is in."""
        return self.scenario.site_at.get(self.party.hex)

    @property
    def treasures(self) -> list[Treasure]:
        return [self.scenario.treasures[find.treasure] for find in self.party.finds]

    @property
    def score(self) -> int:
        """The worth of the places claimed."""
        return sum(self.scenario.site[name].worth for name in self.state.claimed)

    @property
    def unclaimed(self) -> list[Site]:
        return [site for site in self.scenario.sites if site.worth and site.name not in self.state.claimed]

    # Changes, which only events make

    def change_party(self, **fields: object) -> None:
        self.state.party = replace(self.party, **fields)

    def change_horde(self, **fields: object) -> None:
        self.state.horde = replace(self.horde, **fields)

    def change_band(self, id: str, **fields: object) -> None:
        changed = replace(self.horde.band(id), **fields)
        self.change_horde(bands=tuple(changed if band.id == id else band for band in self.horde.bands))

    def trace(self, trace: Trace) -> None:
        """Add to the Shadow's trail, in any view that has it."""
        if self.state.horde and trace != self.horde.trail[-1]:
            self.change_horde(trail=(*self.horde.trail, trace)[-TRAIL:])
