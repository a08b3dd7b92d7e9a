"""Paints the lakes, chasms and bridges of a cross-section."""

from collections.abc import Iterator

from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.ui.map.paint import outlines
from game.ui.map.paint.cross_section.halls import SLAB, cut_out
from game.ui.map.paint.cross_section.layout import HALF, HEADROOM, SectionLayout
from game.ui.map.paint.cross_section.outdoors import STARLIGHT, sky_colour
from game.ui.map.paint.fire_and_daylight import BLAZE, BLOOD_RED, GOLD
from game.ui.map.paint.marks import Mark, ZOrder, blot, mix, ramp, spanning
from game.ui.map.paint.palette import ABYSS
from game.ui.map.paint.shapes import bend, closed, jagged, near, normals, rng_for, rounded, sliced, tapered

SHALLOW = (50, 112, 150)
DEEP = (10, 26, 52)
# A chasm this many rows deep reaches the fires. Its colours from the lip down, with fire and without.
FIERY_ROWS = 5
FIERY = ((30, 12, 20), (70, 16, 20), (120, 24, 16), BLOOD_RED, BLAZE, GOLD)
COLD = ((72, 92, 128), (28, 38, 66), ABYSS)


def lake(section: SectionLayout, hexes: list[Hex]) -> Iterator[Mark]:
    rng, centres = rng_for(hexes[0], "lake"), [section.land.centre(hex) for hex in hexes]
    level = min(at.y for at in centres) - HEADROOM + 0.2
    shores = [rounded(rounded(loop)) for loop in outlines.loops(section.land, hexes, 0.62)]
    basins = [basin for shore in shores if (basin := sliced(shore, 1, level, section.land.bounds.bottom + 9))]
    is_open = level < section.surface(centres[0].x) + 1
    sheen = mix(SHALLOW, sky_colour(section, centres[0]), 0.16 * is_open)
    mark = spanning(ZOrder.POOL, basins).stroke(map(closed, basins), ABYSS, 0.16, 0.7)
    mark.fade(basins, sheen, DEEP)
    points = [near(rng, at, 0.55) for at in centres for _ in range(4)]
    ripples = [[at - (0.22, 0), at + Vector2(rng.uniform(0, 0.3), 0)] for at in points[::2]]
    brim = [at for basin in basins for at in basin if at.y < level + 0.01]
    mark.stroke(ripples, mix(sheen, STARLIGHT, 0.5), 0.03, 0.4).stroke([brim], STARLIGHT, 0.04, 0.7)
    yield mark.discs([(at, rng.uniform(0.012, 0.035)) for at in points[1::4]], STARLIGHT, 0.8)


def chasm(section: SectionLayout, hexes: list[Hex]) -> Iterator[Mark]:
    """A whole chasm with its bridges' hexes: wall behind wall, and if it is deep, fire at the bottom."""
    rng, land = rng_for(hexes[0], "chasm"), section.land
    walls = [jagged(rng, closed(loop), 0.34, 3) for loop in outlines.loops(land, hexes, 0.6)]
    yield from cut_out(walls, is_hewn=False)
    top, foot = (limit(at.y for wall in walls for at in wall) for limit in (min, max))
    foot = min(foot, land.bounds.bottom + 1)
    is_fiery = len({hex.r for hex in hexes}) >= FIERY_ROWS
    colours = FIERY if is_fiery else COLD
    bands = len(colours) - 1
    for i in range(bands):
        low, high = (top + (foot - top) * share / bands for share in (i, i + 1))
        if parts := [part for wall in walls if (part := sliced(wall, 1, low, high + 0.1))]:
            yield spanning(ZOrder.ABYSS, parts).fade(parts, colours[i], colours[i + 1])
    for reach, alpha in ((1.35, 0.24), (0.9, 0.32), (0.45, 0.5)):
        mark = spanning(ZOrder.ABYSS, walls)
        for wall in walls:
            points = zip(wall[::3], normals(wall[::3]), strict=True)
            crags = [at + Vector2(inwards.x * reach * rng.uniform(0.45, 1.2), 0) for at, inwards in points]
            mark.fill([wall + jagged(rng, crags[::-1], 0.2, 1)], (20, 4, 10), alpha)
        yield mark
    for hex in hexes:
        middle = land.centre(hex)
        depth = (middle.y - top) / (foot - top)
        starts = [near(rng, middle, 0.7) for _ in range(3)]
        streaks = [
            tapered(jagged(rng, [at, at + Vector2(0, rng.uniform(0.7, 1.7))], 0.08, 2), 0.1) for at in starts
        ]
        mark = Mark(ZOrder.ABYSS, middle, 2.6).fill(streaks, mix(ramp(colours, depth), ABYSS, 0.6), 0.4)
        if is_fiery:
            mark.discs([(near(rng, middle, 0.9), rng.uniform(0.012, 0.035)) for _ in range(4)], GOLD, 0.85)
            yield blot(ZOrder.FIRELIGHT, middle, 2.6 + 2.4 * depth, (214, 60, 20), 0.05 + 0.16 * depth**2)
        yield mark


def bridge(section: SectionLayout, hexes: list[Hex]) -> Iterator[Mark]:
    """Each level run of bridge hexes is one slender arch."""
    for first in hexes:
        if neighbours(first)[3] in hexes:
            continue
        last = first
        while neighbours(last)[0] in hexes:
            last = neighbours(last)[0]
        west, east = section.foot(first) - (HALF + 0.15, 0), section.foot(last) + Vector2(HALF + 0.15, 0)
        middle, springing = (west + east) / 2, Vector2(0, 0.8)
        deck = bend(west, middle - (0, 0.3), east, 12)
        soffit = bend(east + springing, middle - springing * 1.12, west + springing, 12)
        mark = spanning(ZOrder.FITTING, [deck, soffit]).stroke([closed(deck + soffit)], ABYSS, 0.07)
        mark.fade([deck + soffit], mix(SLAB, ABYSS, 0.25), (70, 40, 38))
        mark.stroke(zip(deck, soffit[::-1], strict=True), ABYSS, 0.02, 0.5)
        yield mark.stroke([soffit], BLAZE, 0.04, 0.9).stroke([deck], SLAB, 0.07)
