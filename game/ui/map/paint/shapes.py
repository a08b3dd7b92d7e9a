"""Geometry helpers for the painters: polygons, curves, noise and seeded randomness."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from random import Random

from pygame import FRect, Vector2

Points = list[Vector2]

# The direction in which shadows fall: the light is in the north-west.
SHADOWS = Vector2(0.6, 0.8)


def rng_for(*key: object) -> Random:
    """A random generator seeded by the key alone. Changing a key changes the picture."""
    return Random(repr(key))


@lru_cache(maxsize=8192)
def _lattice(x: int, y: int) -> float:
    bits = (x * 374761393 + y * 668265263) & 0xFFFFFFFF
    bits = ((bits ^ bits >> 13) * 1274126177) & 0xFFFFFFFF
    return (bits >> 16) / 0x8000 - 1


def noise(point: Vector2, wavelength: float, seed: int = 0) -> float:
    """A number from -1 to 1 that changes smoothly from place to place."""
    x, y = point.x / wavelength + 37.3 * seed, point.y / wavelength
    col, row = math.floor(x), math.floor(y)
    across, down = _eased(x - col), _eased(y - row)
    top = _lattice(col, row) * (1 - across) + _lattice(col + 1, row) * across
    foot = _lattice(col, row + 1) * (1 - across) + _lattice(col + 1, row + 1) * across
    return top * (1 - down) + foot * down


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def warp(point: Vector2, wavelength: float, amount: float) -> Vector2:
    """The point displaced by smooth noise, so that near points move alike."""
    return point + Vector2(noise(point, wavelength, 1), noise(point, wavelength, 2)) * amount


def polar(length: float, degrees: float) -> Vector2:
    return Vector2(length, 0).rotate(degrees)


def near(rng: Random, at: Vector2, radius: float) -> Vector2:
    """A random point in a circle."""
    return at + polar(radius * math.sqrt(rng.random()), rng.uniform(0, 360))


def spread(rng: Random, at: Vector2, radius: float, count: int) -> Points:
    """Points that fill a circle evenly, on a jittered spiral."""
    turn = rng.uniform(0, 360)
    spiral = (at + polar(radius * math.sqrt((i + 0.4) / count), turn + 137.5 * i) for i in range(count))
    return [near(rng, point, 0.4 * radius / math.sqrt(count)) for point in spiral]


def lump(rng: Random, at: Vector2, radius: float, sides: int = 6) -> Points:
    """An irregular polygon."""
    turn, step = rng.uniform(0, 360), 360 / sides
    return [
        at + polar(radius * rng.uniform(0.75, 1.1), turn + step * (i + rng.uniform(-0.25, 0.25)))
        for i in range(sides)
    ]


def block(at: Vector2, along: Vector2, length: float, width: float) -> Points:
    """A rectangle centred on a point, lying along a unit vector."""
    ahead, aside = along * length / 2, along.rotate(90) * width / 2
    return [at - ahead - aside, at + ahead - aside, at + ahead + aside, at - ahead + aside]


def rectangle(box: FRect) -> Points:
    return [Vector2(corner) for corner in (box.topleft, box.topright, box.bottomright, box.bottomleft)]


def octagon(at: Vector2, radius: float) -> Points:
    return [at + polar(radius, 22.5 + 45 * i) for i in range(8)]


def arc(at: Vector2, radius: float, start: float, end: float, step: float = 10) -> Points:
    steps = max(1, round(abs(end - start) / step))
    return [at + polar(radius, start + (end - start) * i / steps) for i in range(steps + 1)]


def moved(points: Iterable[Vector2], by: Vector2) -> Points:
    return [point + by for point in points]


def closed(points: Sequence[Vector2]) -> Points:
    return [*points, points[0]]


def swept(outline: Sequence[Vector2], by: Vector2) -> Points:
    """All that a convex outline covers as it slides: a shadow, or the sides of a block."""
    points = sorted([*outline, *moved(outline, by)], key=tuple)
    hull: Points = []
    for run in (points, points[::-1]):
        half: Points = []
        for point in run:
            while len(half) > 1 and (half[-1] - half[-2]).cross(point - half[-2]) <= 0:
                half.pop()
            half.append(point)
        hull += half[:-1]
    return hull


def bend(start: Vector2, towards: Vector2, end: Vector2, steps: int = 8) -> Points:
    """A quadratic Bézier curve from start to end, with `towards` as its control point."""
    shares = (i / steps for i in range(steps + 1))
    return [start.lerp(towards, t).lerp(towards.lerp(end, t), t) for t in shares]


def rounded(loop: Sequence[Vector2]) -> Points:
    """A closed outline with its corners cut off."""
    return [a.lerp(b, share) for a, b in pairwise(closed(loop)) for share in (0.25, 0.75)]


def jagged(rng: Random, line: Sequence[Vector2], roughness: float, depth: int) -> Points:
    """A line roughened by displacing the middle of each segment, `depth` times over."""
    points = list(line)
    for _ in range(depth):
        finer = points[:1]
        for a, b in pairwise(points):
            kink = (b - a).rotate(90) * rng.uniform(-roughness, roughness)
            finer += [a.lerp(b, rng.uniform(0.35, 0.65)) + kink, b]
        points = finer
    return points


def normals(line: Sequence[Vector2]) -> Points:
    """At each point of a line, the unit vector to the right of the way it runs."""
    padded = [line[0], *line, line[-1]]
    runs = (padded[i + 2] - padded[i] for i in range(len(line)))
    return [run.rotate(90) / (run.length() or 1) for run in runs]


def tapered(line: Sequence[Vector2], width: float) -> Points:
    """The outline of a pen stroke that thins to nothing at the end of a line."""
    last = len(line) - 1
    sides = [normal * width / 2 * (1 - (i / last) ** 2) for i, normal in enumerate(normals(line))]
    left = [point - side for point, side in zip(line, sides, strict=True)]
    return left + [point + side for point, side in zip(line, sides, strict=True)][::-1]


def offset(line: Sequence[Vector2], distance: float) -> Points:
    """A line moved to its right, which for a clockwise outline is inwards."""
    return [point + normal * distance for point, normal in zip(line, normals(line), strict=True)]


def sliced(outline: Points, axis: int, low: float, high: float) -> Points:
    """The part of an outline between two values of x (axis 0) or y (axis 1)."""
    for limit, sign in ((low, 1), (high, -1)):
        depths = [(point[axis] - limit) * sign for point in outline]
        kept = []
        for i, depth in enumerate(depths):
            before = depths[i - 1]
            if (before < 0) != (depth < 0):
                kept.append(outline[i - 1].lerp(outline[i], before / (before - depth)))
            if depth >= 0:
                kept.append(outline[i])
        outline = kept
    return outline
