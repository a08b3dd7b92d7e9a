"""Plays seeded games between computer players, in several processes, for the benchmarks."""

import multiprocessing
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar

from game.ai.levels import computer
from game.ai.player import Player
from game.content.scenarios import load_scenario
from game.files import MAPS
from game.rules.battle.position import Battle
from game.rules.battle.victory import score
from game.rules.match import Match
from game.rules.registry import rules_for
from game.rules.rule_set import Event, Scenario

HALLS = str(MAPS / "balin" / "halls.toml")  # a part of the campaign, which has no id in the picker
# The battles, and the games for a figure in each.
BATTLE_GAMES = {
    "deeping-wall": 100,
    "helms-deep": 60,
    "azanulbizar": 100,
    "dimrill-gate": 100,
    "dwarrowdelf": 100,
    "great-gate": 100,
    "minas-tirith": 40,
}
BATCHES = 10

Result = TypeVar("Result")
PlayerFactory = Callable[[int], Player]  # it is given the seed
Players = tuple[PlayerFactory, PlayerFactory]


def level(name: str) -> PlayerFactory:
    return partial(computer, name)


CAPTAINS = level("captain"), level("captain")


def scenarios(names: tuple[str, ...]) -> Iterator[Scenario]:
    return map(load_scenario, names)


def play(scenario: Scenario, factories: Players, seed: int) -> Match[Any]:
    match, players = Match.begin(rules_for(scenario), scenario, seed), [make(seed) for make in factories]
    while decision := match.decision:
        match.play(players[scenario.seat(decision.side)].choose(match.view()))
    return match


def replay(match: Match[Any]) -> Iterator[tuple[Any, Event]]:
    """Each event, with the position just before it."""
    position = match.opening.copy()
    for event in (event for step in match.history for event in step):
        yield position, event
        event.apply(position)


def lead(battle: Battle) -> int:
    """The first side's, in points."""
    first, second = (score(battle, side.id).total for side in battle.scenario.sides)
    return first - second


def winning_seat(match: Match[Any]) -> int | None:
    assert match.outcome
    return match.scenario.seat(match.outcome.winner) if match.outcome.winner else None


def for_each_seed(work: Callable[[int], Result], seeds: range, jobs: int | None) -> list[Result]:
    if jobs == 1:
        return [work(seed) for seed in seeds]
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        # The games of a batch share one copy of the scenario, and so all that is cached about its map.
        return list(pool.map(work, seeds, chunksize=-(-len(seeds) // BATCHES)))


def winners(scenario: Scenario, players: Players, seeds: range, jobs: int | None) -> list[int | None]:
    """The winning seat of each game, or None for a draw."""
    return for_each_seed(partial(_winner, scenario, players), seeds, jobs)


def wins(
    scenario: Scenario,
    player: PlayerFactory,
    opponent: PlayerFactory,
    seat: int,
    seeds: range,
    jobs: int | None,
) -> list[bool]:
    """Whether `player` wins each game from that seat."""
    players = (opponent, player) if seat else (player, opponent)
    return [winner == seat for winner in winners(scenario, players, seeds, jobs)]


def wins_with_sides_swapped(
    scenario: Scenario, player: PlayerFactory, opponent: PlayerFactory, seeds: range, jobs: int | None
) -> list[bool]:
    return [won for seat in (0, 1) for won in wins(scenario, player, opponent, seat, seeds[seat::2], jobs)]


def _winner(scenario: Scenario, players: Players, seed: int) -> int | None:
    return winning_seat(play(scenario, players, seed))
