"""Paints woods: broadleaf trees in the lowland, and firs beside the mountains."""

from collections.abc import Iterator
from random import Random

from pygame import Vector2

from game.rules.hexes import Hex
from game.ui.map.paint.marks import Mark, ZOrder, mix
from game.ui.map.paint.palette import INK, SHADOW
from game.ui.map.paint.shapes import SHADOWS, closed, near, polar, rng_for, spread
from game.ui.map.paint.terrain_layout import Land

LEAF_DARK = (30, 58, 44)
LEAVES = ((88, 130, 74), (104, 142, 76), (76, 122, 80), (122, 148, 76), (92, 136, 86), (146, 152, 78))
LEAF_LIT = (206, 220, 124)
NEEDLES = (62, 108, 78)
TREES_IN_A_HEX = 9


def woods(land: Land, hex: Hex) -> Iterator[Mark]:
    rng = rng_for(hex, "woods")
    share_of_firs = 0.22 * len(land.beside(hex, {"rock"}))
    for at in spread(rng, land.centre(hex), 0.86, TREES_IN_A_HEX):
        if rng.random() < share_of_firs:
            yield fir(rng, at + Vector2(0, 0.25), rng.uniform(0.62, 0.85))
        else:
            yield broadleaf(rng, at, rng.uniform(0.27, 0.4))


def broadleaf(rng: Random, at: Vector2, size: float) -> Mark:
    leaf, turn = rng.choice(LEAVES), rng.uniform(0, 360)
    lobes = [(at + polar(size * 0.58, turn + 60 * i), size * rng.uniform(0.38, 0.5)) for i in range(6)]
    lobes.append((at, size * 0.6))
    lit = [
        (point - SHADOWS * size * 0.14, r * 0.8) for point, r in lobes if (point - at).dot(SHADOWS) < size / 4
    ]
    glints = [(near(rng, at - SHADOWS * size * 0.42, size * 0.4), size * 0.17) for _ in range(4)]
    mark = Mark(ZOrder.STANDING, at + Vector2(0, size / 2), size * 2)
    mark.discs([(at + SHADOWS * size * 0.5, size)], SHADOW, 0.3)
    mark.discs([(point, r + size * 0.06) for point, r in lobes], LEAF_DARK)
    mark.discs([(point - SHADOWS * size * 0.04, r * 0.94) for point, r in lobes], mix(leaf, LEAF_DARK, 0.42))
    return mark.discs(lit, leaf).discs(glints, mix(leaf, LEAF_LIT, 0.45), 0.85)


def fir(rng: Random, foot: Vector2, height: float) -> Mark:
    # One side's outline, from the tip down through three tiers of boughs.
    tiers = ((0, 1), (0.17, 0.64), (0.09, 0.66), (0.26, 0.35), (0.15, 0.38), (0.34, 0.08), (0, 0.02))
    west, east = ([foot + Vector2(side * x, -y) * height for x, y in tiers] for side in (-1, 1))
    green = mix(NEEDLES, rng.choice(LEAVES), 0.3)
    mark = Mark(ZOrder.STANDING, foot, height * 1.1)
    mark.fill([[west[-2], east[-2], foot + Vector2(0.5, 0.22) * height]], SHADOW, 0.3)
    mark.stroke([closed(west + east[-2:0:-1])], mix(LEAF_DARK, INK, 0.4), 0.035)
    return mark.fill([west + east[::-1]], mix(green, LEAF_DARK, 0.6)).fill([west], mix(green, LEAF_LIT, 0.16))
