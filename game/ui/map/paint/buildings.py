"""Paints villages, courtyards, bridges, stairs and rubble."""

from collections.abc import Iterator
from random import Random

from pygame import Vector2

from game.rules.hexes import Hex
from game.rules.terrains import MASONRY
from game.ui.map import geometry
from game.ui.map.paint import outlines, roads_and_streams
from game.ui.map.paint.marks import Mark, ZOrder, blot, mix
from game.ui.map.paint.palette import EARTH, INK, PAPER, SHADOW, STONE, STONE_DARK, STONE_LIT, TERRAIN
from game.ui.map.paint.shapes import (
    SHADOWS,
    Points,
    bend,
    block,
    closed,
    jagged,
    moved,
    near,
    offset,
    polar,
    rng_for,
    spread,
    swept,
    tapered,
)
from game.ui.map.paint.stones import boulders, pave
from game.ui.map.paint.terrain_layout import Land
from game.ui.map.paint.woods import broadleaf

ROOFS = ((214, 170, 88), (196, 148, 78), (176, 100, 66), (204, 160, 96))
CROPS = (104, 128, 62)
SOOT = (34, 28, 28)
DECK_WIDTH = 0.66
STAIR_WIDTH = 1.0
# How much wider a bridge is where a hex is a man's width.
CLOSE_UP = 1.5


def village(land: Land, hex: Hex) -> Iterator[Mark]:
    """Houses and a garden, around a green with a tree."""
    rng, middle = rng_for(hex, "village"), land.centre(hex)
    turn = rng.uniform(0, 360)
    angles = [turn + 72 * i for i in range(5)]
    plots = [(middle + polar(0.6, angle), polar(1, angle + 90)) for angle in angles]
    at, along = plots.pop()
    garden, bed = Mark(ZOrder.TURF, at, 0.5), block(at, along, 0.56, 0.42)
    garden.fill([bed], mix(EARTH, INK, 0.15)).stroke([closed(bed)], INK, 0.018, 0.6)
    rows = [block(at + along.rotate(90) * across, along, 0.46, 0.05) for across in (-0.14, -0.05, 0.05, 0.14)]
    yield garden.fill(rows, CROPS)
    for at, along in plots:
        yield _house(rng, near(rng, at, 0.13), along.rotate(rng.choice((0, 0, 90)) + rng.uniform(-20, 20)))
    yield broadleaf(rng, near(rng, middle, 0.06), 0.17)


def _house(rng: Random, at: Vector2, along: Vector2) -> Mark:
    length, width, roof = rng.uniform(0.44, 0.58), rng.uniform(0.28, 0.35), rng.choice(ROOFS)
    shaded_side = along.rotate(90 if along.rotate(90).dot(SHADOWS) > 0 else -90)
    eaves = block(at, along, length, width)
    walls = swept(block(at, along, length - 0.04, width - 0.04), Vector2(0, 0.1))
    mark = Mark(ZOrder.STANDING, at, 0.65).fill([swept(eaves, SHADOWS * 0.22)], SHADOW, 0.32)
    mark.fill([walls], PAPER).stroke([closed(walls)], INK, 0.02).fill([eaves], mix(roof, STONE_LIT, 0.2))
    mark.fill([block(at + shaded_side * width / 4, along, length, width / 2)], mix(roof, INK, 0.36))
    thatch = [
        [at + along * length * i / 7 + shaded_side * width * end for end in (-0.5, 0.5)] for i in range(-3, 4)
    ]
    mark.stroke(thatch, INK, 0.012, 0.22)
    return mark.stroke([closed(eaves), [at - along * length / 2, at + along * length / 2]], INK, 0.024, 0.9)


def court(land: Land, hex: Hex) -> Iterator[Mark]:
    outline, edges = outlines.footprint(land, hex, lambda other: land[other] in MASONRY | {"court"})
    yield pave(Mark(ZOrder.PAVING, land.centre(hex), 1.3), outline, TERRAIN["court"], 0.27, 0.24)
    yield Mark(ZOrder.SHORE, land.centre(hex), 1.3).stroke(edges, STONE_DARK, 0.04, 0.7)


def _centre_line(land: Land, hex: Hex, steps: int) -> Points:
    """The line of a bridge or stair, from its lower end."""
    middle = land.centre(hex)
    ends = roads_and_streams.crossing(land, hex)
    ends.sort(key=lambda end: (land.heights.get(end, 0), -land.centre(end).y))
    low, high = (middle.lerp(land.centre(end), 0.5 if land[end] == land[hex] else 0.58) for end in ends)
    return bend(low, middle, high, steps)


def _kerbed(deck: Mark, middle: Vector2, sides: list[Points]) -> Iterator[Mark]:
    yield Mark(ZOrder.DECK_EDGE, middle, 1.4).stroke(sides, INK, 0.15)
    deck.stroke([offset(sides[0], 0.05), offset(sides[1], -0.05)], INK, 0.03, 0.7)
    yield deck.stroke(sides, mix(STONE, STONE_LIT, 0.7), 0.085)


