"""`Waiter`: does long work in a thread, and keeps the window answering until it is done."""

from collections.abc import Callable, Iterable
from threading import current_thread, main_thread
from time import monotonic
from typing import Protocol, TypeVar

import pygame
from pygame import Event, Surface, Vector2

from game.frame_gate import drawing_frame
from game.saves.settings import Scale
from game.ui.progress.background_task import BackgroundTask
from game.ui.progress.box import draw_box
from game.ui.progress.garbage import collector_paused
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.pointer import Pointer

T = TypeVar("T")

QUIET_SECONDS = 0.1  # a frame whose work is done within this shows no box
REACTION_SECONDS = 0.6  # a press before this was made before the box could be seen
_FRAME_SECONDS = 1 / 30
_PRESSES = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)


class Cancelled(Exception):
    """The player would not wait. Whatever asked for the work is abandoned."""


class Display(Protocol):
    """What the waiter needs of the window."""

    def get_surface(self) -> Surface: ...

    def flip(self) -> None: ...

    def events(self) -> Iterable[Event]: ...


class Wait(Protocol):
    def __call__(self, words: str, work: Callable[[], T], *, can_cancel: bool = False) -> T: ...


def at_once(words: str, work: Callable[[], T], *, can_cancel: bool = False) -> T:
    """A `Wait` that shows nothing."""
    return work()


class Waiter:
    """No screen is drawn, updated or given input during a wait, so the work may change what a screen holds.

    The work must not use the window. Cancelled work runs on unheeded, so it must change nothing kept.
    """

    def __init__(self) -> None:
        self.display: Display | None = None  # without one, work is done at once
        self._held: list[Event] = []
        self._busy_since: float | None = None

    def begin_frame(self) -> None:
        """Short waits add up, so the quiet time is counted from a frame's first work."""
        self._busy_since = self._busy_since or monotonic()

    def end_frame(self) -> None:
        self._busy_since = None

    def take_held(self) -> list[Event]:
        """The events that came during a wait, which are now to be handled."""
        held, self._held = self._held, []
        return held

    def wait(self, words: str, work: Callable[[], T], can_cancel: bool, density: float, scale: Scale) -> T:
        """Return or raise what the work does, or raise `Cancelled`."""
        if self.display is None or current_thread() is not main_thread():
            return work()
        with collector_paused(), drawing_frame():  # the map's painters stand still too
            began, task = self._busy_since or monotonic(), BackgroundTask(lambda cancelled: work())
            if not task.join(max(began + QUIET_SECONDS - monotonic(), QUIET_SECONDS / 4)):
                shown = _ShownWait(self.display, words, can_cancel, density, scale)
                try:
                    while not (shown.is_cancelled or task.is_done):
                        seconds = monotonic() - began
                        shown.draw(seconds)
                        task.join(_FRAME_SECONDS)
                        self._held += shown.take_events(seconds)
                finally:
                    if not can_cancel:
                        task.join()
                    shown.erase()
                if shown.is_cancelled:
                    raise Cancelled
        return task.result()


class _ShownWait:
    """The progress box of one wait, and the input that is meant for it."""

    def __init__(self, display: Display, words: str, can_cancel: bool, density: float, scale: Scale) -> None:
        self._display, self._words, self._can_cancel, self._scale = display, words, can_cancel, scale
        self._behind = display.get_surface().copy()
        self._pointer = Pointer()
        self._pointer.density = density
        self._canvas = Canvas(self._behind, Vector2(-1, -1))
        self.is_cancelled = False

    def draw(self, seconds: float) -> None:
        surface, pointer = self._display.get_surface(), self._pointer
        if surface.size != self._behind.size:  # the window has been resized
            surface.fill(theme.INK)
        hot = self._canvas.hit_area_at(pointer.at)
        self._canvas = Canvas(surface, pointer.at, hot, pointer.density, self._scale)
        draw_box(self._canvas, self._words, seconds, self._cancel if self._can_cancel else None)
        self._display.flip()

    def erase(self) -> None:
        self._display.get_surface().blit(self._behind)

    def take_events(self, seconds: float) -> list[Event]:
        return [event for event in self._display.events() if self._holds(event, seconds)]

    def _holds(self, event: Event, seconds: float) -> bool:
        """Answer an event, and return whether it is kept for the screen. Closing the window cancels."""
        self._pointer.handle(event, self._canvas, "zoom")
        is_escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        if self._can_cancel and (is_escape or event.type == pygame.QUIT):
            self._cancel()
            return not is_escape
        is_on_button = event.type == pygame.MOUSEBUTTONDOWN and self._canvas.hit_area_at(self._pointer.at)
        return event.type not in _PRESSES or (seconds < REACTION_SECONDS and not is_on_button)

    def _cancel(self) -> None:
        self.is_cancelled = True
