"""Rough stand-ins, shown for the moment that a chunk is still being painted."""

import pygame
from pygame import FRect, Rect, Surface, Vector2

from game.ui.paint import paper
from game.ui.paint.land import Land
from game.ui.paint.light import CAVE_LIGHT, Light, tint
from game.ui.paint.marks import mix
from game.ui.paint.palette import ABYSS, HEWN_ROCK, TABLE, TERRAIN

# Pixels to a map unit.
SKETCH_SCALE = 2


def sketch(land: Land, light: Light) -> Surface:
    """The whole map, very small: a dab of colour for each hex."""
    area = paper.in_pixels(land.bounds, SKETCH_SCALE)
    surface, sky = Surface(area.size, depth=32), Surface(area.size, depth=32)
    sky.fill(light.sky)
    dab = Rect(0, 0, 2 * SKETCH_SCALE, 2 * SKETCH_SCALE)
    for hex, name in land.terrain.items():
        colour = TERRAIN.get(name, TABLE)
        if hex in land.underground:
            colour = HEWN_ROCK if name == "rock" else mix(colour, ABYSS, 1 - max(CAVE_LIGHT) / 255)
        dab.center = land.centre(hex) * SKETCH_SCALE - area.topleft
        surface.fill(colour, dab.clip(surface.get_rect()))
    tint(surface, light, sky)
    return surface


def stretch(target: Surface, area: Rect, source: Surface, place: FRect, *, smooth: bool) -> None:
    """Show on a target, which covers `area`, its share of a picture that is stretched to cover `place`."""
    zoom = Vector2(place.w / source.width, place.h / source.height)
    shared = place.clip(area).move(-place.x, -place.y)
    part = Rect(shared.x // zoom.x, shared.y // zoom.y, shared.w // zoom.x + 3, shared.h // zoom.y + 3)
    part = part.clip(source.get_rect())
    if shared and part:
        scale = pygame.transform.smoothscale if smooth else pygame.transform.scale
        stretched = scale(source.subsurface(part), (part.w * zoom.x + 1, part.h * zoom.y + 1))
        target.blit(stretched, Vector2(part.topleft).elementwise() * zoom + place.topleft - area.topleft)
