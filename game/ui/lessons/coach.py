"""Draws a lesson's instruction card below the map, and the arrow and frame that show where to click."""

from collections.abc import Sequence
from math import cos, tau
from typing import NamedTuple

import pygame
from pygame import FRect, Vector2

from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, button, columns
from game.ui.widgets.theme import BODY, HEADING, SMALL, STRONG

HEIGHT = 104
# The pointer bobs for this long and then rests, so that a waiting lesson draws no frames.
BOB_SECONDS = 2.4
TEXT_STYLE = BODY._replace(size=15)
_BOBS = 3
BUTTONS_WIDTH = 204  # of the buttons at the right
_MARGIN = 16
_BACKGROUND = (24, 36, 47)
# An arrow whose tip is at the origin, and whose tail lies along x.
_ARROW = ((0, 0), (20, -16), (20, -7), (42, -7), (42, 7), (20, 7), (20, 16))
_REACH = 60


class CoachCard(NamedTuple):
    title: str
    words: str
    instruction: str
    done: int  # steps
    total: int


def draw_strip(canvas: Canvas, rect: FRect) -> FRect:
    """Draw the strip, and return the room on it."""
    canvas.fill(rect, _BACKGROUND)
    canvas.fill(FRect(rect.x, rect.y, rect.w, 2), theme.HINT)
    return rect.inflate(-2 * _MARGIN, -20)


def text_width(strip: float) -> float:
    return min(640, strip - BUTTONS_WIDTH - 3 * _MARGIN)


def draw_card(
    canvas: Canvas, rect: FRect, card: CoachCard, tools: Sequence[Button], main_button: Button | None
) -> None:
    room = draw_strip(canvas, rect)
    width = text_width(rect.w)
    canvas.text(card.title, (room.x, room.y + 11), HEADING._replace(size=18), width=width)
    canvas.paragraph(card.words, (room.x, room.y + 24), TEXT_STYLE, width)
    canvas.text(card.instruction, (room.x, room.bottom - 8), STRONG._replace(size=15, colour=theme.HINT))

    side = FRect(room.right - BUTTONS_WIDTH, room.y, BUTTONS_WIDTH, room.h)
    count = f"{min(card.done + 1, card.total)} of {card.total}"
    canvas.text(count, (side.right, side.y + 8), SMALL, "midright")
    for index, cell in enumerate(columns(FRect(side.x, side.y + 5, side.w - 54, 6), card.total, 2)):
        colour = theme.HINT if index < card.done else theme.TEXT if index == card.done else theme.LIT
        canvas.fill(cell, colour)
    for cell, tool in zip(columns(FRect(side.x, side.y + 22, side.w, 25), len(tools), 4), tools, strict=True):
        button(canvas, cell, tool, STRONG._replace(size=12.5), f"Lesson: {tool.label}")
    if main_button:
        button(canvas, FRect(side.x, side.bottom - 31, side.w, 31), main_button)


def draw_frame(canvas: Canvas, target: FRect) -> None:
    for grow, colour, width in ((12, theme.INK, 5), (10, theme.HINT, 3)):
        area = canvas.pixels(target.inflate(grow, grow))
        pygame.draw.rect(canvas.surface, colour, area, canvas.px(width), canvas.px(9))


def draw_arrow(canvas: Canvas, target: FRect, avoided: Sequence[FRect], seconds: float) -> None:
    """Point at `target` from whichever side covers least of `avoided`."""

    def tip(direction: Vector2) -> Vector2:
        return target.center + direction.elementwise() * (Vector2(target.size) / 2 + (7, 7))

    def cost(direction: Vector2) -> float:
        room = FRect(0, 0, 44, 44).move_to(center=tip(direction) + direction * _REACH / 2)
        hidden = sum(overlap.w * overlap.h for overlap in map(room.clip, avoided))
        return hidden if canvas.rect.contains(room) else float("inf")

    direction = min(map(Vector2, ((-1, 0), (1, 0), (0, -1), (0, 1))), key=cost)
    bob = 6 - 6 * cos(tau * _BOBS * min(1, seconds / BOB_SECONDS))
    start, across = tip(direction) + direction * bob, direction.rotate(90)
    points = [(start + direction * x + across * y) * canvas.scale for x, y in _ARROW]
    pygame.draw.polygon(canvas.surface, theme.HINT, points)
    pygame.draw.lines(canvas.surface, theme.INK, True, points, canvas.px(2))
    pygame.draw.aalines(canvas.surface, theme.INK, True, points)
