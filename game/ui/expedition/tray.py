"""The cards under the map: paces, ways to meet a test or a foe, or warbands to muster."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.rules.ruleset import Action
from game.ui.expedition.commander import Option
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Spot
from game.ui.kit.theme import SMALL, STRONG
from game.ui.kit.widgets import columns
from game.ui.table.screen import HINT

HEIGHT = 92
_WIDEST = 270
_WORDS = SMALL._replace(size=12)
_LINES, _LINE = 3, 15


def spot_name(option: Option) -> str:
    return f"Card: {option.title}"


def draw_tray(
    canvas: Canvas,
    rect: FRect,
    options: Sequence[Option],
    take: Callable[[Option], object],
    hinted: Action | None,
) -> None:
    row = rect.inflate(-12, -12)
    row = row.inflate(min(0, _WIDEST * len(options) - row.w), 0)
    for number, (cell, it) in enumerate(zip(columns(row, len(options), 6), options, strict=True), 1):
        call = partial(take, it)
        tip = "\n".join(filter(None, (None if it.fault and it.action else it.tip, it.fault)))
        is_hot = canvas.spot(Spot(cell, spot_name(it), tip, call))
        canvas.bind(f"{number} [{number}]", call)
        edge = HINT if hinted and it.action == hinted else theme.GOLD if it.is_chosen else None
        fill = (
            theme.BACK if it.fault else theme.LIT if is_hot else theme.RAISED if it.is_chosen else theme.CARD
        )
        canvas.box(cell, fill, edge, 8)
        _draw_face(canvas, cell.inflate(-16, -8), it, number)


def _draw_face(canvas: Canvas, rect: FRect, it: Option, number: int) -> None:
    ink = theme.FAINT if it.fault else theme.BRIGHT_GOLD if it.is_chosen else theme.TEXT
    y, gold = rect.y + 12, theme.FAINT if it.fault else theme.GOLD
    canvas.emblem(it.emblem, (rect.x + 9, y), 19, ink)
    figure = canvas.text(it.figure, (rect.right, y), STRONG.in_(gold), "midright")
    room = figure.left - rect.x - 27
    style = STRONG if canvas.width(it.title, STRONG) <= room else STRONG._replace(size=11.5)
    canvas.text(it.title, (rect.x + 23, y), style.in_(ink), width=room)
    canvas.text(str(number), (rect.right + 2, rect.bottom - 6), _WORDS.in_(theme.FAINT), "midright")
    width = rect.w - 6
    lines = canvas.lines(it.fault or it.words, _WORDS, width)
    shown = [*lines[: _LINES - 1], " ".join(lines[_LINES - 1 :])]
    for index, line in enumerate(shown):
        at = rect.x, rect.y + 32 + index * _LINE
        canvas.text(line, at, _WORDS.in_(theme.FAINT) if it.fault else _WORDS, width=width)