def bridge(land: Land, hex: Hex) -> Iterator[Mark]:
    middle, line = land.centre(hex), _centre_line(land, hex, 8)
    width = DECK_WIDTH * (CLOSE_UP if land.is_close_up else 1)
    left, right = offset(line, -width / 2), offset(line, width / 2)
    is_broken = [land.terrain_at(line[end] * 2 - middle) in roads_and_streams.DROPS for end in (0, -1)]
    whole = slice(1 if is_broken[0] else None, -1 if is_broken[1] else None)
    deck = left[whole] + right[whole][::-1]
    yield Mark(ZOrder.SHADOW, middle, 1.6).fill([moved(deck, SHADOWS * 0.26)], SHADOW, 0.4)
    mark = pave(Mark(ZOrder.DECK, middle, 1.9), deck, mix(STONE, PAPER, 0.4), 0.24, 0.17)
    for end, inner in ((0, 1), (-1, -2)):
        if is_broken[end]:
            onwards = (line[end] - line[inner]).normalize()
            _broken_end(mark, rng_for(hex, end), left[inner], right[inner], onwards)
        elif land.is_close_up:
            mark.stroke([[left[end], right[end]]], INK, 0.05, 0.6)
    yield from _kerbed(mark, middle, [left[whole], right[whole]])


def _broken_end(mark: Mark, rng: Random, left: Vector2, right: Vector2, onwards: Vector2) -> None:
    """The ragged end of a broken span, with stones still falling from it."""
    for reach, colour in ((0.5, mix(STONE_DARK, INK, 0.4)), (0.28, STONE)):
        edge = [
            left.lerp(right, i / 7) + onwards * reach * rng.uniform(0.25 + i % 2 * 0.4, 0.6 + i % 2 * 0.4)
            for i in range(8)
        ]
        mark.fill([[left, *edge, right]], colour).stroke([[left, *edge, right]], INK, 0.03)
    roots = (left.lerp(right, share) for share in (0.3, 0.7))
    cracks = [jagged(rng, [at + onwards * 0.1, near(rng, at - onwards * 0.5, 0.15)], 0.3, 2) for at in roots]
    mark.fill([tapered(crack, 0.06) for crack in cracks], INK)
    falling = spread(rng, (left + right) / 2 + onwards * 0.62, 0.25, 4)
    boulders(mark, rng, [(at, rng.uniform(0.03, 0.07)) for at in falling], STONE_DARK)


def stair(land: Land, hex: Hex) -> Iterator[Mark]:
    middle, line = land.centre(hex), _centre_line(land, hex, 5 if land.is_close_up else 9)
    left, right = offset(line, -STAIR_WIDTH / 2), offset(line, STAIR_WIDTH / 2)
    flight = left + right[::-1]
    yield Mark(ZOrder.SHADOW, middle, 1.6).fill([moved(flight, SHADOWS * 0.2)], SHADOW, 0.35)
    mark = Mark(ZOrder.DECK, middle, 1.4).fill([flight], mix(STONE, STONE_DARK, 0.75))
    for i in range(len(line) - 1):
        tread = [left[i], right[i], right[i].lerp(right[i + 1], 0.72), left[i].lerp(left[i + 1], 0.72)]
        mark.fill([tread], mix(STONE, STONE_LIT, i / len(line) / 2))
    yield from _kerbed(mark, middle, [left, right])


def rubble(land: Land, hex: Hex) -> Iterator[Mark]:
    """Fallen stone. In a line of wall it is a breach: scorched, scattered, and heaped at the broken ends."""
    rng, middle = rng_for(hex, "rubble"), land.centre(hex)
    walls = land.beside(hex, MASONRY)
    mark = Mark(ZOrder.DECK, middle, 2).blot(middle, 1.1, STONE_DARK, 0.45)
    if walls:
        yield blot(ZOrder.SHADE, middle, 1.9, SOOT, 0.6)
        streaks = []
        for ray in [polar(1, 20 * i + rng.uniform(-8, 8)) for i in range(18)]:
            tip = middle + ray * rng.uniform(1.1, 1.9)
            streaks.append([middle + ray.rotate(-12) * 0.5, tip, middle + ray.rotate(12) * 0.5])
        mark.fill(streaks, SOOT, 0.3).blot(middle, 1, SOOT, 0.5)
    for reach, count, size in ((1.55 if walls else 0.95, 30, 0.05), (0.9, 20, 0.1), (0.7, 7, 0.18)):
        stones = [(at, size * rng.uniform(0.7, 1.3)) for at in spread(rng, middle, reach, count)]
        boulders(mark, rng, stones, STONE)
    yield mark
    for other in walls:
        start, end = geometry.side_ends(land.layout, hex, other)
        heap, scar = Mark(ZOrder.PORTAL, (start + end) / 2, 1.2), (start + end) / 2
        heap.blot(scar, 0.75, SOOT, 0.55)
        for size in (0.19, 0.11):
            stones = [(near(rng, start.lerp(end, i / 4), 0.17), size) for i in range(5)]
            boulders(heap, rng, stones, STONE)
        yield heap
