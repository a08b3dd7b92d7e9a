"""Draws the sprites of ladders, bridges, gates, tunnels and blocked culverts. Positions are in pixels."""

import math
from functools import lru_cache

from pygame import Rect, Surface, Vector2

from game.ui.battle.counters import lettering, put
from game.ui.map.paint.marks import mix
from game.ui.map.paint.palette import INK, IRON, RAW_WOOD, SHADOW, STONE, TIMBER
from game.ui.map.paint.shapes import SHADOWS, block, closed, jagged, lump, moved, near, polar, rng_for, spread
from game.ui.map.paint.sprites import SPRITES_KEPT, blank, place, sprite
from game.ui.map.paint.stones import boulders
from game.ui.widgets.sprites import rounded

LADDER_WOOD = (246, 196, 104)
FALLEN_WOOD = (214, 204, 188)
TUNNEL_WATER, TUNNEL_EDGE = (16, 62, 122), (130, 214, 255)
GATE_THICKNESS = 0.36
GATE_PLANKS = 8
LADDER_WIDTH, FALLEN_WIDTH, BRIDGE_WIDTH = 0.4, 0.2, 0.86
RUNG_SPACING = 0.17

Offset = tuple[int, int]


def draw_gate(target: Surface, a: Vector2, b: Vector2, radius: int, points: int, full: int) -> None:
    """Timber leaves on the hexside from corner `a` to corner `b`, with `points` left of `full`."""
    damage = 1 - max(0, points) / max(full, points, 1)
    place(target, _gate(round(Vector2(1, 0).angle_to(b - a)) % 180, radius, damage), (a + b) / 2)


def draw_ladder(target: Surface, foot: Vector2, top: Vector2, radius: int) -> None:
    span = top - foot
    place(target, _ladder((round(span.x), round(span.y)), radius), (foot + top) / 2)


def draw_bridge(target: Surface, foot: Vector2, top: Vector2, radius: int) -> None:
    """A siege tower's."""
    span = top - foot
    place(target, _bridge((round(span.x), round(span.y)), radius), (foot + top) / 2)


def draw_fallen_ladders(target: Surface, room: Rect, count: int, radius: int) -> None:
    """Grey ladders that lie end to end across some room."""
    share = room.w / count
    span = round(min(share * 0.84, radius * 1.1)), -round(radius * 0.06)
    for index in range(count):
        place(target, _ladder(span, radius, True), Vector2(room.x + share * (index + 0.5), room.centery))


