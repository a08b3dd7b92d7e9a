"""Paints walls and towers, with their battlements, arches, gateposts and culverts."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.rules.terrains import MASONRY
from game.ui.map import geometry
from game.ui.map.paint import outlines
from game.ui.map.paint.marks import Colour, Mark, ZOrder, blot, mix
from game.ui.map.paint.palette import (
    ABYSS,
    DEEPS,
    INK,
    SHADOW,
    SHALLOWS,
    STONE,
    STONE_DARK,
    STONE_LIT,
    TIMBER,
)
from game.ui.map.paint.shapes import SHADOWS, Points, arc, block, closed, moved, polar, rng_for, swept
from game.ui.map.paint.stones import pave
from game.ui.map.paint.terrain_layout import Land


class Stonework(NamedTuple):
    """The colours of one kind of masonry."""

    top: Colour
    lit: Colour
    face: Colour
    embrasure: Colour
    dark: Colour


GREY_STONE = Stonework(STONE, STONE_LIT, (122, 116, 110), (128, 122, 116), STONE_DARK)
# How much of a wall's southern face shows, and how far its shadow reaches.
WALL_RISE = Vector2(0, 0.17)
WALL_SHADOW = SHADOWS * 0.46
PARAPET_WIDTH = 0.2
MERLONS_ON_A_SIDE = 3
TOWER_RADIUS = 0.93
TOWER_FLOOR = 0.7
TOWER_MERLONS = 18
# Half the width of a doorway in a tower's ring, in degrees.
DOORWAY = 19
OPENINGS = ("arch", "gate", "door")


def wall(land: Land, hex: Hex, stone: Stonework = GREY_STONE) -> Iterator[Mark]:
    """The body of a wall, which is also the footing of a tower."""
    middle = land.centre(hex)
    outline, edges = outlines.footprint(land, hex, lambda other: land[other] in MASONRY)

    def skirts(by: Vector2) -> list[Points]:
        return [[a, b, b + by, a + by] for a, b in edges if (b - a).cross(by) < -0.001]

    yield blot(ZOrder.SHADE, middle + WALL_SHADOW, 1.5, SHADOW, 0.22)
    shadow = Mark(ZOrder.SHADOW, middle, 1.9)
    yield shadow.fill(skirts(WALL_SHADOW), SHADOW, 0.24).fill(skirts(WALL_SHADOW * 0.75), SHADOW, 0.16)
    face, faces = Mark(ZOrder.WALL_FACE, middle, 1.5), skirts(WALL_RISE)
    face.stroke(map(closed, faces), INK, 0.05).stroke(edges, INK, 0.08).fill(faces, stone.face)
    yield face.stroke([[(a + d) / 2, (b + c) / 2] for a, b, c, d in faces], INK, 0.014, 0.5)
    yield pave(Mark(ZOrder.WALL, middle, 1.3), outline, stone.top, 0.36, 0.215)

    trim, corners = Mark(ZOrder.WALL_SHADOW, middle, 1.3), land.corners(hex)
    kerbs = [moved((a, b), (b - a).normalize().rotate(90) * 0.03) for a, b in edges]
    joins = [[corners[i - 1], corners[i]] for i in range(3) if land[neighbours(hex)[i]] in MASONRY]
    yield trim.stroke(kerbs, stone.lit, 0.055, 0.8).stroke(joins, INK, 0.025, 0.3)


def hexsides(land: Land, hex: Hex, stone: Stonework = GREY_STONE) -> Iterator[Mark]:
    """The parapets and gateways that have this hex on their inner side."""
    for other in neighbours(hex):
        side = land.board.sides.get((hex, other))
        if side is None or side.between[1] != hex:
            continue
        start, end = geometry.side_ends(land.layout, hex, other)
        if side.kind == "parapet":
            if land[hex] != "tower":
                yield from _parapet(start, end, stone)
        elif side.kind == "gate" or "tower" not in (land[hex], land[other]):
            yield _gateway(start, end, stone)


def _blocks(mark: Mark, tops: list[Points], rise: float, stone: Stonework) -> Mark:
    """Upright stones, given by their tops."""
    sides = [swept(top, Vector2(0, rise)) for top in tops]
    mark.fill([swept(top, SHADOWS * rise * 2.2) for top in tops], SHADOW, 0.35)
    return mark.stroke(map(closed, sides), INK, 0.04).fill(sides, stone.face).fill(tops, stone.lit)


def _parapet(start: Vector2, end: Vector2, stone: Stonework) -> Iterator[Mark]:
    along, middle = end - start, (start + end) / 2
    inwards = along.rotate(90) * PARAPET_WIDTH / 4
    line = moved((start, end), inwards)
    footing = Mark(ZOrder.WALL_SHADOW, middle + Vector2(0, 0.5), 1.4)
    footing.fill([swept(block(middle + inwards, along, 1, PARAPET_WIDTH), SHADOWS * 0.15)], SHADOW, 0.28)
    yield footing.stroke([line], INK, PARAPET_WIDTH + 0.05)
    yield Mark(ZOrder.BATTLEMENT, middle, 0.8).stroke([line], stone.embrasure, PARAPET_WIDTH - 0.02)
    places = [start.lerp(end, (i + 0.5) / MERLONS_ON_A_SIDE) + inwards for i in range(MERLONS_ON_A_SIDE)]
    merlons = [block(at - (0, 0.03), along, 0.19, PARAPET_WIDTH) for at in places]
    yield _blocks(Mark(ZOrder.MERLON, middle, 0.9), merlons, 0.05, stone)


def _gateway(start: Vector2, end: Vector2, stone: Stonework) -> Mark:
    along, middle = end - start, (start + end) / 2
    mark, sill = Mark(ZOrder.PORTAL, middle, 1.1), block(middle, along, 0.9, 0.34)
    mark.fill([sill], mix(stone.top, stone.dark, 0.35)).stroke([closed(sill)], INK, 0.02, 0.6)
    posts = [middle + along * side - (0, 0.04) for side in (-0.54, 0.54)]
    _blocks(mark, [block(at, along, 0.3, 0.44) for at in posts], 0.09, stone)
    return mark.fill([block(at, along, 0.15, 0.26) for at in posts], stone.top)


def tower(land: Land, hex: Hex, stone: Stonework = GREY_STONE) -> Iterator[Mark]:
    middle = land.centre(hex)
    drum = arc(middle, TOWER_RADIUS, 0, 360)
    shadow = Mark(ZOrder.TOWER_SHADOW, middle, 1.8)
    for length in (0.55, 0.75, 0.92):
        shadow.fill([swept(drum, SHADOWS * length)], SHADOW, 0.17)
    yield shadow

    mark, side = Mark(ZOrder.TOWER, middle, 1.5), swept(drum, WALL_RISE * 1.9)
    mark.stroke([closed(side)], INK, 0.06).fill([side], mix(stone.face, stone.dark, 0.4))
    courses = [arc(middle + WALL_RISE * drop, TOWER_RADIUS, 20, 160) for drop in (0.7, 1.3)]
    mark.stroke(courses, INK, 0.014, 0.5)
    mark.fill([drum], stone.embrasure).discs([(middle, TOWER_FLOOR + 0.02)], INK)
    mark.discs([(middle, TOWER_FLOOR)], mix(stone.top, SHADOW, 0.38))
    mark.discs([(middle + SHADOWS * 0.08, TOWER_FLOOR - 0.08)], mix(stone.top, stone.lit, 0.45))
    rings, turn = (0.2, 0.45, TOWER_FLOOR), rng_for(hex, "tower").uniform(0, 30)
    joints = [arc(middle, radius, 0, 360) for radius in rings[:-1]]
    for count, (inner, outer) in zip((8, 14), pairwise(rings), strict=True):
        angles = [turn + 360 * i / count for i in range(count)]
        joints += [[middle + polar(inner, angle), middle + polar(outer, angle)] for angle in angles]
    mark.stroke(joints, INK, 0.016, 0.35).discs([(middle, 0.12)], stone.dark, 0.45)

    doorways = (other for other in neighbours(hex) if land.side(hex, other) in OPENINGS)
    directions = [(land.centre(other) - middle).normalize() for other in doorways]
    step = 360 / TOWER_MERLONS
    merlons = [
        arc(middle, TOWER_RADIUS, angle - step / 3.3, angle + step / 3.3)
        + arc(middle, TOWER_FLOOR + 0.03, angle + step / 3.3, angle - step / 3.3)
        for angle in (step * (i + 0.5) for i in range(TOWER_MERLONS))
        if all(direction.dot(polar(1, angle)) < polar(1, DOORWAY).x for direction in directions)
    ]
    yield _blocks(mark, [moved(merlon, Vector2(0, -0.03)) for merlon in merlons], 0.05, stone)
    for direction in directions:
        sill = middle + direction * (TOWER_FLOOR + 0.22)
        yield arch(Mark(ZOrder.TOWER_DOOR, middle, 1.5), sill, -direction, TIMBER, stone)


def arch(mark: Mark, sill: Vector2, head: Vector2, floor: Colour, stone: Stonework = GREY_STONE) -> Mark:
    """A round-headed opening laid flat on the map, standing on `sill` with its crown towards `head`."""
    angle, aside = Vector2(1, 0).angle_to(head), head.rotate(90)

    def opening(radius: float) -> Points:
        foot = sill - head * 0.2
        return [foot - aside * radius, *arc(sill, radius, angle - 90, angle + 90), foot + aside * radius]

    mark.fill([opening(0.34)], stone.lit).stroke([closed(opening(0.34))], INK, 0.035)
    joints = [[sill + polar(r, angle + turn) for r in (0.22, 0.34)] for turn in range(-90, 91, 36)]
    mark.stroke(joints, INK, 0.018, 0.7).fill([opening(0.225)], mix(ABYSS, INK, 0.4))
    for i, darkness in enumerate((0, 0.3, 0.6)):
        tread = block(sill - head * (0.17 - 0.085 * i), aside, 0.42, 0.075)
        mark.fill([tread], mix(mix(floor, stone.lit, 0.25), ABYSS, darkness))
    return mark


def culvert(land: Land, hex: Hex) -> Iterator[Mark]:
    """An arch where each stream goes in, and a grating over the water between."""
    middle = land.centre(hex)
    mark, well = Mark(ZOrder.PORTAL, middle, 1.6), block(middle, Vector2(1, 0), 0.5, 0.5)
    mark.stroke([closed(well)], INK, 0.15, 0.6).stroke([closed(well)], STONE_LIT, 0.11)
    mark.fade([well], mix(DEEPS, ABYSS, 0.7), DEEPS)
    bars = [
        [middle + Vector2(at, end).rotate(turn) for end in (-0.24, 0.24)]
        for at in (-0.125, 0, 0.125)
        for turn in (0, 90)
    ]
    mark.stroke(bars, INK, 0.035)
    for other in land.beside(hex, {"stream", "water"}):
        direction = (land.centre(other) - middle).normalize()
        arch(mark, middle + direction * 0.98, -direction, mix(DEEPS, SHALLOWS, 0.5))
    yield mark
