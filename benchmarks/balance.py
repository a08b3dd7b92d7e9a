"""Measure the computer players and the balance of the battles, and print a Markdown table.

python benchmarks/balance.py                                  # everything
python benchmarks/balance.py helms-deep --only balance --games 10 --seed 500
"""

import multiprocessing
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from measuring import Figure, report, seeds_of, share, trial_options

from game.ai.battle.fortress import fortress
from game.content.scenarios import load_scenario
from game.rules.battle.advance import Advanced
from game.rules.battle.entering_hexes import Escaped
from game.rules.battle.ladders import LadderClimbed
from game.rules.battle.movement import Moved
from game.rules.battle.position import Battle
from game.rules.battle.scenario import BattleScenario, with_handicap
from game.rules.battle.victory import score
from game.rules.hexes import Hex
from game.rules.match import Match
from game.rules.rule_set import Event
from game.simulation import Series, play_out

GAMES = {"deeping-wall": 100, "helms-deep": 40, "azanulbizar": 40, "dimrill-gate": 40}
PARTS = ("balance", "random", "recruit", "captain", "general")
WAYS_IN = ("ladders", "the gate", "the culvert")
SLOWEST_TURN = {"captain": 1, "general": 5}  # seconds, in helms-deep


class Fixture(NamedTuple):
    battle: str
    players: tuple[str, str]
    seed: int
    is_evened: bool = False  # the attacker is cut down to the garrison's worth


class Result(NamedTuple):
    winner: int | None  # by seat
    slowest_turn: float
    ways_in: frozenset[str]
    reached_dawn: bool
    leader_at_dawn: int | None


@cache
def scenario_for(battle: str, is_evened: bool = False) -> BattleScenario:
    scenario = load_scenario(battle)
    assert isinstance(scenario, BattleScenario)
    if not is_evened:
        return scenario
    attacker = scenario.enemy(scenario.garrison)

    def excess(cut: BattleScenario) -> int:
        return sum(unit.worth if unit.side == attacker else -unit.worth for unit in cut.units)

    cuts = (with_handicap(scenario, attacker, percent) for percent in range(100))
    return min((cut for cut in cuts if excess(cut) >= 0), key=excess, default=scenario)


def play(fixture: Fixture) -> Result:
    scenario = scenario_for(fixture.battle, fixture.is_evened)
    match, slowest = play_out(Series(scenario, fixture.players), fixture.seed)
    assert match.outcome
    winner = scenario.seat(match.outcome.winner) if match.outcome.winner else None
    at_dawn = next((it for it, _ in replay(match) if scenario.light(it.state.turn) == "dawn"), None)
    totals = [score(at_dawn, side.id).total for side in scenario.sides] if at_dawn else []
    leader = totals.index(max(totals)) if totals else None
    return Result(winner, slowest, ways_in(match), at_dawn is not None, leader)


def replay(match: Match[Battle]) -> Iterator[tuple[Battle, Event]]:
    """Each event, with the position just before it."""
    battle = match.opening.copy()
    for event in (event for step in match.history for event in step):
        yield battle, event
        event.apply(battle)


def ways_in(match: Match[Battle]) -> frozenset[str]:
    """The ways by which attacking troops came in from outside and then reached the ground behind the wall."""
    scenario, fort = match.opening.scenario, fortress(match.opening)
    rim = {inside for _, inside in fort.entries}
    came_by: dict[str, str | None] = {}
    ways = set()

    def is_inside(hex: Hex) -> bool:
        return fort.ward.get(hex) in fort.walled or hex in fort.towers

    for battle, event in replay(match):
        if not isinstance(event, Moved | Advanced | Escaped | LadderClimbed):
            continue
        for unit in (scenario.roster[id] for id in event.units):
            for start, end in pairwise(event.path) if unit.side != scenario.garrison and unit.armour else ():
                if is_inside(end) and not is_inside(start):
                    came_by[unit.id] = _way(battle, event, start, end)
                if is_inside(end) and end not in rim and scenario.board.terrain[end] != "wall":
                    ways.add(came_by.get(unit.id))
    return frozenset(way for way in ways if way)


