"""A rough picture of the whole map, shown wherever a chunk is still being painted."""

import pygame
from pygame import FRect, Rect, Surface, Vector2

from game.rules.hexes import Hex
from game.ui.map import geometry
from game.ui.map.paint import chunks, paper
from game.ui.map.paint.battlefield import battlefield_marks
from game.ui.map.paint.battlefield.site import Site
from game.ui.map.paint.city.colours import flat_colour
from game.ui.map.paint.marks import mix
from game.ui.map.paint.palette import ABYSS, HEWN_ROCK, INK, SECTION_TERRAIN, TABLE, TERRAIN, TORCHLIT
from game.ui.map.paint.terrain_layout import Land
from game.ui.map.paint.time_of_day import CAVE_LIGHT, LIGHTS, tint
from game.ui.map.tiles.artwork_renderer import renderer_for

# Pixels to a map unit: of a picture too small for detail, and of a placeholder that is not too long.
FLAT_SCALE = 2
PLACEHOLDER_SCALE = 12
LONGEST_PLACEHOLDER = 900


def flat_colours(land: Land, light: str, scale: float = FLAT_SCALE) -> Surface:
    """The whole map, small: a flat colour for each hex, and a line for each parapet."""
    area = paper.in_pixels(land.bounds, scale)
    surface, sky = Surface(area.size, depth=32), Surface(area.size, depth=32)
    site = Site(land, land.style) if land.style else None
    sky.fill(site.style.light if site else LIGHTS[light].sky)
    outline = [corner * scale for corner in geometry.corners(land.layout, Hex(0, 0))]
    for hex, name in land.terrain.items():
        colour = TERRAIN.get(name, TABLE)
        if land.is_section:
            colour = SECTION_TERRAIN.get(name, TORCHLIT)
        elif site:
            colour = battlefield_marks.flat_colour(site, hex) or colour
        elif hex in land.underground:
            colour = mix(HEWN_ROCK if name == "rock" else colour, ABYSS, 1 - max(CAVE_LIGHT) / 255)
        elif land.is_city:
            colour = flat_colour(land, hex) or colour
        if hex in land.tints:
            colour = mix(colour, land.tints[hex], 0.6)
        middle = land.centre(hex) * scale - area.topleft
        pygame.draw.polygon(surface, colour, [middle + corner for corner in outline])
    if renderer := renderer_for(land.board):
        surface.blit(chunks.finish(renderer.draw(area, scale)), special_flags=pygame.BLEND_PREMULTIPLIED)
    for side in land.board.hexsides:
        if side.kind == "parapet":
            ends = geometry.side_ends(land.layout, *side.between)
            start, end = (corner * scale - area.topleft for corner in ends)
            pygame.draw.line(surface, INK, start, end, max(1, round(scale / 4)))
    if not land.is_section:
        tint(surface, LIGHTS[light], sky)
    return surface


class Placeholder:
    """It starts as flat colours, and every chunk that is painted is shrunk into it."""

    def __init__(self, land: Land, light: str) -> None:
        self._bounds, self._sky = land.bounds, LIGHTS[light].sky
        self._scale = min(PLACEHOLDER_SCALE, LONGEST_PLACEHOLDER / max(land.bounds.size))
        self._area = paper.in_pixels(land.bounds, self._scale)
        self._surface = flat_colours(land, light, self._scale)

    def add_chunk(self, chunk: Surface, area: Rect, radius: int) -> None:
        place = paper.in_pixels(FRect(area), self._scale / radius).move(-self._area.x, -self._area.y)
        self._surface.blit(pygame.transform.smoothscale(chunk, place.size), place)

    def show(self, target: Surface, area: Rect, radius: int, *, smooth: bool) -> None:
        _stretch(target, area, self._surface, FRect(paper.in_pixels(self._bounds, radius)), smooth=smooth)
        paper.frame(target, area, self._bounds, radius, self._sky)


def _stretch(target: Surface, area: Rect, source: Surface, place: FRect, *, smooth: bool) -> None:
    """Show on a target, which covers `area`, its share of a picture that is stretched to cover `place`."""
    zoom = Vector2(place.w / source.width, place.h / source.height)
    shared = place.clip(area).move(-place.x, -place.y)
    part = Rect(shared.x // zoom.x, shared.y // zoom.y, shared.w // zoom.x + 3, shared.h // zoom.y + 3)
    part = part.clip(source.get_rect())
    if shared and part:
        scale = pygame.transform.smoothscale if smooth else pygame.transform.scale
        stretched = scale(source.subsurface(part), (part.w * zoom.x + 1, part.h * zoom.y + 1))
        target.blit(stretched, Vector2(part.topleft).elementwise() * zoom + place.topleft - area.topleft)
