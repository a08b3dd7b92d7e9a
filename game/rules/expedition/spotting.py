"""What each side sees and hears of the other. These rules are given the true position."""

from collections.abc import Iterator, Sequence

from game.rules.expedition import discovery, paces
from game.rules.expedition import events as ev
from game.rules.expedition.position import Expedition, Sense, Sighting, Warband
from game.rules.hexes import Hex
from game.rules.rule_set import Event

MEMORY = 3  # watches for which a warband is marked where it was last seen or heard
HEARING = 6  # hexes


def sighting(position: Expedition, band: Warband, how: Sense = "seen") -> Sighting:
    return Sighting(band.kind, band.foes, band.hex, position.state.turn, how)


def look(position: Expedition) -> Iterator[Event]:
    """Update what each side sees of the other."""
    yield from discovery.see_falls(position)
    yield from _company_looks(position)
    if _is_seen_at(position, position.party.hex) or position.state.shown_in == position.state.turn:
        yield from spot(position)


def overhear(position: Expedition, band: Warband) -> Iterator[Event]:
    """At a quiet pace the Company hears where a warband halts, unless it is a shy one."""
    scenario, party = position.scenario, position.party
    is_near = band.hex in position.ground.within(party.hex, HEARING) and band.hex not in paces.lit(position)
    if is_near and not paces.PACES[party.pace].is_loud and not scenario.kinds[band.kind].is_shy:
        yield from _company_looks(position, sighting(position, band, "heard"))


def spot(position: Expedition) -> Iterator[Event]:
    if position.horde.quarry != position.party.hex:
        yield ev.Spotted(position.scenario.shadow, position.party.hex)


def spot_passing(position: Expedition, passed: Sequence[Hex]) -> Iterator[Event]:
    """The last of some hexes in which the Company was seen going by."""
    if seen := [hex for hex in passed if _is_seen_at(position, hex)]:
        yield ev.Spotted(position.scenario.shadow, seen[-1], is_passing=True)


def survey(position: Expedition) -> Iterator[Event]:
    """The Company learns where every warband is."""
    bands = sorted(position.horde.bands, key=lambda band: band.hex)
    yield ev.Looked(position.scenario.company, tuple(sighting(position, band) for band in bands))


def _is_seen_at(position: Expedition, hex: Hex) -> bool:
    if position.scenario.has(hex, "watched") and position.party.pace != "grope":
        return True
    exposed = position.ground.within(hex, paces.exposure(position))
    return any(band.hex in exposed for band in position.horde.bands)


def _company_looks(position: Expedition, *heard: Sighting) -> Iterator[Event]:
    """Sightings are in the order of their hexes, since the order of mustering is the Shadow's secret."""
    scenario, lit, known = position.scenario, paces.lit(position), position.party.sightings
    now = [*heard, *(sighting(position, band) for band in position.horde.bands if band.hex in lit)]

    def is_stale(old: Sighting) -> bool:
        could_reach = position.ground.within(old.hex, scenario.kinds[old.kind].move)
        is_seen_again = any(new.foes == old.foes and new.hex in could_reach for new in now)
        is_known_better = old.hex in lit or any(new.hex == old.hex for new in heard)
        return is_known_better or is_seen_again or old.watch + MEMORY <= position.state.turn

    sightings = tuple(sorted(now + [old for old in known if not is_stale(old)], key=lambda seen: seen.hex))
    if sightings != known:
        yield ev.Looked(scenario.company, sightings)
