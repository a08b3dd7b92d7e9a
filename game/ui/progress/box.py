"""Draws the progress box over the last frame: what is being done, a moving bar, and any Cancel button."""

from math import cos, pi

from pygame import FRect

from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.controls import Button, button
from game.ui.widgets.dialogs import BUTTON_HEIGHT, MARGIN
from game.ui.widgets.theme import HEADING

_WIDTH, _HEIGHT = 440, 104
_SWEEP_SECONDS = 1.1
_MARKER_SHARE = 0.28  # of the bar's length


def draw_box(canvas: Canvas, words: str, seconds: float, cancel: Call | None) -> None:
    """The box is opaque, so that each frame of it can be drawn over the one before."""
    box = FRect(0, 0, _WIDTH, _HEIGHT + (BUTTON_HEIGHT + 14 if cancel else 0))
    box.center = canvas.rect.center
    canvas.box(box, theme.BACK, theme.GOLD, 10)
    inner = box.w - 2 * MARGIN
    canvas.text(f"{words}…", (box.centerx, box.y + 36), HEADING._replace(size=18), "center", inner)
    bar = FRect(box.x + MARGIN, box.y + 66, inner, 8)
    canvas.box(bar, theme.RAISED, radius=4)
    along = (1 - cos(pi * seconds / _SWEEP_SECONDS)) / 2
    marker = bar.move_to(w=round(bar.w * _MARKER_SHARE))
    canvas.box(marker.move(along * (bar.w - marker.w), 0), theme.GOLD, radius=4)
    if cancel:
        place = FRect(0, 0, 160, BUTTON_HEIGHT).move_to(midbottom=(box.centerx, box.bottom - MARGIN + 4))
        button(canvas, place, Button("Cancel", cancel, "escape"))