@lru_cache(maxsize=SPRITES_KEPT)
def tunnel_vault(size: tuple[int, int], caption: int) -> Surface:
    """The dark water round the units in a tunnel, under a caption of some height, or none."""
    line = max(2, size[0] // 40)
    picture = rounded(size, min(size) // 4, TUNNEL_WATER, TUNNEL_EDGE, line).copy()
    if caption:
        word = lettering("TUNNEL", "bold", round(caption * 1.15), TUNNEL_EDGE, size[0] - 4 * line)
        put(picture, word, size[0] / 2, line + caption / 2 + 0.5)
    return picture


def draw_blocked_culvert(target: Surface, centre: Vector2, mouths: list[Vector2], radius: int) -> None:
    """Fallen stone choking each mouth. The mouths are the midpoints of hexsides."""
    for mouth in mouths:
        place(target, _rockfall(round(Vector2(1, 0).angle_to(mouth - centre)), radius), mouth)


@lru_cache(maxsize=SPRITES_KEPT)
def _gate(degrees: int, radius: int, damage: float) -> Surface:
    along, across = polar(1, degrees), polar(1, degrees + 90)
    mark, rng = blank(0.9), rng_for("gate")
    if damage == 1:
        for end in (-1, 1):
            stump = block(along * end * 0.33, along.rotate(end * 55), 0.3, 0.13)
            mark.fill([stump], TIMBER).stroke([closed(stump)], INK, 0.03)
    else:
        leaves = block(Vector2(), along, 0.8, GATE_THICKNESS)
        mark.fill([moved(leaves, SHADOWS * 0.09)], SHADOW, 0.45).stroke([closed(leaves)], INK, 0.06)
        for plank in range(GATE_PLANKS):
            at = along * 0.8 * ((plank + 0.5) / GATE_PLANKS - 0.5)
            tone = mix(TIMBER, RAW_WOOD, 0.08 + 0.2 * (plank % 2))
            mark.fill([block(at, along, 0.8 / GATE_PLANKS, GATE_THICKNESS)], tone)
        straps = [[across * side - along * 0.39, across * side + along * 0.39] for side in (-0.1, 0.1)]
        mark.stroke(straps, IRON, 0.04).stroke([[across * -0.18, across * 0.18]], INK, 0.035)
        for offset in (0.12, -0.24, 0.3, -0.06)[: math.ceil(damage * 4)]:
            crack = jagged(rng, [along * offset - across * 0.18, along * offset + across * 0.18], 0.3, 2)
            hole = lump(rng, near(rng, along * offset, 0.05), 0.02 + 0.07 * damage)
            mark.stroke([crack, closed(hole)], RAW_WOOD, 0.04).stroke([crack], INK, 0.028).fill([hole], INK)
    splinters = [
        block(at, polar(1, rng.uniform(0, 180)), rng.uniform(0.1, 0.26), 0.045)
        for at in spread(rng, Vector2(), 0.52, round(14 * damage**2))
        if damage == 1 or abs(at.dot(across)) > GATE_THICKNESS / 2
    ]
    return sprite(mark.stroke(map(closed, splinters), INK, 0.03).fill(splinters, RAW_WOOD), radius)


@lru_cache(maxsize=SPRITES_KEPT)
def _ladder(span: Offset, radius: int, is_fallen: bool = False) -> Surface:
    half = Vector2(span) / radius / 2
    aside = polar((FALLEN_WIDTH if is_fallen else LADDER_WIDTH) / 2, Vector2(1, 0).angle_to(half) + 90)
    rails = [[-half + aside * side * 1.1, half + aside * side * 0.85] for side in (-1, 1)]
    count = max(2, round(2 * half.length() / RUNG_SPACING))
    rungs = [[low.lerp(high, (i + 0.5) / count) for low, high in rails] for i in range(count)]
    mark = blank(half.length() + LADDER_WIDTH + 0.1)
    mark.stroke([moved(line, SHADOWS * 0.07) for line in rails + rungs], SHADOW, 0.12, 0.4)
    mark.stroke(rungs, INK, 0.11).stroke(rails, INK, 0.135)
    rung_wood, rail_wood = (FALLEN_WOOD, FALLEN_WOOD) if is_fallen else (RAW_WOOD, LADDER_WOOD)
    return sprite(mark.stroke(rungs, rung_wood, 0.052).stroke(rails, rail_wood, 0.07), radius)


@lru_cache(maxsize=SPRITES_KEPT)
def _bridge(span: Offset, radius: int) -> Surface:
    length, along = Vector2(span).length() / radius, polar(1, Vector2(1, 0).angle_to(span))
    mark, deck = blank(length / 2 + BRIDGE_WIDTH), block(Vector2(), along, length, BRIDGE_WIDTH)
    mark.fill([moved(deck, SHADOWS * 0.1)], SHADOW, 0.45).stroke([closed(deck)], INK, 0.08)
    for plank in range(GATE_PLANKS):
        at = along * length * ((plank + 0.5) / GATE_PLANKS - 0.5)
        mark.fill([block(at, along, length / GATE_PLANKS, BRIDGE_WIDTH)], (RAW_WOOD, LADDER_WOOD)[plank % 2])
    aside = along.rotate(90) * BRIDGE_WIDTH * 0.44
    rails = [[aside * side - along * length / 2, aside * side + along * length / 2] for side in (-1, 1)]
    return sprite(mark.stroke(rails, INK, 0.11).stroke(rails, TIMBER, 0.06), radius)


@lru_cache(maxsize=SPRITES_KEPT)
def _rockfall(degrees: int, radius: int) -> Surface:
    mark, rng, middle = blank(0.9), rng_for("rockfall"), polar(0.17, degrees)
    mark.blot(middle, 0.6, INK, 0.7)
    for reach, count, size in ((0.46, 14, 0.08), (0.3, 7, 0.15), (0.15, 3, 0.17)):
        boulders(mark, rng, [(at, size) for at in spread(rng, middle, reach, count)], STONE)
    return sprite(mark, radius)
