"""Resolves the Company's pace: its move, cost, search or rest, hazard and any contact."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from game.rules.dice import Dice
from game.rules.expedition import actions as do
from game.rules.expedition import (
    company_choice,
    contact,
    discovery,
    drums,
    effects,
    encounters,
    paces,
    spotting,
)
from game.rules.expedition import events as ev
from game.rules.expedition.places import Effect, Site
from game.rules.expedition.position import Expedition
from game.rules.hexes import Hex
from game.rules.rule_set import Event
from game.rules.stances.fighters import Hero

LONG_REST_HOPE = 2


def take_pace(position: Expedition, action: do.PaceAction, dice: Dice) -> Iterator[Event]:
    planned = paces.routes(position, action.pace).path(action.to) if isinstance(action, do.Journey) else ()
    yield from company_choice.set_out(position, dice)
    scenario, party, site = position.scenario, position.party, position.site
    yield from discovery.see_finds(position, dice)
    path = _walked(position, planned) or (party.hex,)
    price, seen = paces.cost_of(position, action.pace, path[-1]), paces.blocked(position)
    is_hunted, came_from = contact.is_hunted(position), path[-2] if path[1:] else party.came_from
    yield ev.Paced(scenario.company, action.pace, path, party.light - price.light, price.is_lit, came_from)
    yield from effects.apply_effect(position, "A forced march", Effect(fatigue=price.fatigue), dice)
    yield from spotting.spot_passing(position, path[1:-1])
    yield from contact.scatter(position, path)
    yield from drums.add(position, price.drums)
    search = position.search_at(site) if site and isinstance(action, do.Search) else None
    if price.is_loud and not (search and search.gain.decoy):
        yield ev.Heard(path[-1])
    yield from _enter(position, path, dice)
    yield from discovery.see_finds(position, dice, path)
    if isinstance(action, do.Search) and site:
        yield from _search(position, site, dice)
    if isinstance(action, do.Rest):
        yield from _rest(position)
    met, is_out = contact.bands_beside(position, path[-1]), path[-1] in scenario.exits
    if encounters.rolls_for_the_way(scenario, action.pace, path[-1], is_met=bool(met)):
        yield from encounters.roll_for_the_way(position, path, dice)
    yield from spotting.look(position)
    if met and not is_out:
        yield from contact.meet(position, met[0], is_warned=met[0].hex in seen, is_hunted=is_hunted)


def _enter(position: Expedition, hexes: Sequence[Hex], dice: Dice) -> Iterator[Event]:
    """Trigger the places that the Company enters for the first time."""
    for hex in hexes:
        site = position.scenario.site_at.get(hex)
        if site and site.name not in position.party.visited:
            yield ev.Entered(position.scenario.company, site.name)
            if site.enter:
                yield from encounters.begin(position, site.enter, dice)


def rested(position: Expedition, hero: Hero, *, is_long: bool) -> Hero:
    if is_long:
        mended = replace(hero, endurance=hero.max_endurance, fatigue=0, wounds=0)
        return effects.with_effect(mended, Effect(hope=LONG_REST_HOPE))
    more = sum(treasure.mends for treasure in position.treasures)
    return effects.with_effect(hero, Effect(endurance=hero.strength + more))


def _walked(position: Expedition, planned: tuple[Hex, ...]) -> tuple[Hex, ...]:
    """A path, cut short before the first fall and at the first zone, seen or not."""
    path = tuple(takewhile(position.ground.__contains__, planned))
    stop = next((n for n, hex in enumerate(path) if n and contact.bands_beside(position, hex)), len(path))
    return path[: stop + 1]


def _search(position: Expedition, site: Site, dice: Dice) -> Iterator[Event]:
    yield ev.Searched(position.scenario.company, site.name)
    if site.worth:
        yield ev.Claimed(site.name)
    if search := position.search_at(site):
        yield from encounters.begin(position, search, dice)


def _rest(position: Expedition) -> Iterator[Event]:
    site = position.site
    is_long = site is not None and paces.is_haven(position, site)
    if site and is_long:
        yield ev.Camped(position.scenario.company, site.name)
    yield from effects.change_heroes(position, lambda hero: rested(position, hero, is_long=is_long))
