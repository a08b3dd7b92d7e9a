"""Stretches a small, soft picture of light and dark over the map, in squares cached by their look."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.ui.map.map_view import MapView

_SQUARE = 150  # pixels, or as near as a whole number of hex radii comes


class Shading(NamedTuple):
    """Beyond its bounds, the plan's edge goes on."""

    plan: Surface
    bounds: Rect  # in hex radii
    grain: int  # the plan's pixels to a radius

    def squares(self, view: MapView) -> Iterator[tuple[Surface, Rect]]:
        """Those near the view, and where they go. They are shared, and must not be drawn on."""
        radii = max(1, round(_SQUARE / view.radius))
        side, step, whole = radii * view.radius, radii * self.grain, self.plan.get_rect()
        left, top = (round(view.offset[axis]) + self.bounds.topleft[axis] * view.radius for axis in (0, 1))
        near = view.near.move(-left, -top)
        for row in range(near.top // side, near.bottom // side + 1):
            for col in range(near.left // side, near.right // side + 1):
                # A pixel more than the square, which it shares with the next, so that no seam shows.
                area = Rect(col * step, row * step, step + 1, step + 1)
                part = self.plan.subsurface(area.clamp(whole).clip(whole))
                look = pygame.image.tobytes(part, "BGRA")
                yield _stretched(look, part.size, side), Rect(left + col * side, top + row * side, side, side)


@lru_cache(maxsize=200)
def _stretched(look: bytes, size: tuple[int, int], side: int) -> Surface:
    return pygame.transform.smoothscale(pygame.image.frombytes(look, size, "BGRA"), (side, side))
