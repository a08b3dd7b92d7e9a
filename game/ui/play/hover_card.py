"""A card at the edge of the map that explains what is under the pointer."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect, Surface

from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.theme import SMALL, STRONG

PICTURE = 36
_PAD = 10
_WIDEST = 300
_WORDS = SMALL._replace(size=12)


class HoverNote(NamedTuple):
    heading: str
    words: str
    picture: Surface | None = None


def _width(canvas: Canvas, note: HoverNote) -> float:
    lines = (canvas.width(line, _WORDS) for line in note.words.split("\n"))
    return 2 + max(canvas.width(note.heading, STRONG), *lines)


def draw_hover_card(canvas: Canvas, field: FRect, notes: Sequence[HoverNote]) -> None:
    """At the top of the map, or at the bottom when the pointer is in the way."""
    share = min(_WIDEST, (field.w - 16 - _PAD) / len(notes) - _PAD)
    indents = [PICTURE + 8 if note.picture else 0 for note in notes]
    widths = [min(share - indent, _width(canvas, note)) for note, indent in zip(notes, indents, strict=True)]
    tall = max(canvas.height(note.words, _WORDS, width) for note, width in zip(notes, widths, strict=True))
    wide = sum(widths) + sum(indents) + _PAD * (len(notes) + 1)
    rect = FRect(field.x + 8, field.y + 8, wide, max(tall, 20) + 32)
    if rect.inflate(60, 90).collidepoint(canvas.pointer):
        rect.bottom = field.bottom - 50
    canvas.box(rect, theme.GLASS, theme.DULL_GOLD, 8)
    x = rect.x + _PAD
    for note, indent, width in zip(notes, indents, widths, strict=True):
        if note.picture:
            canvas.blit(note.picture, (x + PICTURE / 2, rect.y + 8 + PICTURE / 2))
        style = STRONG if note.picture else STRONG.in_(theme.GOLD)
        canvas.text(note.heading, (x + indent, rect.y + 15), style, width=width)
        canvas.paragraph(note.words, (x + indent, rect.y + 25), _WORDS, width)
        x += indent + width + _PAD
