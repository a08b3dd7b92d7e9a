"""What shows where a chunk is not painted yet: the same land at another zoom or hour, or else a sketch."""

from collections import defaultdict
from collections.abc import Collection
from math import log

import pygame
from pygame import FRect, Rect, Surface, Vector2

from game.ui.map.paint import chunks, paper
from game.ui.map.paint.board_painter import BoardPainter
from game.ui.map.paint.chunk_cache import CHUNKS, Sheet
from game.ui.map.paint.chunks import CHUNK
from game.ui.map.paint.palette import TABLE
from game.ui.map.paint.time_of_day import LIGHTS

# Stretched further than this, pixels would show as squares unless they were smoothed, which is slower.
_PLAIN_STRETCH = 1.7
_MOST_SHRINK = 3


class StandIns:
    """Made from what is in memory now, of any of some boards."""

    def __init__(self, painter: BoardPainter, sheet: Sheet, boards: Collection[str]) -> None:
        self._bounds, self._sheet, self._sketch = (
            painter.land.bounds,
            sheet,
            painter.sketches.get(sheet.light),
        )
        found: defaultdict[Sheet, dict[tuple[int, int], Surface]] = defaultdict(dict)
        for key, chunk in CHUNKS.in_memory().items():
            other = key.sheet
            if other.board in boards and other != sheet and other.radius <= _MOST_SHRINK * sheet.radius:
                found[other][key.x, key.y] = chunk
        self._sheets = sorted(found.items(), key=lambda item: self._unlikeness(item[0]))

    def draw(self, picture: Surface, area: Rect) -> None:
        radius, parts = self._sheet.radius, []
        for other, painted in self._sheets:
            zoom = radius / other.radius
            there = Rect([length / zoom for length in area]).clip(paper.sheet(self._bounds, other.radius))
            corners = chunks.covering(there)
            parts += [(painted[corner], corner, zoom) for corner in corners if corner in painted]
            if all(corner in painted for corner in corners):
                if not paper.sheet(self._bounds, radius).contains(area):
                    picture.fill(TABLE)
                break
        else:
            picture.fill(TABLE)
            if self._sketch:
                _stretch(picture, area, self._sketch, FRect(paper.in_pixels(self._bounds, radius)))
            paper.frame(picture, area, self._bounds, radius, LIGHTS[self._sheet.light].sky)
        for chunk, corner, zoom in reversed(parts):
            _stretch(picture, area, chunk, FRect(Vector2(corner) * zoom, Vector2(CHUNK * zoom)))

    def _unlikeness(self, other: Sheet) -> float:
        return abs(log(other.radius / self._sheet.radius)) + (other.light != self._sheet.light)


def _stretch(target: Surface, area: Rect, source: Surface, place: FRect) -> None:
    """Show on a target, which covers `area`, its share of a picture that is stretched to cover `place`."""
    zoom = Vector2(place.w / source.width, place.h / source.height)
    if zoom.x <= _PLAIN_STRETCH:
        shared = paper.in_pixels(place, 1).clip(area)
        part = paper.in_pixels(FRect(shared).move(-place.x, -place.y), 1 / zoom.x).clip(source.get_rect())
        if shared and part:
            there = target.subsurface(shared.move(-area.x, -area.y))
            pygame.transform.scale(source.subsurface(part), shared.size, there)
        return
    # Smoothing takes a pixel or two more than it shows, so that no seam is left.
    seen = place.clip(area).move(-place.x, -place.y)
    part = Rect(seen.x // zoom.x, seen.y // zoom.y, seen.w // zoom.x + 3, seen.h // zoom.y + 3)
    if seen and (part := part.clip(source.get_rect())):
        size = part.w * zoom.x + 2, part.h * zoom.y + 2
        at = Vector2(part.topleft).elementwise() * zoom + place.topleft - area.topleft
        target.blit(pygame.transform.smoothscale(source.subsurface(part), size), at)
