"""The Company's five paces: their reach, cost and sight. These need only the Company's view."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.rules.expedition import actions as do
from game.rules.expedition.passages import UNWALKABLE
from game.rules.expedition.places import Site
from game.rules.expedition.position import Expedition, PaceName, Sighting
from game.rules.hexes import Hex
from game.rules.pathfinding import Routes, cheapest
from game.rules.refusals import Reason, RuleId
from game.rules.text import counted

CHOOSING_A_PACE = RuleId("choosing-a-pace")
MOVE_LENGTH = RuleId("expedition-move-length")
DARKNESS = RuleId("expedition-darkness")
SEARCHING = RuleId("searching-a-place")
FALLS = RuleId("fallen-passages")
ZONES = RuleId("warband-zones")


class Pace(NamedTuple):
    """The Company is seen from `shows` hexes, and with a light it sees `sees`."""

    title: str
    hexes: int
    sees: int
    shows: int
    light: int = 1
    drums: int = 0
    is_loud: bool = False
    is_risky: bool = False


PACES: dict[PaceName, Pace] = {
    "march": Pace("March", hexes=4, sees=2, shows=3, drums=2, is_loud=True, is_risky=True),
    "creep": Pace("Creep", hexes=2, sees=3, shows=2),
    "grope": Pace("Grope", hexes=2, sees=1, shows=1, light=0, is_risky=True),
    "search": Pace("Search", hexes=0, sees=2, shows=3, drums=1, is_loud=True),
    "rest": Pace("Rest", hexes=0, sees=3, shows=2),
}
UNLIT = PACES["grope"]
SHORT_CUT = 2  # hexes, for a move that is hastened
FORCED_MARCH = 2  # fatigue, for a march straight after another


class PaceCost(NamedTuple):
    """What a pace costs, besides the Drums' one for the watch."""

    light: int
    drums: int
    is_loud: bool
    is_risky: bool
    is_lit: bool
    fatigue: int


def cost_of(position: Expedition, name: PaceName, end: Hex) -> PaceCost:
    """The cost of a pace that ends in a hex."""
    scenario, pace = position.scenario, PACES[name]
    is_free, is_hushed = scenario.has(end, "lit"), scenario.has(end, "hushed")
    light = 0 if is_free else min(pace.light, position.party.light)
    muffled = sum(treasure.muffles for treasure in position.treasures) if name == "march" else 0
    is_loud = pace.is_loud or (pace.hexes > 0 and scenario.has(end, "echoing"))
    drums = 0 if is_hushed else max(0, pace.drums - muffled)
    fatigue = FORCED_MARCH if name == position.party.pace == "march" else 0
    return PaceCost(light, drums, is_loud and not is_hushed, pace.is_risky, is_free or light > 0, fatigue)


def reach(position: Expedition, name: PaceName) -> int:
    """How many hexes a pace covers in this watch."""
    party, hexes = position.party, PACES[name].hexes
    if not hexes:
        return 0
    hexes = hexes // 2 if party.is_slowed else hexes
    return hexes + SHORT_CUT * party.is_hastened + position.scenario.has(party.hex, "swift")


def sight(position: Expedition) -> int:
    """How far the Company sees."""
    return sight_at(position, position.party.pace, is_lit=position.party.is_lit)


def sight_at(position: Expedition, name: PaceName, *, is_lit: bool) -> int:
    return PACES[name].sees + sum(treasure.sight for treasure in position.treasures) if is_lit else UNLIT.sees


def exposure(position: Expedition) -> int:
    """From how far a warband sees the Company."""
    return PACES[position.party.pace].shows


def lit(position: Expedition) -> Mapping[Hex, int]:
    """The hexes that the Company sees, and how far off each is."""
    return position.known_ground.within(position.party.hex, sight(position))


def in_sight(position: Expedition) -> list[Sighting]:
    """The warbands that the Company sees now. Its other sightings are memories."""
    seen = lit(position)
    return [band for band in position.party.sightings if band.hex in seen]


def blocked(position: Expedition) -> list[Hex]:
    """The hexes of the warbands in sight that will stand and fight."""
    return [band.hex for band in in_sight(position) if not position.scenario.kinds[band.kind].is_shy]


def zones(position: Expedition) -> frozenset[Hex]:
    """The hexes beside the warbands in sight. To enter one is to make contact."""
    return frozenset(beside for hex in blocked(position) for beside in position.known_ground.exits[hex])


def routes(position: Expedition, name: PaceName) -> Routes:
    """Where a pace can take the Company, its own hex included. Zones and the way out end a move."""
    start, exits = position.party.hex, position.known_ground.exits
    bands, ends = blocked(position), zones(position).union(position.scenario.exits)

    def steps(hex: Hex) -> Iterator[tuple[Hex, int]]:
        if hex == start or hex not in ends:
            yield from ((to, 1) for to in exits[hex] if to not in bands)

    return cheapest([start], steps, reach(position, name))


def journeys(position: Expedition, name: PaceName) -> Iterator[do.Journey]:
    if name in do.JOURNEYS and not pace_fault(position, name):
        yield from (do.JOURNEYS[name](to) for to in routes(position, name).cost if to != position.party.hex)


def is_searchable(position: Expedition, site: Site) -> bool:
    return bool(site.search or site.finds or site.worth) and site.name not in position.party.searched


def is_haven(position: Expedition, site: Site) -> bool:
    """Whether a rest there would be a long one."""
    return "haven" in site.traits and site.name not in position.party.camped


def pace_fault(position: Expedition, name: PaceName) -> Reason | None:
    """What forbids a pace, wherever it might go."""
    site = position.site
    if name == "creep" and not position.party.light:
        return Reason("The light is spent. The Company must grope its way, or march blind.", DARKNESS)
    if name == "search" and site is None:
        return Reason("Only a named place can be searched.", SEARCHING)
    if name == "search" and site and not is_searchable(position, site):
        return Reason("There is nothing more to find here.", SEARCHING)
    return None


def fault(position: Expedition, action: do.PaceAction) -> Reason | None:
    if (reason := pace_fault(position, action.pace)) or not isinstance(action, do.Journey):
        return reason
    ground, here, name, to = position.known_ground, position.party.hex, action.pace, action.to
    if to in position.party.falls:
        return Reason("The roof has fallen there.", FALLS)
    if to not in ground:
        return UNWALKABLE
    if to == here:
        return Reason("The Company is already there.", MOVE_LENGTH)
    if to not in ground.within(here, most := reach(position, name)):
        return Reason(f"At that pace the Company covers only {counted(most, 'hex', 'hexes')}.", MOVE_LENGTH)
    if to not in routes(position, name).cost:
        return Reason("The Company must stop beside a warband, and at the way out.", ZONES)
    return None
