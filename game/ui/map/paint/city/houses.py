"""Paints a block of town houses, with hipped roofs, domes and gardens."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import NamedTuple

from pygame import Vector2

from game.rules.hexes import Hex
from game.ui.map.paint.city.colours import GOLD, LAWN, LINE, MARBLE, MARBLE_SHADE, SLATE, paving
from game.ui.map.paint.marks import Colour, Mark, ZOrder, mix
from game.ui.map.paint.palette import SHADOW
from game.ui.map.paint.shapes import SHADOWS, Points, block, closed, moved, rng_for, swept
from game.ui.map.paint.terrain_layout import Land
from game.ui.map.paint.woods import LEAF_DARK, LEAF_LIT

TILE = (192, 112, 80)
ROOFS = (SLATE, SLATE, (124, 140, 162), TILE)
DOMES = ((104, 168, 156), (104, 168, 156), (214, 218, 226), GOLD)
# Each row of a block: how far it is from the middle, its length, and how many plots it may have.
ROWS = ((-0.55, 1.24, (2,)), (0, 1.7, (2, 3, 3)), (0.55, 1.24, (1, 2, 2)))
STOREY = Vector2(0, 0.17)
SHARE_WITH_DOME = 0.4
SHARE_WITH_GARDEN = 0.7


class Plot(NamedTuple):
    at: Vector2
    along: Vector2
    length: float
    width: float


def town_houses(land: Land, hex: Hex) -> Iterator[Mark]:
    rng, middle = rng_for(hex, "town"), land.centre(hex)
    yield Mark(ZOrder.PAVING, middle, 1.1).fill([land.corners(hex)], mix(paving(land, hex), LINE, 0.45), 0.5)
    plots = list(_plots(rng, middle + STOREY / 2, land.city.outwards(middle)))
    plots.sort(key=lambda plot: -plot.length)
    mark = Mark(ZOrder.STANDING, middle, 1.4)
    if rng.random() < SHARE_WITH_GARDEN:
        _garden(mark, plots.pop(rng.randrange(1, len(plots))))
    domed = rng.choice(plots) if rng.random() < SHARE_WITH_DOME else None
    _walls(mark, plots)
    _roofs(mark, rng, [plot for plot in plots if plot is not domed])
    if domed:
        terrace = moved(block(*domed), -STOREY)
        mark.fill([terrace], MARBLE).stroke([closed(terrace)], LINE, 0.018)
        _dome(mark, domed.at - STOREY * 1.3, 0.24, rng.choice(DOMES))
    yield mark


def _plots(rng: Random, middle: Vector2, outwards: Vector2) -> Iterator[Plot]:
    along = outwards.rotate(90)
    for depth, length, counts in ROWS:
        count = rng.choice(counts)
        cuts = [0, *((i + rng.uniform(-0.2, 0.2)) / count for i in range(1, count)), 1]
        for start, end in pairwise(cuts):
            at = middle + along * length * ((start + end) / 2 - 0.5)
            at += outwards * (depth + rng.uniform(-0.04, 0.04))
            front, side = length * (end - start) - 0.07, rng.uniform(0.37, 0.46)
            yield Plot(at, along, front, side) if front > side else Plot(at, outwards, side, front)


def _walls(mark: Mark, plots: list[Plot]) -> None:
    bases = [block(*plot) for plot in plots]
    mark.fill([swept(base, SHADOWS * 0.17) for base in bases], SHADOW, 0.36)
    fronts = [(a, b) for base in bases for a, b in pairwise(closed(base)) if b.x < a.x - 0.01]
    faces = [[a, b, b - STOREY, a - STOREY] for a, b in fronts]
    mark.fill([face for face in faces if face[1].y <= face[0].y], mix(MARBLE, MARBLE_SHADE, 0.1))
    mark.fill([face for face in faces if face[1].y > face[0].y], mix(MARBLE, MARBLE_SHADE, 0.6))
    windows = []
    for a, b in fronts:
        count = int((a.x - b.x) / 0.12)
        sills = [a.lerp(b, (i + 0.5) / count) - STOREY * 0.25 for i in range(count)]
        windows += [block(sill - STOREY * 0.17, Vector2(1, 0), 0.04, 0.07) for sill in sills]
    mark.fill(windows, LINE, 0.8).stroke([[face[3], *face[:3]] for face in faces], LINE, 0.015, 0.8)


def _roofs(mark: Mark, rng: Random, plots: list[Plot]) -> None:
    slopes: dict[Colour, list[Points]] = defaultdict(list)
    eaves, ridges = [], []
    colours = rng.sample(ROOFS, 2)
    for at, along, length, width in plots:
        colour, top = rng.choice(colours), at - STOREY
        a, b, c, d = corners = block(top, along, length + 0.02, width + 0.02)
        start, end = (top - STOREY * 0.3 + along * side * (length - width * 0.7) / 2 for side in (-1, 1))
        slopes[colour].append(corners)
        across = along.rotate(90)
        for face, normal in (
            ([a, b, end, start], -across),
            ([b, c, end], along),
            ([c, d, start, end], across),
            ([d, a, start], -along),
        ):
            if abs(shade := normal.dot(SHADOWS)) > 0.45:
                slopes[mix(colour, SHADOW, 0.38) if shade > 0 else mix(colour, MARBLE, 0.32)].append(face)
        eaves.append(closed(corners))
        ridges.append([start, end])
    for colour, faces in slopes.items():
        mark.fill(faces, colour)
    mark.stroke(eaves, LINE, 0.018).stroke(ridges, MARBLE, 0.016, 0.55)


def _dome(mark: Mark, at: Vector2, radius: float, colour: Colour) -> None:
    mark.discs([(at + SHADOWS * radius * 0.35, radius)], SHADOW, 0.35).discs([(at, radius + 0.018)], LINE)
    mark.discs([(at, radius)], mix(colour, SHADOW, 0.3))
    mark.discs([(at - SHADOWS * radius * 0.17, radius * 0.8)], colour)
    mark.blot(at - SHADOWS * radius * 0.4, radius * 0.55, MARBLE, 0.7)
    mark.discs([(at - (0, radius * 0.2), radius * 0.17)], LINE).discs(
        [(at - (0, radius * 0.26), radius * 0.13)], GOLD
    )


def _garden(mark: Mark, plot: Plot) -> None:
    bed = moved(block(*plot), -STOREY / 3)
    mark.fill([bed], LAWN).stroke([closed(bed)], MARBLE, 0.03)
    trees = [plot.at - STOREY * 0.6 + plot.along * plot.length * share for share in (-0.22, 0.2)]
    mark.discs([(at + SHADOWS * 0.025, 0.125) for at in trees], LEAF_DARK)
    mark.discs([(at - SHADOWS * 0.01, 0.1) for at in trees], mix(LAWN, LEAF_DARK, 0.3))
    mark.discs([(at - SHADOWS * 0.045, 0.05) for at in trees], mix(LAWN, LEAF_LIT, 0.4))
