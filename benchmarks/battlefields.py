"""Fights on the battlefields of Moria: whether they go as they do on the diagram, and what they cost."""

import os
import time
from functools import partial
from typing import Any, NamedTuple, get_args

from games import CAPTAINS, for_each_seed, play, winning_seat
from msgspec.structs import replace
from reporting import Options, Table, checked, main, share

from game.ai.levels import computer
from game.content.scenarios import load_scenario
from game.rules.dice import draw
from game.rules.expedition import map_fights, single_fight
from game.rules.expedition.actions import GiveBattle
from game.rules.expedition.position import First
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.expedition.single_fight import SingleFight
from game.rules.rule_set import Action
from game.rules.view import View

MOST_GAP = 20  # percentage points, over the whole sample
MOST_SECONDS, MOST_OPENING = 10, 0.5


def long_dark() -> ExpeditionScenario:
    scenario = load_scenario("long-dark")
    assert isinstance(scenario, ExpeditionScenario)
    return scenario


def contact(scenario: ExpeditionScenario, kind: str, seed: int) -> SingleFight:
    """The usual Company meets a kind of warband, at a place, by ways and with a warning drawn by the seed."""
    heroes, foes = tuple(hero.id for hero in scenario.heroes), scenario.kinds[kind].foes
    places = [name for name in scenario.site if single_fight.most_of(scenario, name, foes[0])]
    place = places[draw(len(places), seed, "place")]
    ways = sorted(single_fight.battlefield_of(scenario, place).ways, key=lambda way: draw(99, seed, way))
    first = get_args(First)[draw(len(get_args(First)), seed, "first")]
    return SingleFight(place=place, heroes=heroes, foes=foes, ways=(ways[0], ways[1]), first=first)


def both_ways(scenario: ExpeditionScenario, kinds: list[str], seed: int) -> tuple[str, bool, bool]:
    """The kind of warband, and whether the heroes win on the diagram and on the map."""
    kind = kinds[seed % len(kinds)]
    fight = contact(scenario, kind, seed)
    fights = (
        replace(single_fight.on_diagram(scenario, fight), is_episode=True),
        single_fight.on_map(scenario, fight),
    )
    diagram, skirmish = (winning_seat(play(one, CAPTAINS, seed)) == 0 for one in fights)
    return kind, diagram, skirmish


def scales(options: Options) -> Table:
    yield "warband", "contacts", "won on the diagram", "won on the map", "gap"
    scenario = long_dark()
    kinds = [id for id, kind in scenario.kinds.items() if not kind.is_shy]
    results = for_each_seed(partial(both_ways, scenario, kinds), options.seeds(50 * len(kinds)), options.jobs)
    for id in (*kinds, ""):
        diagram, on_map = zip(*(won for kind, *won in results if id in ("", kind)), strict=True)
        gap = 100 * (sum(on_map) - sum(diagram)) / len(on_map)
        name = scenario.kinds[id].name if id else "all"
        yield (
            name,
            str(len(on_map)),
            share(diagram),
            share(on_map),
            checked(f"{gap:+.0f}", bool(id) or abs(gap) <= MOST_GAP),
        )


class AlwaysOnMap(NamedTuple):
    """The captain, but every fight that he would have is on its map."""

    seed: int

    def choose(self, view: View[Any]) -> Action:
        action = computer("captain", self.seed).choose(view)
        is_open = isinstance(action, GiveBattle) and not map_fights.map_fault(view.position)
        return GiveBattle(on_map=True) if is_open else action


def speed(options: Options) -> Table:
    yield "what", "tries", "median", "slowest", "limit"
    scenario, games, openings = long_dark(), [], []
    for seed in options.seeds(30):
        began = time.process_time()
        play(scenario, (AlwaysOnMap, CAPTAINS[1]), seed)
        games.append(time.process_time() - began)
    yield _row("a Long Dark between captains, with every fight on its map", games, MOST_SECONDS)
    openings = [_opening(scenario, place) for place in scenario.site]
    yield _row("from choosing the map to its first frame, at 1920x1080", openings, MOST_OPENING)


def _opening(scenario: ExpeditionScenario, place: str) -> float:
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    from pygame import Surface, display

    from game.rules.match import Match
    from game.rules.registry import rules_for
    from game.saves.format import SavedGame
    from game.saves.settings import Settings
    from game.ui.app import App
    from game.ui.routes import ROUTES

    display.init()
    app, surface = App(ROUTES, Settings()), Surface((1920, 1080), depth=32)
    began = time.process_time()
    fight = single_fight.on_map(
        scenario, replace(contact(scenario, "troll", 0), place=place, ways=("west", "east"))
    )
    app.play(SavedGame(Match.begin(rules_for(fight), fight, 0), players=("human", "captain")))
    app.update(0)
    app.draw(surface)
    return time.process_time() - began


def _row(what: str, seconds: list[float], limit: float) -> tuple[str, ...]:
    median, slowest = sorted(seconds)[len(seconds) // 2], max(seconds)
    return (
        what,
        str(len(seconds)),
        f"{median:.2f} s",
        checked(f"{slowest:.2f} s", slowest <= limit),
        f"{limit} s",
    )


if __name__ == "__main__":
    main(__doc__, scales, speed)
