"""Draws the backdrop, heading and Back button that the menu screens share."""

from pygame import FRect

from game.ui.menus.title import backdrop
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.controls import GAP, Button, button
from game.ui.widgets.theme import BANNER, STRONG


def page(canvas: Canvas, title: str, width: float, back: Call) -> FRect:
    """Draw the heading and the Back button, and return the room left below them."""
    canvas.surface.blit(backdrop(canvas.surface.size))
    canvas.box(canvas.rect, (*theme.INK, 216), radius=0)
    rect = FRect(0, 0, width, 780).move_to(center=canvas.rect.center).clip(canvas.rect.inflate(-56, -40))
    canvas.text(title, (rect.x, rect.y + 24), BANNER._replace(size=30))
    button(canvas, FRect(rect.right - 120, rect.y + 6, 120, 36), Button("Back", back, "escape"))
    return FRect(rect.x, rect.y + 60, rect.w, rect.h - 60)


def header_buttons(canvas: Canvas, room: FRect, *buttons: Button) -> None:
    """A row of buttons that ends beside Back. `room` is what `page` returned."""
    widths = [canvas.width(spec.label, STRONG) + 40 for spec in buttons]
    x = room.right - 124 - sum(width + GAP for width in widths)
    for spec, width in zip(buttons, widths, strict=True):
        button(canvas, FRect(x, room.y - 54, width, 36), spec)
        x += width + GAP
