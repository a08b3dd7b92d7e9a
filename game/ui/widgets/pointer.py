"""Turns mouse and trackpad events into calls on the last frame's hit areas."""

import sys
from time import monotonic

import pygame
from pygame import Event, Vector2

from game.saves.settings import Scrolling
from game.ui.widgets.canvas import Canvas, Drag, HitArea
from game.ui.widgets.keys import is_control

# A press that strays further than this, in interface units, is a drag and not a click.
_SLACK = 6
_SWIPE = 26  # interface units that two fingers pan for each notch's worth of scrolling
_SWIPE_SECONDS = 0.6  # after trackpad scrolling, for which any scrolling counts as the trackpad's
_PINCH = 30  # notches for a pinch across the whole trackpad
_LEAST_PINCH = 0.002


class Pointer:
    """The one place where the window's coordinates become interface units."""

    def __init__(self) -> None:
        self.at = Vector2(-1, -1)
        self.density = 1.0  # pixels to one of the window's points: 2 on a Retina display
        self.is_dragging = False
        self.has_just_clicked = False  # and has not moved since, so that a tip would only be in the way
        self._press: tuple[HitArea, Vector2, int] | None = None
        self._swiping_until = 0.0

    def handle(self, event: Event, canvas: Canvas, scrolling: Scrolling) -> None:
        before = self.at
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.at = Vector2(event.pos) * self.density / canvas.scale
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT and not self._press:
                if hit_area := canvas.hit_area_at(self.at):
                    self._press = hit_area, self.at, event.button
            case pygame.MOUSEMOTION:
                self.has_just_clicked &= self.at == before
                self._move(before)
            case pygame.MOUSEBUTTONUP if self._press and self._press[2] == event.button:
                self.has_just_clicked = True
                self._release(*self._press, canvas)
            case pygame.MOUSEWHEEL:
                self._scroll(Vector2(getattr(event, "precise_x", 0), event.precise_y), canvas, scrolling)
            case pygame.MULTIGESTURE if abs(event.pinched) > _LEAST_PINCH and self._may_pinch:
                hit_area = canvas.hit_area_at(self.at, wanting_wheel=True)
                if hit_area and hit_area.wheel and hit_area.pan:
                    hit_area.wheel(event.pinched * _PINCH)
            case pygame.WINDOWLEAVE if not self._press:
                self.at = Vector2(-1, -1)

    @property
    def _is_swiping(self) -> bool:
        return monotonic() < self._swiping_until

    @property
    def _may_pinch(self) -> bool:
        """Fingers also part as they scroll, and on a Mac as one holds the button while another drags."""
        return not self._is_swiping and not (self._press and sys.platform == "darwin")

    def _scroll(self, notches: Vector2, canvas: Canvas, scrolling: Scrolling) -> None:
        """A wheel turns by whole notches, and only up and down. Anything else is a trackpad."""
        if notches.x or notches.y % 1 or self._is_swiping:
            self._swiping_until = monotonic() + _SWIPE_SECONDS
        hit_area = canvas.hit_area_at(self.at, wanting_wheel=True)
        pans = self._is_swiping if scrolling == "auto" else scrolling == "pan"
        if hit_area and hit_area.pan and pans and not is_control(pygame.key.get_mods()):
            hit_area.pan(Vector2(notches.x, -notches.y) * _SWIPE)
        elif hit_area and hit_area.wheel:
            hit_area.wheel(notches.y)

    def _move(self, before: Vector2) -> None:
        if self._press is None:
            return
        hit_area, start, button = self._press
        if hit_area.drag and (self.is_dragging or self.at.distance_to(start) > _SLACK):
            step = self.at - (before if self.is_dragging else start)
            self.is_dragging = True
            hit_area.drag(Drag(start, self.at, step, button, False))

    def _release(self, hit_area: HitArea, start: Vector2, button: int, canvas: Canvas) -> None:
        was_dragging, self.is_dragging, self._press = self.is_dragging, False, None
        under = canvas.hit_area_at(self.at)
        if was_dragging and hit_area.drag:
            hit_area.drag(Drag(start, self.at, Vector2(), button, True))
        elif under and under.name == hit_area.name:
            calls = {pygame.BUTTON_LEFT: under.click, pygame.BUTTON_RIGHT: under.right_click}
            if call := calls.get(button):
                call()
