"""Paints the rooms, caves, passages and stairs of a cross-section."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from pygame import FRect, Vector2

from game.rules.hexes import Hex, neighbours
from game.ui.map.paint.cross_section import outdoors
from game.ui.map.paint.cross_section.layout import FOOTING, HALF, Room, SectionLayout
from game.ui.map.paint.marks import Mark, ZOrder, blot, mix, spanning
from game.ui.map.paint.palette import ABYSS, FIRE, FLAME_HEART
from game.ui.map.paint.shapes import (
    Points,
    arc,
    closed,
    jagged,
    lump,
    moved,
    near,
    octagon,
    rectangle,
    rng_for,
)
from game.ui.map.paint.time_of_day import DAYLIGHT

WALL = (214, 176, 128)
WALL_LIT = (255, 234, 190)
RECESS = (104, 74, 62)
CAVE_WALL = (150, 160, 164)
CAVE_DARK = (44, 52, 68)
LINING = (122, 106, 94)
SHAFT_WALL = (178, 142, 106)
SLAB = (226, 204, 164)
TORCHLIGHT = (255, 232, 186)
CAVE_GLOW = (176, 226, 232)
EMBERS = (255, 140, 100)
EYE = ((0.03, 0.02), (0.16, -0.05), (0.11, 0.04))
GRID = (255, 232, 180)
# The height of a passage, and half the width of a stair's shaft.
PASSAGE_HEIGHT = 1.2
SHAFT = 0.68
STEPS = 6


def cut_out(outlines: list[Points], *, is_hewn: bool) -> Iterator[Mark]:
    """An opening in the rock. Its rim lies on the rock, so that where two openings meet there is none."""
    opening = spanning(ZOrder.CUT_OUT, outlines)
    for outline in outlines:
        opening.fill([outline], (255, 255, 255))
    yield opening
    rims = [closed(outline) for outline in outlines]
    yield spanning(ZOrder.RIM_SHADOW, outlines).stroke(rims, ABYSS, 0.7, 0.2).stroke(rims, ABYSS, 0.36, 0.7)
    colour, width = (LINING, 0.2) if is_hewn else ((84, 90, 104), 0.09)
    yield spanning(ZOrder.RIM, outlines).stroke(rims, colour, width)


def room(section: SectionLayout, room: Room) -> Iterator[Mark]:
    box, rng = room.box, rng_for(room.hexes[0], "room")
    if room.terrain == "rubble":
        yield from _cave(rng, box)
        return
    rise = min(1.15, box.h / 2.6)
    west = arc(Vector2(box.left + rise, box.top + rise), rise, 180, 270, 30)
    east = arc(Vector2(box.right - rise, box.top + rise), rise, 270, 360, 30)
    outline = [Vector2(box.bottomleft), *west, *east, Vector2(box.bottomright)]
    yield from cut_out([outline], is_hewn=True)
    bays = max(1, round(box.w / (2 * HALF)))
    piers = [box.left + box.w * i / bays for i in range(bays + 1)]
    wall = _masonry(spanning(ZOrder.BACK_WALL, [outline]).fill([outline], WALL), box)
    for left, right in pairwise(piers):
        _bay(wall, FRect(left, box.top + 0.3, right - left, box.h - 0.3), is_open=room.terrain == "pillar")
    for x in piers:
        _pier(wall, x, box, 0.17 if room.terrain == "pillar" else 0.11)
    yield wall.fade_out([outline], (40, 22, 30), 0.42)
    yield _floor(Vector2(box.bottomleft), Vector2(box.bottomright))
    yield blot(ZOrder.LAMPLIGHT, Vector2(box.centerx, box.bottom - 0.8), box.w * 0.6, TORCHLIGHT, 0.55)
    if room.terrain == "daylight":
        yield from _light_shafts(section, box)
        return
    for x in piers[1:-1]:
        yield from torch(Vector2(x, box.bottom - 1.25), 1.7)


def _masonry(mark: Mark, box: FRect) -> Mark:
    courses = [box.bottom - 0.3 * i for i in range(1, round(box.h / 0.3) + 1)]
    beds = [[Vector2(box.left, y), Vector2(box.right, y)] for y in courses]
    joints = [
        [Vector2(x, y), Vector2(x, y + 0.3)]
        for course, y in enumerate(courses)
        for x in (box.left + HALF * (i + course % 2 / 2) * 2 / 3 for i in range(round(box.w / HALF * 1.5)))
    ]
    return mark.stroke(beds + joints, RECESS, 0.022, 0.3)


def _arch(box: FRect) -> Points:
    """A dwarvish arch: straight jambs, and a head of four straight lines."""
    half = [(0, box.h), (0, box.w * 0.52), (box.w * 0.16, box.w * 0.22), (box.w / 2, 0)]
    return [Vector2(box.left + x, box.top + y) for x, y in half + [(box.w - x, y) for x, y in half[-2::-1]]]


def _bay(mark: Mark, bay: FRect, *, is_open: bool) -> None:
    """Between two piers: a blind arch, or in a pillared hall an aisle that runs back into the dark."""
    for depth in range(4 if is_open else 1):
        size = (0.8 if is_open else 0.66) * 0.72**depth
        inner = FRect(0, 0, bay.w * size, bay.h * (0.98 if is_open else 0.85) * 0.8**depth)
        inner.midbottom = bay.centerx, bay.bottom - 0.1 * depth
        shade = mix(mix(WALL, RECESS, 0.62), (30, 20, 28), depth / 3.4) if is_open else RECESS
        mark.fill([_arch(inner)], shade, 1 if is_open else 0.42)
        mark.stroke([_arch(inner)], WALL_LIT, 0.05 * 0.72**depth, 0.6 * 0.7**depth)


def _pier(mark: Mark, x: float, box: FRect, half: float) -> None:
    neck, foot = box.top + 0.95, box.bottom
    side = [(3.2, box.top), (1.7, neck - 0.3), (1.7, neck - 0.14), (1, neck), (1, foot - 0.36)]
    side += [(1.5, foot - 0.26), (1.5, foot - 0.14), (1.9, foot - 0.14), (1.9, foot)]
    west, east = ([Vector2(x + sign * half * out, y) for out, y in side] for sign in (-1, 1))
    mark.stroke([west, east], (50, 32, 30), 0.06, 0.8).fill([west + east[::-1]], WALL_LIT)
    mark.fill([[*west, Vector2(x - half / 3, foot), Vector2(x - half / 3, box.top)]], RECESS, 0.36)
    mark.stroke([[west[i], east[i]] for i in range(1, 7)], RECESS, 0.025, 0.7)


def torch(at: Vector2, reach: float) -> Iterator[Mark]:
    yield blot(ZOrder.LAMPLIGHT, at, reach, TORCHLIGHT, 0.9)
    mark = Mark(ZOrder.FITTING, at, 0.6).stroke([[at, at + Vector2(0, 0.22)]], (44, 28, 24), 0.06)
    flame = moved([Vector2(0, -0.2), Vector2(0.06, -0.03), Vector2(0, 0.04), Vector2(-0.06, -0.03)], at)
    yield mark.blot(at, 0.55, FIRE, 0.36).blot(at - (0, 0.05), 0.2, FIRE, 0.9).fill([flame], FLAME_HEART)


def _light_shafts(section: SectionLayout, box: FRect) -> Iterator[Mark]:
    """Daylight slants in from the side on which the ground is lower."""
    sign = 1 if section.surface(box.right) > section.surface(box.left) else -1
    yield blot(ZOrder.GLARE, Vector2(box.center), box.w * 0.7, DAYLIGHT, 0.9)
    for share in (0.2, 0.5, 0.8):
        window = Vector2(box.left + box.w * share + sign * 0.3, box.top + 0.25)
        floor = Vector2(window.x - sign * 1.1, box.bottom)
        beam = [window - (0.12, 0), window + Vector2(0.12, 0), floor + Vector2(0.42, 0), floor - (0.42, 0)]
        yield spanning(ZOrder.FITTING, [beam]).fade_out([beam], DAYLIGHT, 0.85).fill([beam], DAYLIGHT, 0.12)


def _cave(rng: Random, box: FRect) -> Iterator[Mark]:
    dome = [
        Vector2(box.centerx + at.x * (box.w / 2 + 0.2), box.bottom - 0.3 - abs(at.y) ** 0.6 * (box.h - 0.2))
        for at in arc(Vector2(), 1, 180, 360, 18)
    ]
    roof = jagged(rng, [Vector2(box.bottomleft), *dome, Vector2(box.bottomright)], 0.22, 2)
    yield from cut_out([roof], is_hewn=False)
    mark = spanning(ZOrder.BACK_WALL, [roof]).fill([roof], CAVE_WALL)
    for reach, shade in ((0.8, 0.2), (0.58, 0.42), (0.36, 0.66)):
        middle = Vector2(box.centerx + rng.uniform(-0.6, 0.6), box.bottom)
        recess = jagged(rng, [middle.lerp(at, reach) for at in roof[::3]], 0.25, 1)
        mark.fill([recess], mix(CAVE_WALL, CAVE_DARK, shade))
    floor = [Vector2(rng.uniform(box.left, box.right), box.bottom) for _ in range(round(box.w * 1.2))]
    for colour, size in ((mix(CAVE_WALL, WALL_LIT, 0.4), 1), (CAVE_DARK, 0.6)):
        hanging = [
            _spike(rng, at - (0, 0.15), size * box.h * 0.36) for at in rng.choices(roof[6:-6], k=len(floor))
        ]
        mark.fill(hanging, colour).fill([_spike(rng, at, -size * 0.6) for at in floor[::2]], colour)
    yield mark.fade_out([roof], CAVE_DARK, 0.5)
    yield blot(ZOrder.LAMPLIGHT, Vector2(box.centerx, box.bottom - 0.8), box.w * 0.62, CAVE_GLOW, 0.9)
    yield _scree(rng, Vector2(box.bottomleft), Vector2(box.bottomright))


def _spike(rng: Random, root: Vector2, length: float) -> Points:
    """A stalactite, or with a length below zero a stalagmite."""
    length *= rng.uniform(0.4, 1)
    half = 0.07 + abs(length) * 0.13
    side = ((half, 0), (half * 0.4, length * 0.45))
    return moved([*map(Vector2, side), Vector2(0, length), *(Vector2(-x, y) for x, y in side[::-1])], root)


def _scree(rng: Random, start: Vector2, end: Vector2) -> Mark:
    count = round(start.distance_to(end) * 4)
    stones = [lump(rng, start.lerp(end, rng.random()), rng.uniform(0.05, 0.15)) for _ in range(count)]
    mark = spanning(ZOrder.FLOORING, [[start, end]]).stroke([[start, end]], (150, 156, 160), 0.09)
    mark.stroke(map(closed, stones), ABYSS, 0.04, 0.7)
    return mark.fill(stones[::2], (112, 118, 128)).fill(stones[1::2], (164, 168, 168))


def _floor(start: Vector2, end: Vector2) -> Mark:
    slab = rectangle(FRect(start, (end.x - start.x, 0.11)))
    return spanning(ZOrder.FLOORING, [slab]).fill([slab], SLAB)


def passage(section: SectionLayout, hex: Hex) -> Iterator[Mark]:
    """A hex that is in no room: a length of tunnel towards each neighbour on its level, or a landing."""
    rng, middle, name = rng_for(hex, "passage"), section.land.centre(hex), section.land[hex]
    east, west = (_is_level(section, hex, neighbours(hex)[i]) for i in (0, 3))
    if not (east or west):
        yield from cut_out([octagon(middle, 0.63)], is_hewn=name != "rubble")
        yield blot(ZOrder.LAMPLIGHT, middle, 1.4, EMBERS if name == "rubble" else TORCHLIGHT, 0.45)
        if name == "stair" and hex.r % 2:
            yield from torch(middle - (0, 0.1), 1.4)
        return
    left = middle.x - _tunnel_length(section, neighbours(hex)[3])
    right = middle.x + _tunnel_length(section, neighbours(hex)[0])
    height = PASSAGE_HEIGHT + 0.25 * (name == "road")
    box = FRect(left, middle.y + FOOTING.y - height, right - left, height)
    start, end = Vector2(box.bottomleft), Vector2(box.bottomright)
    if name == "rubble":
        yield from _den(rng, box)
        return
    yield from cut_out([rectangle(box)], is_hewn=True)
    wall = _masonry(spanning(ZOrder.LINING, [rectangle(box)]).fill([rectangle(box)], WALL), box)
    if name == "road":
        _bay(wall, FRect(middle.x - HALF, box.top - 0.1, 2 * HALF, height + 0.1), is_open=False)
    yield wall.fade_out([rectangle(box)], (40, 22, 30), 0.45)
    yield _floor(start, end)
    if name == "road" or hex.q % 2:
        yield from torch(middle - (HALF * west, 0.1), 1.9)


def _den(rng: Random, box: FRect) -> Iterator[Mark]:
    """A low rough hole, with a pair of eyes in it."""
    middle, (west_top, east_top, end, start) = Vector2(box.center), rectangle(box)
    west, east = Vector2(box.left - 0.3, middle.y), Vector2(box.right + 0.3, middle.y)
    outline = jagged(rng, [start, west, west_top, east_top, east, end], 0.12, 3)
    yield from cut_out([outline], is_hewn=False)
    mark = spanning(ZOrder.LINING, [outline]).fill([outline], mix(WALL, RECESS, 0.7))
    yield mark.blot(middle + Vector2(0, 0.1), 0.7, ABYSS, 0.9)
    yield blot(ZOrder.LAMPLIGHT, middle, 1.5, EMBERS, 0.8)
    yield _scree(rng, start, end)
    face = near(rng, middle, 0.2)
    eyes = [moved([Vector2(sign * x, y) for x, y in EYE], face) for sign in (-1, 1)]
    yield Mark(ZOrder.FITTING, middle, 1).fill(eyes, FIRE)


def _is_level(section: SectionLayout, hex: Hex, other: Hex) -> bool:
    """Whether a floor runs to a neighbour. A stair that comes in under a room's roof just goes on down."""
    room = section.room_at.get(other)
    is_aloft = room is not None and room.box.bottom > section.foot(other).y + 1
    return other in section.walkable and not (is_aloft and section.land[hex] == "stair")


