"""Paints paving and loose boulders."""

import math
from random import Random

from pygame import Vector2

from game.ui.map.paint.marks import Colour, Mark, mix
from game.ui.map.paint.palette import INK, SHADOW, STONE_DARK, STONE_LIT
from game.ui.map.paint.shapes import SHADOWS, Points, closed, lump, moved, sliced

# Half the gap between two stones.
JOINT = 0.009


def pave(mark: Mark, outline: Points, colour: Colour, length: float, width: float) -> Mark:
    """Fill an outline with courses of stones, which run on unbroken into the next outline."""
    mortar = mix(colour, INK, 0.24)
    mark.fill([outline], mortar).stroke([closed(outline)], colour, 0.03)
    tints = ((STONE_LIT, 0.22), (STONE_DARK, 0.13), (STONE_LIT, 0.08))
    tones = (colour, *(mix(colour, tint, share) for tint, share in tints))
    stones: list[list[Points]] = [[] for _ in tones]
    xs, ys = [point.x for point in outline], [point.y for point in outline]
    for row in range(math.floor(min(ys) / width), math.ceil(max(ys) / width)):
        course = sliced(outline, 1, row * width + JOINT, (row + 1) * width - JOINT)
        for col in range(math.floor(min(xs) / length) - 1, math.ceil(max(xs) / length)):
            left, right = _joint(col, row) * length, _joint(col + 1, row) * length
            if stone := sliced(course, 0, left + JOINT, right - JOINT):
                stones[_scramble(row, col) % len(tones)].append(stone)
    for tone, laid in zip(tones, stones, strict=True):
        mark.fill(laid, tone)
    return mark


def _scramble(a: int, b: int) -> int:
    return (a * 7919 + b * 104729 + 12345) ** 2 % 1009


def _joint(col: int, row: int) -> float:
    return col + row % 2 / 2 + _scramble(col, row) / 3000


def boulders(mark: Mark, rng: Random, stones: list[tuple[Vector2, float]], colour: Colour) -> Mark:
    """Loose stones that do not overlap, each given by its centre and radius."""
    bodies = [lump(rng, at, size, rng.choice((4, 5, 6))) for at, size in stones]
    shadows, tops = [], []
    for body, (at, size) in zip(bodies, stones, strict=True):
        shadows.append(moved(body, SHADOWS * size * 0.55))
        tops.append([point.lerp(at - SHADOWS * size * 0.75, 0.3) for point in body])
    mark.fill(shadows, SHADOW, 0.35).fill(bodies, mix(colour, SHADOW, 0.38))
    return mark.fill(tops, mix(colour, STONE_LIT, 0.3)).stroke(map(closed, bodies), INK, 0.014, 0.6)
