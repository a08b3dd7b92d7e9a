"""Paints a plan's thrusts, translucent, to lie on the map under the pieces."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product

import pygame
from pygame import Rect, Surface, Vector2

from game.rules.intention import Thrust
from game.ui.map import geometry
from game.ui.map.map_view import MapView
from game.ui.play.thrust_shapes import Polygon, shape
from game.ui.widgets import theme
from game.ui.widgets.theme import Colour

# A thrust may cross the whole map, so it is painted in squares of this many pixels as they come into view.
_TILE, _TILES_KEPT = 192, 256
_OVERSAMPLE = 2
_FILL = (*theme.PLAN, 112)
# A dark line round a pale one shows on any ground. Their reach is in hex radii.
_EDGES = (((*theme.INK, 170), 0.09), ((*theme.PLAN, 255), 0.05))


class ThrustMarks:
    """The marks of some thrusts at one zoom."""

    def __init__(self, view: MapView, thrusts: Iterable[Thrust]) -> None:
        self._radius = view.radius
        self._polygons: dict[tuple[int, int], list[Polygon]] = {}  # those that touch each tile
        self._picture = lru_cache(_TILES_KEPT)(self._paint_tile)
        for thrust in thrusts:
            start, end = (geometry.centre(view.layout, hex.surface) for hex in (thrust.start, thrust.end))
            for corners in shape(thrust.kind, start, end):
                polygon = [corner * view.radius for corner in corners]
                for tile in _tiles(_box(polygon).inflate(view.radius // 2, view.radius // 2)):
                    self._polygons.setdefault(tile, []).append(polygon)

    def draw(self, view: MapView) -> None:
        for tile in _tiles(view.near.move(-view.offset)):
            if tile in self._polygons:
                picture, area = self._picture(tile)
                view.surface.blit(picture, area.move(view.offset))

    def _paint_tile(self, tile: tuple[int, int]) -> tuple[Surface, Rect]:
        area = Rect(Vector2(tile) * _TILE, (_TILE, _TILE))
        picture = _painted(
            self._polygons[tile], area, _FILL, [(edge, reach * self._radius) for edge, reach in _EDGES]
        )
        used = picture.get_bounding_rect()
        return picture.subsurface(used).copy(), used.move(area.topleft)


@lru_cache(maxsize=16)
def symbol(kind: str, height: int) -> Surface:
    """A kind of thrust in small, for a legend."""
    polygons = shape(kind, Vector2(), Vector2(4.4, 0), is_straight=True)
    radius = height / (5 if kind == "hold" else 3.2)
    polygons = [[corner * radius for corner in polygon] for polygon in polygons]
    area = _box([corner for polygon in polygons for corner in polygon]).inflate(4, 4)
    return _painted(polygons, area, theme.PLAN)


def _painted(
    polygons: Sequence[Polygon], area: Rect, colour: Colour, edges: Sequence[tuple[Colour, float]] = ()
) -> Surface:
    """Drawing replaces pixels and does not blend, so the fill wipes out the edges where polygons meet."""
    large = Surface(Vector2(area.size) * _OVERSAMPLE, pygame.SRCALPHA)
    large.fill((*(edges[0][0] if edges else colour)[:3], 0))
    placed = [[(corner - area.topleft) * _OVERSAMPLE for corner in polygon] for polygon in polygons]
    for edge, pixels in edges:
        reach = max(1.5, pixels * _OVERSAMPLE)
        for a, b in (side for polygon in placed for side in pairwise([*polygon, polygon[0]])):
            aside = (b - a).normalize().rotate(90) * reach
            pygame.draw.polygon(large, edge, [a + aside, b + aside, b - aside, a - aside])
            pygame.draw.circle(large, edge, a, reach)
    for polygon in placed:
        pygame.draw.polygon(large, colour, polygon)
    return pygame.transform.smoothscale(large, area.size)


def _box(points: Sequence[Vector2]) -> Rect:
    first, *rest = (Rect(point, (1, 1)) for point in points)
    return first.unionall(rest)


def _tiles(area: Rect) -> Iterator[tuple[int, int]]:
    across = range(area.left // _TILE, area.right // _TILE + 1)
    return product(across, range(area.top // _TILE, area.bottom // _TILE + 1))
