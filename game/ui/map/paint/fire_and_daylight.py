"""Paints burning fissures and shafts of daylight in underground halls."""

from collections.abc import Iterator
from random import Random

from pygame import Vector2

from game.rules.hexes import Hex
from game.ui.map.paint import outlines
from game.ui.map.paint.marks import Mark, ZOrder, blot, mix, spanning
from game.ui.map.paint.palette import ABYSS, FIRE, FLAME_HEART, INK, SHADOW
from game.ui.map.paint.shapes import (
    Points,
    arc,
    bend,
    closed,
    jagged,
    moved,
    near,
    normals,
    offset,
    rng_for,
    rounded,
    spread,
    swept,
    tapered,
)
from game.ui.map.paint.terrain_layout import Land
from game.ui.map.paint.time_of_day import DAYLIGHT

BLOOD_RED = (168, 34, 14)
BLAZE = (244, 104, 22)
GOLD = (255, 208, 84)
FIRE_GLARE = (255, 164, 104)
# A fissure from its lip inwards: each band's inset and colour.
DEPTHS = ((0.1, (74, 22, 16)), (0.22, (122, 26, 12)), (0.36, BLOOD_RED), (0.52, (214, 66, 16)))
# The curves round a flame one unit tall, from its tip: the point that each bends towards, and its end.
TONGUE = (
    ((-0.02, -0.72), (0.14, -0.46)), ((0.24, -0.5), (0.27, -0.66)), ((0.52, 0.1), (0, 0.14)),
    ((-0.44, 0.1), (-0.3, -0.44)), ((-0.24, -0.34), (-0.17, -0.32)),
)  # fmt: skip
# From the floor towards the window that a shaft falls from.
SHAFT = Vector2(1.5, -2.6)


def flames(mark: Mark, rng: Random, roots: Points, height: float) -> Mark:
    """Add a flame at each root, red at its edge and pale in its middle."""
    for root in sorted(roots, key=lambda root: root.y):
        tall, lean, flip = height * rng.uniform(0.7, 1.15), rng.uniform(0, 0.2), rng.choice((-1, 1))
        tip, outline = Vector2(lean, -1), [Vector2(lean, -1)]
        for towards, end in (*TONGUE, ((-0.28, -0.72), tip)):
            outline += bend(outline[-1], Vector2(towards), Vector2(end), 4)[1:]
        for size, top, foot in ((1, BLAZE, BLAZE), (0.78, FIRE, GOLD), (0.42, GOLD, FLAME_HEART)):
            shape = [root + Vector2(point.x * flip, point.y) * tall * size for point in outline]
            mark.fade([shape], top, foot, to_clear=True)
    return mark


def fissure(land: Land, hexes: list[Hex]) -> Iterator[Mark]:
    """A whole fissure: a scorched lip, cracks that run out from it, and fire below."""
    rng = rng_for(hexes[0], "fissure")
    loops = [rounded(loop) for loop in outlines.loops(land, hexes, 0.56)]
    lips = [jagged(rng, closed(loop), 0.25, 2) for loop in loops]
    cracks = [
        jagged(rng, [point + inwards * 0.1, point - inwards * rng.uniform(0.15, 0.45)], 0.25, 2)
        for loop in loops
        for point, inwards in zip(loop, normals(loop), strict=True)
        if rng.random() < 0.55
    ]
    mark = spanning(ZOrder.WATER, lips).stroke(lips, SHADOW, 0.4, 0.16).stroke(lips, SHADOW, 0.2, 0.3)
    mark.fill([tapered(crack, 0.12) for crack in cracks], INK).fill(lips, mix(BLOOD_RED, ABYSS, 0.8))
    mark.stroke(lips, ABYSS, 0.04).fill([tapered(crack, 0.045) for crack in cracks], BLAZE)
    for inset, colour in DEPTHS:
        mark.fill([jagged(rng, closed(offset(loop, inset)), 0.25, 1) for loop in loops], colour)
    yield mark


def blaze(land: Land, hex: Hex) -> Iterator[Mark]:
    """The flames and sparks in one hex of a fissure, and their light on the floor."""
    rng, middle = rng_for(hex, "blaze"), land.centre(hex)
    mark = Mark(ZOrder.DEPTHS, middle, 1.6).blot(middle, 0.65, BLAZE, 0.9)
    joins = [middle.lerp(land.centre(other), 0.38) for other in land.beside(hex, {"fissure"})]
    for at in joins:
        mark.blot(at, 0.5, FIRE, 0.5)
    roots = spread(rng, middle, 0.4, 4) + [near(rng, at, 0.2) for at in joins]
    yield mark
    for root in moved(roots, Vector2(0, 0.26)):
        tongue = Mark(ZOrder.SHADOW, root, 1.2).blot(root - (0, 0.15), 0.4, FIRE, 0.45)
        yield flames(tongue, rng, [root], rng.uniform(0.5, 0.95))
    yield blot(ZOrder.LAMPLIGHT, middle, 3.8, FIRE_GLARE, 0.85)
    yield blot(ZOrder.GLARE, middle, 1.5, FLAME_HEART)
    sparks = [(at, rng.uniform(0.012, 0.028)) for at in spread(rng, middle - (0, 0.2), 1, 7)]
    yield Mark(ZOrder.FLAME, middle, 1.8).blot(middle, 1.8, BLAZE, 0.16).discs(sparks, GOLD, 0.9)


def daylight(land: Land, hex: Hex) -> Iterator[Mark]:
    """A pool of white light, and the dusty rays that slant down to it."""
    rng, middle = rng_for(hex, "daylight"), land.centre(hex)
    yield blot(ZOrder.GLARE, middle, 1.65, DAYLIGHT)
    mark = Mark(ZOrder.FLAME, middle, 4).blot(middle, 1.15, DAYLIGHT, 0.3)
    for length in (0.3, 0.55, 0.8, 1):
        mark.fill([swept(arc(middle, 0.85, 0, 360), SHAFT * length)], DAYLIGHT, 0.018)
    for foot in spread(rng, middle, 0.65, 7):
        peak, aside = foot + SHAFT * 0.15, SHAFT.normalize().rotate(90) * rng.uniform(0.06, 0.2)
        ray = [foot - SHAFT * 0.1, peak + aside, foot + SHAFT * rng.uniform(0.8, 1.15), peak - aside]
        mark.fill([ray], DAYLIGHT, 0.08)
    motes = [(near(rng, middle + SHAFT * rng.uniform(0, 0.6), 0.6), 0.015) for _ in range(10)]
    yield mark.discs(motes, DAYLIGHT, 0.7)
