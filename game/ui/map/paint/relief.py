"""Paints slopes and dikes with shading, contours and hachures (short strokes that run downhill)."""

import math
from collections.abc import Iterator
from itertools import pairwise

from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.ui.map.paint import roads_and_streams
from game.ui.map.paint.marks import Mark, ZOrder, blot, mix
from game.ui.map.paint.palette import INK
from game.ui.map.paint.shapes import SHADOWS, Points, closed, noise, normals, rng_for
from game.ui.map.paint.terrain_layout import Land

HACHURE = (104, 72, 40)
HILL_SHADE = (108, 92, 84)
HILL_LIGHT = (250, 232, 170)
# The height of the lowest contour, and the rise to each next one. A slope rises by 1 in each hex.
LOWEST_CONTOUR = 0.62
CONTOUR_INTERVAL = 0.3
HACHURE_SPACING = 0.115
# How quickly a hex's height stops mattering with distance.
FALLOFF = 0.85
# A dike from its inner foot to the far lip of its ditch: bands between two distances from its line.
DIKE_PROFILE = (
    (-0.6, -0.1, (132, 140, 92)),
    (0.2, 0.66, (150, 124, 86)),
    (0.32, 0.5, (92, 74, 56)),
    (-0.1, 0.3, (190, 166, 112)),
    (-0.2, -0.02, (206, 208, 146)),
)
# Where each row of strokes starts, and how far it runs.
DIKE_HACHURES = ((-0.2, -0.42), (-0.02, 0.36), (0.66, -0.18))
DIKE_ROUNDING = 0.55


def slope(land: Land, hex: Hex) -> Iterator[Mark]:
    rng, middle = rng_for(hex, "slope"), land.centre(hex)
    mark = Mark(ZOrder.TURF, middle, 1.5)
    contours, hachures = [], []
    facing = Vector2()
    for start, end in _contours(land, hex):
        downhill = (end - start).rotate(90)
        facing += downhill
        length = downhill.length()
        downhill /= length
        contours.append([start, end])
        count = int(length / HACHURE_SPACING + rng.random())
        weight = (end - start) / length * (0.022 + 0.009 * downhill.dot(SHADOWS))
        for i in range(count):
            top = start.lerp(end, (i + 0.5) / count)
            hachures.append([top - weight, top + downhill * rng.uniform(0.2, 0.4), top + weight])
    yield mark.fill(hachures, HACHURE, 0.62).stroke(contours, HACHURE, 0.02, 0.4)
    shade = facing.dot(SHADOWS) / max(facing.length(), 2)
    yield blot(ZOrder.SHADE, middle, 1.4, HILL_SHADE if shade > 0 else HILL_LIGHT, 0.36 * abs(shade))


def _contours(land: Land, hex: Hex) -> Iterator[tuple[Vector2, Vector2]]:
    """Short stretches of the contour lines in a hex, each with the lower ground on its right."""
    nearby = sorted({far for other in neighbours(hex) for far in neighbours(other)})
    own = land.heights.get(hex, 1)
    samples = [(land.centre(other), land.heights.get(other, own)) for other in nearby]
    known: dict[tuple[float, float], float] = {}

    def height(point: Vector2) -> float:
        key = point.x, point.y
        if key not in known:
            weights = [math.exp(-FALLOFF * point.distance_squared_to(at)) for at, _ in samples]
            total = sum(weight * level for weight, (_, level) in zip(weights, samples, strict=True))
            known[key] = (total / sum(weights) + 0.07 * noise(point, 1.1) - LOWEST_CONTOUR) / CONTOUR_INTERVAL
        return known[key]

    middle, corners = land.centre(hex), land.corners(hex)
    for a, b in pairwise([*corners, corners[0]]):
        to_a, rim, to_b = (middle + a) / 2, (a + b) / 2, (middle + b) / 2
        for triangle in ((middle, to_a, to_b), (to_a, a, rim), (to_a, rim, to_b), (to_b, rim, b)):
            levels = [height(point) for point in triangle]
            for level in range(max(0, math.ceil(min(levels))), math.ceil(max(levels))):
                crossings = {
                    levels[i] > level: triangle[i - 1].lerp(
                        triangle[i], (level - levels[i - 1]) / (levels[i] - levels[i - 1])
                    )
                    for i in range(3)
                    if (levels[i - 1] > level) != (levels[i] > level)
                }
                if len(crossings) == 2 and crossings[True] != crossings[False]:
                    yield crossings[True], crossings[False]


def dike(land: Land, hex: Hex) -> Iterator[Mark]:
    """A turfed bank, with a ditch on the side away from any fortress."""
    rng, middle = rng_for(hex, "dike"), land.centre(hex)
    base, works = Mark(ZOrder.BANK, middle, 1.8), Mark(ZOrder.EARTHWORK, middle, 1.8)
    outwards = middle - land.stronghold if land.stronghold else Vector2(0, -1)
    for course in roads_and_streams.courses(land, hex, roads_and_streams.dike_links):
        if (course[-1] - course[0]).rotate(90).dot(outwards) < 0:
            course.reverse()
        ribs = _ribs(land, course)
        for inner, outer, colour in DIKE_PROFILE:
            sides = [
                [at + out * (reach + 0.04 * noise(at + out * reach, 0.5)) for at, out in ribs]
                for reach in (inner, outer)
            ]
            band = sides[0] + sides[1][::-1]
            base.fill([band], colour).stroke([closed(band)], colour, 0.02)
        wedges = [
            [at + out * start + out.rotate(90) * 0.024, at + out * (start + run * rng.uniform(0.6, 1)),
             at + out * start - out.rotate(90) * 0.024]
            for at, out in ribs[1:]
            for start, run in DIKE_HACHURES
        ]  # fmt: skip
        works.fill(wedges, mix(HACHURE, INK, 0.3), 0.55)
    yield from (base, works)
    yield blot(ZOrder.SHADE, middle + SHADOWS * 0.35, 1.2, HILL_SHADE, 0.25)


def _ribs(land: Land, course: Points) -> list[tuple[Vector2, Vector2]]:
    """Points along a dike, each with a vector across it that shrinks to round off an end."""
    line = [point for a, b in pairwise(course) for point in (a, (a + b) / 2)] + course[-1:]
    beyond = ((line[0], line[0] * 3 - line[1] * 2), (line[-1], line[-1] * 3 - line[-2] * 2))
    ends = [end for end, past in beyond if land.terrain_at(past) != "dike"]
    ribs = []
    for point, normal in zip(line, normals(line), strict=True):
        room = min([1.0, *(point.distance_to(end) / DIKE_ROUNDING for end in ends)])
        ribs.append((point, normal * max(0.2, math.sqrt(1 - (1 - room) ** 2))))
    return ribs
