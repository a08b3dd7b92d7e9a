"""The measurements that `deeping bench` makes."""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Event, Thread
from time import perf_counter
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.ai.levels import computer
from game.bench.headless_app import LAP, HeadlessApp
from game.bench.meters import clock, peak_bytes
from game.content.scenarios import load_scenario
from game.frame_gate import become_background
from game.rules.match import Match
from game.rules.rule_set import Scenario
from game.saves.format import new_game
from game.simulation import Series, play_out
from game.ui.map.paint.chunk_cache import CHUNKS

SIZE, DENSE_SIZE = (1920, 1080), (3024, 1964)
FAR_ZOOM = 4  # steps, to where nothing is painted
# The frames show the siege after so many actions between captains.
_MID_SIEGE = 250
_RANDOM_GAMES = 12
_ZOOMING_FRAMES = 480


class Measurement(NamedTuple):
    key: str
    meaning: str
    value: float


def measure() -> list[Measurement]:
    """With a player's folder and a cache of its own."""
    with TemporaryDirectory() as folder:
        os.environ.update(DEEPING_HOME=folder, DEEPING_CACHE=f"{folder}/openings")
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            openings = pool.submit(_openings).result()
        os.environ["DEEPING_CACHE"] = f"{folder}/frames"
        results = [*_measurements(load_scenario("helms-deep")), *openings]
        CHUNKS.clear()
    return [result._replace(value=round(result.value, 3)) for result in results]


def _openings() -> list[Measurement]:
    """These need a process in which nothing of a battle is loaded."""
    app, results = HeadlessApp(SIZE), []
    app.frame()
    for key, when in ("opening_seconds", "with nothing painted"), ("reopening_seconds", "from the cache"):
        began = perf_counter()
        app.open(new_game(load_scenario("helms-deep"), seed=1))
        results.append(
            Measurement(key, f"from choosing it to its sharp map, {when}, s", perf_counter() - began)
        )
        CHUNKS.clear()
    return results


def _measurements(scenario: Scenario) -> Iterator[Measurement]:
    yield Measurement("actions_per_second", "random play, actions a second", _random_play(scenario))
    match, slowest = mid_siege(scenario)
    yield Measurement("ai_turn_seconds", "the captain’s slowest turn, s", slowest)

    app = HeadlessApp.showing(match, SIZE)
    first_laps = app.drag(2 * LAP)
    copies, panning = _panning(app)
    yield Measurement("screen_copy_ms", "a plain copy of the screen, ms", median(copies))
    yield Measurement("frame_ms", "a frame while panning, ms", median(panning))
    ratio = median(panning) / median(copies)
    yield Measurement("frame_in_copies", "the same, in copies of the screen", ratio)
    yield Measurement("new_ground_frame_ms", "a frame while panning to new ground, ms", median(first_laps))
    yield Measurement("fresh_frame_ms", "a frame drawn afresh, ms", median(app.hover(LAP)))
    resting = app.zoom(-1)
    rough = app.seconds_of(resting)
    yield Measurement("rough_seconds", "until the picture is sharp after a zoom, s", rough)
    zooming = [*resting, *app.zoom(1), *app.drag(_ZOOMING_FRAMES, is_zooming=True)]
    worst = quantiles([*first_laps, *panning, *zooming], n=100)[-1]
    yield Measurement("frame_p99_ms", "the 99th percentile frame, zooming included, ms", worst)
    yield Measurement("peak_mb", "the most memory so far, MB", peak_bytes() / 1e6)

    far = app.seconds_of(app.zoom(FAR_ZOOM))
    yield Measurement("far_zoom_seconds", "until it is sharp after four steps at once, s", far)
    app.zoom(-FAR_ZOOM)
    thinking = quantiles(_while_thinking(app, match), n=100)[-1]
    yield Measurement("thinking_frame_p99_ms", "the 99th percentile while the general thinks, ms", thinking)

    _, panning = _panning(HeadlessApp.showing(enlarged(match), SIZE))
    yield Measurement("large_map_frame_ms", "a frame while panning ten times the hexes, ms", median(panning))
    copies, panning = _panning(HeadlessApp.showing(mid_siege(load_scenario("minas-tirith"))[0], SIZE))
    ratio = median(panning) / median(copies)
    yield Measurement("city_frame_in_copies", "a frame while panning Minas Tirith, in copies", ratio)
    app = HeadlessApp.showing(match, DENSE_SIZE, density=2)
    app.paint_drag_path()
    pointing = median(app.hover(2 * LAP))
    yield Measurement("dense_fresh_frame_ms", "a frame drawn afresh at 3024x1964, ms", pointing)
    yield Measurement(
        "dense_fresh_in_copies", "the same, in copies of that screen", pointing / median(app.copy(LAP))
    )


def mid_siege(scenario: Scenario) -> tuple[Match[Any], float]:
    """Part of a game between captains, and the slowest turn of all of it."""
    whole, slowest = play_out(Series(scenario, ("captain", "captain")), seed=1)
    return Match.resume(whole.rules, whole.opening, whole.dice, whole.history[:_MID_SIEGE], 0), slowest


def _while_thinking(app: HeadlessApp, match: Match[Any]) -> list[float]:
    """Dragging and zooming frames, by the clock, while the general plays on in another thread."""
    stop = Event()

    def think() -> None:
        become_background()
        game, general = match.copy(), computer("general", 1)
        while game.decision and not stop.is_set():
            game.play(general.choose(game.view()))

    (thread := Thread(target=think)).start()
    app.keeps_time, app.by_the_clock = True, []
    app.drag(_ZOOMING_FRAMES, is_zooming=True)
    stop.set()
    thread.join()
    return app.by_the_clock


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
