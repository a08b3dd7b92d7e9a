"""Paints streams, and the basins that spread over many hexes: lakes and chasms."""

from collections.abc import Iterator

from pygame import Vector2

from game.rules.hexes import Hex
from game.ui.map.paint import outlines
from game.ui.map.paint.marks import Mark, ZOrder, blot, mix, spanning
from game.ui.map.paint.palette import ABYSS, CRAG, DEEPS, INK, SHALLOWS, STONE, STONE_LIT
from game.ui.map.paint.roads_and_streams import courses, ribbon, stream_links
from game.ui.map.paint.shapes import (
    bend,
    closed,
    jagged,
    moved,
    near,
    noise,
    normals,
    offset,
    rng_for,
    rounded,
    warp,
)
from game.ui.map.paint.stones import boulders
from game.ui.map.paint.terrain_layout import Land

SHINGLE = (214, 204, 160)
WATERLINE = (48, 78, 92)
FOAM = (232, 244, 240)
EMBERS = (214, 70, 20)
FIRELIGHT = (236, 150, 116)
STREAM_WIDTH = 0.5
STREAM_WAVER = 0.085


def basin_kind(land: Land, hex: Hex) -> str | None:
    """The kind of basin that a hex is part of, as one with a bridge over it may be."""
    for kind in ("water", "chasm", "fissure"):
        if land[hex] == kind or (land[hex] == "bridge" and len(land.beside(hex, {kind})) > 1):
            return kind
    return None


def stream(land: Land, hex: Hex) -> Iterator[Mark]:
    rng, middle = rng_for(hex, "stream"), land.centre(hex)
    layers = (ZOrder.BANK, ZOrder.SHORE, ZOrder.WATER, ZOrder.DEPTHS, ZOrder.RIPPLE)
    bank, shore, water, depths, ripples = marks = [Mark(layer, middle, 1.9) for layer in layers]
    is_spring = len(stream_links(land, hex)) < 2
    for course in courses(land, hex, stream_links):
        for mark, wider, waver, colour in (
            (bank, 0.24, 1.7, SHINGLE),
            (shore, 0.06, 1, WATERLINE),
            (water, 0, 1, SHALLOWS),
            (depths, -0.15, 0.9, mix(SHALLOWS, DEEPS, 0.22)),
            (ripples, -0.31, 0.7, mix(SHALLOWS, DEEPS, 0.42)),
        ):
            mark.fill([ribbon(course, STREAM_WIDTH + wider, STREAM_WAVER * waver, taper=is_spring)], colour)
        if not is_spring:
            eddies = [offset(course, rng.uniform(-0.15, 0.15))[start : start + 3] for start in (1, 3, 5)]
            ripples.stroke(eddies, FOAM, 0.02, 0.6)
        pebbles = [rng.choice(offset(course, rng.choice((-0.33, 0.33)))[1:-1]) for _ in range(3)]
        boulders(ripples, rng, [(near(rng, at, 0.06), rng.uniform(0.035, 0.07)) for at in pebbles], STONE)
    yield from marks


def lake(land: Land, hexes: list[Hex]) -> Iterator[Mark]:
    """The shores and shallows of a whole lake."""
    loops = outlines.loops(land, hexes, 0.56)
    shores = [rounded([warp(warp(point, 2.3, 0.2), 0.8, 0.15) for point in rounded(loop)]) for loop in loops]
    yield spanning(ZOrder.BANK, shores).fill([offset(shore, -0.16) for shore in shores], SHINGLE)
    yield spanning(ZOrder.SHORE, shores).fill([offset(shore, -0.035) for shore in shores], WATERLINE)
    yield spanning(ZOrder.WATER, shores).fill(shores, SHALLOWS)
    depths = spanning(ZOrder.DEPTHS, shores)
    for inset in (0.1, 0.24, 0.42, 0.62):
        depths.fill([offset(shore, inset) for shore in shores], DEEPS, 0.2)
    yield depths.stroke([closed(offset(shore, 0.1)) for shore in shores], FOAM, 0.018, 0.4)


def open_water(land: Land, hex: Hex) -> Iterator[Mark]:
    rng, middle = rng_for(hex, "water"), land.centre(hex)
    if len(land.beside(hex, {"water"})) == 6:
        yield blot(ZOrder.RIPPLE, middle, 2.1, mix(DEEPS, ABYSS, 0.25), 0.42)
    crests = [near(rng, middle, 0.5) for _ in range(2)]
    waves = [
        bend(at + Vector2(x, 0), at + Vector2(x + 0.08, 0.07), at + Vector2(x + 0.16, 0), 3)
        for at in crests
        for x in (-0.16, 0)
    ]
    yield Mark(ZOrder.CAVE_SHADOW, middle, 0.8).stroke(waves, FOAM, 0.02, 0.4)


def chasm(land: Land, hexes: list[Hex]) -> Iterator[Mark]:
    """A whole chasm: a broken lip, and ledges that go down into the dark."""
    rng = rng_for(hexes[0], "chasm")
    loops = [rounded(loop) for loop in outlines.loops(land, hexes, 0.56)]
    lips = [jagged(rng, closed(loop), 0.25, 1) for loop in loops]
    mark = spanning(ZOrder.WATER, lips).stroke(lips, STONE_LIT, 0.09, 0.6).fill(lips, CRAG)
    for inset, darkness in ((0.13, 0.35), (0.27, 0.62), (0.42, 0.85), (0.56, 1)):
        ledges = [moved(offset(loop, inset), Vector2(0, inset / 2)) for loop in loops]
        mark.fill([jagged(rng, closed(ledge), 0.25, 1) for ledge in ledges], mix(CRAG, ABYSS, darkness))
    clefts = []
    for lip in lips:
        for point, normal in zip(lip, normals(lip), strict=True):
            aside = normal.rotate(90) * 0.035
            clefts.append([point - aside, point + normal * rng.uniform(0.2, 0.5), point + aside])
    mark.fill(clefts, ABYSS, 0.6).stroke(lips, INK, 0.035)
    yield mark


def embers(land: Land, hex: Hex) -> Iterator[Mark]:
    """Far down in a chasm under ground there is fire, unless the map has a fissure to mistake it for."""
    if hex not in land.underground or "fissure" in land.kinds:
        return
    middle = land.centre(hex)
    mark = Mark(ZOrder.DEPTHS, middle, 2)
    for other in land.beside(hex, {"chasm", "bridge"}):
        at = warp(middle.lerp(land.centre(other), 0.36), 1, 0.15)
        mark.blot(at, 0.85, EMBERS, 0.14 + 0.1 * noise(at, 2.5))
    yield mark
    yield blot(ZOrder.LAMPLIGHT, middle, 1.6, FIRELIGHT, 0.6)
