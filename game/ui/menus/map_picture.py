"""Draws a whole map in a frame, and says where its hexes lie."""

from functools import lru_cache
from typing import NamedTuple

from pygame import FRect, Vector2

from game.rules.board import Board
from game.rules.hexes import Hex
from game.ui.app import App
from game.ui.map.geometry import bounds, centre
from game.ui.map.thumbnail import Thumbnail
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas

_PAINT_STEPS = 5  # in each frame, since nothing else on a menu moves

_thumbnail = lru_cache(maxsize=8)(Thumbnail)
_bounds = lru_cache(maxsize=8)(bounds)


class ShownMap(NamedTuple):
    board: Board
    rect: FRect
    land: FRect  # in hex radii

    @property
    def radius(self) -> float:
        return self.rect.w / self.land.w

    def at(self, hex: Hex) -> Vector2:
        return (centre(self.board.layout, hex) - self.land.topleft) * self.radius + Vector2(self.rect.topleft)


def draw_map(app: App, canvas: Canvas, frame: FRect, board: Board) -> ShownMap:
    """The picture is rough at first, and asks for more frames until it is finished."""
    thumbnail = _thumbnail(board, canvas.pixels(frame).size, "day")
    app.needs_redraw |= not any(thumbnail.work(app.in_hurry) for _ in range(_PAINT_STEPS))
    rect = canvas.blit(thumbnail.picture, frame.center)
    canvas.box(rect.inflate(2, 2), None, theme.DULL_GOLD, 0)
    return ShownMap(board, rect, _bounds(board))
