"""Generated battles: whether they pass `check`, what they cost to make, and how even they are."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from games import CAPTAINS, for_each_seed, play, winning_seat
from reporting import Options, Table, checked, main, share

from game.content.battle.generator.battles import generate, scenario_of
from game.content.battle.generator.recipe import KINDS, SIZES, Recipe
from game.content.scenarios import read_scenario
from game.content.warnings import warnings_for
from game.files import BadFile
from game.rules.battle.advance import Advanced
from game.rules.battle.ladders import LadderClimbed
from game.rules.battle.movement import Moved
from game.rules.battle.position import Battle
from game.rules.match import Match

GAMES_EACH, LOPSIDED = 10, 9
MOST_SECONDS, MOST_MEGABYTES = {"small": 1, "medium": 1, "large": 3}, 200


class Series(NamedTuple):
    """The games of one generated battle."""

    winners: list[int | None]
    got_in: list[bool]


def checks(options: Options) -> Table:
    """Of every twenty seeds, 17 are small, 2 medium and 1 large. --scenarios names the kinds."""
    yield "kind", "seeds", "pass `check` with no warning"
    seeds = options.seeds(1000)
    for kind in options.scenarios or KINDS:
        passed = sum(for_each_seed(partial(_passes, kind), seeds, options.jobs))
        yield kind, f"{len(seeds):,}", checked(f"{passed:,}", passed == len(seeds))


def _passes(kind: str, seed: int) -> bool:
    block = seed // 11 % 20  # 11 in a row go through every plan
    size = SIZES[(block >= 17) + (block >= 19)]
    with TemporaryDirectory() as folder:
        path = generate(Recipe(seed, kind, size)).write(Path(folder), "generated")
        try:
            return not warnings_for(path, read_scenario(path))
        except BadFile:
            return False


def cost(options: Options) -> Table:
    """The whole of `deeping new --random`, from the start of Python."""
    yield "size", "runs", "slowest, in seconds of processor", "most memory, MB"
    for size in SIZES:
        runs = [_run_new(Recipe(seed, kind, size)) for kind in KINDS for seed in options.seeds(2)]
        seconds, megabytes = map(max, zip(*runs, strict=True))
        time_taken = checked(f"{seconds:.2f}", seconds <= MOST_SECONDS[size])
        yield size, str(len(runs)), time_taken, checked(f"{megabytes:.0f}", megabytes <= MOST_MEGABYTES)


def _run_new(recipe: Recipe) -> tuple[float, float]:
    with TemporaryDirectory() as home:
        command = [sys.executable, "-m", "game", "new", "Trial", "--code", recipe.code]
        child = subprocess.Popen(command, env=os.environ | {"DEEPING_HOME": home}, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def sieges(options: Options) -> Table:
    """Small ones, fortresses and holds by turns."""
    seeds = options.seeds(100)
    return _evenness(for_each_seed(_siege, seeds, options.jobs), "sieges")


def fields(options: Options) -> Table:
    return _evenness(for_each_seed(_field, options.seeds(28), options.jobs), "fields")


def _siege(seed: int) -> Series:
    return _series(Recipe(seed, KINDS[(seed + seed // 8) % 2], "small"))


def _field(seed: int) -> Series:
    return _series(Recipe(seed, "field", "small"))


def _evenness(series: list[Series], what: str) -> Table:
    yield f"{len(series)} small {what}, {GAMES_EACH} games each between captains", "share", "target"
    yield "the attacker wins", share((seat == 0 for one in series for seat in one.winners), 40, 60), "40–60%"
    if what == "sieges":
        got_in = share((got_in for one in series for got_in in one.got_in), 95)
        yield "the attacker gets over or through the wall", got_in, "95%"
    are_even = (max(map(one.winners.count, (0, 1))) < LOPSIDED for one in series)
    yield f"{what} in which neither side wins more than 8", share(are_even, 80), "80%"


def _series(recipe: Recipe) -> Series:
    scenario = scenario_of(recipe)
    matches = [play(scenario, CAPTAINS, recipe.seed + game) for game in range(GAMES_EACH)]
    return Series([*map(winning_seat, matches)], [*map(gets_in, matches)])


def gets_in(match: Match[Battle]) -> bool:
    """Whether attacking troops stood on the wall, or anywhere behind it."""
    scenario = match.opening.scenario
    area = next(unit.area for unit in scenario.units if unit.side == scenario.garrison and not unit.arrives)
    within = set(scenario.board.area(area))
    return any(
        scenario.roster[id].side != scenario.garrison and scenario.roster[id].attack
        for step in match.history
        for event in step
        if isinstance(event, Moved | Advanced | LadderClimbed) and not within.isdisjoint(event.path)
        for id in event.units
    )


if __name__ == "__main__":
    main(__doc__, checks, cost, sieges, fields)
