"""The colours of day, dusk, night and dawn, and the marks of torches."""

from collections.abc import Iterator
from typing import NamedTuple

import pygame
from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.rules.terrains import MASONRY
from game.ui.map.paint.marks import Colour, Mark, ZOrder, blot
from game.ui.map.paint.palette import FIRE, FLAME_HEART
from game.ui.map.paint.shapes import rng_for
from game.ui.map.paint.terrain_layout import Land


class Light(NamedTuple):
    sky: Colour  # multiplies every colour in the open air
    greying: int  # how much colour is lost first, of 255
    torches: bool
    lettering: Colour
    halo: Colour  # behind the lettering


DARK_INK = (58, 42, 28)
PALE_INK = (244, 234, 206)
LIGHTS = {
    "day": Light((255, 255, 255), 0, False, DARK_INK, (232, 228, 192)),
    "dusk": Light((248, 214, 202), 16, True, DARK_INK, (226, 196, 156)),
    "night": Light((138, 168, 240), 64, True, PALE_INK, (26, 38, 62)),
    "dawn": Light((255, 238, 232), 30, False, DARK_INK, (244, 222, 190)),
}
CAVE_LIGHT = (126, 134, 164)
TORCHLIGHT = (255, 220, 160)
TORCH_REACH = 2.6
DAYLIGHT = (246, 251, 255)


def tint(surface: pygame.Surface, light: Light, lightmap: pygame.Surface) -> None:
    """Show a daylight picture under another light."""
    if light.greying:
        grey = pygame.transform.grayscale(surface)
        grey.set_alpha(light.greying)
        surface.blit(grey)
    surface.blit(lightmap, special_flags=pygame.BLEND_RGB_MULT)


def torch(at: Vector2, reach: float) -> Iterator[Mark]:
    yield blot(ZOrder.LAMPLIGHT, at, reach, TORCHLIGHT, 0.92)
    flame = Mark(ZOrder.FLAME, at, 0.7).blot(at, 0.7, FIRE, 0.2).blot(at, 0.2, FIRE, 0.85)
    yield flame.discs([(at, 0.05)], FLAME_HEART)


def night_fires(land: Land, hex: Hex) -> Iterator[Mark]:
    """What is lit in the open air after sundown: torches on walls, towers and gates, and hearths."""
    if hex in land.underground:
        return
    middle, corners = land.centre(hex), land.corners(hex)
    if land[hex] == "village":
        yield blot(ZOrder.LAMPLIGHT, middle, 1.2, TORCHLIGHT, 0.55)
    elif land[hex] == "court":
        yield blot(ZOrder.LAMPLIGHT, middle, 1.7, TORCHLIGHT, 0.3)
    elif land[hex] == "tower":
        yield blot(ZOrder.LAMPLIGHT, middle, 1.7, TORCHLIGHT, 0.45)
        for corner in corners[::2]:
            yield from torch(middle.lerp(corner, 0.82), 1)
    elif land[hex] in MASONRY:
        kinds = [land.side(hex, other) for other in neighbours(hex)]
        angles = [corners[i] for i in range(6) if kinds[i] and kinds[(i + 1) % 6]]
        if angles and ((hex.q - hex.r) % 3 or "gate" in kinds):
            yield from torch(rng_for(hex, "torch").choice(angles).lerp(middle, 0.2), 1.6)
