"""A figure's options, as a hand of cards under the map."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.rules.skirmish.figures import Letter
from game.rules.skirmish.options import Card
from game.ui.skirmish.tokens import FOOTINGS
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import columns
from game.ui.widgets.theme import Style

HEIGHT = 128
_WIDEST = 150
_TITLE = Style("bold", 12, theme.INK)
_TEXT = Style("sans", 11.6, (44, 38, 32))
_PAPER = (240, 232, 212)
_HEAD = 36
_LEAST_SIZE = 8
_EMBLEMS: dict[Letter, str] = {
    "a": "boot", "b": "charge", "c": "dodge", "d": "kneel", "e": "hand", "f": "bow", "g": "rise",
    "h": "spell", "i": "disbelieve", "j": "sword", "k": "shield", "l": "bow", "m": "hand", "n": "disengage",
    "o": "grapple", "p": "rise", "q": "kneel", "r": "spell", "s": "disbelieve", "t": "fist", "u": "dagger",
    "v": "disengage",
}  # fmt: skip


def draw_hand(
    canvas: Canvas,
    rect: FRect,
    cards: Sequence[Card],
    held: Letter | None,
    choose: Callable[[Letter], object],
) -> None:
    """The card held is raised. A closed card is dimmed, and says why in place of its text."""
    row = FRect(0, 0, min(rect.w - 12, _WIDEST * len(cards)), rect.h - 14)
    row.midbottom = rect.centerx, rect.bottom - 4
    for cell, (option, fault) in zip(columns(row, len(cards), 4), cards, strict=True):
        tip = f"({option.letter}) {option.title}. {option.text}" + (f"\n{fault}" if fault else "")
        name, id, click = f"Option {option.letter}", f"option-{option.letter}", partial(choose, option.letter)
        is_hot = canvas.hit_area(HitArea(cell.copy(), name, tip, click, rule=fault, id=id))
        is_held = option.letter == held and not fault
        cell.y -= 6 if is_held else 2 if is_hot and not fault else 0
        colour = FOOTINGS[option.footing]
        if is_held:
            canvas.box(cell.inflate(6, 6), theme.WHITE, radius=9)
        canvas.box(cell, theme.CARD if fault else colour, radius=7)
        body = FRect(cell.x + 2, cell.y + _HEAD, cell.w - 4, cell.h - _HEAD - 2)
        canvas.box(body, theme.BACK if fault else _PAPER, radius=5)

        ink = theme.FAINT if fault else theme.INK
        canvas.emblem(_EMBLEMS[option.letter], (cell.x + 12, cell.y + 12), 16, ink)
        canvas.text(option.letter, (cell.x + 12, cell.y + 27), _TITLE._replace(size=11, colour=ink), "center")
        width = cell.w - 27
        title = _fitted(canvas, option.title, _TITLE.in_(theme.MUTED if fault else theme.INK), width, _HEAD)
        top = cell.y + (_HEAD - canvas.height(option.title, title, width)) / 2
        canvas.paragraph(option.title, (cell.x + 24, top), title, width)

        words, style = (fault, _TEXT.in_(theme.MUTED)) if fault else (option.text, _TEXT)
        style = _fitted(canvas, words, style, body.w - 6, body.h - 2)
        canvas.paragraph(words, (body.x + 3, body.y + 2), style, body.w - 6)


def _fitted(canvas: Canvas, text: str, style: Style, width: float, height: float) -> Style:
    """The style, made smaller until the text fits with no word cut short."""
    while style.size > _LEAST_SIZE and (
        canvas.height(text, style, width) > height
        or any(line.endswith("…") for line in canvas.lines(text, style, width))
    ):
        style = style._replace(size=style.size - 0.5)
    return style
