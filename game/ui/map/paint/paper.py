"""The paper that a map is painted on: its mottling, its grain and its border."""

from functools import cache, lru_cache

import pygame
from pygame import FRect, Rect, Surface

from game.ui.map.paint.marks import Colour, canvas, mix
from game.ui.map.paint.palette import INK, PAPER, TABLE
from game.ui.map.paint.shapes import rng_for

GRAIN_PIXELS = 256
# The mottling repeats after this many map units.
MOTTLE_PERIOD = 24
MOTTLE_PIXELS = 288
# Cells across the pattern, and the strength of each, from broad to fine.
MOTTLE_OCTAVES = ((12, 15), (24, 14), (48, 13), (96, 13), (144, 10))
# Where the octaves add up to less than this, the paint is left as it is.
MOTTLE_FLOOR = 14
# The border from the outside in: each band's distance from the map, and its colour.
BORDER = (
    (0.98, (20, 20, 23)),
    (0.92, (16, 16, 19)),
    (0.86, (11, 11, 13)),
    (0.80, (176, 162, 130)),
    (0.77, PAPER),
    (0.42, INK),
    (0.36, PAPER),
    (0.31, (158, 58, 42)),
    (0.28, PAPER),
    (0.18, INK),
)
BAR_LENGTH = 1.5
BAR_INSIDE, BAR_OUTSIDE = 0.035, 0.145


def _speckle(cells: int, strength: int) -> Surface:
    """A square of random greys from 0 to `strength`."""
    greys = pygame.image.frombytes(rng_for("speckle", cells).randbytes(cells * cells), (cells, cells), "P")
    greys.set_palette([(level * strength // 255,) * 3 for level in range(256)])
    speckle = canvas((cells, cells))
    speckle.blit(greys)
    return speckle


def _stretched(tile: Surface, size: int) -> Surface:
    """A square tile at another size, still joining up with itself."""
    side = tile.width
    if size < side:
        # Scaling locks a surface, and then no other thread could blit from it.
        return pygame.transform.smoothscale(tile.copy(), (size, size))
    wrapped = canvas((side + 1, side + 1))
    wrapped.blits([(tile, (x, y)) for x in (0, side) for y in (0, side)])
    return pygame.transform.smoothscale(wrapped, (size, size))


@cache
def grain() -> Surface:
    """A tile to subtract from the finished picture."""
    tile = _speckle(GRAIN_PIXELS, 8)
    tile.blit(_stretched(_speckle(GRAIN_PIXELS // 2, 8), GRAIN_PIXELS), special_flags=pygame.BLEND_RGB_ADD)
    return tile


@cache
def _mottle() -> Surface:
    tile = canvas((MOTTLE_PIXELS, MOTTLE_PIXELS))
    for cells, strength in MOTTLE_OCTAVES:
        tile.blit(_stretched(_speckle(cells, strength), MOTTLE_PIXELS), special_flags=pygame.BLEND_RGB_ADD)
    paint = canvas(tile.size, (255, 255, 255))
    tile.fill((MOTTLE_FLOOR,) * 3, special_flags=pygame.BLEND_RGB_SUB)
    paint.blit(tile, special_flags=pygame.BLEND_RGB_SUB)
    return paint


@lru_cache(maxsize=4)
def mottle(scale: float) -> Surface:
    """A tile to multiply into the wash, when a map unit is `scale` pixels long."""
    return _stretched(_mottle(), max(8, round(MOTTLE_PERIOD * scale)))


def repeat(target: Surface, area: Rect, tile: Surface, blend: int) -> None:
    """Repeat a tile over a target that shows `area`, always in the same place on the sheet."""
    for x in range(-(area.x % tile.width), area.w, tile.width):
        for y in range(-(area.y % tile.height), area.h, tile.height):
            target.blit(tile, (x, y), special_flags=blend)


def in_pixels(box: FRect, scale: float, margin: float = 0) -> Rect:
    left, top = round((box.left - margin) * scale), round((box.top - margin) * scale)
    right, foot = round((box.right + margin) * scale), round((box.bottom + margin) * scale)
    return Rect(left, top, right - left, foot - top)


def sheet(bounds: FRect, scale: float) -> Rect:
    """The pixels of the map with its border."""
    return in_pixels(bounds, scale, BORDER[0][0])


def frame(target: Surface, area: Rect, bounds: FRect, scale: float, sky: Colour) -> None:
    """Paint the border and the table over whatever of `area` lies outside the map."""
    inside = in_pixels(bounds, scale)
    if inside.contains(area):
        return
    dimness = 1 - sky[1] / 255
    window = inside.move(-area.x, -area.y).clip(target.get_rect())
    picture = target.subsurface(window).copy() if window else None

    def band(box: Rect, colour: Colour) -> None:
        target.fill(mix(colour, TABLE, dimness), box.clip(area).move(-area.x, -area.y))

    target.fill(TABLE)
    for margin, colour in BORDER:
        band(in_pixels(bounds, scale, margin), colour)
    bars = in_pixels(bounds, scale, BAR_OUTSIDE)
    length = max(1, round(BAR_LENGTH * scale))
    for x in range(inside.left, inside.right, 2 * length):
        band(Rect(x, bars.top, min(length, inside.right - x), bars.h), PAPER)
    for y in range(inside.top, inside.bottom, 2 * length):
        band(Rect(bars.left, y, bars.w, min(length, inside.bottom - y)), PAPER)
    band(in_pixels(bounds, scale, BAR_INSIDE), INK)
    if picture:
        target.blit(picture, window)
