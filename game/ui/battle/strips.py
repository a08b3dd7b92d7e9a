"""The pictures of units as strips, a stack of which can all be read at once. Sizes are in pixels."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.ui.battle.counters import NARROWEST, Face, finished, ink_for, lettering, put, shape, tab
from game.ui.widgets import sprites, theme
from game.ui.widgets.theme import Colour

# A strip is too low for two lines of lettering below this height, and a leader's banner below this one.
_TWO_LINES, _TWO_LINE_BANNER = 19, 17
_LEAST_NAME = 0.8  # the share of its size to which a leader's name shrinks, before it is cut short


@lru_cache(maxsize=400)
def strip(face: Face, width: int, height: int, is_named: bool) -> Surface:
    """An emblem, figures and marks. A named strip has the unit's name, class and movement too."""
    if face.is_leader:
        return finished(_banner(face, width, height, is_named), face)
    has_name = is_named and height >= _TWO_LINES
    head = min(round(height * 1.05), round(width * 0.28))
    picture = _blank(face.fill, face.edge, face.disruption, face.is_cut, width, height, head + 1).copy()
    emblem = sprites.emblem(face.emblem, min(head, height - max(2, height // 6)), ink_for(face))
    put(picture, emblem, head / 2 + 1.5, height / 2)
    head += 1

    ink = theme.INK if face.disruption else ink_for(face)
    right = width - (2 if face.is_cut else max(3, height // 5))
    line, middle = (height * 0.52, height * 0.68) if has_name else (min(height - 3, width * 0.25), height / 2)
    if has_name:
        name = lettering(face.name, "semibold", round(height * 0.41), ink, right - head - 3)
        put(picture, name, head + 2 + name.width / 2, height * 0.28)
    figures = face.figures if is_named else face.figures.rpartition("-")[0]
    pixels = round(min(line * 1.2, width * 0.27))
    spare = right - head - 1 - NARROWEST * sprites.text_width(figures, "bold", pixels) - 1
    for mark in reversed(face.marks):
        sign = tab(mark, max(3, int(min(line * 0.92, spare / len(face.marks)))), max(3, round(line)))
        put(picture, sign, right - sign.width / 2, middle)
        right -= sign.width
    numbers = lettering(figures, "bold", pixels, ink, right - head - 1)
    put(picture, numbers, head + min(3, right - head - numbers.width) + numbers.width / 2, middle)
    return finished(picture, face)


@lru_cache(maxsize=128)
def _blank(
    fill: Colour, edge: Colour, body: Colour | None, is_cut: bool, width: int, height: int, head: int
) -> Surface:
    """A bare strip. Right of its head it may have another colour."""
    times = sprites.OVERSAMPLE
    large = Surface((width * times, height * times), pygame.SRCALPHA)
    rect, corner = large.get_rect(), min(height, width / 3.4) * times * (0.25 if is_cut else 0.55)
    shape(large, theme.INK, rect, is_cut, corner)
    shape(large, edge, rect.inflate(-2, -2), is_cut, corner)
    shape(large, fill, rect.inflate(-6, -6), is_cut, corner - 1)
    if body:
        large.set_clip(Rect(head * times, 0, *large.size))
        shape(large, body, rect.inflate(-2, -2), is_cut, corner)
    return pygame.transform.smoothscale(large, (width, height))


def _banner(face: Face, width: int, height: int, is_named: bool) -> Surface:
    """A leader: his grade on gold, and his name on his side's colour."""
    head = round(width * (0.17 if face.is_cut else 0.19))
    picture = _blank(theme.GOLD, theme.GOLD, None, face.is_cut, width, height, 0).copy()
    field = Rect(head, 1, width - head - 1, height - 2).inflate(0, -2 * (height > 18))
    corner = 1 if face.is_cut else round(min(field.h, width / 3.4) / 2)
    picture.blit(sprites.rounded(field.size, corner, face.fill, None, 0), field)
    grade = lettering(face.figures.lstrip("+"), "bold", round(min(height, width * 0.24)), theme.INK, head)
    put(picture, grade, head / 2 + 1, height / 2)
    if face.marks:  # a leader's go one above the other
        side = min(round(width * 0.12), field.h // len(face.marks))
        field.w -= side + 1
        for index, mark in enumerate(face.marks):
            y = field.y + field.h * (index + 0.5) / len(face.marks)
            put(picture, tab(mark, max(3, side), max(3, side)), field.right + side / 2 - corner / 3, y)
    room, ink = field.w - (2 if face.is_cut else 4), ink_for(face)
    pixels = round(min(height * 0.88, width * (0.17 if is_named else 0.2)))
    if sprites.text_width(face.name, "bold", pixels) * NARROWEST > room:
        pixels -= 1
    lines = _name_lines(face.name, pixels, room, height >= _TWO_LINE_BANNER)
    pixels = min(pixels, round(height * 0.5)) if len(lines) > 1 else pixels
    widest = max(sprites.text_width(line, "bold", pixels) for line in lines) * NARROWEST
    pixels = int(pixels * max(_LEAST_NAME, min(1, room / max(1, widest))))
    for index, line in enumerate(lines):
        y = height / 2 + (index - (len(lines) - 1) / 2) * pixels * 0.88
        put(picture, lettering(line, "bold", pixels, ink, room), field.centerx, y)
    return picture


def _name_lines(name: str, pixels: int, room: int, may_break: bool) -> list[str]:
    """A name whole, or on two lines, or else its last word that has a capital."""

    def length(text: str) -> int:
        return sprites.text_width(text, "bold", pixels)

    words = name.split()
    if len(words) < 2 or length(name) * (1 if may_break else NARROWEST) <= room:
        return [name]
    if may_break:
        breaks = ([" ".join(words[:count]), " ".join(words[count:])] for count in range(1, len(words)))
        return min(breaks, key=lambda lines: max(map(length, lines)))
    return [next((word for word in reversed(words) if word[0].isupper()), name)]
