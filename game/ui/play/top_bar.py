"""Draws the title and the turn in a game screen's top bar."""

from pygame import FRect

from game.rules.rule_set import Position, Side
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import badge, fitted_title
from game.ui.widgets.theme import BODY, STRONG, TITLE

_GAP = 20


def draw_title(canvas: Canvas, bar: FRect, title: str, widest: float, size: float = 20) -> float:
    """Returns the x at which the rest of the bar begins. A narrow bar may give no title."""
    box = fitted_title(canvas, title, (bar.x + 16, bar.centery), TITLE._replace(size=size), widest)
    return box.right + _GAP * bool(title)


def draw_turn(
    canvas: Canvas, rect: FRect, position: Position, side: Side, when: str, doing: str = ""
) -> None:
    """A side's badge, beside how far the game has come and what that side is doing."""
    x, y = rect.x + 38, rect.centery
    badge(canvas, side, (rect.x + 15, y), 30)
    canvas.text(when, (x, y - 9), BODY.in_(theme.MUTED))
    words = "The end" if position.state.outcome else " · ".join(filter(None, (side.name, doing)))
    canvas.text(words, (x, y + 9), STRONG.in_(theme.GOLD), width=rect.right - x)
