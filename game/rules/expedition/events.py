"""An expedition's events. Each is known to both sides, unless it is one side's `Secret`."""

from typing import Literal

from msgspec.structs import replace

from game.rules.expedition.places import Effect, Encounter
from game.rules.expedition.position import Contact, Expedition, Find, PaceName, Sighting, Trace, Warband
from game.rules.hexes import Hex
from game.rules.rule_set import Event
from game.rules.stances.fighters import Hero
from game.rules.stances.rolls import Roll


class Secret(Event, frozen=True):
    """Only `side` learns of it, and it changes only that side's part of the state."""

    side: str


# Known to both


class WatchBegan(Event, frozen=True, tag="watch_began"):
    watch: int

    def apply(self, position: Expedition) -> None:
        position.state.turn, position.state.phase = self.watch, "company"
        if horde := position.state.horde:
            bands = tuple(replace(band, has_moved=False) for band in horde.bands)
            position.change_horde(bands=bands, has_mustered=False, quarry=None)


class CompanyChosen(Event, frozen=True, tag="company_chosen"):
    heroes: tuple[str, ...]

    def apply(self, position: Expedition) -> None:
        position.state.company = self.heroes
        if position.state.party:
            position.change_party(heroes=position.company)


class HuntBegan(Event, frozen=True, tag="hunt_began"):
    def apply(self, position: Expedition) -> None:
        position.state.phase = "shadow"


class Drummed(Event, frozen=True, tag="drummed"):
    """It does not say why, which would tell where the Company is."""

    by: int
    drums: int

    def apply(self, position: Expedition) -> None:
        position.state.drums = self.drums


class Woke(Event, frozen=True, tag="woke"):
    band_kind: str


class Alarmed(Event, frozen=True, tag="alarmed"):
    watch: int

    def apply(self, position: Expedition) -> None:
        position.state.shown_in = self.watch


class Heard(Event, frozen=True, tag="heard"):
    reveals = True
    hex: Hex

    def apply(self, position: Expedition) -> None:
        position.state.noise = Trace(self.hex, position.state.turn, "heard")
        position.trace(position.state.noise)


class Claimed(Event, frozen=True, tag="claimed"):
    place: str

    def apply(self, position: Expedition) -> None:
        position.state.claimed += (self.place,)


class Scattered(Event, frozen=True, tag="scattered"):
    band_kind: str
    hex: Hex


class Met(Event, frozen=True, tag="met"):
    reveals = True
    contact: Contact

    def apply(self, position: Expedition) -> None:
        position.state.contact = self.contact
        position.trace(Trace(self.contact.hex, position.state.turn, "seen"))


class Caught(Event, frozen=True, tag="caught"):
    """The Company tried to slip away, and failed."""

    def apply(self, position: Expedition) -> None:
        position.state.contact = replace(position.contact, first="shadow")


class FoughtOnMap(Event, frozen=True, tag="fought_on_map"):
    title: str  # of the battlefield


Parting = Literal["won", "fled", "slipped"]


class Parted(Event, frozen=True, tag="parted"):
    how: Parting

    @property
    def kind(self) -> str:
        return f"contact_{self.how}"

    @classmethod
    def kinds(cls) -> tuple[str, ...]:
        return ("contact_won", "contact_fled", "contact_slipped")

    def apply(self, position: Expedition) -> None:
        position.state.contact = None
        if position.state.horde:
            position.change_horde(quarry=None)


class Perished(Event, frozen=True, tag="perished"):
    hero: str

    def apply(self, position: Expedition) -> None:
        position.state.fallen += (self.hero,)
        if party := position.state.party:
            position.change_party(heroes=tuple(hero for hero in party.heroes if hero.id != self.hero))


# The Company's


