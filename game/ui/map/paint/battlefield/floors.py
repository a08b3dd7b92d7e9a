"""Paints a battlefield's ground: its paving, roads and rubble, and the hex grid."""

import math
from collections.abc import Callable, Iterator
from random import Random

from pygame import Vector2

from game.content.battlefield_art import Paving, Surface
from game.rules.hexes import Hex, neighbours
from game.ui.map.paint import ground, outlines
from game.ui.map.paint.battlefield.site import WHITE, Site
from game.ui.map.paint.marks import Colour, Mark, ZOrder, blot, mix
from game.ui.map.paint.palette import INK, SHADOW
from game.ui.map.paint.shapes import (
    SHADOWS,
    Points,
    bend,
    closed,
    jagged,
    lump,
    moved,
    near,
    noise,
    polar,
    rng_for,
    sliced,
    spread,
    warp,
)
from game.ui.map.paint.stones import boulders, pave

GRID_WIDTH, GRID_STRENGTH = 0.04, 0.42


def floor(site: Site, hex: Hex) -> Iterator[Mark]:
    middle, surface = site.land.centre(hex), site.surface(hex)
    yield from _laid(site, hex, surface, site.shape(hex).outline, ZOrder.VERGE)
    if (dimness := noise(middle, 3.2, 5)) > 0:
        yield blot(ZOrder.GLOOM, middle, 1.9, mix(site.style.light, site.style.rock, 0.22), dimness)
    if site.style.sky and surface is site.style.clear:
        yield blot(ZOrder.LAMPLIGHT, middle, 1.9, site.style.sky)
    if surface.paving == "grass" and site.land[hex] == "clear":
        for mark in ground.grass(site.land, hex):
            yield mark.on(max(mark.layer, ZOrder.PAVING))


def road(site: Site, hex: Hex) -> Iterator[Mark]:
    """The style's second surface, such as a carpet, an inlay or a track."""
    land, surface = site.land, site.style.road

    def is_road(other: Hex) -> bool:
        return land[other] in ("road", "bridge") or _interrupts_road(site, other)

    if surface is None or not is_road(hex) or land[hex] == "bridge":
        return
    outline, edges = outlines.footprint(land, hex, is_road)
    if surface.paving == "earth":
        outline = [warp(point, 0.8, 0.16) for point in outline]
    yield from _laid(site, hex, surface, outline, ZOrder.ROAD)
    if edges and surface.paving != "earth":
        border = Mark(ZOrder.PAVING, land.centre(hex), 1.4).stroke(edges, INK, 0.13, 0.5)
        yield border.stroke(edges, mix(site.style.trim, surface.colour, 0.25), 0.07)


def _interrupts_road(site: Site, hex: Hex) -> bool:
    """Whether a road runs on under whatever is in a hex."""
    return len(site.land.beside(hex, {"road"})) >= (2 if site.land[hex] == "fissure" else 5)


def rubble(site: Site, hex: Hex) -> Iterator[Mark]:
    rng, middle = rng_for(hex, "rubble"), site.land.centre(hex)
    mark = Mark(ZOrder.SHADOW, middle, 1.3).blot(middle, 1, SHADOW, 0.25)
    for reach, count, size in ((0.8, 14, 0.08), (0.62, 7, 0.18)):
        stones = [(at, size * rng.uniform(0.7, 1.3)) for at in spread(rng, middle, reach, count)]
        boulders(mark, rng, stones, mix(site.style.wall, WHITE, 0.2))
    yield mark


def grid(site: Site, hex: Hex) -> Iterator[Mark]:
    """Three of a hex's sides, since its neighbours draw the rest."""

    def is_level_with(other: Hex) -> bool:
        is_firm = site.body(other) == "ground" and site.land[other] != "fissure"
        return is_firm and (site.level(other) == site.level(hex) or bool(site.step(hex, other)))

    corners = site.land.corners(hex)
    sides = [(corners[i - 1], corners[i]) for i in range(3) if is_level_with(neighbours(hex)[i])]
    if sides and site.land[hex] != "fissure":
        yield Mark(ZOrder.CAVE_SHADOW, site.land.centre(hex), 1.05).stroke(
            sides, INK, GRID_WIDTH, GRID_STRENGTH
        )


