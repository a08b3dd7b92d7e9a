"""Draws over the map: tinted and outlined hexes, paths, arrows and tags. Positions are in pixels."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import FRect, Rect, Surface, Vector2

from game.rules.hexes import Hex, Layout, neighbours
from game.ui.map import geometry
from game.ui.map.camera import Camera
from game.ui.widgets import sprites, theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import note
from game.ui.widgets.theme import Colour, Style

_ORIGIN = Hex(0, 0)
_STRIPES = 5


class MapView:
    """One frame's view of the map."""

    def __init__(self, canvas: Canvas, camera: Camera, layout: Layout) -> None:
        self.canvas, self.layout = canvas, layout
        self.radius = camera.radius
        self.rect = FRect([length / canvas.scale for length in camera.viewport])
        self.occupied: Collection[Hex] = ()
        self.covered: list[Rect] = []  # by pieces, for which tags and place names make way
        self.offset = camera.to_screen(Vector2())
        self.near = camera.viewport.inflate(4 * self.radius, 4 * self.radius)

    @property
    def surface(self) -> Surface:
        return self.canvas.surface

    def centre(self, hex: Hex) -> Vector2:
        return geometry.centre(self.layout, hex) * self.radius + self.offset

    def side_ends(self, a: Hex, b: Hex) -> tuple[Vector2, Vector2]:
        first, second = geometry.side_ends(self.layout, a, b)
        return first * self.radius + self.offset, second * self.radius + self.offset

    def shows(self, pixel: Vector2) -> bool:
        return self.near.collidepoint(pixel)

    def units(self, pixel: Vector2) -> Vector2:
        """A pixel in interface units."""
        return pixel / self.canvas.scale

    def put(self, picture: Surface, at: Vector2, opacity: float = 1) -> None:
        if opacity < 1:
            picture = picture.copy()
            picture.set_alpha(round(255 * opacity))
        self.canvas.paste(picture, (round(at.x) - picture.width // 2, round(at.y) - picture.height // 2))

    def tint(self, hexes: Iterable[Hex], colour: Colour, *, is_striped: bool = False) -> None:
        self._stamp(_tinted_hex(self.layout, self.radius, colour, is_striped), hexes)

    def ring(self, hexes: Iterable[Hex], colour: Colour) -> None:
        self._stamp(_ring(self.layout, self.radius, colour), hexes)

    def outline(self, hexes: Collection[Hex], colour: Colour) -> None:
        """A line round the edge of a region."""
        for hex in hexes:
            if not hex.level and self.shows(self.centre(hex)):
                for other in neighbours(hex):
                    if other not in hexes:
                        self.line(self.side_ends(hex, other), colour, 0.055)

    def line(self, points: Sequence[Vector2], colour: Colour, width: float) -> None:
        """A line with round joints, `width` hex radii thick."""
        thick = max(2, round(width * self.radius))
        for a, b in pairwise(points):
            with self._drawing_surface([a, b], colour, thick) as (surface, ends):
                pygame.draw.aaline(surface, colour, ends[0], ends[1], thick)
                for end in ends if thick > 3 else ():
                    pygame.draw.aacircle(surface, colour, end, thick / 2)

    def arrow(self, points: Sequence[Vector2], colour: Colour, width: float = 0.1) -> None:
        """A line with a dark edge, and a head at its last point."""
        along = points[-1] - points[-2]
        if not along:
            return
        along.scale_to_length(self.radius * width * 3.2)
        neck = points[-1] - along
        head = [points[-1], neck + along.rotate(90) * 0.6, neck - along.rotate(90) * 0.6]
        self.line([*points[:-1], neck], theme.INK, width + 0.07)
        self.line([*head, head[0]], theme.INK, 0.07)
        self.line([*points[:-1], neck], colour, width)
        with self._drawing_surface(head, colour, 1) as (surface, corners):
            pygame.draw.polygon(surface, colour, corners)
            pygame.draw.aalines(surface, colour, True, corners)

    def arrow_between(self, start: Vector2, end: Vector2, colour: Colour) -> None:
        """An arrow from the edge of one piece to the edge of another."""
        inset = min(0.7 * self.radius, start.distance_to(end) * 0.32)
        self.arrow([start.move_towards(end, inset), end.move_towards(start, inset)], colour, 0.12)

    def tag(self, text: str, hex: Hex, edge: Colour = theme.DULL_GOLD, style: Style = theme.STRONG) -> None:
        """A few words below a hex, or above it if that hides fewer pieces."""
        middle = self.centre(hex)
        lower = sum(self.centre(other).y - middle.y for other in neighbours(hex) if other in self.occupied)
        way, anchor = (-1, "midbottom") if lower > 1 else (1, "midtop")
        at = self.units(middle + Vector2(0, way * self.radius * 0.95))
        note(self.canvas, text, at, anchor, self.rect, widest=260, edge=edge, style=style)

    @contextmanager
    def _drawing_surface(
        self, points: list[Vector2], colour: Colour, margin: int
    ) -> Iterator[tuple[Surface, list[Vector2]]]:
        """A surface to draw a shape on, and its points there. A `Recording` takes only finished pictures."""
        first, *rest = (Rect(point, (1, 1)).inflate(margin + 4, margin + 4) for point in points)
        area = first.unionall(rest)
        if isinstance(target := self.canvas.surface_for(area), Surface):
            yield target, points
            return
        surface = Surface(area.size, pygame.SRCALPHA)
        surface.fill((*colour[:3], 0))
        yield surface, [point - area.topleft for point in points]
        self.canvas.paste(surface, area.topleft)

    def _stamp(self, picture: Surface, hexes: Iterable[Hex]) -> None:
        for hex in hexes:
            if not hex.level and self.shows(at := self.centre(hex)):
                self.put(picture, at)


def _large_hex(layout: Layout, radius: int, colour: Colour, inset: float) -> tuple[Surface, list[Vector2]]:
    half = (radius + 1) * sprites.OVERSAMPLE
    large = Surface((2 * half, 2 * half), pygame.SRCALPHA)
    large.fill((*colour[:3], 0))
    reach = radius * sprites.OVERSAMPLE * inset
    return large, [corner * reach + (half, half) for corner in geometry.corners(layout, _ORIGIN)]


@lru_cache(maxsize=32)
def _tinted_hex(layout: Layout, radius: int, colour: Colour, is_striped: bool) -> Surface:
    large, corners = _large_hex(layout, radius, colour, 0.96)
    pygame.draw.polygon(large, colour, corners)
    if is_striped:
        size, step = large.width, large.width // _STRIPES
        for x in range(0, 2 * size, step):
            pygame.draw.line(large, (*colour[:3], 36), (x, 0), (x - size, size), step * 2 // 3)
        mask, _ = _large_hex(layout, radius, theme.WHITE, 0.96)
        pygame.draw.polygon(mask, theme.WHITE, corners)
        large.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    return sprites.shrunk(large)


@lru_cache(maxsize=32)
def _ring(layout: Layout, radius: int, colour: Colour) -> Surface:
    large, corners = _large_hex(layout, radius, colour, 1)
    pygame.draw.polygon(large, colour, corners)
    pygame.draw.polygon(large, (*colour[:3], 44), _large_hex(layout, radius, colour, 0.9)[1])
    return sprites.shrunk(large)
