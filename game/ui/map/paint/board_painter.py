"""`BoardPainter`: paints any part of a board at any scale, on any thread."""

from functools import cached_property, lru_cache
from hashlib import blake2b
from threading import Lock

import msgspec
import pygame
from pygame import Rect, Surface

from game.rules.board import Board
from game.ui.map.paint import chunks, paper
from game.ui.map.paint.battlefield.battlefield_marks import BattlefieldMarks
from game.ui.map.paint.chunks import CHUNK
from game.ui.map.paint.cross_section import chunk_layers
from game.ui.map.paint.cross_section.section_marks import SectionMarks
from game.ui.map.paint.flat_colours import flat_colours
from game.ui.map.paint.hex_marks import HexMarks
from game.ui.map.paint.previews import load_preview
from game.ui.map.paint.terrain_layout import Land
from game.ui.map.paint.time_of_day import LIGHTS, tint

BOARDS_KEPT = 3
# A picture with fewer pixels to a map unit than this could show no detail, and is drawn in flat colours.
LEAST_SCALE = 2.5
# The sketch's pixels to a map unit, and the most that it may have along a side.
_SKETCH_SCALE, _LONGEST_SKETCH = 12, 900
_QUICK_SKETCH = 6000  # square map units: about 2,000 hexes, which take a frame or two


class BoardPainter:
    def __init__(self, board: Board) -> None:
        self.land = Land(board)
        self.digest = blake2b(msgspec.msgpack.encode(board), digest_size=16).hexdigest()
        self.sketches: dict[str, Surface] = {}  # by light
        self._lock = Lock()

    def paint(self, area: Rect, scale: float, light: str, has_names: bool = True) -> Surface:
        with self._lock:
            marks = self._marks
        if isinstance(marks, SectionMarks):
            return chunk_layers.paint(marks, area, scale)
        return chunks.paint(marks, area, scale, marks.lighting(light), has_names)

    @property
    def is_quick_to_sketch(self) -> bool:
        return self.land.bounds.w * self.land.bounds.h < _QUICK_SKETCH

    @cached_property
    def preview(self) -> Surface | None:
        """A bundled map has one, in daylight."""
        return load_preview(self.digest)

    def sketch(self, light: str) -> Surface:
        """The whole map, small and quickly: from its preview, or else in flat colours."""
        if light not in self.sketches:
            if self.preview:
                sketch, sky = self.preview.copy(), self.preview.copy()
                sky.fill(LIGHTS[light].sky)
                if not (self.land.style or self.land.is_section):  # which have their own light
                    tint(sketch, LIGHTS[light], sky)
            else:
                scale = min(_SKETCH_SCALE, _LONGEST_SKETCH / max(self.land.bounds.size))
                sketch = flat_colours(self.land, light, scale)
            self.sketches[light] = sketch
        return self.sketches[light]

    def picture(self, size: tuple[int, int], light: str = "day") -> Surface:
        """The whole map, as large as fits in `size`."""
        bounds = self.land.bounds
        fit = min(size[0] / bounds.w, size[1] / bounds.h)
        fitted = max(1, round(bounds.w * fit)), max(1, round(bounds.h * fit))
        if fit < LEAST_SCALE:
            return pygame.transform.smoothscale(flat_colours(self.land, light), fitted)
        area = Rect(paper.in_pixels(bounds, fit).topleft, fitted)
        picture = Surface(fitted, depth=32)
        for x, y in chunks.covering(area):
            picture.blit(self.paint(Rect(x, y, CHUNK, CHUNK), fit, light), (x - area.x, y - area.y))
        return picture

    @cached_property
    def _marks(self) -> HexMarks | SectionMarks:
        land = self.land
        if land.is_section:
            return SectionMarks(land)
        return BattlefieldMarks(land, land.style) if land.style else HexMarks(land)


painter_of = lru_cache(maxsize=BOARDS_KEPT)(BoardPainter)
