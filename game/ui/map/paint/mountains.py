"""Paints mountains from the side, as on an old map, and taller the deeper into the range."""

from collections.abc import Iterator
from random import Random

from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.ui.map import geometry
from game.ui.map.paint.marks import Mark, ZOrder, blot, mix
from game.ui.map.paint.palette import CRAG, SHADOW, STONE
from game.ui.map.paint.shapes import Points, jagged, near, rng_for, spread, tapered
from game.ui.map.paint.stones import boulders
from game.ui.map.paint.terrain_layout import Land
from game.ui.map.paint.woods import fir

SUNLIT = (228, 212, 182)
SUNLIT_FOOT = (150, 143, 128)
SHADED = (78, 82, 102)
SHADED_FOOT = (98, 99, 108)
SNOW = (252, 250, 244)
SNOW_SHADE = (164, 180, 208)
OUTLINE = (44, 42, 52)
MIST = (168, 174, 184)
# A peak taller than this has snow on it.
SNOWLINE = 1.9
TALLEST = 3.3
LOWEST = 0.45
DEEPEST = 5
# Of the hexes between summits, those left bare.
SHARE_LEFT_BARE = 0.3


def mountain(land: Land, hex: Hex) -> Iterator[Mark]:
    rng, middle = rng_for(hex, "mountain"), land.centre(hex)
    depth = min(land.rock_depths.get(hex, DEEPEST), DEEPEST)
    if depth == 1:
        yield from _foothills(land, hex, rng)
        return
    is_summit = (hex.q - hex.r) % 3 == 0
    if is_summit:
        yield blot(ZOrder.SHADE, middle, 2.6, MIST, 0.12 * (depth - 1))
    elif depth > 2 and rng.random() < SHARE_LEFT_BARE:
        return
    height = min(TALLEST, 1.3 + 0.55 * depth) * rng.uniform(0.78, 1) if is_summit else rng.uniform(1, 1.7)
    yield from _fitted_peak(land, rng, near(rng, middle, 0.45) + Vector2(0, 0.6), height)


def _foothills(land: Land, hex: Hex, rng: Random) -> Iterator[Mark]:
    middle = land.centre(hex)
    yield from _fitted_peak(land, rng, near(rng, middle, 0.2) + Vector2(0, 0.3), rng.uniform(1.1, 1.5))
    for other in neighbours(hex):
        if land[other] == "rock" or other in land.underground:
            continue
        edge = middle.lerp(land.centre(other), 0.3)
        yield from _fitted_peak(land, rng, near(rng, edge, 0.15) + Vector2(0, 0.25), rng.uniform(0.5, 0.8))
        scree = middle.lerp(land.centre(other), 0.48)
        stones = [(at, rng.uniform(0.04, 0.11)) for at in spread(rng, scree, 0.36, 4)]
        yield boulders(Mark(ZOrder.TURF, scree, 0.7), rng, stones, mix(STONE, CRAG, 0.5))
        if land[other] in ("woods", "slope", "clear") and rng.random() < 0.3:
            for at in spread(rng, scree, 0.2, 2):
                yield fir(rng, at, rng.uniform(0.36, 0.48))


def _fitted_peak(land: Land, rng: Random, foot: Vector2, height: float) -> Iterator[Mark]:
    """A peak, made smaller until it hides no ground that can be stood on."""
    breadth = rng.uniform(0.85, 1.1)
    while height >= LOWEST:
        width = height * breadth
        extremes = [(0.0, -0.92 * height)]
        extremes += [
            (side * x * width, -y * height) for side in (-1, 1) for x, y in ((0.72, 0.05), (0.35, 0.5))
        ]
        hidden = [geometry.hex_at(land.layout, foot + extreme) for extreme in extremes]
        if all(land[hex] == "rock" for hex in hidden):
            yield _peak(rng, foot, width, height)
            return
        height *= 0.85


