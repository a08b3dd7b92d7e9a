"""The bar under a map: what is selected, what to do next, any refusal, and buttons for orders."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.rules.refusals import Reason
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, button, fitted_lines, key_name
from game.ui.widgets.rule_links import link_to_rule
from game.ui.widgets.sprites import pip
from game.ui.widgets.theme import BODY, STRONG, Colour

LOW, TALL = 38, 60  # its heights: for a prompt alone, and with a heading and buttons
_MARGIN, _GAP = 10, 6
_BUTTON_HEIGHT = 36
_BUTTONS_SHARE = 0.56  # of the bar, at most
_TIGHT = 12.5


class OrderBar(NamedTuple):
    """What the bar says. `words` that are a `Reason` lead to their rule."""

    words: str
    heading: str = ""
    colour: Colour = theme.TEXT
    buttons: Sequence[Button] = ()
    is_preview: bool = False  # the words tell what a click would do, and no message displaces them


def draw_order_bar(canvas: Canvas, rect: FRect, bar: OrderBar) -> None:
    room = rect.inflate(-2 * _MARGIN, 0)
    room.w -= _draw_buttons(canvas, room, bar.buttons)
    if isinstance(bar.words, Reason):
        link_to_rule(canvas, room, bar.words)
        label = pip(" F1 for the rule ", canvas.px(16), theme.GOLD, theme.INK)
        room.w -= canvas.blit(label, room.midright, "midright").w + _GAP
    style = BODY.in_(bar.colour)
    if canvas.width(bar.words, style) > room.w:
        style = style._replace(size=_TIGHT)
    most = 3 if rect.h >= TALL and not bar.heading else 2
    lines = [(line, style) for line in fitted_lines(canvas, bar.words, style, room.w, most)]
    lines = [(bar.heading, STRONG.in_(theme.GOLD)), *lines] if bar.heading else lines
    step = min(21, (rect.h - 8) / max(1, len(lines)))
    for index, (line, line_style) in enumerate(lines):
        y = rect.centery + (index - (len(lines) - 1) / 2) * step
        canvas.text(line, (room.x, y), line_style, width=room.w)


def _draw_buttons(canvas: Canvas, room: FRect, buttons: Sequence[Button]) -> float:
    """At the right, each as wide as its words. Returns the width that they take."""
    widths = [canvas.width(f"{spec.label}   {key_name(spec.keys)}", STRONG) + 20 for spec in buttons]
    squeeze = min(1, room.w * _BUTTONS_SHARE / max(1, sum(widths)))
    taken = sum(width * squeeze + _GAP for width in widths)
    x = room.right - taken + _GAP
    for spec, width in zip(buttons, widths, strict=True):
        button(canvas, FRect(x, room.centery - _BUTTON_HEIGHT / 2, width * squeeze, _BUTTON_HEIGHT), spec)
        x += width * squeeze + _GAP
    return taken
