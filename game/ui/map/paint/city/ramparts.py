"""Paints a city's walls, each standing on a high face that shades the tier below."""

from collections.abc import Iterator

from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.ui.map import geometry
from game.ui.map.paint import masonry
from game.ui.map.paint.city.colours import LINE, WHITE_STONE, stonework
from game.ui.map.paint.marks import Mark, ZOrder, mix
from game.ui.map.paint.palette import SHADOW
from game.ui.map.paint.shapes import SHADOWS, closed
from game.ui.map.paint.terrain_layout import Land

DROP = Vector2(0.13, 0.3)
SHADOW_LENGTHS = (0.7, 1.0)


def wall(land: Land, hex: Hex) -> Iterator[Mark]:
    stone, middle = stonework(land, hex), land.centre(hex)
    yield from masonry.wall(land, hex, stone)
    outside = [other for other in neighbours(hex) if land.side(hex, other) == "parapet"]
    edges = [
        geometry.side_ends(land.layout, hex, other)
        for other in outside
        if land.board.sides[hex, other].between[1] == hex and land[other] != "rock"
    ]
    if not edges:
        return
    shadow = Mark(ZOrder.SHADOW, middle, 2.1).stroke(edges, SHADOW, 0.5, 0.13)
    for by in (SHADOWS * length for length in SHADOW_LENGTHS):
        shadow.fill([[a, b, b + by, a + by] for a, b in edges if (b - a).cross(by) < 0], SHADOW, 0.14)
    yield shadow
    # Just after the wall's own low face.
    mark = Mark(ZOrder.WALL_FACE, middle + Vector2(0, 0.01), 1.5)
    faces = [[a, b, b + DROP, a + DROP] for a, b in edges if (b - a).cross(DROP) < -0.01]
    mark.fill([face for face in faces if face[1].y < face[0].y], mix(stone.face, stone.top, 0.55))
    mark.fill([face for face in faces if face[1].y >= face[0].y], stone.face)
    beds = [[a.lerp(d, share), b.lerp(c, share)] for a, b, c, d in faces for share in (0.4, 0.7)]
    yield mark.stroke(beds, LINE, 0.012, 0.35).stroke(map(closed, faces), LINE, 0.022, 0.8)


def tower(land: Land, hex: Hex) -> Iterator[Mark]:
    return masonry.tower(land, hex, stonework(land, hex))


def hexsides(land: Land, hex: Hex) -> Iterator[Mark]:
    """A gate between towers is white, to stand out from them."""
    has_parapet = any(land.side(hex, other) == "parapet" for other in neighbours(hex))
    return masonry.hexsides(land, hex, stonework(land, hex) if has_parapet else WHITE_STONE)