def _way(battle: Battle, event: Event, start: Hex, end: Hex) -> str | None:
    """A gate that was opened from within is none of the three."""
    ladders, the_gate, the_culvert = WAYS_IN
    if isinstance(event, LadderClimbed):
        return ladders
    if start.level or end in battle.state.breached:
        return the_culvert
    return the_gate if (start, end) in battle.ground.damage.gates else None


class Trials:
    """The figures of one battle."""

    def __init__(self, pool: Executor, battle: str, seeds: range) -> None:
        self.pool, self.battle, self.seeds = pool, battle, seeds
        self.sides = [side.name for side in scenario_for(battle).sides]

    def figures(self, part: str) -> Iterator[Figure]:
        match part:
            case "balance":
                yield from self.between_captains()
            case "random":
                yield from self.against_random()
            case _:
                yield from self.against_level_below(part, PARTS[PARTS.index(part) - 1])

    def run(self, pairings: Iterable[tuple[str, str]], *, is_evened: bool = False) -> list[Result]:
        games = zip(pairings, self.seeds, strict=False)
        return list(self.pool.map(play, [Fixture(self.battle, *game, is_evened) for game in games]))

    def between_captains(self) -> Iterator[Figure]:
        captains = [("captain", "captain")] * len(self.seeds)
        games = self.run(captains)
        for seat, side in enumerate(self.sides):
            wins = (game.winner == seat for game in games)
            yield share(f"between captains, {side} wins", wins, "35 to 65%", lambda it: 35 <= it <= 65)
        if self.battle == "deeping-wall":
            wins = (game.winner == 0 for game in self.run(captains, is_evened=True))
            yield share("an attacker as strong as the garrison wins", wins, "under 25%", lambda it: it < 25)
        if self.battle == "helms-deep":
            for way in WAYS_IN:
                entries = (way in game.ways_in for game in games)
                yield share(f"the attacker gets in by {way}", entries, "20% or more", lambda it: it >= 20)
            dawns = (game.reached_dawn for game in games)
            yield share("still being fought at dawn", dawns, "over 50%", lambda it: it > 50)
            upsets = (game.reached_dawn and game.leader_at_dawn != game.winner for game in games)
            yield share("the side ahead at dawn does not win", upsets)
            yield self.speed("captain", games)

    def against_random(self) -> Iterator[Figure]:
        for seat, players in enumerate([("captain", "random"), ("random", "captain")]):
            wins = (game.winner == seat for game in self.run([players] * len(self.seeds)))
            yield share(
                f"captain beats random, as {self.sides[seat]}", wins, "95% or more", lambda it: it >= 95
            )

    def against_level_below(self, level: str, below: str) -> Iterator[Figure]:
        games = self.run([(level, below), (below, level)] * len(self.seeds))
        wins = (game.winner == number % 2 for number, game in enumerate(games))
        yield share(f"{level} beats {below}, sides swapped", wins, "65% or more", lambda it: it >= 65)
        if self.battle == "helms-deep" and level == "general":
            yield self.speed(level, games)

    def speed(self, level: str, games: list[Result]) -> Figure:
        slowest, limit = max(game.slowest_turn for game in games), SLOWEST_TURN[level]
        return Figure(
            f"the {level}’s slowest turn", f"{slowest:.2f} s", f"{limit} s at most", slowest <= limit
        )


def main() -> int:
    options = trial_options(__doc__, PARTS, GAMES, has_jobs=True)
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
        trials = (
            Trials(pool, it, seeds_of(options, GAMES.get(it, min(GAMES.values()))))
            for it in options.scenarios
        )
        return report(
            "battle",
            ((it.battle, figure) for it in trials for part in options.only for figure in it.figures(part)),
        )


if __name__ == "__main__":
    sys.exit(main())
