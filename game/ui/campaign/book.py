"""Draws the open book, and paragraphs and options on its two pages."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from game.ui.map.paint import paper
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import Scroll
from game.ui.widgets.theme import Style

PARCHMENT = (230, 215, 178)
INK = (52, 38, 26)
FADED = (112, 90, 62)
RUBRIC = (146, 40, 28)
GREEN = (38, 88, 52)
_HINTED = (20, 92, 150)
_LEATHER = (70, 38, 26)
_WIDEST = 1180
_MARGIN = 28
_SEAL, _OPTION_PAD, _OPTION_GAP = 24, 4, 5

TITLE = Style("display", 26, INK)
HEADING = Style("display", 14, RUBRIC)
STORY = Style("serif", 15, INK)
NOTE = Style("serif", 14, INK)
NAME = Style("semibold", 14.5, INK)
GLOSS = Style("serif", 13, INK)
AIM = Style("semibold", 13, GREEN)
EFFECT = Style("semibold", 13, RUBRIC)
ASIDE = Style("sans", 13, FADED)


class Line(NamedTuple):
    """A paragraph, and the space above it."""

    text: str
    style: Style
    gap: float = 0


class Option(NamedTuple):
    """A box to click, with a number or a price in its seal. With no `click` it is faded."""

    name: str
    seal: str
    lines: Sequence[Line]
    click: Call | None
    tip: str = ""
    is_picked: bool = False
    is_hinted: bool = False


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


def write_title(canvas: Canvas, leaf: FRect, above: str, title: str) -> FRect:
    """Head a leaf, and return the room below."""
    canvas.text(above, (leaf.centerx, leaf.y + 8), HEADING, "center", leaf.w)
    size = TITLE.size * min(1, 0.97 * leaf.w / max(canvas.width(title, TITLE), 1))
    canvas.text(title, (leaf.centerx, leaf.y + 36), TITLE._replace(size=max(size, 15)), "center", leaf.w)
    return below(leaf, leaf.y + 62)


def below(rect: FRect, y: float) -> FRect:
    return FRect(rect.x, y, rect.w, rect.bottom - y)


def options_height(canvas: Canvas, options: Sequence[Option], width: float) -> float:
    return sum(_option_height(canvas, option, width) + _OPTION_GAP for option in options) - _OPTION_GAP


def draw_options(canvas: Canvas, rect: FRect, options: Sequence[Option], scroll: Scroll) -> None:
    with scroll.area(canvas, rect, options_height(canvas, options, rect.w) - 1) as y:
        for option in options:
            box = FRect(rect.x, y, rect.w, _option_height(canvas, option, rect.w))
            _draw_option(canvas, box, option)
            y = box.bottom + _OPTION_GAP


def _option_height(canvas: Canvas, option: Option, width: float) -> float:
    return max(height(canvas, option.lines, width - _SEAL - 22), _SEAL) + 2 * _OPTION_PAD


def _draw_option(canvas: Canvas, box: FRect, option: Option) -> None:
    is_hot = canvas.hit_area(HitArea(box, option.name, option.tip, option.click)) and option.click
    is_lit = option.is_picked or option.is_hinted
    wash = (255, 246, 220, 200 if is_lit else 140 if is_hot else 70 if option.click else 0)
    edge = _HINTED if option.is_hinted else RUBRIC if option.is_picked else FADED
    canvas.box(box, wash, edge if option.click or is_lit else (*FADED, 90))
    if option.is_hinted:
        canvas.box(box.inflate(-2, -2), None, edge)
    seal = FRect(box.x + 7, box.centery - _SEAL / 2, _SEAL, _SEAL)
    canvas.box(seal, RUBRIC if option.is_picked else None, FADED, _SEAL / 2)
    ink = PARCHMENT if option.is_picked else INK if option.click else FADED
    canvas.text(option.seal, seal.center, EFFECT.in_(ink), "center")
    lines = option.lines
    if not (option.click or is_lit):
        lines = [line._replace(style=line.style.in_(FADED)) for line in lines]
    write(canvas, FRect(seal.right + 8, box.y + _OPTION_PAD, box.w - _SEAL - 22, box.h), lines)
