"""Runs the app on an offscreen surface, sends it mouse events and times each frame."""

import os
import sys
from time import perf_counter, sleep
from typing import Any

import pygame
from pygame import Event, Surface, Vector2

from game.bench.meters import clock
from game.rules.match import Match
from game.saves.format import SavedGame
from game.saves.settings import Settings
from game.ui.app import App
from game.ui.map.map_pane import MapPane
from game.ui.map.paint.chunk_cache import CHUNKS
from game.ui.play.map_screen import MapScreen
from game.ui.routes import ROUTES
from game.ui.widgets.worker_threads import JOBS
from game.ui.window.main_loop import switch_interval

FRAME = 1 / 60
# A brisk drag goes round a circle of so many pixels' radius, in so many frames: 14 pixels a frame.
_CIRCLE, LAP = 200, 90
_MOST_LAPS = 20
# Turns of the wheel, one every so many frames.
_NOTCHES, _BETWEEN_NOTCHES = (1, 1, -1, -1, -1, -1, 1, 1), 30


class HeadlessApp:
    """Each measuring method returns the milliseconds of processor time that each frame took."""

    def __init__(self, size: tuple[int, int], density: float = 1) -> None:
        # The map asks which keys are held, and so needs a video driver, though no display.
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or a signal to stop becomes an event that nobody reads
        pygame.display.init()
        sys.setswitchinterval(switch_interval(sys.platform))
        self.app, self.surface = App(ROUTES, Settings()), Surface(size, depth=32)
        self.app.pointer.density = density
        self.by_the_clock: list[float] = []  # each frame's milliseconds, with any wait for another thread
        self.keeps_time = (
            False  # whether a frame waits out its sixtieth of a second even with nothing to paint
        )

    @classmethod
    def showing(cls, match: Match[Any], size: tuple[int, int], density: float = 1) -> "HeadlessApp":
        headless = cls(size, density)
        headless.open(SavedGame(match))
        return headless

    @property
    def map(self) -> MapPane:
        assert isinstance(self.app.screen, MapScreen)
        return self.app.screen.map

    def open(self, game: SavedGame) -> None:
        """Return when the map is sharp."""
        self.app.play(game)
        self.app.screen.dismiss_privacy_dialog()
        self.frame()
        self.settle()

    def frame(self, *events: Event) -> float:
        """Time one frame of the main loop, without showing it in a window. The painter has the rest of it."""
        started, began = clock(), perf_counter()
        for event in events:
            self.app.handle(event)
        self.app.update(FRAME)
        if self.app.needs_redraw:
            self.app.draw(self.surface)
        cost, taken = clock() - started, perf_counter() - began
        self.by_the_clock.append(1000 * taken)
        (sleep if self.keeps_time else JOBS.wait)(max(0, FRAME - taken))
        return 1000 * cost

    def settle(self) -> list[float]:
        """Wait until all that shows is painted."""
        costs = []
        while not self.map.is_finished or self.map.camera.is_gliding:
            costs.append(self.frame())
        return costs

    def zoom(self, notches: int) -> list[float]:
        """Turn the wheel, and wait until the map is repainted at full detail."""
        return [self.frame(Event(pygame.MOUSEWHEEL, precise_y=notches)), *self.settle()]

    def seconds_of(self, frames: list[float]) -> float:
        """How long the latest frames would last, at 60 a second."""
        return sum(max(taken / 1000, FRAME) for taken in self.by_the_clock[-len(frames) :])

    def drag(self, frames: int, *, is_zooming: bool = False) -> list[float]:
        self.frame(Event(pygame.MOUSEBUTTONDOWN, pos=self._point_on_circle(0), button=pygame.BUTTON_LEFT))
        costs = []
        for number in range(1, frames + 1):
            events = [Event(pygame.MOUSEMOTION, pos=self._point_on_circle(number))]
            turns, since = divmod(number, _BETWEEN_NOTCHES)
            if is_zooming and since == 1:
                events.append(Event(pygame.MOUSEWHEEL, precise_y=_NOTCHES[turns % len(_NOTCHES)]))
            costs.append(self.frame(*events))
        self.frame(Event(pygame.MOUSEBUTTONUP, pos=self._point_on_circle(frames), button=pygame.BUTTON_LEFT))
        return costs

    def paint_drag_path(self) -> None:
        """Drag in circles until all the map along the way is painted."""
        for _ in range(_MOST_LAPS):
            painted = CHUNKS.in_memory().keys()
            self.drag(LAP)
            if self.map.is_finished and CHUNKS.in_memory().keys() == painted:
                return

    def hover(self, frames: int) -> list[float]:
        """Move the pointer over a still map, so that every frame is redrawn."""
        points = map(self._point_on_circle, range(frames))
        return [self.frame(Event(pygame.MOUSEMOTION, pos=point)) for point in points]

    def copy(self, times: int) -> list[float]:
        """Time plain copies of the screen, the baseline for a frame's cost."""
        spare, costs = self.surface.copy(), []
        for _ in range(times):
            started = clock()
            spare.blit(self.surface)
            costs.append(1000 * (clock() - started))
        return costs

    def _point_on_circle(self, frame: int) -> Vector2:
        middle = Vector2(self.map.camera.viewport.center) / self.app.pointer.density
        return Vector2(_CIRCLE, 0).rotate(360 * frame / LAP) + middle
