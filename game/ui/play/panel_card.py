"""Draws the side panel's card, and a side's badge with its score."""

from pygame import FRect

from game.rules.rule_set import Side
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import badge
from game.ui.widgets.theme import HEADING, SMALL, STRONG

PAD = 12


def card(canvas: Canvas, rect: FRect, height: float, title: str = "") -> FRect:
    """Draw a card from the top of `rect` for a body of some height, and return the body."""
    width = rect.w - 2 * PAD
    head = canvas.height(title, HEADING, width) + 15 if title else PAD
    canvas.box(FRect(rect.x, rect.y, rect.w, head + height + PAD), theme.CARD, radius=8)
    canvas.paragraph(title, (rect.x + PAD, rect.y + 9), HEADING, width)
    return FRect(rect.x + PAD, rect.y + head, width, height)


def draw_side_score(canvas: Canvas, cell: FRect, side: Side, figure: str, tip: str) -> None:
    """A side's badge and name, over the figure that says how it stands."""
    canvas.hit_area(HitArea(cell, f"{side.name}’s standing", tip))
    badge(canvas, side, (cell.x + 17, cell.y + 19), 34)
    name = side.name if canvas.width(side.name, SMALL) <= cell.w - 42 else side.name.removeprefix("The ")
    canvas.text(name, (cell.x + 42, cell.y + 8), SMALL, width=cell.w - 42)
    canvas.text(figure, (cell.x + 42, cell.y + 27), STRONG._replace(size=16), width=cell.w - 40)
