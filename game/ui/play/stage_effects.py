"""The parts that great moments are made of: glow, smoke, debris, a shake, a spotlight and a caption.

Each is drawn from how far along it is (0 to 1), and keeps no state.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

import pygame
from pygame import FRect, Surface, Vector2

from game.ui.map.map_view import MapView
from game.ui.play.move_animations import ease
from game.ui.widgets import sprites, theme
from game.ui.widgets.theme import Colour

_SOFT = 64  # pixels across the picture from which every soft shape is enlarged
_CAPTION_HEIGHT = 84
_NAME = theme.BANNER._replace(colour=theme.BRIGHT_GOLD)
_REMARK = theme.PROSE._replace(size=16)


def between(progress: float, start: float, end: float) -> float:
    """How far along a part is that runs from `start` to `end` of the whole."""
    return pygame.math.clamp((progress - start) / (end - start), 0, 1)


def held(progress: float, rise: float = 0.15, fall: float = 0.15) -> float:
    """Rises from 0 to 1, stays, and falls again."""
    return ease(progress / rise) * ease((1 - progress) / fall)


def glow(view: MapView, at: Vector2, reach: float, colour: Colour, opacity: float) -> None:
    """A soft disc, `reach` hex radii from its middle to its edge."""
    if opacity > 0.01 and reach > 0:
        size = round(1.12 ** round(math.log(max(2, 2 * reach * view.radius), 1.12)))  # few sizes to cache
        _blend(view, disc := _soft_disc(size, colour), disc.get_rect(center=at).topleft, opacity)


def smoke(view: MapView, at: Vector2, share: float, reach: float, colour: Colour, puffs: int) -> None:
    """Puffs that burst outwards, rise and thin."""
    for way, far, size in _scatter(puffs) if 0 < share < 1 else ():
        out = 1 - (1 - share) ** 4
        place = at + (way * far * reach * out - Vector2(0, share * reach * 0.35)) * view.radius
        shade = colour if size > 0.5 else (colour[0] * 3 // 4, colour[1] * 3 // 4, colour[2] * 3 // 4)
        glow(view, place, reach * (0.25 + 0.3 * size) * (0.4 + out), shade, 0.85 * (1 - ease(share)))


def debris(
    view: MapView,
    at: Vector2,
    share: float,
    reach: float,
    colours: Sequence[Colour],
    shape: Sequence[tuple[float, float]],
    count: int,
) -> None:
    """Pieces that are flung in arcs, tumble, land and dwindle. `shape` is in hex radii."""
    for index, (way, far, size) in enumerate(_scatter(count) if 0 < share < 1 else ()):
        flown = min(1, share / (0.35 + 0.35 * far))
        height = math.sin(flown * math.pi) * far
        place = at + (way * far * reach * (1 - (1 - flown) ** 2) - Vector2(0, height)) * view.radius
        scale = view.radius * (0.5 + size) * (1 + 0.5 * height) * (1 - between(share, 0.85, 1))
        corners = [
            place + Vector2(corner).rotate(index * 47 + flown * 700 * size) * scale for corner in shape
        ]
        pygame.draw.polygon(view.surface, colours[index % len(colours)], corners)
        pygame.draw.aalines(view.surface, theme.INK, True, corners)


def shock_ring(view: MapView, at: Vector2, share: float, reach: float) -> None:
    if 0 < share < 1:
        radius = reach * view.radius * (1 - (1 - share) ** 2)
        pygame.draw.aacircle(view.surface, theme.TEXT, at, radius, max(1, round(5 * (1 - share))))


def rays(view: MapView, at: Vector2, reach: float, opacity: float) -> None:
    picture = _rays(round(2 * reach * view.radius))
    _blend(view, picture, picture.get_rect(center=at).topleft, opacity)


def flash(view: MapView, colour: Colour, strength: float) -> None:
    if strength > 0.02:
        area = view.canvas.pixels(view.rect)
        _blend(view, _sheet(area.size, colour), area.topleft, strength)


def shake(view: MapView, share: float, strength: float) -> None:
    """Jolt all that has been drawn on the field, by at most `strength` interface units."""
    if 0 < share < 1:
        swing = view.canvas.px(strength) * (1 - share) ** 2
        view.surface.scroll(round(swing * math.sin(share * 47)), round(swing * math.cos(share * 37)))


def spotlight(view: MapView, at: Vector2, reach: float, darkness: float, colour: Colour = theme.INK) -> None:
    """Darken the field, but for a pool of light."""
    area = view.canvas.pixels(view.rect)
    hole = _soft_hole(round(2 * reach * view.radius), colour)
    pool = hole.get_rect(center=at)
    _blend(view, hole, pool.topleft, darkness)
    sheet, pool = _sheet(area.size, colour), pool.clip(area)
    sheet.set_alpha(round(255 * darkness))
    around = (
        (area.x, area.y, area.w, pool.top - area.y),
        (area.x, pool.bottom, area.w, area.bottom - pool.bottom),
        (area.x, pool.y, pool.left - area.x, pool.h),
        (pool.right, pool.y, area.right - pool.right, pool.h),
    )
    for x, y, width, height in around if pool else [tuple(area)]:
        view.surface.blit(sheet, (x, y), (0, 0, width, height))


def caption(view: MapView, title: str, remark: str, opacity: float, clear_of: Vector2 | None = None) -> None:
    """A band across the field that names the moment: at its head, or lower if that would hide a point."""
    canvas = view.canvas
    band = FRect(view.rect.x, view.rect.y + 18, view.rect.w, _CAPTION_HEIGHT)
    if clear_of is not None and view.units(clear_of).y < band.bottom + 70:
        band.bottom = view.rect.bottom - 60
    area = canvas.pixels(band)
    _blend(view, _caption(title, remark, area.size, canvas.scale), area.topleft, opacity)


def _blend(view: MapView, picture: Surface, corner: tuple[int, int], opacity: float) -> None:
    picture.set_alpha(round(255 * min(1, opacity)))
    view.surface.blit(picture, corner)


def _scatter(count: int) -> Iterator[tuple[Vector2, float, float]]:
    """The same directions, distances and sizes in every frame."""
    chance = Random(count)
    for index in range(count):
        yield Vector2(1, 0).rotate(index * 137.5), chance.uniform(0.25, 1), chance.random()


@lru_cache(maxsize=2)
def _sheet(size: tuple[int, int], colour: Colour) -> Surface:
    sheet = Surface(size)
    sheet.fill(colour)
    return sheet


@lru_cache(maxsize=16)
def _fading_disc(colour: Colour, is_hole: bool) -> Surface:
    picture, middle = Surface((_SOFT, _SOFT), pygame.SRCALPHA), Vector2(_SOFT - 1) / 2
    for x in range(_SOFT):
        for y in range(_SOFT):
            outside = ease((middle.distance_to((x, y)) / middle.x - 0.3) / 0.7)
            picture.set_at((x, y), (*colour[:3], round(255 * (outside if is_hole else 1 - outside))))
    return picture


@lru_cache(maxsize=96)
def _soft_disc(size: int, colour: Colour) -> Surface:
    return pygame.transform.smoothscale(_fading_disc(colour, False), (size, size))


@lru_cache(maxsize=2)
def _soft_hole(size: int, colour: Colour) -> Surface:
    return pygame.transform.smoothscale(_fading_disc(colour, True), (size, size))


@lru_cache(maxsize=2)
def _rays(size: int) -> Surface:
    picture, light = Surface((size, size), pygame.SRCALPHA), (255, 240, 196)
    picture.fill((*light, 0))
    middle = Vector2(size / 2)
    for way, _, width in _scatter(26):
        edges = [middle + way.rotate(side * (1.5 + 3 * width)) * size for side in (-1, 1)]
        pygame.draw.polygon(picture, (*light, 190), [middle, *edges])
    mask = pygame.transform.smoothscale(_fading_disc(theme.WHITE, False), (size, size))
    picture.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    return pygame.transform.box_blur(picture, 2)


@lru_cache(maxsize=2)
def _caption(title: str, remark: str, size: tuple[int, int], scale: float) -> Surface:
    fade = Surface((6, 1), pygame.SRCALPHA)
    for x, alpha in enumerate((0, 215, 230, 230, 215, 0)):
        fade.set_at((x, 0), (*theme.WHITE, alpha))
    band = Surface(size, pygame.SRCALPHA)
    band.fill(theme.GOLD)
    band.fill(theme.INK, band.get_rect().inflate(0, -2))
    band.blit(pygame.transform.smoothscale(fade, size), special_flags=pygame.BLEND_RGBA_MULT)
    room = size[0] * 9 // 10
    for words, style, down in ((title, _NAME, 0.37 if remark else 0.5), (remark, _REMARK, 0.77)):
        pixels = round(style.size * scale)
        if sprites.text_width(words, style.face, pixels) > room:
            pixels = pixels * 2 // 3
        words = sprites.shorten(words, style.face, pixels, room)
        line = sprites.rendered_text(words, style.face, pixels, style.colour)
        band.blit(line, line.get_rect(center=(size[0] / 2, size[1] * down)))
    return band
