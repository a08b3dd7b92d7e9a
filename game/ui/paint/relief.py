"""Slopes and earthworks, shown as an engraver would: by shading, contours and hachures."""

import math
from collections.abc import Iterator
from itertools import pairwise

from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.ui.paint import routes
from game.ui.paint.land import Land
from game.ui.paint.marks import Layer, Mark, blot, mix
from game.ui.paint.palette import EARTH, GRASS, INK, PAPER, TIMBER
from game.ui.paint.shapes import SHADOWS, Points, chance, moved, noise, normals, offset

HACHURE = (104, 72, 40)
HILL_SHADE = (104, 84, 72)
HILL_LIGHT = (250, 232, 170)
# The height of the lowest contour, and the rise to each next one. A slope rises by 1 in each hex.
LOWEST_CONTOUR = 0.62
CONTOUR_INTERVAL = 0.3
HACHURE_SPACING = 0.115
# How quickly a hex's height stops mattering with distance.
FALLOFF = 0.85


def slope(land: Land, hex: Hex) -> Iterator[Mark]:
    rng, middle = chance(hex, "slope"), land.centre(hex)
    mark = Mark(Layer.TURF, middle, 1.5)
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
    yield mark.fill(hachures, HACHURE, 0.55).stroke(contours, HACHURE, 0.02, 0.4)
    shade = facing.dot(SHADOWS) / max(facing.length(), 2)
    yield blot(Layer.SHADE, middle, 1.4, HILL_SHADE if shade > 0 else HILL_LIGHT, 0.34 * abs(shade))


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
    """A bank with a fence of stakes on its crest, and a ditch on the side away from any fortress."""
    middle = land.centre(hex)
    base, works = Mark(Layer.BANK, middle, 1.8), Mark(Layer.EARTHWORK, middle, 1.8)
    outwards = middle - land.stronghold if land.stronghold else Vector2(0, -1)
    for course in routes.courses(land, hex, routes.dike_links):
        if (course[-1] - course[0]).rotate(90).dot(outwards) < 0:
            course.reverse()
        for across, width, colour in (
            (0.44, 0.4, mix(EARTH, INK, 0.3)),
            (0.44, 0.17, mix(EARTH, INK, 0.62)),
            (-0.26, 0.42, mix(GRASS, HILL_SHADE, 0.42)),
            (0.12, 0.36, mix(EARTH, HILL_LIGHT, 0.3)),
        ):
            base.fill([routes.ribbon(offset(course, across), width, 0.025)], colour)
        crest = _evenly(offset(course, -0.06))
        wedges = [
            [point + normal * side * 0.06 + normal.rotate(90) * 0.026, point + normal * side * 0.42,
             point + normal * side * 0.06 - normal.rotate(90) * 0.026]
            for point, normal in zip(crest, normals(crest), strict=True)
            for side in (-1, 1)
        ]  # fmt: skip
        works.fill(wedges, mix(HACHURE, INK, 0.3), 0.7)
        works.fill([routes.ribbon(offset(course, -0.06), 0.15, 0.015)], mix(GRASS, PAPER, 0.6))
        stakes = [[point, point - (0, 0.15)] for point in crest]
        works.stroke(stakes, INK, 0.07).stroke(
            [moved(stake, -SHADOWS * 0.006) for stake in stakes], TIMBER, 0.04
        )
    yield from (base, works)


def _evenly(line: Points) -> Points:
    """Points at even steps along a line, half a step in from each end."""
    count = max(2, round(sum(a.distance_to(b) for a, b in pairwise(line)) / HACHURE_SPACING))
    places = ((i + 0.5) / count * (len(line) - 1) for i in range(count))
    return [line[int(place)].lerp(line[int(place) + 1], place % 1) for place in places]
