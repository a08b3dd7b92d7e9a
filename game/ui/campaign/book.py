"""Draws the open book, and paragraphs on its two pages."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from game.ui.map.paint import paper
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Scroll
from game.ui.widgets.theme import Style

PARCHMENT = (230, 215, 178)
INK = (52, 38, 26)
FADED = (112, 90, 62)
RUBRIC = (146, 40, 28)
_LEATHER = (70, 38, 26)
_WIDEST = 1180
_MARGIN = 28

TITLE = Style("display", 26, INK)
HEADING = Style("display", 14, RUBRIC)
STORY = Style("serif", 15, INK)
NOTE = Style("serif", 14, INK)
EFFECT = Style("semibold", 13, RUBRIC)
ASIDE = Style("sans", 13, FADED)


class Line(NamedTuple):
    """A paragraph, and the space above it."""

    text: str
    style: Style
    gap: float = 0


def open_book(canvas: Canvas, rect: FRect) -> tuple[FRect, FRect]:
    """Draw the book on the table, and return the room for writing on each leaf."""
    canvas.fill(rect, theme.INK)
    cover = FRect(0, rect.y + 12, min(rect.w - 24, _WIDEST), rect.h - 66).move_to(centerx=rect.centerx)
    canvas.box(cover, _LEATHER, theme.DULL_GOLD, 10)
    spread = cover.inflate(-20, -16)
    canvas.blit(_spread(canvas.pixels(spread).size), spread.center)
    left = FRect(spread.x, spread.y, spread.w / 2, spread.h).inflate(-2 * _MARGIN, -1.4 * _MARGIN)
    return left, left.move(spread.w / 2, 0)


@lru_cache(1)
def _spread(size: tuple[int, int]) -> Surface:
    """Mottled, and darker at the edges and in the gutter."""
    sheet = Surface(size, depth=32)
    sheet.fill(PARCHMENT)
    paper.repeat(sheet, sheet.get_rect(), paper.mottle(40), pygame.BLEND_RGB_MULT)
    paper.repeat(sheet, sheet.get_rect(), paper.grain(), pygame.BLEND_RGB_SUB)
    shade = Surface((81, 40), depth=32)
    for x in range(shade.width):
        for y in range(shade.height):
            edge, gutter = min(x, shade.width - 1 - x, y, shade.height - 1 - y), abs(x - shade.width // 2)
            dark = 30 / (1 + edge) ** 1.5 + 84 / (1 + gutter) ** 1.6
            shade.set_at((x, y), (255 - int(dark * 0.8), 255 - int(dark), 255 - int(dark * 1.25)))
    sheet.blit(pygame.transform.smoothscale(shade, size), special_flags=pygame.BLEND_RGB_MULT)
    return sheet


def height(canvas: Canvas, lines: Sequence[Line], width: float) -> float:
    return sum(line.gap + canvas.height(line.text, line.style, width) for line in lines if line.text)


def write(canvas: Canvas, rect: FRect, lines: Sequence[Line]) -> None:
    y = rect.y
    for line in lines:
        if line.text:
            y = canvas.paragraph(line.text, (rect.x, y + line.gap), line.style, rect.w)


def write_scrolling(canvas: Canvas, rect: FRect, lines: Sequence[Line], scroll: Scroll) -> None:
    with scroll.area(canvas, rect, height(canvas, lines, rect.w)) as y:
        write(canvas, rect.move_to(y=y), lines)
