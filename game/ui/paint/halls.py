"""Underground: black rock, flagged floors, pillars, and pools of torchlight."""

from collections.abc import Iterator

from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.ui.paint import outlines
from game.ui.paint.land import Land
from game.ui.paint.light import CAVE_LIGHT, torch
from game.ui.paint.marks import Layer, Mark, blot, mix
from game.ui.paint.palette import ABYSS, CRAG, HALL, HEWN_ROCK, INK, SHADOW, STONE, STONE_DARK, STONE_LIT
from game.ui.paint.shapes import SHADOWS, block, chance, closed, jagged, lump, moved, polar, spread, swept
from game.ui.paint.stones import pave

VEIN = (150, 164, 196)
ROCK_FACE = (74, 70, 76)
PILLAR_RADIUS = 0.19
PILLAR_RISE = Vector2(0, -0.2)
TORCH_REACH = 2.7


def rock(land: Land, hex: Hex) -> Iterator[Mark]:
    """The living rock, in dim facets with a glint of ore."""
    rng, middle = chance(hex, "rock"), land.centre(hex)
    yield blot(Layer.SHADE, middle, 1.75, HEWN_ROCK)
    mark = Mark(Layer.TURF, middle, 1.5)
    if all(other in land.underground or other not in land.terrain for other in neighbours(hex)):
        yield Mark(Layer.WASH, middle, 1.3).discs([(middle, 1.2)], HEWN_ROCK)
    facets = [lump(rng, at, rng.uniform(0.3, 0.5), 5) for at in spread(rng, middle, 0.75, 4)]
    mark.fill([moved(facet, SHADOWS * 0.07) for facet in facets], ABYSS, 0.35)
    mark.fill(facets, mix(HEWN_ROCK, CRAG, rng.uniform(0.1, 0.2)), 0.75)
    if rng.random() < 0.2:
        run = polar(0.7, rng.uniform(-50, -20))
        mark.stroke([jagged(rng, [middle - run, middle + run], 0.22, 3)], VEIN, 0.016, 0.45)
    yield mark


def floor(land: Land, hex: Hex) -> Iterator[Mark]:
    """The flags under any open hex, and the rock face around it."""
    rng, middle = chance(hex, "floor"), land.centre(hex)
    outline, _ = outlines.plan(land, hex, lambda other: other in land.underground and land[other] != "rock")
    yield blot(Layer.WASH, middle, 1.5, mix(HALL, HEWN_ROCK, 0.4))
    yield pave(Mark(Layer.PAVING, middle, 1.3), outline, HALL, 0.62, 0.5)
    yield blot(Layer.GLOOM, middle, 2, CAVE_LIGHT)

    _, edges = outlines.plan(land, hex, lambda other: land[other] != "rock")
    if edges:
        shadow = Mark(Layer.CAVE_SHADOW, middle, 1.8)
        for a, b in edges:
            shadow.blot((a + b) / 2 + SHADOWS * 0.08, 0.5, SHADOW, 0.36)
        faces = [jagged(rng, edge, 0.13, 2) for edge in edges]
        outwards = [(b - a).normalize().rotate(-90) for a, b in edges]
        band = [moved(face, way * 0.07) for face, way in zip(faces, outwards, strict=True)]
        rims = [moved(face, way * 0.14) for face, way in zip(faces, outwards, strict=True)]
        yield shadow
        yield Mark(Layer.CAVE, middle, 1.6).stroke(band, ABYSS, 0.3)
        yield Mark(Layer.CAVE_EDGE, middle, 1.6).stroke(band, ROCK_FACE, 0.19).stroke(rims, CRAG, 0.035)
        if land[hex] == "floor" and (hex.q - hex.r) % 3 == 0:
            a, b = rng.choice(edges)
            yield from torch(((a + b) / 2).lerp(middle, 0.1), TORCH_REACH)
    yield from _pillar(land, hex)


def _pillar(land: Land, hex: Hex) -> Iterator[Mark]:
    """Pillars stand in ranks at the corners of hexes, clear of the counters, where there is floor all round."""
    is_pointed = land.layout.axis == "y"
    corner, rank, file = (1, hex.r, hex.q + hex.r // 2) if is_pointed else (5, hex.q, hex.r + hex.q // 2)
    around = hex, neighbours(hex)[corner], neighbours(hex)[(corner + 1) % 6]
    if rank % 2 or any(land[other] != "floor" for other in around):
        return
    foot = land.corners(hex)[corner]
    plinth = block(foot, Vector2(1, 0), 0.5, 0.5)
    base = [foot + polar(PILLAR_RADIUS, 22.5 + 45 * i) for i in range(8)]
    shaft, capital = swept(base, PILLAR_RISE), moved(base, PILLAR_RISE)
    mark = Mark(Layer.STANDING, foot, 1).fill([swept(plinth, SHADOWS * 0.3)], SHADOW, 0.35)
    mark.fill([plinth], STONE).stroke([closed(plinth), closed(shaft)], INK, 0.035)
    mark.fill([shaft], STONE_DARK).fill([capital], STONE_LIT).discs([(foot + PILLAR_RISE, 0.115)], HEWN_ROCK)
    yield mark
    if (file + rank // 2) % 2 == 0:
        yield from torch(foot + PILLAR_RISE, TORCH_REACH)
