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
from game.ui.map.shading import Shading
from game.ui.widgets import theme
from game.ui.widgets.theme import Colour

# The map is multiplied by these.
_DARK = (92, 98, 134)
_FIERY = (200, 150, 140)
_OPEN_AIR = frozenset({"sky", "daylight", "clear", "slope"})
_BEYOND = 16  # hex radii of plain dark round the map, more than a square of shading
_GRAIN = 3  # pixels to a radius in the plan that is stretched
_LAMP_GRAIN = 48
_LEAST_RADIUS = 13  # in interface units; a smaller map is for planning a route, and is left light


class Lamp(NamedTuple):
    at: Vector2
    reach: float  # in hex radii
    colour: Colour


class Darkness:
    def __init__(self, scenario: ExpeditionScenario) -> None:
        board = scenario.board.as_painted
        bounds = Rect(geometry.bounds(board)).inflate(2 * _BEYOND, 2 * _BEYOND)
        plan = Surface(Vector2(bounds.size) * _GRAIN, depth=32)
        plan.fill(_DARK)
        for hex, terrain in board.terrain.items():
            is_bright = terrain in _OPEN_AIR or scenario.has(hex, "lit")
            if is_bright or terrain == "chasm":
                colour = theme.WHITE if is_bright else _FIERY
                at = (geometry.centre(board.layout, hex) - bounds.topleft) * _GRAIN
                pygame.draw.circle(plan, colour, at, _GRAIN * (2.6 if terrain == "sky" else 1.5))
        plan = pygame.transform.box_blur(pygame.transform.box_blur(plan, _GRAIN), _GRAIN // 2)
        self._shading = Shading(plan, bounds, _GRAIN)

    def draw(self, view: MapView, lamps: Iterable[Lamp]) -> None:
        """Darken the land. Under a lamp it keeps whichever is brighter."""
        if view.radius < _LEAST_RADIUS * view.canvas.scale:
            return
        glows = [(_glow(round(lamp.reach * view.radius), lamp.colour), lamp.at) for lamp in lamps]
        places = [glow.get_rect(center=at) for glow, at in glows]
        for square, area in self._shading.squares(view):
            if lit := area.collidelistall(places):
                square = square.copy()
                parts = [(glows[index][0], places[index].move(-area.x, -area.y)) for index in lit]
                square.fblits(parts, pygame.BLEND_RGB_MAX)
            view.surface.blit(square, area, special_flags=pygame.BLEND_RGB_MULT)


@lru_cache(maxsize=16)
def _glow(radius: int, colour: Colour) -> Surface:
    """Full in its inner part, and fading to black at its rim."""
    small = Surface((2 * _LAMP_GRAIN,) * 2, depth=32)
    for ring in range(_LAMP_GRAIN, 0, -1):
        share = min(1, 1.12 * math.cos(ring / _LAMP_GRAIN * math.pi / 2))
        pygame.draw.circle(small, Color("black").lerp(colour, share), small.get_rect().center, ring)
    return pygame.transform.smoothscale(pygame.transform.box_blur(small, 1), (2 * radius,) * 2)
