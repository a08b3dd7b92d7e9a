"""Paints the pictures that a city's places can ask for by their `art`."""

from collections.abc import Iterator

from pygame import Vector2

from game.rules.hexes import Hex
from game.ui.map.paint.city.colours import GOLD, LAWN, LINE, MARBLE, MARBLE_SHADE, SLATE
from game.ui.map.paint.marks import Mark, ZOrder, mix
from game.ui.map.paint.palette import DEEPS, SHADOW, SHALLOWS
from game.ui.map.paint.shapes import SHADOWS, Points, arc, block, closed, polar, rng_for, swept, tapered
from game.ui.map.paint.terrain_layout import Land

# From the foot up: each stage's radius, and the heights of its foot and its top.
STAGES = ((0.5, 0, 0.75), (0.39, 0.75, 1.4), (0.28, 1.4, 1.9))
SPIRE = 0.62
FLATNESS = 0.55


def _ring(at: Vector2, radius: float, start: float = 0, end: float = 360) -> Points:
    """A level circle, seen from the south."""
    return [at + Vector2(x, y * FLATNESS) for x, y in arc(Vector2(), radius, start, end, 15)]


def spire(land: Land, hex: Hex) -> Iterator[Mark]:
    """A tall white tower in three stages, with a banner."""
    foot = land.centre(hex) + Vector2(0, 0.18)
    cast = tapered([foot + SHADOWS * 0.6 * i for i in range(6)], 0.95)
    mark = Mark(ZOrder.PORTAL, foot, 3.3).fill([cast], SHADOW, 0.25)
    for radius, low, high in STAGES:
        base, top = foot - (0, low), foot - (0, high)
        shaft = swept(_ring(base, radius), top - base)
        mark.stroke([closed(shaft)], LINE, 0.05).fill([shaft], MARBLE)
        for angle, share in ((100, 0.3), (70, 0.65), (42, 1)):
            side = _ring(base, radius, 0, angle) + _ring(top, radius, angle, 0)
            mark.fill([side], mix(MARBLE, MARBLE_SHADE, share))
        sills = _ring(base.lerp(top, 0.42), radius, 45, 135)[::3]
        mark.stroke([[sill, sill - (0, 0.16)] for sill in sills], LINE, 0.055)
        gallery = _ring(top, radius + 0.06)
        mark.stroke([closed(swept(gallery, Vector2(0, 0.07)))], LINE, 0.04)
        mark.fill([swept(gallery, Vector2(0, 0.07))], MARBLE_SHADE).fill([gallery], MARBLE)
        mark.fill([_ring(top, radius - 0.02)], MARBLE_SHADE)
        mark.fill([block(at, Vector2(1, 0), 0.04, 0.07) for at in gallery[1:12:2]], LINE, 0.6)
    radius, _, high = STAGES[-1]
    eaves, tip = foot - (0, high), foot - (0, high + SPIRE)
    cone = [tip, *_ring(eaves, radius - 0.04, 0, 180)]
    mark.stroke([closed(cone), [tip, tip - (0, 0.34)]], LINE, 0.04).fill([cone], mix(SLATE, MARBLE, 0.75))
    mark.fill([[tip, *_ring(eaves, radius - 0.04, 0, 75)]], mix(SLATE, MARBLE, 0.25))
    shape = ((0, -0.34), (0.2, -0.37), (0.52, -0.27), (0.22, -0.17), (0, -0.14))
    banner = [tip + Vector2(point) for point in shape]
    yield mark.stroke([closed(banner)], LINE, 0.035).fill([banner], MARBLE).discs([(tip, 0.045)], GOLD)


def fountain(land: Land, hex: Hex) -> Iterator[Mark]:
    """A round lawn, and a white tree that stands over a pool."""
    rng, middle = rng_for(hex, "fountain"), land.centre(hex)
    mark = Mark(ZOrder.DECK, middle, 1.2).discs([(middle, 0.84)], LINE).discs([(middle, 0.82)], MARBLE)
    mark.discs([(middle, 0.75)], mix(LAWN, SHADOW, 0.35))
    pool = middle + Vector2(0, 0.3)
    mark.fill([_ring(pool, 0.5)], MARBLE).fill([_ring(pool, 0.42)], mix(SHALLOWS, DEEPS, 0.45))
    mark.stroke([_ring(pool, 0.2), _ring(pool, 0.32, 20, 160)], MARBLE, 0.016, 0.7)
    fork = middle - (0, 0.02)
    boughs, blossom = [[pool, fork, fork - (0, 0.56)]], [fork - (0, 0.6)]
    for side in (-1, 1):
        for rise, angle, reach in ((-0.06, 72, 0.52), (0.06, 52, 0.5), (0.18, 30, 0.42)):
            start = fork - (0, rise)
            knee, end = (
                start + polar(reach * 0.6, side * (angle + 12) - 90),
                start + polar(reach, side * angle - 90),
            )
            twig = knee + polar(0.15, side * rng.uniform(0, 15) - 90)
            boughs += [[start, knee, end], [knee, twig]]
            blossom += [end, twig]
    mark.stroke(boughs, LINE, 0.07, 0.6).stroke(boughs, MARBLE, 0.036).stroke([[pool, fork]], MARBLE, 0.085)
    yield mark.discs([(at, 0.04) for at in blossom], MARBLE)


LANDMARKS = {"spire": spire, "fountain": fountain}
