"""Paints the stonework of underground halls: large pillars, fire pits, tombs and walls of cut stone."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random

from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.ui.map.paint import outlines
from game.ui.map.paint.marks import Mark, ZOrder, blot, mix
from game.ui.map.paint.palette import ABYSS, HEWN_ROCK, INK, SHADOW, STONE, STONE_DARK, STONE_LIT
from game.ui.map.paint.shapes import (
    SHADOWS,
    Points,
    arc,
    block,
    closed,
    moved,
    octagon,
    polar,
    rng_for,
    swept,
)
from game.ui.map.paint.terrain_layout import FLOORS, Land
from game.ui.map.paint.time_of_day import DAYLIGHT, TORCH_REACH, torch

BASALT = (84, 82, 92)
GILDING = (226, 190, 112)
MARBLE = (255, 253, 246)
ENGRAVING = (84, 92, 116)
# A dressed wall's courses: how far each starts and ends behind its face, its longest stone, and its colour.
COURSES = ((0.27, 0.47, 0.9, (92, 86, 84)), (0, 0.27, 0.5, (156, 148, 140)))
PILLAR_RISE = Vector2(0, -0.42)
TOMB_RISE = Vector2(0, -0.16)
TOMB_WIDTH = 1.04
# How far a tomb runs past the centre of its last hex.
TOMB_END = 0.62
RUNE_HEIGHT = 0.25
RUNE_SPACING = 0.19
# What each rune adds to its upright stem, in rune heights from the stem's middle.
RUNES = (
    ((0, -0.5), (0.4, -0.25), (0, 0), (0.4, 0.25), (0, 0.5)),
    ((0, -0.5), (0.4, -0.15)),
    ((0, 0), (0.4, -0.45)),
    ((0, -0.5), (0.4, -0.25), (0, 0), (0.4, 0.5)),
    ((0, -0.3), (0.38, 0), (0, 0.3)),
    ((0, -0.5), (0.4, -0.1), (0.4, 0.5)),
)


def pillar(land: Land, hex: Hex) -> Iterator[Mark]:
    """An eight-sided column of dark stone on a stepped plinth, with a torch on its face."""
    middle = land.centre(hex)
    foot = middle + Vector2(0, 0.08)
    plinth, step, base = octagon(middle, 0.86), octagon(middle, 0.74), octagon(foot, 0.6)
    shadow = Mark(ZOrder.SHADOW, middle, 1.8)
    for length in (0.35, 0.6, 0.85):
        shadow.fill([swept(step, SHADOWS * length)], SHADOW, 0.17)
    yield shadow

    mark = Mark(ZOrder.STANDING, middle, 1.2)
    side = swept(plinth, Vector2(0, 0.08))
    mark.stroke([closed(side)], INK, 0.06).fill([side], STONE_DARK).fill([plinth], STONE)
    mark.fill([step], mix(STONE, STONE_DARK, 0.5)).stroke([closed(step)], INK, 0.025)
    mark.stroke([closed(swept(base, PILLAR_RISE))], ABYSS, 0.07)
    for a, b in pairwise(closed(base)):
        facing = ((a + b) / 2 - foot).normalize()
        if facing.y > 0.1:
            face = [a, b, b + PILLAR_RISE, a + PILLAR_RISE]
            stone = mix(mix(BASALT, STONE, 0.45), ABYSS, 0.34 + 0.42 * facing.x)
            flutes = [
                [at + PILLAR_RISE * 0.25, at + PILLAR_RISE] for at in (a.lerp(b, i / 4) for i in (1, 2, 3))
            ]
            mark.fade([face], mix(stone, ABYSS, 0.3), stone).stroke(flutes, ABYSS, 0.03, 0.5)
            mark.stroke([moved((a, b), PILLAR_RISE * 0.2)], GILDING, 0.025, 0.7)
            mark.stroke([closed(face)], ABYSS, 0.02, 0.7)
    head = foot + PILLAR_RISE
    capital = octagon(head, 0.64)
    mark.fade([capital], mix(BASALT, STONE, 0.3), BASALT).stroke([closed(capital)], ABYSS, 0.04)
    mark.fill([octagon(head, 0.5)], mix(BASALT, ABYSS, 0.55))
    squares = [closed(block(head, polar(1, turn), 0.58, 0.58)) for turn in (0, 45)]
    yield mark.stroke(squares, GILDING, 0.026, 0.6).fill([octagon(head, 0.12)], GILDING, 0.5)
    yield from torch(middle + Vector2(0, 0.5), TORCH_REACH)


def hearth(land: Land, hex: Hex) -> Iterator[Mark]:
    """A lone hex of fire amid open floor is a fire pit, with a sun inlaid around it."""
    around = {far for other in neighbours(hex) for far in neighbours(other)} - {hex}
    if any(land[other] not in FLOORS for other in around):
        return
    middle = land.centre(hex)
    mark = Mark(ZOrder.SHORE, middle, 3.7)
    for angle in range(0, 360, 30):
        root, tip = middle + polar(1.15, angle), middle + polar(2.3 if angle % 60 else 3.1, angle)
        for side, colour in ((-15, BASALT), (15, MARBLE)):
            mark.fill([[root, tip, middle + polar(1.15, angle + side)]], colour, 0.38)
    rings = [arc(middle, radius, 0, 360, step=5) for radius in (1.05, 3.3)]
    yield mark.stroke(rings, BASALT, 0.3, 0.5).stroke(rings, GILDING, 0.1, 0.8)


def tomb(land: Land, hex: Hex) -> Iterator[Mark]:
    """This hex's share of a white slab, which runs on into each tomb hex beside it."""
    middle, east = land.centre(hex), Vector2(1, 0)
    others = [land.centre(other) for other in land.beside(hex, {"tomb"})]
    spans = [(middle, other) for other in others if tuple(other) > tuple(middle)]

    def slabs(margin: float) -> list[Points]:
        return [
            block(
                (a + b) / 2,
                (b - a).normalize() if others else east,
                a.distance_to(b) + 2 * (TOMB_END + margin),
                TOMB_WIDTH + 2 * margin,
            )
            for a, b in (spans if others else [(middle, middle)])
        ]

    steps, lids = slabs(0.13), [moved(slab, TOMB_RISE / 2) for slab in slabs(0)]
    sides = [swept(lid, -TOMB_RISE) for lid in lids]
    shadow = Mark(ZOrder.SHADOW, middle, 3.2)
    shadow.fill([swept(step, SHADOWS * 0.22) for step in steps], SHADOW, 0.4)
    yield shadow.stroke(map(closed, steps), INK, 0.05)
    yield Mark(ZOrder.STANDING, middle, 3).fill(steps, mix(STONE, STONE_DARK, 0.2))
    edge = Mark(ZOrder.DECK_EDGE, middle, 3).stroke(map(closed, sides), INK, 0.05)
    yield edge.fill(sides, mix(MARBLE, ENGRAVING, 0.6))
    yield Mark(ZOrder.DECK, middle, 3).fill(lids, MARBLE)
    borders = [moved(slab, TOMB_RISE / 2) for slab in slabs(-0.09)]
    yield Mark(ZOrder.WALL_FACE, middle, 3).stroke(map(closed, borders), ENGRAVING, 0.05, 0.8)
    yield Mark(ZOrder.WALL, middle, 3).fade(borders, MARBLE, mix(MARBLE, ENGRAVING, 0.1))
    along = (others[0] - middle).normalize() if others else east
    runes = _runes(rng_for(hex, "runes"), middle + TOMB_RISE / 2, along, 4 if others else 2)
    yield Mark(ZOrder.WALL_SHADOW, middle, 1.2).stroke(runes, ENGRAVING, 0.028)
    if land.beside(hex, {"daylight"}):
        yield blot(ZOrder.GLARE, middle, 2, DAYLIGHT)


