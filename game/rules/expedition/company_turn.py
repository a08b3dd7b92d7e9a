"""Resolves the Company's pace: its move, cost, search or rest, hazard and any contact."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.rules.dice import Dice
from game.rules.expedition import actions as do
from game.rules.expedition import contact, drums, encounters, paces, spotting
from game.rules.expedition import events as ev
from game.rules.expedition.places import Effect, Site
from game.rules.expedition.position import Expedition
from game.rules.hexes import Hex
from game.rules.rule_set import Event
from game.rules.stances.fighters import Hero

LONG_REST_HOPE = 2


def take_pace(position: Expedition, action: do.PaceAction, dice: Dice) -> Iterator[Event]:
    scenario, party, site = position.scenario, position.party, position.site
    path = _path(position, action) if isinstance(action, do.Journey) else (party.hex,)
    price, seen = paces.cost_of(position, action.pace, path[-1]), paces.blocked(position)
    is_hunted = contact.is_hunted(position)

    yield ev.Paced(scenario.company, action.pace, path, party.light - price.light, price.is_lit)
    yield from encounters.apply_effect(position, "A forced march", Effect(fatigue=price.fatigue))
    yield from spotting.spot_passing(position, path[1:-1])
    yield from contact.scatter(position, path)
    yield from drums.add(position, price.drums)
    is_decoyed = isinstance(action, do.Search) and site and site.search and site.search.gain.decoy
    if price.is_loud and not is_decoyed:
        yield ev.Heard(path[-1])
    yield from _enter(position, path)
    if isinstance(action, do.Search) and site:
        yield from _search(position, site)
    if isinstance(action, do.Rest):
        yield from _rest(position)
    if price.is_risky:
        yield from encounters.roll_hazard(position, dice)
    yield from spotting.look(position)
    if (met := contact.bands_beside(position, path[-1])) and path[-1] not in scenario.exits:
        yield from contact.meet(position, met[0], is_warned=met[0].hex in seen, is_hunted=is_hunted)


def _enter(position: Expedition, hexes: Sequence[Hex]) -> Iterator[Event]:
    """Trigger the places that the Company enters for the first time."""
    for hex in hexes:
        site = position.scenario.site_at.get(hex)
        if site and site.name not in position.party.visited:
            yield ev.Entered(position.scenario.company, site.name)
            if site.enter:
                yield from encounters.begin(position, site.enter)


def rested(hero: Hero, *, is_long: bool) -> Hero:
    if is_long:
        mended = replace(hero, endurance=hero.max_endurance, fatigue=0, wounds=0)
        return encounters.with_effect(mended, Effect(hope=LONG_REST_HOPE))
    return encounters.with_effect(hero, Effect(endurance=hero.strength))


def _path(position: Expedition, action: do.Journey) -> tuple[Hex, ...]:
    """The planned path, cut short at the first zone, seen or not."""
    path = paces.routes(position, action.pace).path(action.to)
    stop = next((n for n, hex in enumerate(path) if n and contact.bands_beside(position, hex)), len(path))
    return path[: stop + 1]


def _search(position: Expedition, site: Site) -> Iterator[Event]:
    yield ev.Searched(position.scenario.company, site.name)
    if site.worth:
        yield ev.Claimed(site.name)
    if site.search:
        yield from encounters.begin(position, site.search)


def _rest(position: Expedition) -> Iterator[Event]:
    site = position.site
    is_long = site is not None and paces.is_haven(position, site)
    if site and is_long:
        yield ev.Camped(position.scenario.company, site.name)
    yield from encounters.change_heroes(position, lambda hero: rested(hero, is_long=is_long))