def _laid(site: Site, hex: Hex, surface: Surface, outline: Points, layer: ZOrder) -> Iterator[Mark]:
    middle, colour = site.land.centre(hex), site.at_level(surface.colour, site.level(hex))
    mark = Mark(layer, middle, 1.5)
    if surface.paving == "slabs":
        yield pave(mark, outline, colour, *surface.stone)
        return
    yield mark.fill([outline], colour).stroke([closed(outline)], colour, 0.03)
    if surface.paving in PATTERNS:
        PATTERNS[surface.paving](mark, outline, colour, surface.stone[0])
    elif surface.paving in TEXTURES and site.land[hex] != "water":
        texture = Mark(layer, middle, 1.5)
        yield TEXTURES[surface.paving](texture, rng_for(hex, layer), middle, colour)


def _strips(outline: Points, axis: int, width: float) -> Iterator[tuple[int, Points]]:
    """An outline cut into numbered strips, which run on unbroken into the next outline."""
    along = [point[axis] / width for point in outline]
    for number in range(math.floor(min(along)), math.ceil(max(along))):
        if strip := sliced(outline, axis, number * width, (number + 1) * width):
            yield number, strip


def _tiles(mark: Mark, outline: Points, colour: Colour, size: float) -> None:
    """A chequer, laid on the slant."""
    slanted = [point.rotate(45) for point in outline]
    tiles = [
        [point.rotate(-45) for point in tile]
        for row, strip in _strips(slanted, 1, size)
        for col, tile in _strips(strip, 0, size)
        if (row + col) % 2
    ]
    mark.fill(tiles, mix(colour, SHADOW, 0.13))


def _planks(mark: Mark, outline: Points, colour: Colour, width: float) -> None:
    planks = dict(_strips(outline, 0, width))
    mark.fill([plank for number, plank in planks.items() if number * number % 7 < 2], mix(colour, INK, 0.2))
    mark.stroke([closed(plank) for number, plank in planks.items() if number % 2], INK, 0.025, 0.6)


def _earth(mark: Mark, rng: Random, middle: Vector2, colour: Colour) -> Mark:
    """Worn plates of stone, a crack or two, and grit."""
    plates = [lump(rng, at, rng.uniform(0.2, 0.4)) for at in spread(rng, middle, 0.5, rng.randint(1, 3))]
    mark.fill([moved(plate, SHADOWS * 0.05) for plate in plates], mix(colour, SHADOW, 0.16))
    mark.fill(plates, mix(colour, WHITE, rng.uniform(0, 0.1)))
    if rng.random() < 0.4:
        at, run = near(rng, middle, 0.3), polar(0.45, rng.uniform(0, 180))
        mark.stroke([jagged(rng, [at - run, at + run], 0.3, 2)], mix(colour, INK, 0.45), 0.025)
    grit = [lump(rng, at, rng.uniform(0.03, 0.07), 4) for at in spread(rng, middle, 0.75, 6)]
    return mark.fill(grit[::2], mix(colour, SHADOW, 0.35)).fill(grit[1::2], mix(colour, WHITE, 0.3))


def _snow(mark: Mark, rng: Random, middle: Vector2, colour: Colour) -> Mark:
    """Ridges that the wind has left."""
    ridges = []
    for at in spread(rng, middle, 0.5, 3):
        start, end = at - (0.32, -0.08), at + Vector2(0.32, -0.08)
        ridges.append(bend(start, at - (0, 0.14), end, 4) + bend(end, at + Vector2(0, 0.04), start, 4))
    mark.fill([moved(ridge, SHADOWS * 0.06) for ridge in ridges], mix(colour, (70, 110, 170), 0.25))
    return mark.fill(ridges, mix(colour, WHITE, 0.55))


PATTERNS: dict[Paving, Callable[[Mark, Points, Colour, float], None]] = {"tiles": _tiles, "planks": _planks}
TEXTURES: dict[Paving, Callable[[Mark, Random, Vector2, Colour], Mark]] = {"earth": _earth, "snow": _snow}