class Paced(Secret, frozen=True, tag="paced"):
    """`path` begins where the Company stood, and `light` is what it has left."""

    reveals = True
    pace: PaceName
    path: tuple[Hex, ...]
    light: int
    is_lit: bool
    came_from: Hex | None = None

    @property
    def kind(self) -> str:
        return f"pace_{self.pace}"

    @classmethod
    def kinds(cls) -> tuple[str, ...]:
        return ("pace_march", "pace_creep", "pace_grope", "pace_search", "pace_rest")

    def apply(self, position: Expedition) -> None:
        position.change_party(hex=self.path[-1], pace=self.pace, light=self.light, is_lit=self.is_lit)
        position.change_party(came_from=self.came_from, is_slowed=False, is_hastened=False)


class Packed(Secret, frozen=True, tag="packed"):
    gear: tuple[str, ...]

    def apply(self, position: Expedition) -> None:
        position.change_party(gear=self.gear)


class FallSeen(Secret, frozen=True, tag="fall_seen"):
    reveals = True
    hex: Hex

    def apply(self, position: Expedition) -> None:
        position.change_party(falls=tuple(sorted((*position.party.falls, self.hex))))


class Discovered(Secret, frozen=True, tag="discovered"):
    """The Company has seen which of a place's finds is there."""

    reveals = True
    place: str
    find: int

    def apply(self, position: Expedition) -> None:
        position.change_party(discovered=(*position.party.discovered, (self.place, self.find)))


class Withdrew(Secret, frozen=True, tag="withdrew"):
    """The Company slipped away or fell back."""

    path: tuple[Hex, ...]
    came_from: Hex | None = None

    def apply(self, position: Expedition) -> None:
        position.change_party(hex=self.path[-1], came_from=self.came_from)


class Entered(Secret, frozen=True, tag="entered"):
    place: str

    def apply(self, position: Expedition) -> None:
        position.change_party(visited=(*position.party.visited, self.place))


class Searched(Secret, frozen=True, tag="searched"):
    place: str

    def apply(self, position: Expedition) -> None:
        position.change_party(searched=(*position.party.searched, self.place))


class Camped(Secret, frozen=True, tag="camped"):
    place: str

    def apply(self, position: Expedition) -> None:
        position.change_party(camped=(*position.party.camped, self.place))


class HazardRolled(Secret, frozen=True, tag="hazard_rolled"):
    roll: int


class Challenged(Secret, frozen=True, tag="challenged"):
    test: Encounter

    def apply(self, position: Expedition) -> None:
        position.change_party(tests=(*position.party.tests, self.test))


class Encountered(Secret, frozen=True, tag="encounter"):
    """An encounter was drawn from the deck, and waits for a choice."""

    encounter: Encounter

    def apply(self, position: Expedition) -> None:
        party = position.party
        position.change_party(tests=(*party.tests, self.encounter), met=(*party.met, self.encounter.id))


class Chose(Secret, frozen=True, tag="chose"):
    """A choice that needs no roll, for the first encounter that waits."""

    title: str
    label: str

    def apply(self, position: Expedition) -> None:
        position.change_party(tests=position.party.tests[1:])


class Attempted(Secret, frozen=True, tag="attempted"):
    """A roll for the first test that waits or, if none does, to slip away."""

    title: str
    hero: str
    roll: Roll
    spent_hope: bool = False
    choice: int = 0

    def apply(self, position: Expedition) -> None:
        heroes = tuple(
            replace(hero, hope=hero.hope - self.spent_hope) if hero.id == self.hero else hero
            for hero in position.party.heroes
        )
        position.change_party(heroes=heroes, tests=position.party.tests[1:])


class Affected(Secret, frozen=True, tag="befell"):
    """`light` is what the Company now has. The rest of the effect follows in events of its own."""

    title: str
    effect: Effect
    light: int
    story: str = ""

    def apply(self, position: Expedition) -> None:
        party, effect = position.party, self.effect
        position.change_party(
            light=self.light,
            is_slowed=party.is_slowed or effect.slows,
            is_hastened=party.is_hastened or effect.hastens,
            finds=tuple(find for find in party.finds if find.treasure != effect.uses_up),
        )


class Found(Secret, frozen=True, tag="found"):
    find: Find

    def apply(self, position: Expedition) -> None:
        position.change_party(finds=(*position.party.finds, self.find))


