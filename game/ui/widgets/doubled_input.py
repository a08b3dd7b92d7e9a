"""Ignores the second half of a double click or key press when the screen has changed in between."""

from collections.abc import Callable
from math import dist
from typing import NamedTuple

import pygame
from pygame import Event

DOUBLE_SECONDS = 0.45
_NEAR = 8  # points that the mouse may slip between two clicks


class _Press(NamedTuple):
    what: object  # the key with its modifiers, or the button
    at: tuple[float, float]
    context: object


class DoubledInput:
    """Time is counted in frame steps, so a press that waited behind a slow frame is still a double."""

    def __init__(self) -> None:
        self._last: _Press | None = None
        self._age = 0.0
        self._is_holding_double = False

    def update(self, seconds: float) -> None:
        self._age += seconds

    def is_doubled(self, event: Event, context: Callable[[], object]) -> bool:
        """Whether an event repeats the last press at once, in a context that has changed since."""
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            was_holding, self._is_holding_double = self._is_holding_double, False
            return was_holding
        if event.type == pygame.KEYDOWN:
            press = _Press((event.key, event.mod), (0, 0), context())
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            press = _Press(event.button, event.pos, context())
        else:
            return False
        last = self._last
        is_repeat = last and last.what == press.what and dist(last.at, press.at) <= _NEAR
        if last and is_repeat and self._age < DOUBLE_SECONDS and last.context != press.context:
            self._is_holding_double = event.type == pygame.MOUSEBUTTONDOWN
            return True
        self._last, self._age = press, 0.0
        return False
