"""Plays games between computer players, without a window, for `deeping simulate`."""

import multiprocessing
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from game.ai.levels import computer, decide
from game.rules.match import Match
from game.rules.nesting import nested_turns
from game.rules.registry import rules_for
from game.rules.rule_set import Event, Outcome, Scenario, StoryTold
from game.saves.format import SavedGame, write_game
from game.saves.intentions import RecordedIntention, recorded


class Series(NamedTuple):
    """What every game of a run has in common."""

    scenario: Scenario
    players: tuple[str, str]
    stop_after: int | None = None
    save_to: Path | None = None


class Report(NamedTuple):
    """How one game went."""

    outcome: Outcome | None
    actions: int
    slowest_turn_seconds: float
    counts: Counter[str]


def play_out(
    series: Series, seed: int, keep: Callable[[RecordedIntention], object] | None = None
) -> tuple[Match[Any], float]:
    """One game, and the seconds that its slowest player turn took. `keep` is given each plan acted on."""
    scenario = series.scenario
    match = Match.begin(rules_for(scenario), scenario, seed)
    players = {
        side.id: computer(name, seed) for side, name in zip(scenario.sides, series.players, strict=True)
    }
    nanoseconds: Counter[tuple[object, str]] = Counter()
    while (view := match.view()).decision and len(match.history) != series.stop_after:
        started, turns, side = time.perf_counter_ns(), nested_turns(match.position), view.side
        player = players[side]
        while (
            view.is_deciding
            and len(match.history) != series.stop_after
            and nested_turns(match.position) == turns
        ):
            if keep is None:
                match.play(player.choose(view))
            else:
                advice = decide(player, view)
                if advice.intention:
                    keep(recorded(len(match.history), scenario.seat(side), advice.intention))
                match.play(advice.action)
            view = match.view(side)
        nanoseconds[turns, side] += time.perf_counter_ns() - started
    return match, max(nanoseconds.values(), default=0) / 1e9


def report(series: Series, seed: int) -> Report:
    intentions: list[RecordedIntention] = []
    match, slowest = play_out(series, seed, intentions.append)
    if series.save_to:
        name = f"{series.scenario.id}-{seed}"
        write_game(series.save_to / f"{name}.json", SavedGame(match, name, intentions=tuple(intentions)))
    counts = Counter(part.kind for step in match.history for event in step for part in event.parts())
    return Report(match.outcome, len(match.history), slowest, counts)


def reports(series: Series, seeds: Sequence[int], jobs: int | None = None) -> Iterator[Report]:
    """A game for each seed, in order. How many processes play them changes no result."""
    jobs = min(jobs or os.cpu_count() or 1, len(seeds))
    if jobs <= 1:
        yield from map(partial(report, series), seeds)
        return
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        yield from pool.map(partial(report, series), seeds)


def summary(scenario: Scenario, games: Sequence[Report], seconds: float) -> dict[str, Any]:
    """The JSON of `deeping simulate`."""
    outcomes = [game.outcome for game in games if game.outcome]
    event_types: tuple[type[Event], ...] = (*rules_for(scenario).event_types, StoryTold)
    counts = Counter({kind: 0 for event in event_types for kind in event.kinds()})
    games_with = counts.copy()
    for game in games:
        counts.update(game.counts)
        games_with.update(game.counts.keys())
    return {
        "games": len(games),
        "sides": [side.id for side in scenario.sides],
        "wins": [sum(outcome.winner == side.id for outcome in outcomes) for side in scenario.sides],
        "draws": sum(outcome.winner is None for outcome in outcomes),
        "unfinished": len(games) - len(outcomes),
        "actions": sum(game.actions for game in games),
        "seconds": round(seconds, 3),
        "slowest_turn_seconds": round(max(game.slowest_turn_seconds for game in games), 3),
        "counts": dict(sorted(counts.items())),
        "games_with": dict(sorted(games_with.items())),
    }
