"""Stages story events and great moments over any rule set's field."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pygame import FRect

from game.rules.rule_set import Event
from game.ui.play.playback import Animation
from game.ui.widgets.canvas import Canvas

if TYPE_CHECKING:
    from game.ui.play.game_screen import GameScreen


class Staging:
    def __init__(self, screen: "GameScreen[Any]") -> None:
        self._screen = screen

    def animate(self, position: Any, coming: Sequence[Event]) -> Animation:
        return self._screen.animate(position, coming)

    def update(self, seconds: float) -> bool:
        return False

    def draw(self, canvas: Canvas, field: FRect) -> None:
        """Over the field."""
