"""Draws doors, fires and conjured walls. Positions are in pixels."""

import math
from functools import lru_cache
from random import Random

from pygame import Surface, Vector2

from game.rules.skirmish.position import DoorState
from game.ui.map.paint.fire_and_daylight import BLAZE, GOLD, flames
from game.ui.map.paint.marks import Mark, mix
from game.ui.map.paint.palette import ABYSS, INK, IRON, RAW_WOOD, SHADOW
from game.ui.map.paint.shapes import (
    SHADOWS,
    block,
    closed,
    jagged,
    lump,
    moved,
    polar,
    rng_for,
    sliced,
    spread,
    swept,
)
from game.ui.map.paint.sprites import SPRITES_KEPT, blank, place, sprite

OAK = (150, 66, 30)
CHAR = (70, 14, 8)
STEEL = (206, 214, 226)
SPELL_STONE = (112, 122, 176)
SPELL_LIGHT = (170, 226, 255)
DOOR_LENGTH = 0.8
DOOR_THICKNESS = 0.34
# Where each crack crosses a leaf, in the order that they appear.
CRACKS = (0.08, -0.16, 0.24, -0.04, -0.3)
WALL_RISE = Vector2(0, 0.2)


def draw_door(target: Surface, a: Vector2, b: Vector2, radius: int, state: DoorState, damage: float) -> None:
    """A door on the hexside from corner `a`, its hinge, to corner `b`. `damage` runs from 0 to 1."""
    cracks = math.ceil(min(max(damage, 0), 1) * len(CRACKS))
    place(target, _door(round(Vector2(1, 0).angle_to(b - a)), radius, state, cracks), (a + b) / 2)


def draw_fire(target: Surface, centre: Vector2, radius: int) -> None:
    place(target, _fire(radius), centre)


def draw_conjured_wall(target: Surface, centre: Vector2, radius: int) -> None:
    place(target, _conjured_wall(radius), centre)


@lru_cache(maxsize=SPRITES_KEPT)
def _door(degrees: int, radius: int, state: DoorState, cracks: int) -> Surface:
    mark, rng, along = blank(1.2), rng_for("door"), polar(1, degrees)
    if state == "broken":
        _wreck(mark, rng, along)
    elif state == "open":
        swung = along.rotate(-118)
        _leaf(mark, rng, -along * 0.46 + swung * (DOOR_LENGTH / 2 + 0.1), swung, cracks)
    else:
        _leaf(mark, rng, Vector2(), along, cracks)
    if state == "wedged":
        tips = [(along * at, along.rotate(90) * side) for at in (-0.22, 0.22) for side in (-1, 1)]
        wedges = [
            [at + out * 0.08, at + out * 0.42 + along * 0.11, at + out * 0.42 - along * 0.11]
            for at, out in tips
        ]
        mark.stroke(map(closed, wedges), INK, 0.06).fill(wedges, STEEL)
    return sprite(mark, radius)


def _leaf(mark: Mark, rng: Random, at: Vector2, along: Vector2, cracks: int) -> None:
    leaf, across = block(at, along, DOOR_LENGTH, DOOR_THICKNESS), along.rotate(90) * DOOR_THICKNESS / 2
    mark.fill([swept(leaf, SHADOWS * 0.14)], SHADOW, 0.45).stroke([closed(leaf)], ABYSS, 0.09)
    mark.fill([leaf], OAK)
    mark.fill([block(at, along, DOOR_LENGTH, DOOR_THICKNESS / 3)], mix(OAK, BLAZE, 0.45))
    straps = [at + along * offset for offset in (-0.27, 0, 0.27)]
    mark.fill([block(strap, along, 0.08, DOOR_THICKNESS) for strap in straps], IRON)
    mark.discs([(strap + across * side, 0.02) for strap in straps for side in (-0.5, 0.5)], STEEL)
    for i, offset in enumerate(CRACKS[:cracks]):
        point, side = at + along * offset, (-1) ** i
        crack = jagged(rng, [point - across, point + across], 0.3, 2)
        bite = lump(rng, point + across * side * 0.6, 0.07)
        mark.stroke([crack, closed(bite)], RAW_WOOD, 0.045).stroke([crack], INK, 0.03).fill([bite], INK)
        thrown_to = point + across * side * rng.uniform(1.8, 2.8)
        chip = block(thrown_to, polar(1, rng.uniform(0, 180)), 0.16, 0.045)
        mark.stroke([closed(chip)], INK, 0.03).fill([chip], RAW_WOOD)


def _wreck(mark: Mark, rng: Random, along: Vector2) -> None:
    for count, length, width, colour in ((12, 0.16, 0.04, RAW_WOOD), (4, 0.42, 0.11, OAK)):
        for at in spread(rng, Vector2(), 0.6, count):
            plank = block(at, polar(1, rng.uniform(0, 180)), length * rng.uniform(0.7, 1.2), width)
            mark.stroke([closed(plank)], INK, 0.04).fill([plank], colour)
    mark.stroke([[-along * 0.4, -along * 0.28, -along * 0.2 + along.rotate(90) * 0.16]], IRON, 0.07)


@lru_cache(maxsize=SPRITES_KEPT)
def _fire(radius: int) -> Surface:
    mark, rng, middle = blank(1.3), rng_for("fire"), Vector2()
    mark.blot(middle, 1.3, BLAZE, 0.45).blot(middle, 1.15, CHAR, 0.9).blot(middle, 0.7, BLAZE, 0.8)
    flames(mark, rng, [polar(0.5, 40 * i + 10) + Vector2(0, 0.2) for i in range(9)], 0.68)
    flames(mark, rng, [Vector2(-0.2, 0.3), Vector2(0.22, 0.34), Vector2(0, 0.46)], 1.1)
    return sprite(mark.discs([(at, 0.022) for at in spread(rng, Vector2(0, -0.25), 0.8, 9)], GOLD), radius)


@lru_cache(maxsize=SPRITES_KEPT)
def _conjured_wall(radius: int) -> Surface:
    """A round bastion of blue stones with shining joints, which fits a hex of either orientation."""
    mark, rng = blank(1.3), rng_for("conjured wall")
    top = moved([polar(0.84, 30 * i + 15) for i in range(12)], -WALL_RISE / 2)
    body = swept(top, WALL_RISE)
    mark.blot(Vector2(), 1.3, SPELL_LIGHT, 0.7).stroke([closed(body)], INK, 0.07)
    mark.fill([body], mix(SPELL_STONE, ABYSS, 0.55)).fill([top], SPELL_LIGHT)
    for row in range(5):
        course = sliced(top, 1, -0.93 + row * 0.335, -0.93 + row * 0.335 + 0.3)
        for col in range(-2, 2):
            left = (col + row % 2 / 2) * 0.56
            if stone := sliced(course, 0, left + 0.018, left + 0.542):
                tone = mix(SPELL_STONE, ABYSS, rng.uniform(0, 0.25))
                mark.fade([stone], mix(tone, SPELL_LIGHT, 0.25), tone)
    return sprite(mark.stroke([closed(top)], SPELL_LIGHT, 0.04), radius)
