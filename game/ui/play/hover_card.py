"""A card at the edge of the map that explains what is under the pointer."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect, Surface

from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.clear_place import clear_place
from game.ui.widgets.theme import SMALL, STRONG

PICTURE = 36
_PAD = 10
_WIDEST, _COLUMN = 300, 210
_ROUND_POINTER = 150  # the side of a square that the card keeps out of
_WORDS = SMALL._replace(size=12)


class HoverNote(NamedTuple):
    heading: str
    words: str
    picture: Surface | None = None


def _width(canvas: Canvas, note: HoverNote) -> float:
    lines = (canvas.width(line, _WORDS) for line in note.words.split("\n"))
    return 2 + max(canvas.width(note.heading, STRONG), *lines)


def _cells(canvas: Canvas, notes: Sequence[HoverNote], widest: float, is_column: bool) -> list[FRect]:
    """The room for each note, from the card's corner: side by side, or one below another."""
    cells, x, y = [], float(_PAD), 6.0
    for note in notes:
        indent = _indent(note)
        width = min(widest - indent, _width(canvas, note))
        height = max(20, canvas.height(note.words, _WORDS, width)) + 20
        cells.append(FRect(x, y, indent + width, height))
        x, y = (x, y + height + 4) if is_column else (x + indent + width + _PAD, y)
    return cells


def _indent(note: HoverNote) -> float:
    return PICTURE + 8 if note.picture else 0


def draw_hover_card(canvas: Canvas, field: FRect, notes: Sequence[HoverNote]) -> None:
    """As near the map's top left as hides no piece: a row, or else a column, or else its first note alone."""
    share = min(_WIDEST, (field.w - 16 - _PAD) / len(notes) - _PAD)
    avoided = [*canvas.pieces, FRect(0, 0, _ROUND_POINTER, _ROUND_POINTER).move_to(center=canvas.pointer)]
    room = field.inflate(-16, -16)
    for shown, widest, is_column in (
        (notes, share, False),
        (notes, _COLUMN, True),
        (notes[:1], _COLUMN, True),
    ):
        cells = _cells(canvas, shown, widest, is_column)
        size = max(cell.right for cell in cells) + _PAD, max(cell.bottom for cell in cells) + 6
        if size[1] <= room.h and (rect := clear_place(FRect(room.topleft, size), room, avoided)):
            canvas.box(rect, theme.GLASS, theme.DULL_GOLD, 8)
            for note, cell in zip(shown, cells, strict=True):
                _draw_note(canvas, cell.move(rect.topleft), note)
            return


def _draw_note(canvas: Canvas, cell: FRect, note: HoverNote) -> None:
    if note.picture:
        canvas.blit(note.picture, (cell.x + PICTURE / 2, cell.y + 2 + PICTURE / 2))
    x, style = cell.x + _indent(note), STRONG if note.picture else STRONG.in_(theme.GOLD)
    canvas.text(note.heading, (x, cell.y + 9), style, width=cell.right - x)
    canvas.paragraph(note.words, (x, cell.y + 19), _WORDS, cell.right - x)
