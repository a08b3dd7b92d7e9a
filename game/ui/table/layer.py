"""What lies still on the map, noted once as pictures and their places, for the painting to keep."""

from collections.abc import Callable
from copy import copy
from typing import NamedTuple, cast

from pygame import Rect, Surface, Vector2
from pygame.typing import Point

from game.ui.paint.backdrop import Pictures
from game.ui.table.map_view import MapView

# How far the camera may pan, in pixels, before the pictures are noted again.
_MARGIN = 320


class Lying(NamedTuple):
    """Some drawing that is done again only when the zoom, the pointer or `facts` change.

    It draws through the view, since the view's surface takes nothing but `blit`.
    """

    facts: object
    draw: Callable[[MapView], object]


class Layer:
    def __init__(self) -> None:
        self._facts: object = None
        self._area = Rect()  # in pixels of the whole map's picture, like the places of the pictures
        self._pictures: list[tuple[Surface, Rect]] = []

    def pictures(self, view: MapView, lying: Lying, pointed: object) -> Pictures:
        """The very same list as before, unless something has changed."""
        near, facts = view.near.move(-view.offset), (lying.facts, pointed, view.radius, view.canvas.scale)
        if facts != self._facts or not self._area.contains(near):
            # A margin is worth its cost only once the camera is seen to pan.
            self._area = near.inflate(2 * _MARGIN, 2 * _MARGIN) if facts == self._facts else near
            self._facts, self._pictures = facts, []
            lying.draw(self._noting(view))
        return self._pictures

    def blit(self, picture: Surface, place: Point) -> None:
        self._pictures.append((picture, Rect((place[0], place[1]), picture.size)))

    def _noting(self, view: MapView) -> MapView:
        twin = copy(view)
        twin.canvas, twin.offset, twin.near = copy(view.canvas), Vector2(), self._area
        twin.surface = twin.canvas.surface = cast(Surface, self)
        return twin
