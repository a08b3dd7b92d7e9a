"""Keeps the enemy's last turn on the map, with a summary that leads to each thing that it did."""

from typing import TYPE_CHECKING, Any

from pygame import FRect

from game.ui.map.map_view import MapView
from game.ui.widgets.canvas import Canvas

if TYPE_CHECKING:
    from game.ui.play.game_screen import GameScreen


class LastTurn:
    def __init__(self, screen: "GameScreen[Any]") -> None:
        self._screen = screen

    def update(self, seconds: float) -> bool:
        return False

    @property
    def cache_key(self) -> object:
        """Changes when `draw_under` would draw something else."""
        return None

    def draw_under(self, view: MapView) -> None:
        """Between the land and the pieces."""

    def draw_over(self, view: MapView) -> None:
        """Over the pieces."""

    def draw_summary(self, canvas: Canvas, room: FRect) -> FRect:
        """In the side panel. Returns the room left."""
        return room