class HeroesChanged(Secret, frozen=True, tag="fared"):
    """The new state of some heroes."""

    heroes: tuple[Hero, ...]

    def apply(self, position: Expedition) -> None:
        changed = {hero.id: hero for hero in self.heroes}
        position.change_party(heroes=tuple(changed.get(hero.id, hero) for hero in position.party.heroes))


class LeftBehind(Secret, frozen=True, tag="left_behind"):
    hero: str
    item: str
    name: str

    def apply(self, position: Expedition) -> None:
        position.change_party(lost=(*position.party.lost, (self.hero, self.item)))


class Looked(Secret, frozen=True, tag="looked"):
    """All that the Company now knows of the warbands."""

    reveals = True
    sightings: tuple[Sighting, ...]

    def apply(self, position: Expedition) -> None:
        position.change_party(sightings=self.sightings)


# The Shadow's


class Paid(Secret, frozen=True, tag="paid"):
    """`coins` is what the Shadow now has."""

    coins: int

    def apply(self, position: Expedition) -> None:
        position.change_horde(coins=self.coins)


class FallsDealt(Secret, frozen=True, tag="falls_dealt"):
    reveals = True
    hexes: tuple[Hex, ...]

    def apply(self, position: Expedition) -> None:
        position.change_horde(falls=self.hexes)


class Spotted(Secret, frozen=True, tag="spotted"):
    reveals = True
    hex: Hex
    is_passing: bool = False  # it has since gone on

    def apply(self, position: Expedition) -> None:
        position.trace(Trace(self.hex, position.state.turn, "seen"))
        if not self.is_passing:
            position.change_horde(quarry=self.hex)


class Mustered(Secret, frozen=True, tag="mustered"):
    # Even to see nothing from a new hex is to learn something.
    reveals = True
    band: Warband

    def apply(self, position: Expedition) -> None:
        horde = position.horde
        position.change_horde(bands=(*horde.bands, self.band), raised=horde.raised + 1, has_mustered=True)


class MusterFailed(Secret, frozen=True, tag="balked"):
    """The Company was at the lair, and nothing would come out."""

    reveals = True
    hex: Hex

    def apply(self, position: Expedition) -> None:
        position.change_horde(has_mustered=True)


class Prowled(Secret, frozen=True, tag="prowled"):
    reveals = True
    band: str
    path: tuple[Hex, ...]

    def apply(self, position: Expedition) -> None:
        position.change_band(self.band, hex=self.path[-1], has_moved=True)


class Regrouped(Secret, frozen=True, tag="regrouped"):
    """What is left of a warband after contact. It does no more in this watch."""

    band: str
    foes: tuple[str, ...]

    def apply(self, position: Expedition) -> None:
        position.change_band(self.band, foes=self.foes, has_moved=True)


class IdleCounted(Secret, frozen=True, tag="listened"):
    band: str
    idle: int

    def apply(self, position: Expedition) -> None:
        position.change_band(self.band, idle=self.idle)


class Disbanded(Secret, frozen=True, tag="disbanded"):
    """A warband was beaten, or went home."""

    band: Warband
    is_beaten: bool = False

    def apply(self, position: Expedition) -> None:
        horde = position.horde
        bands = tuple(band for band in horde.bands if band.id != self.band.id)
        position.change_horde(bands=bands, beaten=horde.beaten + (self.band.kind,) * self.is_beaten)


EVENT_TYPES = (
    WatchBegan, HuntBegan, Drummed, Woke, Alarmed, Heard, Claimed, Scattered, Met, Caught, Parted, Perished,
    CompanyChosen, FoughtOnMap, Packed, FallSeen, Discovered, Encountered, Chose, FallsDealt,
    Paced, Withdrew, Entered, Searched, Camped, HazardRolled, Challenged, Attempted, Affected, Found,
    HeroesChanged, LeftBehind, Looked,
    Paid, Spotted, Mustered, MusterFailed, Prowled, Regrouped, IdleCounted, Disbanded,
)  # fmt: skip
