"""Turns raw mouse and key events into calls on what the last frame drew."""

import sys

import pygame
from pygame import Event, Vector2

from game.ui.kit.canvas import Canvas, Drag, Spot

# A press that strays further than this, in interface units, is a drag and not a click.
_SLACK = 6


class Pointer:
    """The one place where the window's coordinates become interface units."""

    def __init__(self) -> None:
        self.at = Vector2(-1, -1)
        self.density = 1.0  # pixels to one of the window's points: 2 on a Retina display
        self.is_dragging = False
        self.has_just_clicked = False  # and has not moved since, so that a tip would only be in the way
        self._press: tuple[Spot, Vector2, int] | None = None

    def handle(self, event: Event, canvas: Canvas) -> None:
        before = self.at
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.at = Vector2(event.pos) * self.density / canvas.scale
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT and not self._press:
                if spot := canvas.spot_at(self.at):
                    self._press = spot, self.at, event.button
            case pygame.MOUSEMOTION:
                self.has_just_clicked &= self.at == before
                self._move(before)
            case pygame.MOUSEBUTTONUP if self._press and self._press[2] == event.button:
                self.has_just_clicked = True
                self._release(*self._press, canvas)
            case pygame.MOUSEWHEEL:
                if (spot := canvas.spot_at(self.at, wanting_wheel=True)) and spot.wheel:
                    spot.wheel(event.precise_y)
            case pygame.WINDOWLEAVE if not self._press:
                self.at = Vector2(-1, -1)

    def _move(self, before: Vector2) -> None:
        if self._press is None:
            return
        spot, start, button = self._press
        if spot.drag and (self.is_dragging or self.at.distance_to(start) > _SLACK):
            step = self.at - (before if self.is_dragging else start)
            self.is_dragging = True
            spot.drag(Drag(start, self.at, step, button, False))

    def _release(self, spot: Spot, start: Vector2, button: int, canvas: Canvas) -> None:
        was_dragging, self.is_dragging, self._press = self.is_dragging, False, None
        under = canvas.spot_at(self.at)
        if was_dragging and spot.drag:
            spot.drag(Drag(start, self.at, Vector2(), button, True))
        elif under and under.name == spot.name:
            calls = {pygame.BUTTON_LEFT: under.click, pygame.BUTTON_RIGHT: under.right_click}
            if call := calls.get(button):
                call()


def key_of(event: Event) -> str:
    """A key press as `Canvas.bind` names it. Command counts as Ctrl."""
    name = pygame.key.name(event.key).replace("enter", "return")
    return f"ctrl+{name}" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else name


def local_keys(text: str) -> str:
    """Words that name keys, as this computer's keyboard has them: on a Mac, Cmd stands for Ctrl."""
    return text.replace("Ctrl+", "Cmd+") if sys.platform == "darwin" else text
