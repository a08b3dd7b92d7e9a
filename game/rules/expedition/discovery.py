"""What the seed deals for each game, and the Company learns only by seeing: fallen passages and finds."""

from collections.abc import Iterable, Iterator

from game.rules.dice import Dice, draw
from game.rules.expedition import events as ev
from game.rules.expedition import paces
from game.rules.expedition.position import Expedition
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.hexes import Hex, distance
from game.rules.rule_set import Event

MOST_FALLS = 12
MOST_DETOUR = 8  # hexes that the falls may add to the way between any place and the start, or the way out
_APART = 5  # hexes, between falls and from the start
_MOST_TRIES = 60
_LOT = 1_000_000


def lot(dice: Dice, *key: object) -> int:
    """A thing's place in this game's shuffle. It uses up no roll, so it is the same whenever it is asked."""
    return draw(_LOT, dice.seed, dice.salt, *key)


def deal_falls(position: Expedition, dice: Dice) -> Iterator[Event]:
    """A passage falls only if every place and lair can still be reached, by a detour that is not too long."""
    scenario, falls = position.scenario, list[Hex]()
    if not scenario.falls:
        return
    before, ends = scenario.ground, (scenario.start, *scenario.exits[:1])
    landmarks = [*map(scenario.main_hex, (*scenario.site, *scenario.lairs)), *scenario.exits]
    ways = [(end, hex) for end in ends for hex in landmarks if hex in before.within(end)]
    for hex in sorted(_narrows(scenario), key=lambda hex: lot(dice, "fall", *hex))[:_MOST_TRIES]:
        is_apart = all(distance(hex, other) >= _APART for other in (scenario.start, *falls))
        if is_apart and len(falls) < scenario.falls:
            after = scenario.ground_without(tuple(sorted((*falls, hex))))
            if all(after.distance(*way) <= before.distance(*way) + MOST_DETOUR for way in ways):
                falls.append(hex)
    yield ev.FallsDealt(scenario.shadow, tuple(sorted(falls)))


def _narrows(scenario: ExpeditionScenario) -> Iterator[Hex]:
    """The hexes of plain passage that nobody could walk round."""
    named = {
        hex for area in (*scenario.lairs, *filter(None, [scenario.exit])) for hex in scenario.hexes_of(area)
    }
    return (hex for hex in scenario.ground.narrows() if hex not in named and hex not in scenario.site_at)


def see_falls(position: Expedition) -> Iterator[Event]:
    """A fall is seen where its hex would have been."""
    lit = paces.lit(position)
    yield from _learn_falls(position, (hex for hex in position.horde.falls if hex in lit))


def see_finds(position: Expedition, dice: Dice, passed: Iterable[Hex] = ()) -> Iterator[Event]:
    """The finds of the places that the Company has passed through, or now sees into."""
    site_at = position.scenario.site_at
    names = (site_at[hex].name for hex in (*passed, *paces.lit(position)) if hex in site_at)
    yield from _learn_finds(position, names, dice)


def chart(position: Expedition, dice: Dice) -> Iterator[Event]:
    yield from _learn_falls(position, position.horde.falls)
    yield from _learn_finds(position, position.scenario.site, dice)


def _learn_falls(position: Expedition, hexes: Iterable[Hex]) -> Iterator[Event]:
    return (ev.FallSeen(position.scenario.company, hex) for hex in hexes if hex not in position.party.falls)


def _learn_finds(position: Expedition, places: Iterable[str], dice: Dice) -> Iterator[Event]:
    for site in (position.scenario.site[name] for name in places):
        if site.finds and site.name not in dict(position.party.discovered):
            number = lot(dice, "find", site.name) % len(site.finds)
            yield ev.Discovered(position.scenario.company, site.name, number)
