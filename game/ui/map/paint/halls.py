"""Paints underground hexes: dark rock, paved floors, small pillars and torchlight."""

import math
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.rules.terrains import MASONRY
from game.ui.map.paint import outlines, pillars_and_tombs
from game.ui.map.paint.marks import Mark, ZOrder, blot, mix
from game.ui.map.paint.palette import ABYSS, CRAG, HALL, HEWN_ROCK, INK, SHADOW, STONE, STONE_DARK, STONE_LIT
from game.ui.map.paint.shapes import (
    SHADOWS,
    closed,
    jagged,
    lump,
    moved,
    noise,
    octagon,
    polar,
    rng_for,
    spread,
    swept,
)
from game.ui.map.paint.stones import boulders, pave
from game.ui.map.paint.terrain_layout import OPEN_AIR, Land
from game.ui.map.paint.time_of_day import CAVE_LIGHT, TORCH_REACH, TORCHLIGHT, torch

VEIN = (150, 164, 196)
ROCK_FACE = (104, 96, 92)
WALL_LIGHT = (255, 240, 214)  # so that a wall stands out from the floor of its hall
PILLAR_RADIUS = 0.16
PILLAR_RISE = Vector2(0, -0.26)


def rock(land: Land, hex: Hex) -> Iterator[Mark]:
    """Solid rock, in dim facets with some ore. A single hex of it in a hall is drawn as a pillar."""
    rng, middle = rng_for(hex, "rock"), land.centre(hex)
    if _is_column(land, hex):
        yield from floor(land, hex)
        yield from pillars_and_tombs.pillar(land, hex)
        return
    yield blot(ZOrder.SHADE, middle, 1.75, HEWN_ROCK)
    if not land.beside(hex, OPEN_AIR):
        yield blot(ZOrder.GLOOM, middle, 2.5, CAVE_LIGHT, 0.8)
    mark = Mark(ZOrder.TURF, middle, 1.5)
    facets = [lump(rng, at, rng.uniform(0.3, 0.55), 5) for at in spread(rng, middle, 0.75, 4)]
    mark.fill([moved(facet, SHADOWS * 0.09) for facet in facets], ABYSS, 0.4)
    mark.fill(facets, mix(HEWN_ROCK, CRAG, 0.14 + 0.12 * noise(middle, 3)))
    lit_edges = [[a, b] for facet in facets for a, b in pairwise(facet) if (b - a).cross(SHADOWS) > 0]
    mark.stroke(lit_edges, CRAG, 0.02, 0.4)
    if rng.random() < 0.2:
        run = polar(0.7, rng.uniform(-50, -20))
        mark.stroke([jagged(rng, [middle - run, middle + run], 0.22, 3)], VEIN, 0.018, 0.6)
    yield mark


def _is_column(land: Land, hex: Hex) -> bool:
    return land[hex] == "rock" and len(land.beside(hex, {"floor", "rubble"})) == 6


def floor(land: Land, hex: Hex) -> Iterator[Mark]:
    """The paving under any open hex, and the rock face around it."""
    rng, middle = rng_for(hex, "floor"), land.centre(hex)

    def is_open(other: Hex) -> bool:
        return land[other] != "rock" or _is_column(land, other)

    yield blot(ZOrder.WASH, middle, 1.5, mix(HALL, HEWN_ROCK, 0.4))
    yield blot(ZOrder.GLOOM, middle, 2, CAVE_LIGHT)
    outline, _ = outlines.footprint(land, hex, lambda other: is_open(other) and land[other] not in OPEN_AIR)
    yield pave(Mark(ZOrder.PAVING, middle, 1.3), outline, HALL, 0.62, 0.5)
    if land[hex] in ("chasm", "fissure"):
        return
    if land[hex] == "bridge":
        yield blot(ZOrder.LAMPLIGHT, middle, 1.4, TORCHLIGHT, 0.7)
        return

    _, edges = outlines.footprint(land, hex, is_open)
    if edges:
        shadow = Mark(ZOrder.CAVE_SHADOW, middle, 1.8)
        for a, b in edges:
            shadow.blot((a + b) / 2 + SHADOWS * 0.08, 0.55, SHADOW, 0.36)
        yield shadow
        if land.is_close_up:
            yield pillars_and_tombs.dressed_wall(land, hex, is_open)
        else:
            yield from _rough_wall(rng, middle, edges)
        if land[hex] == "floor" and (hex.q - hex.r) % 3 == 0:
            a, b = rng.choice(edges)
            yield from torch(((a + b) / 2).lerp(middle, 0.1), TORCH_REACH)
    if not land.is_close_up:
        yield from _pillar(land, hex)
    elif land[hex] in MASONRY:
        yield blot(ZOrder.LAMPLIGHT, middle, 1.25, WALL_LIGHT, 0.9)
        if land[hex] == "tower":
            yield from torch(middle + PILLAR_RISE, TORCH_REACH)
    elif land[hex] != "stair":
        yield blot(ZOrder.LAMPLIGHT, middle, 1.8, TORCHLIGHT, 0.16)


def _rough_wall(rng: Random, middle: Vector2, edges: list[tuple[Vector2, Vector2]]) -> Iterator[Mark]:
    face, crags = Mark(ZOrder.CAVE, middle, 1.8), Mark(ZOrder.CAVE_EDGE, middle, 1.8)
    for a, b in edges:
        outwards = (b - a).normalize().rotate(-90)
        face.stroke([moved((a, b), outwards * 0.16)], mix(HEWN_ROCK, ABYSS, 0.5), 0.36)
    for depth, size, colour in ((0.36, 0.24, HEWN_ROCK), (0.11, 0.19, ROCK_FACE)):
        stones = []
        for a, b in edges:
            count, back = math.ceil(a.distance_to(b) / size / 1.7), (b - a).normalize().rotate(-90) * depth
            points = (a.lerp(b, (i + 0.5) / count) + back for i in range(count))
            stones += [(at, size * rng.uniform(0.65, 1.45)) for at in points]
        boulders(crags, rng, stones, colour)
    yield from (face, crags)


def _pillar(land: Land, hex: Hex) -> Iterator[Mark]:
    """Pillars stand in ranks on open floor, at the corners of hexes and so clear of the counters."""
    is_pointed = land.layout.axis == "y"
    corner, rank, file = (1, hex.r, hex.q + hex.r // 2) if is_pointed else (5, hex.q, hex.r + hex.q // 2)
    around = hex, neighbours(hex)[corner], neighbours(hex)[(corner + 1) % 6]
    if rank % 2 or any(land[other] != "floor" for other in around):
        return
    foot = land.corners(hex)[corner]
    plinth, base = octagon(foot, PILLAR_RADIUS + 0.07), octagon(foot, PILLAR_RADIUS)
    shaft, capital = swept(base, PILLAR_RISE), moved(base, PILLAR_RISE)
    mark = Mark(ZOrder.STANDING, foot, 1).fill([swept(base, SHADOWS * 0.5)], SHADOW, 0.35)
    mark.fill([plinth], STONE).stroke([closed(plinth), closed(shaft)], INK, 0.03)
    mark.fade([shaft], STONE, STONE_DARK)
    yield mark.fill([capital], STONE_LIT).stroke([closed(capital)], INK, 0.015)
    if (file + rank) % 3 == 0:
        yield from torch(foot + PILLAR_RISE, TORCH_REACH)
