"""Darkens the map, except in daylight and under lamps."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Color, Rect, Surface, Vector2

from game.rules.expedition.scenario import ExpeditionScenario
from game.ui.map import geometry
from game.ui.map.map_view import MapView
from game.ui.widgets import theme
from game.ui.widgets.theme import Colour

# The map is multiplied by these.
_DARK = (92, 98, 134)
_FIERY = (200, 150, 140)
_OPEN_AIR = frozenset({"sky", "daylight", "clear", "slope"})
# In hex radii: the side of a tile, and how far the darkness reaches beyond the map.
_TILE, _BEYOND = 4, 8
_GRAIN = 3  # pixels to a radius in the plan from which tiles are stretched
_MOST_PIXELS = 5_000_000
_LAMP_GRAIN = 48
_LEAST_RADIUS = 13  # in interface units; a smaller map is for planning a route, and is left light


class Lamp(NamedTuple):
    at: Vector2
    reach: float  # in hex radii
    colour: Colour


class Darkness:
    """Tiles are stretched when first seen, and all that look alike are one picture."""

    def __init__(self, scenario: ExpeditionScenario) -> None:
        board = scenario.board.as_painted
        self._bounds = Rect(geometry.bounds(board)).inflate(2 * _BEYOND, 2 * _BEYOND)
        self._first = next(iter(board.terrain))
        plan = Surface(Vector2(self._bounds.size) * _GRAIN, depth=32)
        plan.fill(_DARK)
        for hex, terrain in board.terrain.items():
            is_bright = terrain in _OPEN_AIR or scenario.has(hex, "lit")
            if is_bright or terrain == "chasm":
                colour = theme.WHITE if is_bright else _FIERY
                at = (geometry.centre(board.layout, hex) - self._bounds.topleft) * _GRAIN
                pygame.draw.circle(plan, colour, at, _GRAIN * (2.6 if terrain == "sky" else 1.5))
        self._plan = pygame.transform.box_blur(pygame.transform.box_blur(plan, _GRAIN), _GRAIN // 2)
        self._radius = 0
        self._tiles: dict[tuple[int, int], Surface] = {}
        self._alike: dict[bytes, Surface] = {}

    def draw(self, view: MapView, lamps: Iterable[Lamp]) -> None:
        """Darken the land. Under a lamp it keeps whichever is brighter."""
        if view.radius < _LEAST_RADIUS * view.canvas.scale:
            return
        surface, clip = view.surface, view.surface.get_clip()
        lit = []
        for lamp in lamps:
            glow = _glow(round(lamp.reach * view.radius), lamp.colour)
            whole = glow.get_rect(center=lamp.at)
            if area := whole.clip(clip):
                patch = surface.subsurface(area).copy()
                patch.blit(glow, (whole.x - area.x, whole.y - area.y), special_flags=pygame.BLEND_RGB_MULT)
                lit.append((patch, area))
        surface.fblits(self._cover(view, clip), pygame.BLEND_RGB_MULT)
        surface.fblits(lit, pygame.BLEND_RGB_MAX)

    def _cover(self, view: MapView, clip: Rect) -> list[tuple[Surface, tuple[int, int]]]:
        side = _TILE * view.radius
        if self._radius != view.radius or len(self._alike) * side**2 > _MOST_PIXELS:
            self._radius, self._tiles, self._alike = view.radius, {}, {}
        first = geometry.centre(view.layout, self._first) - self._bounds.topleft
        left, top = map(round, view.centre(self._first) - first * view.radius)
        return [
            (self._tile(col, row), (left + col * side, top + row * side))
            for row in range((clip.top - top) // side, (clip.bottom - top) // side + 1)
            for col in range((clip.left - left) // side, (clip.right - left) // side + 1)
        ]

    def _tile(self, col: int, row: int) -> Surface:
        if (col, row) not in self._tiles:
            # A pixel more than the tile, which it shares with the next, so that no seam shows.
            step = _TILE * _GRAIN
            area = Rect(col * step, row * step, step + 1, step + 1).clamp(self._plan.get_rect())
            part = self._plan.subsurface(area)
            if (look := pygame.image.tobytes(part, "RGB")) not in self._alike:
                self._alike[look] = pygame.transform.smoothscale(part, (_TILE * self._radius,) * 2)
            self._tiles[col, row] = self._alike[look]
        return self._tiles[col, row]


@lru_cache(maxsize=16)
def _glow(radius: int, colour: Colour) -> Surface:
    """Full in its inner part, and fading to black at its rim."""
    small = Surface((2 * _LAMP_GRAIN,) * 2, depth=32)
    for ring in range(_LAMP_GRAIN, 0, -1):
        share = min(1, 1.12 * math.cos(ring / _LAMP_GRAIN * math.pi / 2))
        pygame.draw.circle(small, Color("black").lerp(colour, share), small.get_rect().center, ring)
    return pygame.transform.smoothscale(pygame.transform.box_blur(small, 1), (2 * radius,) * 2)
