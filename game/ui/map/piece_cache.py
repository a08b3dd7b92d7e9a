"""What lies still on the map, noted once as pictures and their places, for the painting to keep."""

from collections.abc import Callable
from copy import copy
from functools import cache
from math import inf
from time import perf_counter
from typing import NamedTuple, cast

from pygame import Rect, Surface, Vector2, transform
from pygame.typing import Point

from game.ui.map.map_view import MapView
from game.ui.map.paint.viewport_cache import Pictures

# How far the camera may pan, in pixels, before the pictures are noted again.
_MARGIN = 320
# A new zoom needs new sprites. They are made for so many seconds a frame, in at most so many frames.
_STINT, _MOST_STINTS = 0.005, 12


class StaticPieces(NamedTuple):
    """Some drawing that is done again only when the zoom, the pointer or `facts` change.

    It draws through the view, since the view's surface takes nothing but `blit`.
    """

    facts: object
    draw: Callable[[MapView], object]


class _OutOfTime(Exception):
    pass


class PieceCache:
    """Places and areas are in pixels of the whole map's picture."""

    def __init__(self, in_hurry: bool) -> None:
        self._in_hurry = in_hurry
        self._facts: object = None
        self._area, self._radius = Rect(), 0
        self._pictures: Pictures = ()
        self._noted: list[tuple[Surface, Rect]] = []
        self._deadline, self._stints = inf, 0

    @property
    def is_finished(self) -> bool:
        return not self._stints

    def pictures(self, view: MapView, lying: StaticPieces, pointed: object) -> Pictures:
        """The very same list as before, unless something has changed."""
        near, facts = view.near.move(-view.offset), (lying.facts, pointed, view.radius, view.canvas.scale)
        if facts == self._facts and self._area.contains(near):
            self._stints = 0
            return self._pictures
        # A margin is worth its cost only once the camera is seen to pan.
        area = near.inflate(2 * _MARGIN, 2 * _MARGIN) if facts == self._facts else near
        may_wait = self._in_hurry and self._radius not in (0, view.radius) and self._stints < _MOST_STINTS
        self._noted, self._deadline = [], perf_counter() + _STINT if may_wait else inf
        try:
            lying.draw(self._noting(view, area))
        except _OutOfTime:
            self._stints += 1
            return _stretched(self._pictures, view.radius / self._radius)
        self._facts, self._area, self._radius = facts, area, view.radius
        self._pictures, self._stints = self._noted, 0
        return self._pictures

    def blit(self, picture: Surface, place: Point) -> None:
        if perf_counter() > self._deadline:
            raise _OutOfTime
        self._noted.append((picture, Rect((place[0], place[1]), picture.size)))

    def _noting(self, view: MapView, area: Rect) -> MapView:
        twin = copy(view)
        twin.canvas, twin.offset, twin.near = copy(view.canvas), Vector2(), area
        twin.surface = twin.canvas.surface = cast(Surface, self)
        return twin


def _stretched(pictures: Pictures, zoom: float) -> Pictures:
    stretch = cache(lambda picture: transform.scale_by(picture, zoom))
    return [(stretch(picture), Rect([length * zoom for length in area])) for picture, area in pictures]
