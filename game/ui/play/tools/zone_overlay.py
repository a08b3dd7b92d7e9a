"""Draws the map tools' zones as patterned overlays, cached in square tiles while the camera pans."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.rules.hexes import Hex, Layout, neighbours
from game.ui.map import geometry
from game.ui.map.map_view import MapView
from game.ui.play.hexes_in_view import hexes_round
from game.ui.play.tools.rule_set_interface import Zone, ZoneStyle
from game.ui.widgets import sprites, theme
from game.ui.widgets.theme import Colour

_SQUARE = 192
_KEPT = 3 * _SQUARE  # how far out of view a square is still kept
# A pattern repeats after one of these, each of which goes evenly into a square.
_PERIODS = (8, 12, 16, 24)


class Paint(NamedTuple):
    colour: Colour
    pattern: Literal["wash", "dots", "hatch", "bars"]
    opacity: int


def paint_for(look: ZoneStyle) -> Paint:
    paints: dict[ZoneStyle, Paint] = {
        "hidden": Paint(theme.INK, "wash", 165),
        "covered": Paint(theme.BRIGHT_GOLD, "bars", 150),
        "lit": Paint(theme.BRIGHT_GOLD, "wash", 110),
        "dim": Paint(theme.BRIGHT_GOLD, "dots", 220),
        "reach": Paint(theme.ORANGE, "wash", 100),
        "strike": Paint(theme.ORANGE, "hatch", 190),
        "shot": Paint(theme.BRIGHT_RED, "dots", 235),
        "rumour": Paint(theme.TEXT, "bars", 90),
    }
    return paints[look]


@lru_cache(maxsize=16)
def texture(paint: Paint, period: int) -> Surface:
    """A square of a pattern, which tiles without a seam."""
    size, ink = period * sprites.OVERSAMPLE, (*paint.colour[:3], paint.opacity)
    large = Surface((size, size), pygame.SRCALPHA)
    large.fill(ink if paint.pattern == "wash" else (*paint.colour[:3], 0))
    if paint.pattern == "dots":
        pygame.draw.circle(large, (*theme.INK, 150), (size / 2, size / 2), size * 0.21)
        pygame.draw.circle(large, ink, (size / 2, size / 2), size * 0.15)
    elif paint.pattern == "bars":
        large.fill(ink, (0, 0, size, size // 5))
    elif paint.pattern == "hatch":
        for x in (-size, 0, size):
            pygame.draw.line(large, ink, (x - size, -size), (x + 2 * size, 2 * size), size // 4)
    cell = pygame.transform.smoothscale(large, (period, period))
    square = Surface((_SQUARE, _SQUARE), pygame.SRCALPHA)
    square.fblits([(cell, at) for at in product(range(0, _SQUARE, period), repeat=2)])
    return square


class ZoneOverlay:
    def __init__(self, layout: Layout, land: Container[Hex], zones: Sequence[Zone]) -> None:
        self.zones, self._layout, self._land = zones, layout, land
        self._painted_for: object = None
        self._squares: dict[tuple[int, int], Surface | None] = {}

    def study(self, view: MapView) -> None:
        """Ask the zones about the hexes in view. Those that are slow to answer remember their answers."""
        area = view.near.move(-view.offset).inflate(_SQUARE, _SQUARE)
        for hex in filter(self._land.__contains__, hexes_round(self._layout, area, view.radius)):
            for zone in self.zones:
                zone.holds(hex)

    def draw(self, view: MapView) -> None:
        paints, near = [paint_for(zone.look) for zone in self.zones], view.near.move(-view.offset)
        kept = near.inflate(2 * _KEPT, 2 * _KEPT) if self._painted_for == (view.radius, paints) else Rect()
        self._painted_for = view.radius, paints
        self._squares = {at: square for at, square in self._squares.items() if kept.collidepoint(at)}
        xs = range(near.left - near.left % _SQUARE, near.right, _SQUARE)
        for at in product(xs, range(near.top - near.top % _SQUARE, near.bottom, _SQUARE)):
            if at not in self._squares:
                self._squares[at] = self._paint(Vector2(at), view.radius, paints)
            if square := self._squares[at]:
                view.surface.blit(square, view.offset + at)

    def _paint(self, corner: Vector2, radius: int, paints: Sequence[Paint]) -> Surface | None:
        square, near = None, [*self._hexes_near(corner, radius)]
        period = min(_PERIODS, key=lambda period: abs(period - radius / 2.6))
        for zone, paint in zip(self.zones, paints, strict=True):
            shapes = {
                hex: [point * radius - corner for point in geometry.corners(self._layout, hex)]
                for hex in near
                if zone.holds(hex)
            }
            if not shapes:
                continue
            layer = Surface((_SQUARE, _SQUARE), pygame.SRCALPHA)
            for corners in shapes.values():
                pygame.draw.polygon(layer, theme.WHITE, corners)
            layer.blit(texture(paint, period), special_flags=pygame.BLEND_RGBA_MULT)
            for hex, corners in shapes.items():
                for side, other in enumerate(neighbours(hex)):
                    if other not in shapes and other in self._land and not zone.holds(other):
                        pygame.draw.line(layer, paint.colour, corners[side - 1], corners[side], 2)
            if square:
                square.blit(layer)
            square = square or layer
        return square

    def _hexes_near(self, corner: Vector2, radius: int) -> Iterator[Hex]:
        area = Rect(corner, (_SQUARE, _SQUARE)).inflate(2 * radius + 4, 2 * radius + 4)
        for hex in hexes_round(self._layout, area, radius):
            if hex in self._land and area.collidepoint(geometry.centre(self._layout, hex) * radius):
                yield hex
