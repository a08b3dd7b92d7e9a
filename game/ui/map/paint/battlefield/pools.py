"""Paints a battlefield's water: pale shallows through which the bed shows, and dark deeps."""

from collections.abc import Iterator

from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.ui.map.paint import outlines
from game.ui.map.paint.battlefield.site import Site
from game.ui.map.paint.marks import Mark, ZOrder, mix, spanning
from game.ui.map.paint.palette import ABYSS, INK
from game.ui.map.paint.shapes import Points, arc, bend, closed, near, offset, rng_for, rounded, warp
from game.ui.map.paint.water import FOAM


def is_wet(site: Site, hex: Hex) -> bool:
    """Water also lies under a bridge, and round a pillar that stands in it."""
    wet = len(site.land.beside(hex, {"stream", "water"}))
    return site.land[hex] in ("stream", "water") or wet >= {"bridge": 2, "pillar": 5}.get(site.land[hex], 7)


def is_deep(site: Site, hex: Hex) -> bool:
    is_standing_in = site.land[hex] != "stream" and len(site.land.beside(hex, {"water"})) >= 3
    return site.land[hex] == "water" or (is_standing_in and is_wet(site, hex))


def shallows(site: Site, hexes: list[Hex]) -> Iterator[Mark]:
    """A whole sheet of water, deep parts and all."""
    shores, style = _shores(site, hexes), site.style
    mark = spanning(ZOrder.SHORE, shores).stroke(map(closed, shores), INK, 0.22, 0.3)
    mark.fill(shores, style.shallows, 0.72)
    yield mark.stroke(map(closed, shores), mix(style.shallows, FOAM, 0.6), 0.05, 0.8)


def deeps(site: Site, hexes: list[Hex]) -> Iterator[Mark]:
    shores, style = _shores(site, hexes), site.style
    mark = spanning(ZOrder.WATER, shores).fill(shores, mix(style.deeps, style.shallows, 0.3))
    for inset, colour in ((0.14, mix(style.deeps, style.shallows, 0.12)), (0.34, style.deeps)):
        mark.fill([offset(shore, inset) for shore in shores], colour)
    yield mark


def ripples(site: Site, hex: Hex) -> Iterator[Mark]:
    rng, middle, style = rng_for(hex, "ripples"), site.land.centre(hex), site.style
    mark = Mark(ZOrder.RIPPLE, middle, 1.7)
    if site.land[hex] == "stream":
        crests = [near(rng, middle, 0.45) for _ in range(3)]
        waves = [bend(at - (0.17, 0), at + Vector2(0, 0.12), at + Vector2(0.17, 0), 3) for at in crests]
        yield mark.stroke(waves, FOAM, 0.035, 0.65)
        return
    if len(site.land.beside(hex, {"water"})) >= 5:
        mark.blot(middle, 1.4, mix(style.deeps, ABYSS, 0.7), 0.55)
    at = near(rng, middle, 0.3)
    if rng.random() < 0.3:
        rings = [
            [at + Vector2(point.x, point.y / 2) for point in arc(Vector2(), r, 0, 360, 30)]
            for r in (0.2, 0.42)
        ]
        mark.stroke(rings, style.shallows, 0.03, 0.45)
    yield mark.discs([(near(rng, middle, 0.6), rng.uniform(0.015, 0.035)) for _ in range(2)], FOAM, 0.6)


def _shores(site: Site, hexes: list[Hex]) -> list[Points]:
    """Water runs in under the rock beside it, which is painted later."""
    walls = {other for hex in hexes for other in neighbours(hex) if site.body(other) == "rock"}
    loops = outlines.loops(site.land, [*hexes, *sorted(walls)], 0.5)
    if site.style.is_rough:
        return [rounded([warp(point, 1.1, 0.14) for point in rounded(loop)]) for loop in loops]
    return [
        [a.lerp(b, t) for a, b in zip(loop, closed(loop)[1:], strict=True) for t in (0, 0.5)]
        for loop in loops
    ]
