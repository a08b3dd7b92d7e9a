"""Caches the pieces' sprites and their positions until the pieces, the zoom or the pointed hex change."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import cache
from math import inf
from time import perf_counter
from typing import NamedTuple, cast

from pygame import Rect, Surface, Vector2, transform
from pygame.typing import Point

from game.ui.map.map_view import MapView
from game.ui.map.paint.viewport_cache import Pictures

# How far the camera may pan, in pixels, before the pictures are recorded again.
_MARGIN = 320
# A new zoom needs new sprites. They are made for so many seconds a frame, in at most so many frames.
_SECONDS_A_FRAME, _MOST_FRAMES = 0.005, 12
_LARGEST_STRETCHED = 200 * 200  # pixels

# Given an area and the parts of it that pieces cover, the pictures to lay beneath them.
Backdrop = Callable[[Rect, list[Rect]], Iterable[tuple[Surface, Rect]]]


class StaticPieces(NamedTuple):
    """Drawing that is repeated only when the zoom, `cache_key` or the answer of `pointed` changes.

    It must draw through the view, whose surface is the cache itself and has only `blit`.
    """

    cache_key: object
    draw: Callable[[MapView], object]
    pointed: Callable[[], object]


class _OutOfTime(Exception):
    pass


class PieceCache:
    """Stands in for a surface, and records what is blitted. Areas are in pixels of the whole map."""

    def __init__(self, in_hurry: bool) -> None:
        self._in_hurry = in_hurry
        self._key: object = None
        self._area, self._radius = Rect(), 0
        self._pictures: Pictures = ()
        self._stand_in: tuple[int, Pictures] = (0, ())  # the old pictures, stretched to a new radius
        self._recorded: list[tuple[Surface, Rect]] = []
        self._deadline, self._frames = inf, 0

    @property
    def is_finished(self) -> bool:
        return not self._frames

    def pictures(self, view: MapView, pieces: StaticPieces, pointed: object, backdrop: Backdrop) -> Pictures:
        """The same list object as before, unless something has changed."""
        near, key = view.near.move(-view.offset), (pieces.cache_key, pointed, view.radius, view.canvas.scale)
        if key == self._key and self._area.contains(near):
            self._frames = 0
            return self._pictures
        # A margin is worth its cost only once the camera is seen to pan.
        area = near.inflate(2 * _MARGIN, 2 * _MARGIN) if key == self._key else near
        may_wait = self._in_hurry and self._radius not in (0, view.radius) and self._frames < _MOST_FRAMES
        self._recorded, self._deadline = [], perf_counter() + _SECONDS_A_FRAME if may_wait else inf
        try:
            pieces.draw(recorder := self._recording_view(view, area))
            drawn, self._recorded = self._recorded, []
            for picture, rect in backdrop(area, recorder.covered):
                self.blit(picture, rect.topleft)
        except _OutOfTime:
            self._frames += 1
            if self._stand_in[0] != view.radius:
                self._stand_in = view.radius, _stretched(self._pictures, view.radius / self._radius, near)
            return self._stand_in[1]
        self._stand_in = (0, ())
        self._key, self._area, self._radius = key, area, view.radius
        self._pictures, self._frames = self._recorded + drawn, 0
        return self._pictures

    def blit(self, picture: Surface, place: Point) -> None:
        if perf_counter() > self._deadline:
            raise _OutOfTime
        self._recorded.append((picture, Rect((place[0], place[1]), picture.size)))

    def _recording_view(self, view: MapView, area: Rect) -> MapView:
        recorder = copy(view)
        recorder.canvas, recorder.offset, recorder.near = copy(view.canvas), Vector2(), area
        recorder.surface = recorder.canvas.surface = cast(Surface, self)
        recorder.covered = []
        return recorder


def _stretched(pictures: Pictures, zoom: float, near: Rect) -> Pictures:
    """Those in view. The largest, such as long arrows, are not worth stretching for a few frames."""
    stretch = cache(lambda picture: transform.scale_by(picture, zoom))
    placed = ((picture, Rect([length * zoom for length in area])) for picture, area in pictures)
    return [
        (stretch(picture), area)
        for picture, area in placed
        if area.colliderect(near) and area.w * area.h <= _LARGEST_STRETCHED
    ]