def _skyline(rng: Random, top: Vector2, end: Vector2, detail: int) -> Points:
    """From a summit down to one side: steeply, over a shoulder, and out."""
    run = end - top
    notch = rng.uniform(0.25, 0.42)
    drop = notch + rng.uniform(0.08, 0.18)
    shoulder = notch + rng.uniform(0.1, 0.16), drop + rng.uniform(-0.06, 0.05)
    shares = ((0, 0), (notch, drop), shoulder, (1, 1))
    return jagged(rng, [top + Vector2(run.x * x, run.y * y) for x, y in shares], 0.13, detail)


def _peak(rng: Random, foot: Vector2, width: float, height: float) -> Mark:
    detail = 2 if height > 1 else 1
    top = foot + Vector2(rng.uniform(-0.15, 0.15) * width, -height)
    west, east = (_skyline(rng, top, foot + Vector2(side * width, 0), detail) for side in (-1, 1))
    toe = foot + Vector2(rng.uniform(-0.1, 0.3) * width, 0.28 * height)
    sway = rng.choice((-1, 1)) * width
    bends = [
        top.lerp(toe, share) + Vector2(sway * x, 0) for share, x in ((0.22, 0.06), (0.45, -0.1), (0.7, 0.1))
    ]
    spine = jagged(rng, [top, *bends, toe], 0.2, detail - 1)

    mark = Mark(ZOrder.STANDING, foot, 0)
    mark.box.update(foot.x - 1.1 * width, top.y - 0.1, 2.2 * width, 1.35 * height + 0.1)
    skirt = [foot + Vector2(x * width, 0.22 * height) for x in (0.6, -0.6)]
    mark.fade([[*west[::-1], *east, skirt[0], toe, skirt[1]]], SUNLIT, SUNLIT_FOOT, to_clear=True)
    mark.fade([[*spine[::-1], *east, skirt[0]]], SHADED, SHADED_FOOT, to_clear=True)
    if height > SNOWLINE:
        depth = (height - SNOWLINE) * 0.45 + 0.6
        mark.fill([_snowfield(rng, west, spine, depth)], SNOW)
        mark.fill([_snowfield(rng, east, spine, depth)], SNOW_SHADE)

    gullies = [_spur(rng, start, foot.y, -1) for start in west[2:-2:2] + spine[2:-2:3]]
    ribs = [_spur(rng, start, foot.y, 1) for start in east[2:-2:3] + spine[1:-2:2]]
    mark.fill(gullies, SHADED, 0.42).fill(ribs, SUNLIT, 0.22)
    strokes = [
        [start, start + Vector2(0.1, 0.16) * rng.uniform(0.5, 1.5) * height, start + Vector2(0, 0.035)]
        for start in spine[1:-2]
    ]
    weight = 0.03 + 0.011 * height
    mark.fill(strokes, SHADOW, 0.4).fill([tapered(spine[:-1], weight * 0.6)], OUTLINE, 0.6)
    return mark.fill([tapered(west, weight), tapered(east, weight)], OUTLINE, 0.9)


def _spur(rng: Random, start: Vector2, ground: float, side: int) -> Points:
    """A sliver of rock face, running down from a ridge, that is turned from the faces beside it."""
    drop = max(0.1, ground - start.y) * rng.uniform(0.45, 0.8)
    end = start + Vector2(side * rng.uniform(0.05, 0.4) * drop, drop)
    knee = start.lerp(end, rng.uniform(0.3, 0.55))
    return [start, knee + Vector2(0.04 * drop, -0.05 * drop), end, knee - Vector2(side * 0.2 * drop, 0)]


def _snowfield(rng: Random, skyline: Points, spine: Points, depth: float) -> Points:
    """The top of one face, down to a ragged edge."""
    limit = spine[0].y + depth
    outer, inner = ([point for point in line if point.y < limit] for line in (skyline, spine))
    teeth = [
        outer[-1].lerp(inner[-1], i / 6) + Vector2(0, depth * (rng.uniform(0.1, 0.35) if i % 2 else -0.08))
        for i in range(1, 6)
    ]
    return [*outer, *teeth, *inner[::-1]]
