"""The measurements that `deeping bench` makes."""

from collections.abc import Iterator
from statistics import median, quantiles
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.bench.headless_app import FRAME, LAP, HeadlessApp
from game.bench.meters import clock, peak_bytes
from game.content.scenarios import load_scenario
from game.rules.match import Match
from game.rules.rule_set import Scenario
from game.simulation import Series, play_out

SIZE = (1920, 1080)
# The frames show the siege after so many actions between captains.
_MID_SIEGE = 250
_RANDOM_GAMES = 12
_ZOOMING_FRAMES = 480


class Measurement(NamedTuple):
    key: str
    meaning: str
    value: float


def measure() -> list[Measurement]:
    results = _measurements(load_scenario("helms-deep"))
    return [result._replace(value=round(result.value, 3)) for result in results]


def _measurements(scenario: Scenario) -> Iterator[Measurement]:
    yield Measurement("actions_per_second", "random play, actions a second", _random_play(scenario))
    finished, slowest = play_out(Series(scenario, ("captain", "captain")), seed=1)
    yield Measurement("ai_turn_seconds", "the captain’s slowest turn, s", slowest)

    match = Match.resume(finished.rules, finished.opening, finished.dice, finished.history[:_MID_SIEGE], 0)
    app = HeadlessApp(match, SIZE)
    first_laps = app.drag(2 * LAP)
    copies, panning = _panning(app)
    yield Measurement("screen_copy_ms", "a plain copy of the screen, ms", median(copies))
    yield Measurement("frame_ms", "a frame while panning, ms", median(panning))
    ratio = median(panning) / median(copies)
    yield Measurement("frame_in_copies", "the same, in copies of the screen", ratio)
    yield Measurement("new_ground_frame_ms", "a frame while panning to new ground, ms", median(first_laps))
    yield Measurement("fresh_frame_ms", "a frame drawn afresh, ms", median(app.hover(LAP)))
    resting = app.zoom(-1)
    rough = sum(max(cost / 1000, FRAME) for cost in resting)
    yield Measurement("rough_seconds", "until the picture is sharp after a zoom, s", rough)
    zooming = [*resting, *app.zoom(1), *app.drag(_ZOOMING_FRAMES, is_zooming=True)]
    worst = quantiles([*first_laps, *panning, *zooming], n=100)[-1]
    yield Measurement("frame_p99_ms", "the 99th percentile frame, zooming included, ms", worst)
    yield Measurement("peak_mb", "the most memory so far, MB", peak_bytes() / 1e6)

    del app
    _, panning = _panning(HeadlessApp(enlarged(match), SIZE))
    yield Measurement("large_map_frame_ms", "a frame while panning ten times the hexes, ms", median(panning))


def _random_play(scenario: Scenario) -> float:
    started = clock()
    games = (play_out(Series(scenario, ("random", "random")), seed)[0] for seed in range(_RANDOM_GAMES))
    return sum(len(match.history) for match in games) / (clock() - started)


def _panning(app: HeadlessApp) -> tuple[list[float], list[float]]:
    """Time screen copies and panning frames alternately, so that a busy machine slows both alike."""
    app.paint_drag_path()
    copies, frames = [], []
    for _ in range(4):
        copies += app.copy(LAP)
        frames += app.drag(LAP)
    return copies, frames


def enlarged(match: Match[Any]) -> Match[Any]:
    """The same game, on its map laid five times across and twice down."""
    board = match.scenario.board
    rows = tuple(" ".join([row] * 5) for row in board.rows) * 2
    opening = match.rules.opening(replace(match.scenario, board=replace(board, rows=rows)))
    return Match.resume(match.rules, opening, match.dice, match.history, 0)
