"""The names on the map."""

from collections.abc import Iterator
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.rules.board import Label
from game.ui import geometry
from game.ui.fonts import font
from game.ui.paint.land import Land
from game.ui.paint.light import LIGHTS, Light

# By a label's size: the height of its type in map units, and the space between letters in type heights.
STYLES = {1: (0.42, 0.05), 2: (0.56, 0.14), 3: (0.84, 0.34)}
SMALLEST_LEGIBLE = 6
# Type is set at least this large and then shrunk, which spaces small letters evenly.
SETTING_PIXELS = 40
BUSY_GROUND = frozenset({"woods", "rock"})
DARK_GROUND = BUSY_GROUND | {"water", "chasm", "fissure"}
CLOUD_OPACITY = 170


def letter(target: Surface, area: Rect, land: Land, scale: float, light: Light) -> Iterator[None]:
    """Letter the names that fall in `area`, pausing after each."""
    hex_size = Vector2(geometry.ROOT3, 2) if land.layout.axis == "y" else Vector2(2, geometry.ROOT3)
    for label in land.board.labels:
        height, spacing = STYLES[min(max(label.size, 1), 3)]
        pixels = height * scale
        at = (land.centre(label.hex) + Vector2(label.shift).elementwise() * hex_size / 100) * scale
        reach = (len(label.text) + 2) * pixels * (1 + spacing)
        if pixels >= SMALLEST_LEGIBLE and area.inflate(reach, reach).collidepoint(at):
            is_dark = label.hex in land.underground or land[label.hex] in DARK_GROUND
            is_busy = land[label.hex] in BUSY_GROUND and label.hex not in land.underground
            name = _set(label, pixels, spacing, LIGHTS["night"] if is_dark else light, is_busy)
            target.blit(name, name.get_rect(center=(round(at.x), round(at.y))).move(-area.x, -area.y))
            yield


@lru_cache(maxsize=24)
def _set(label: Label, pixels: float, spacing: float, light: Light, is_clouded: bool) -> Surface:
    """A name in spaced letters on a soft halo, and over busy ground on a cloud too."""
    size = max(SETTING_PIXELS, round(pixels))
    face = font("display", size)
    glyphs = [face.render(character, True, light.lettering) for character in label.text if character >= " "]
    gap, margin, weight = round(spacing * size), size // 2, max(1, size // 40)
    width = sum(glyph.width + gap for glyph in glyphs) - gap
    ink = Surface((width + 2 * margin + gap, face.get_height() + 2 * margin), pygame.SRCALPHA)
    ink.fill((*light.lettering, 0))
    x = margin + gap // 2
    for glyph in glyphs:
        ink.blits([(glyph, (x + dx, margin + dy)) for dx in (0, weight) for dy in (0, weight)])
        x += glyph.width + gap

    halo = pygame.transform.smoothscale_by(ink, 9 / size)
    halo.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    halo.fill((*light.halo, 0), special_flags=pygame.BLEND_RGBA_ADD)
    halo.blits([(halo.copy(), shift) for shift in ((-1, 0), (1, 0), (0, -1), (0, 1))])
    name = pygame.transform.smoothscale(halo, ink.size)
    if is_clouded:
        cloud = Surface((max(1, 4 * ink.width // size), 11), pygame.SRCALPHA)
        cloud.fill((*light.halo, 0))
        cloud.fill((*light.halo, CLOUD_OPACITY), cloud.get_rect().inflate(-4, -6))
        name.blit(pygame.transform.smoothscale(pygame.transform.box_blur(cloud, 1), ink.size))
    name.blit(ink)
    if label.angle:
        name = pygame.transform.rotozoom(name, -label.angle, 1)
    return pygame.transform.smoothscale_by(name, pixels / size)
