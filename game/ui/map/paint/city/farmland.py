"""Paints the fields and hedges round a city, faintly, since they are clear ground."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from pygame import Vector2

from game.rules.board import OFF_MAP
from game.rules.hexes import Hex
from game.ui.map import geometry
from game.ui.map.paint import ground
from game.ui.map.paint.marks import Mark, ZOrder, mix
from game.ui.map.paint.palette import INK
from game.ui.map.paint.shapes import Points, near, rng_for, warp
from game.ui.map.paint.terrain_layout import Land

CROPS = ((236, 212, 128), (226, 214, 150), (128, 164, 96), (150, 180, 104), (186, 156, 108), (204, 208, 128))
HEDGE = (78, 112, 62)
# The fields lie in a grid that is turned and warped, so that no hedge can be taken for a hexside.
FIELD_SIZE = Vector2(3.1, 2.5)
TURN = -14
TILLED = frozenset({"clear", "road", "woods", "rubble", "dike", OFF_MAP})
FURROW = 0.19


def tufts(land: Land, hex: Hex) -> Iterator[Mark]:
    """Little grass grows among crops, so only one hex in four has any."""
    if hex.q % 2 == hex.r % 2 == 0:
        yield from ground.grass(land, hex)


def fields(land: Land, hex: Hex) -> Iterator[Mark]:
    """The fields of the cell whose middle is in this hex, if there is one."""
    turned = land.centre(hex).rotate(-TURN)
    col, row = round(turned.x / FIELD_SIZE.x), round(turned.y / FIELD_SIZE.y)
    if geometry.hex_at(land.layout, _unwarped(col, row)) != hex:
        return
    rng = rng_for(col, row, "field")
    corners = [
        warp(warp(_unwarped(col + x, row + y), 9, 0.8), 2.7, 0.35)
        for x, y in ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
    ]
    turn = rng.randrange(2)
    a, b, c, d = corners[turn:] + corners[:turn]
    cuts = rng.choice(((0, 1), (0, 1), (0, 0.4, 1), (0, 0.6, 1), (0, 0.3, 0.62, 1)))
    for start, end in pairwise(cuts):
        plot = [a.lerp(b, start), a.lerp(b, end), d.lerp(c, end), d.lerp(c, start)]
        middle = sum(plot, Vector2()) / 4
        if all(land.terrain_at(point) in TILLED for point in (middle, *plot)):
            yield _field(rng, middle, plot)


def _unwarped(col: float, row: float) -> Vector2:
    return Vector2(col * FIELD_SIZE.x, row * FIELD_SIZE.y).rotate(TURN)


def _field(rng: Random, middle: Vector2, plot: Points) -> Mark:
    crop, mark = rng.choice(CROPS), Mark(ZOrder.TURF, middle, 0)
    mark.box.inflate_ip(*(2 * max(abs(point[i] - middle[i]) for point in plot) + 0.4 for i in (0, 1)))
    a, b, c, d = sown = [point.move_towards(middle, 0.1) for point in plot]
    mark.fill([sown], crop, 0.33)
    if rng.random() < 0.7:
        count = max(2, round(a.distance_to(b) / FURROW))
        furrows = [
            [a.lerp(b, (i + 0.4) / count), a.lerp(b, (i + 0.6) / count),
             d.lerp(c, (i + 0.6) / count), d.lerp(c, (i + 0.4) / count)]
            for i in range(count)
        ]  # fmt: skip
        mark.fill(furrows, mix(crop, INK, 0.55), 0.1)
    hedges = [(start, end) for start, end in pairwise([plot[3], *plot[:2]]) if rng.random() < 0.7]
    bushes = [
        (near(rng, start.lerp(end, rng.random()), 0.03), rng.uniform(0.04, 0.085))
        for start, end in hedges
        for _ in range(round(start.distance_to(end) * 3))
    ]
    return mark.stroke(hedges, HEDGE, 0.05, 0.24).discs(bushes, HEDGE, 0.36)
