"""Renders any part of a board's artwork (its Tiled tiles and pictures) at any zoom.

The stamps are laid on Tiled's own pixels, where tiles meet without a seam, and then stretched to fit.
"""

from functools import lru_cache
from math import ceil, floor
from threading import Lock

import pygame
from pygame import Rect, Surface, Vector2

from game.content.tiled.image_limits import BadPicture, check_artwork
from game.frame_gate import give_way
from game.rules.artwork import EMPTY, PAINTED, ArtLayer, Artwork
from game.rules.board import Board
from game.rules.hexes import Hex, Layout
from game.ui.map import geometry
from game.ui.map.tiles.sprites import Sprites
from game.ui.map.tiles.stamp_surface import StampSurface

# What shows where a map has neither tiles nor a background colour.
VOID = pygame.Color(24, 24, 28)


# A board that changes in play keeps its pictures.
_sprites = lru_cache(maxsize=2)(Sprites)
_sprites_lock = Lock()  # a surface that one thread is scaling cannot be blitted by another


@lru_cache(maxsize=2)
def renderer_for(board: Board) -> "ArtworkRenderer | None":
    """None if the board has no artwork, or none that can be drawn: then the game's own painting shows."""
    if board.artwork is None:
        return None
    try:
        check_artwork(board.artwork, board)
        return ArtworkRenderer(board.layout, board.artwork, _sprites(board.artwork.pictures))
    except BadPicture:
        return None


class _StampLayer:
    def __init__(self, art: ArtLayer) -> None:
        self.stamps, self.tint = art.stamps, art.tint
        self.rows = [row.split(" ") for row in art.rows]
        self.boxes = [
            (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
            for (x, y), (width, height) in ((stamp.centre, stamp.extent) for stamp in art.stamps)
        ]
        lefts, tops, rights, bottoms = zip((0, 0, 0, 0), *self.boxes, strict=True)
        # How far from the centre of its hex a stamp may lie.
        self.reach = min(lefts), min(tops), max(rights), max(bottoms)


class ArtworkRenderer:
    def __init__(self, layout: Layout, artwork: Artwork, sprites: Sprites) -> None:
        self._layout, self._artwork, self._sprites = layout, artwork, sprites
        self._layers = [_StampLayer(layer) for layer in artwork.layers]
        across, down = (geometry.ROOT3, 1.5) if layout.axis == "y" else (1.5, geometry.ROOT3)
        self._unit = Vector2(artwork.pitch[0] / across, artwork.pitch[1] / down)  # a map unit, in pixels
        self._zero = geometry.centre(layout, layout.hex(0, 0))
        self._outline = [corner.elementwise() * self._unit for corner in geometry.corners(layout, Hex(0, 0))]

    def draw(self, area: Rect, scale: float) -> Surface:
        """The premultiplied pixels of `area`, when a map unit is `scale` pixels long."""
        corner = (Vector2(area.topleft) / scale - self._zero).elementwise() * self._unit
        target = StampSurface(corner, self._unit / scale, area.size)
        if background := self._artwork.backdrop:
            target.surface.fill(VOID.lerp(background[:3], background[3] / 255))
        for layer in self._layers:
            give_way()
            with _sprites_lock:
                (self._tiles if layer.rows else self._objects)(target, layer)
        for hex in self._artwork.changed:
            self._erase(target, *self._centre(*self._layout.cell(hex)))
        return target.stretched()

    def _centre(self, col: int, row: int) -> tuple[float, float]:
        across, down = self._artwork.pitch
        half = 0.5 if self._layout.index == "odd" else -0.5
        if self._layout.axis == "y":
            return (col + half * (row % 2)) * across, row * down
        return col * across, (row + half * (col % 2)) * down

    def _tiles(self, target: StampSurface, layer: _StampLayer) -> None:
        """Row by row from the top, and where columns are staggered, the higher ones first."""
        (across, down), (left, top, right, bottom) = self._artwork.pitch, layer.reach
        first_col = floor((target.left - right) / across) - 1
        last_col = ceil((target.right - left) / across) + 1
        first_row, last_row = floor((target.top - bottom) / down) - 1, ceil((target.bottom - top) / down) + 1
        sprites: dict[str, tuple[Surface, float, float]] = {}
        rows = range(max(first_row, 0), min(last_row + 1, len(layer.rows)))
        cells = []
        for row in rows:
            names = layer.rows[row]
            cols = list(range(max(first_col, 0), min(last_col + 1, len(names))))
            if self._layout.axis == "x":
                cols.sort(key=lambda col: col % 2 == (self._layout.index == "odd"))
            for col in cols:
                if names[col] == PAINTED:
                    self._erase(target, *self._centre(col, row))
                elif names[col] != EMPTY:
                    cells.append((names[col], *self._centre(col, row)))
        for name, x, y in cells:
            if name not in sprites:
                stamp = layer.stamps[int(name)]
                sprites[name] = self._sprites.get(stamp, layer.tint, target.shrink), *stamp.centre
            sprite, dx, dy = sprites[name]
            target.lay(sprite, x + dx, y + dy)

    def _objects(self, target: StampSurface, layer: _StampLayer) -> None:
        for stamp, (left, top, right, bottom) in zip(layer.stamps, layer.boxes, strict=True):
            if left < target.right and right > target.left and top < target.bottom and bottom > target.top:
                target.lay(self._sprites.get(stamp, layer.tint, target.shrink), *stamp.centre)

    def _erase(self, target: StampSurface, x: float, y: float) -> None:
        across, down = self._artwork.pitch
        if target.left - across < x < target.right + across and target.top - down < y < target.bottom + down:
            outline = [target.to_surface(x + corner.x, y + corner.y) for corner in self._outline]
            pygame.draw.polygon(target.surface, (0, 0, 0, 0), outline)
