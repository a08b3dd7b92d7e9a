"""A rough picture of a whole map, which is quick to make."""

import pygame
from pygame import Surface

from game.frame_gate import give_way
from game.rules.hexes import Hex
from game.ui.map import geometry
from game.ui.map.paint import paper
from game.ui.map.paint.battlefield import battlefield_marks
from game.ui.map.paint.battlefield.site import Site
from game.ui.map.paint.city.colours import flat_colour
from game.ui.map.paint.marks import mix
from game.ui.map.paint.palette import ABYSS, HEWN_ROCK, INK, SECTION_TERRAIN, TABLE, TERRAIN, TORCHLIT
from game.ui.map.paint.terrain_layout import Land
from game.ui.map.paint.time_of_day import CAVE_LIGHT, LIGHTS, tint
from game.ui.map.tiles.artwork_renderer import renderer_for

FLAT_SCALE = 2  # pixels to a map unit


def flat_colours(land: Land, light: str, scale: float = FLAT_SCALE) -> Surface:
    """The whole map, small: a flat colour for each hex, and a line for each parapet."""
    area = paper.in_pixels(land.bounds, scale)
    surface, sky = Surface(area.size, depth=32), Surface(area.size, depth=32)
    site = Site(land, land.style) if land.style else None
    sky.fill(site.style.light if site else LIGHTS[light].sky)
    outline = [corner * scale for corner in geometry.corners(land.layout, Hex(0, 0))]
    for hex, name in land.terrain.items():
        give_way()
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
        surface.blit(renderer.draw(area, scale), special_flags=pygame.BLEND_PREMULTIPLIED)
    for side in land.board.hexsides:
        if side.kind == "parapet":
            ends = geometry.side_ends(land.layout, *side.between)
            start, end = (corner * scale - area.topleft for corner in ends)
            pygame.draw.line(surface, INK, start, end, max(1, round(scale / 4)))
    if not land.is_section:
        tint(surface, LIGHTS[light], sky)
    return surface
