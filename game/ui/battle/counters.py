"""The pictures of counters and of the marks that go on them. Sizes are in pixels."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Color, Surface

from game.rules.battle.scenario import BattleScenario
from game.rules.battle.units import Unit
from game.rules.rule_set import Side
from game.ui.widgets import sprites, theme
from game.ui.widgets.theme import Colour

# A counter's side, in hex radii.
SIZE = 1.3
# Below this size the class letter and the side's badge would only be specks.
_FINE_DETAIL = 34


class _CounterFace(NamedTuple):
    """All that shows on a counter. The first side's have cut corners, the second's round."""

    fill: Colour
    edge: Colour
    is_cut: bool
    emblem: str
    badge: str
    kind: str
    figures: str
    is_dim: bool


def figures(unit: Unit) -> str:
    """Attack, armour and move. A missile unit shows its fire, with its range raised.

    A leader shows his grade.
    """
    if unit.is_leader:
        return f"+{unit.grade}"
    raised = str(unit.range).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{f'{unit.fire}{raised}' if unit.fire else unit.attack}-{unit.armour}-{unit.move}"


def counter(scenario: BattleScenario, unit: Unit, size: int, *, is_dim: bool = False) -> Surface:
    side = scenario.side(unit.side)
    colour = sprites.rgb(unit.colour or side.colour)
    return _counter(_face(side, colour, scenario.seat(unit.side) == 0, unit, is_dim), size)


@lru_cache(maxsize=512)
def _face(side: Side, colour: Colour, is_cut: bool, unit: Unit, is_dim: bool) -> _CounterFace:
    fill, edge = (theme.GOLD, colour) if unit.is_leader else (colour, _blend(colour, theme.WHITE, 0.42))
    return _CounterFace(fill, edge, is_cut, unit.emblem, side.badge, unit.kind, figures(unit), is_dim)


def _blend(colour: Colour, other: Colour, share: float) -> Colour:
    mixed = Color(colour).lerp(other, share)
    return mixed.r, mixed.g, mixed.b


def _shape(large: Surface, colour: Colour, rect: pygame.Rect, is_cut: bool) -> None:
    if is_cut:
        cut, (left, top), (right, bottom) = rect.w * 0.13, rect.topleft, rect.bottomright
        xs = (left + cut, right - cut, right, right, right - cut, left + cut, left, left)
        ys = (top, top, top + cut, bottom - cut, bottom, bottom, bottom - cut, top + cut)
        pygame.draw.polygon(large, colour, list(zip(xs, ys, strict=True)))
    else:
        pygame.draw.rect(large, colour, rect, border_radius=round(rect.w * 0.2))


@lru_cache(maxsize=400)
def _counter(face: _CounterFace, size: int) -> Surface:
    """The counter in the middle of a picture with room for its shadow."""
    times, pad = sprites.OVERSAMPLE, max(2, size // 10)
    large = Surface(((size + 2 * pad) * times,) * 2, pygame.SRCALPHA)
    body = pygame.Rect(pad * times, pad * times, size * times - 1, size * times - 1)
    unit = size * times / 40
    for spread, alpha in ((3, 40), (1.5, 90)):
        shadow = body.inflate(spread * unit, spread * unit).move(unit, 1.6 * unit)
        _shape(large, (0, 0, 0, alpha), shadow, face.is_cut)
    _shape(large, theme.INK, body, face.is_cut)
    _shape(large, face.edge, body.inflate(-1.6 * unit, -1.6 * unit), face.is_cut)
    rim = (6.4 if face.kind == "E" else 3.8) * unit
    _shape(large, face.fill, body.inflate(-rim, -rim), face.is_cut)
    picture = pygame.transform.smoothscale(large, (size + 2 * pad,) * 2)

    ink = sprites.ink_on(face.fill)

    def put(mark: Surface, x: float, y: float) -> None:
        picture.blit(mark, mark.get_rect(center=(pad + round(size * x), pad + round(size * y))))

    put(sprites.emblem(face.emblem, round(size * 0.5), ink), 0.5, 0.36)
    put(sprites.rendered_text(face.figures, "bold", round(size * 0.31), ink), 0.5, 0.765)
    if size >= _FINE_DETAIL and face.kind != "E":
        soft = _blend(ink, face.fill, 0.25)
        put(sprites.rendered_text(face.kind, "semibold", round(size * 0.19), soft), 0.19, 0.2)
        if face.badge:
            put(sprites.emblem(face.badge, round(size * 0.17), soft), 0.815, 0.2)
    if face.is_dim:
        picture.fill((150, 150, 156), special_flags=pygame.BLEND_RGB_MULT)
    return picture


def halo(size: int, colour: Colour) -> Surface:
    """A bright edge to go behind a counter."""
    wide = size + 2 * max(2, size // 14)
    return sprites.rounded((wide, wide), size // 5, colour, None, 0)
