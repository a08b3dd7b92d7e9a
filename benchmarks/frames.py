"""What a frame of Helm's Deep costs at 1920x1080, against a plain copy of the screen.

Run with `python -m benchmarks.frames`. It draws the whole game screen, without a window.
"""

import math
import statistics
import time
from collections.abc import Callable

from pygame import Surface, Vector2

from game.content.scenarios import load_scenario
from game.saves.format import SavedGame
from game.saves.settings import Settings
from game.simulation import Series, play_out
from game.ui.app import App
from game.ui.routes import ROUTES
from game.ui.table.map_screen import MapScreen

SIZE = (1920, 1080)
FRAMES = 600
PAN_PIXELS = 14  # a frame: a brisk drag
ACTIONS_PLAYED = 250


def milliseconds(work: Callable[[int], object]) -> list[float]:
    """Processor time for each call, in order of cost."""
    costs = []
    for frame in range(FRAMES):
        started = time.thread_time()
        work(frame)
        costs.append(1000 * (time.thread_time() - started))
    return sorted(costs)


def main() -> None:
    match, _ = play_out(Series(load_scenario("helms-deep"), ("captain", "captain"), ACTIONS_PLAYED), seed=1)
    app, surface, spare = App(ROUTES, Settings()), Surface(SIZE, depth=32), Surface(SIZE, depth=32)
    app.play(SavedGame(match))
    assert isinstance(app.screen, MapScreen)
    pane = app.screen.map
    app.draw(surface)
    while not pane.is_finished:
        app.draw(surface)

    def pan(frame: int) -> None:
        pane.camera.pan(Vector2(PAN_PIXELS, 0).rotate_rad(frame * math.tau / 200))
        app.draw(surface)

    def zoom(frame: int) -> None:
        if frame % 30 == 0:
            pane.camera.zoom((1, -1, -1, 1)[frame // 30 % 4], Vector2(SIZE) / 3)
        pan(frame)

    copy = statistics.median(milliseconds(lambda frame: spare.blit(surface)))
    print("| frame | median | 99th percentile | median, in screen copies |\n|---|---|---|---|")
    for name, work in (
        ("panning over new ground", pan),
        ("panning over painted ground", pan),
        ("zooming", zoom),
    ):
        costs = milliseconds(work)
        median = statistics.median(costs)
        print(f"| {name} | {median:.1f} ms | {costs[FRAMES * 99 // 100]:.1f} ms | {median / copy:.1f} |")


if __name__ == "__main__":
    main()