def _tunnel_length(section: SectionLayout, towards: Hex) -> float:
    """How far a tunnel runs towards a hex. One that leads outdoors must be sure to break the surface."""
    if towards not in section.walkable:
        return 0.5
    return HALF + 0.1 if towards in section.indoors else 3 * HALF


def flight(section: SectionLayout, upper: Hex, lower: Hex) -> Iterator[Mark]:
    """Steps between two rows: in a shaft unless both are outdoors, and on down to the floor of a room."""
    top, foot = section.foot(upper), section.foot(lower)
    sign = 1 if foot.x > top.x else -1
    is_rough = section.land[upper] == section.land[lower] == "rubble"
    if upper in section.indoors and lower in section.indoors:
        aside = Vector2(SHAFT, 0)
        shaft = moved([top - aside, top + aside, foot + aside, foot - aside], -FOOTING)
        if is_rough:
            shaft = jagged(rng_for(upper, "shaft"), closed(shaft), 0.16, 2)
        yield from cut_out([shaft], is_hewn=not is_rough)
    elif upper not in section.indoors:
        yield outdoors.shoulder(section, top, foot)
    rows = 1
    if room := section.room_at.get(lower):
        rows += round((room.box.bottom - foot.y) / 1.5)
    step = (foot - top) / STEPS
    treads = [top + step * i + Vector2(step.x * tread, 0) for i in range(STEPS * rows) for tread in (0, 1)]
    treads.append(top + (foot - top) * rows)
    back = Vector2(-sign * 0.4, 0)
    body = [*treads, treads[-1] + back, top + back]
    mark = spanning(ZOrder.STEPS, [body]).fill([body], (66, 70, 82) if is_rough else (84, 66, 60))
    yield mark.stroke([[top + back, *treads]], (176, 182, 184) if is_rough else SLAB, 0.055)


def grid(section: SectionLayout, hex: Hex) -> Iterator[Mark]:
    """The grid lines of a hex where one can stand, except those that its neighbours draw."""
    corners = section.land.corners(hex)
    sides = [
        [corners[i - 1], corners[i]]
        for i, other in enumerate(neighbours(hex))
        if i < 3 or other not in section.walkable
    ]
    yield Mark(ZOrder.SECTION_GRID, section.land.centre(hex), 1.05).stroke(sides, GRID, 0.036, 0.3)