def _runes(rng: Random, at: Vector2, along: Vector2, ahead: int) -> list[Points]:
    """Two lines of runes through a point: two runes behind it, and `ahead` before it."""
    strokes = []
    turn = (Vector2(1, 0).angle_to(along) + 90) % 180 - 90
    for line in (-0.18, 0.18):
        for place in range(-2, ahead + 1):
            stem = at + along * place * RUNE_SPACING + Vector2(-0.04, line).rotate(turn)
            for shape in (((0, -0.5), (0, 0.5)), rng.choice(RUNES)):
                strokes.append([stem + Vector2(point).rotate(turn) * RUNE_HEIGHT for point in shape])
    return strokes


def dressed_wall(land: Land, hex: Hex, is_open: Callable[[Hex], bool]) -> Mark:
    """Courses of squared stone around a hex of floor, mitred where the wall turns."""
    rng, mark = rng_for(hex, "ashlar"), Mark(ZOrder.CAVE_EDGE, land.centre(hex), 2)
    nearby = [
        edge
        for other in (hex, *neighbours(hex))
        if is_open(other)
        for edge in outlines.footprint(land, other, is_open).edges
    ]

    def mitre(point: Vector2) -> Vector2:
        outs = [
            (b - a).normalize().rotate(-90) for a, b in nearby if min(map(point.distance_to, (a, b))) < 0.01
        ]
        return (outs[0] + outs[-1]) / max(0.5, 1 + outs[0].dot(outs[-1]))

    for a, b in outlines.footprint(land, hex, is_open).edges:
        mitres = mitre(a), mitre(b)
        for inner, outer, length, colour in COURSES:
            face, back = ((a + mitres[0] * depth, b + mitres[1] * depth) for depth in (inner, outer))
            count = math.ceil(a.distance_to(b) / length)
            joints = [[start.lerp(end, i / count) for start, end in (face, back)] for i in range(count + 1)]
            for first, second in pairwise(joints):
                stone = first + second[::-1]
                mark.fill([stone], mix(colour, HEWN_ROCK, rng.uniform(0, 0.3)))
                mark.stroke([closed(stone)], ABYSS, 0.028, 0.75)
        mark.stroke([[a + mitres[0] * 0.04, b + mitres[1] * 0.04]], STONE_LIT, 0.035, 0.35)
    return mark
