"""A small picture of a whole map."""

from math import ceil

import pygame
from pygame import Rect, Surface

from game.rules.board import Board
from game.ui.map.paint import chunks
from game.ui.map.paint.board_painter import LEAST_SCALE, painter_of
from game.ui.map.paint.chunk_cache import CHUNKS, ChunkKey, Sheet, Urgency

_LEAST_RADIUS = 8  # a smaller picture is painted larger, and shrunk
_LIGHT = "day"


class Thumbnail:
    def __init__(self, board: Board, size: tuple[int, int]) -> None:
        self._board, box = board, painter_of(board).land.bounds
        fit = min(size[0] / box.w, size[1] / box.h)
        radius = max(min(_LEAST_RADIUS, ceil(2 * fit)), int(fit) + 1)
        sheet = Sheet(painter_of(board).digest, radius, _LIGHT, True)
        self._area = Rect(round(box.x * radius), round(box.y * radius), box.w * radius, box.h * radius)
        self._keys = [ChunkKey(sheet, x, y) for x, y in chunks.covering(self._area) if fit >= LEAST_SCALE]
        self._painted: dict[ChunkKey, Surface] | None = None  # until it is first asked for
        self.size = max(1, round(box.w * fit)), max(1, round(box.h * fit))
        self._picture: Surface | None = None
        # A bundled map's preview shows at once. At half its size or less, it is as good as a painting.
        preview = painter_of(board).preview
        self.preview = pygame.transform.smoothscale(preview.copy(), self.size) if preview else None
        if preview and 2 * self.size[0] <= preview.width:
            self._picture = self.preview

    def picture(self, hurry: bool) -> Surface | None:
        """None while workers paint it."""
        if self._picture is None and (large := self._in_detail(hurry) if self._keys else self._flat(hurry)):
            self._picture = pygame.transform.smoothscale(large, self.size)
        return self._picture

    def sketch(self) -> Surface:
        """What can stand in at once: the map's sketch, if it has one in any light."""
        sketches = [*painter_of(self._board).sketches.values()]
        return self.preview or (
            pygame.transform.smoothscale(sketches[0], self.size) if sketches else Surface(self.size)
        )

    def _flat(self, hurry: bool) -> Surface | None:
        """A map so large that no detail would show is drawn in flat colours."""
        painter = painter_of(self._board)
        if not hurry:
            return painter.sketch(_LIGHT)
        if (sketch := painter.sketches.get(_LIGHT)) is None:
            CHUNKS.want(Urgency.THUMBNAIL, painter, (), _LIGHT)
        return sketch

    def _in_detail(self, hurry: bool) -> Surface | None:
        painter, fetch = painter_of(self._board), CHUNKS.load if self._painted is None else CHUNKS.get
        painted = self._painted = self._painted or {}
        for key in self._keys:
            if key not in painted and (chunk := fetch(key) if hurry else CHUNKS.paint(painter, key)):
                painted[key] = chunk
        if missing := [key for key in self._keys if key not in painted]:
            CHUNKS.want(Urgency.THUMBNAIL, painter, missing)
            return None
        large = Surface(self._area.size, depth=32)
        large.fblits([(painted.pop(key), key.area.move(-self._area.x, -self._area.y)) for key in self._keys])
        return large
