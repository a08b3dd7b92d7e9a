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
    """Until the picture is painted, a bundled map shows its preview, and any other a blank sheet."""
    thumbnail = _thumbnail(board, canvas.pixels(frame).size)
    rect = FRect((0, 0), Vector2(thumbnail.size) / canvas.scale).move_to(center=frame.center)
    picture = thumbnail.picture(app.in_hurry)
    canvas.awaits_workers |= picture is None
    if picture := picture or thumbnail.preview:
        rect = canvas.blit(picture, frame.center)
    else:
        canvas.fill(rect, theme.INK)
        canvas.text("The map is being drawn…", rect.center, theme.PROSE.in_(theme.MUTED), "center", rect.w)
    canvas.box(rect.inflate(2, 2), None, theme.DULL_GOLD, 0)
    return ShownMap(board, rect, _bounds(board))
