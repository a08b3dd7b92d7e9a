"""Draws a board's text labels, in spaced letters on a halo."""

from functools import lru_cache

import pygame
from pygame import FRect, Rect, Surface, Vector2

from game.frame_gate import give_way
from game.rules.board import Label
from game.ui.map import geometry
from game.ui.map.paint.terrain_layout import Land
from game.ui.map.paint.time_of_day import LIGHTS, Light
from game.ui.widgets.fonts import font

# By a label's size: the height of its type in map units, and the space between letters in type heights.
STYLES = {1: (0.42, 0.05), 2: (0.56, 0.14), 3: (0.84, 0.34)}
# In a cross-section a region's label is larger, in a faint gold.
SECTION_REGION = (1.15, 0.2)
FAINT = (255, 232, 186, 170)
SMALLEST_LEGIBLE = 6
# Type is set at least this large and then shrunk, which spaces small letters evenly.
SETTING_PIXELS = 40
BUSY_GROUND = frozenset({"woods", "rock"})
DARK_GROUND = BUSY_GROUND | {"water", "chasm", "fissure"}
CLOUD_OPACITY = 170


def draw_labels(target: Surface, area: Rect, land: Land, scale: float, light: Light) -> None:
    """Draw the labels that fall in `area`."""
    seen = FRect([length / scale for length in area]).inflate(2, 2)
    for label in labels(land):
        if style(land, label)[0] * scale >= SMALLEST_LEGIBLE and seen.colliderect(extent(land, label)):
            name = lettered(land, label, scale, light)
            at = _middle(land, label) * scale
            target.blit(name, name.get_rect(center=(round(at.x), round(at.y))).move(-area.x, -area.y))
            give_way()


def lettered(land: Land, label: Label, scale: float, light: Light) -> Surface:
    """A label's picture, in an ink that shows on its ground."""
    height, spacing = style(land, label)
    is_outdoors = not land.is_section and label.hex not in land.underground
    ground = "court" if land.is_spur(label.hex) else land[label.hex]
    is_busy = is_outdoors and ground in BUSY_GROUND
    ink = light if is_outdoors and ground not in DARK_GROUND else LIGHTS["night"]
    name = typeset(label.text, label.angle, height * scale, spacing, ink, is_busy)
    if land.is_section and label.size >= 3:
        name = name.copy()
        name.fill(FAINT, special_flags=pygame.BLEND_RGBA_MULT)
    return name


def labels(land: Land) -> list[Label]:
    """The labels, except those that only say where a marked place's name is to go."""
    names = {place.name for place in land.board.places if place.mark}
    return [label for label in land.board.labels if label.text not in names]


def extent(land: Land, label: Label) -> FRect:
    """The box that holds a label's letters, in map units."""
    height, spacing = style(land, label)
    along = Vector2(width(label.text, spacing) * height, 0).rotate(label.angle)
    return FRect(_middle(land, label), (0, 0)).inflate(abs(along.x) + height, abs(along.y) + height)


@lru_cache(maxsize=512)
def width(text: str, spacing: float) -> float:
    """The length of a name, in type heights."""
    face = font("display", SETTING_PIXELS)
    return sum(face.size(character)[0] / SETTING_PIXELS + spacing for character in printable(text))


def printable(text: str) -> str:
    return "".join(character for character in text if character >= " ")


def style(land: Land, label: Label) -> tuple[float, float]:
    return SECTION_REGION if land.is_section and label.size >= 3 else STYLES[min(max(label.size, 1), 3)]


def _middle(land: Land, label: Label) -> Vector2:
    hex_size = Vector2(geometry.ROOT3, 2) if land.layout.axis == "y" else Vector2(2, geometry.ROOT3)
    return land.centre(label.hex) + Vector2(label.shift).elementwise() * hex_size / 100


@lru_cache(maxsize=12)
def typeset(text: str, angle: int, pixels: float, spacing: float, light: Light, is_clouded: bool) -> Surface:
    """A name in spaced letters on a soft halo, and over busy ground on a cloud too."""
    size = max(SETTING_PIXELS, round(pixels))
    face = font("display", size)
    glyphs = [face.render(character, True, light.lettering) for character in printable(text)]
    gap, margin, weight = round(spacing * size), size // 2, max(1, size // 40)
    length = sum(glyph.width + gap for glyph in glyphs) - gap
    ink = Surface((length + 2 * margin + gap, face.get_height() + 2 * margin), pygame.SRCALPHA)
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
    if angle:
        name = pygame.transform.rotozoom(name, -angle, 1)
    return pygame.transform.smoothscale_by(name, pixels / size)
