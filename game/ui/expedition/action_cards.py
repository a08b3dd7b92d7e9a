"""The cards under the map: paces, ways to meet a test or a foe, or warbands to muster."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.rules.rule_set import Action
from game.ui.expedition.controller import ActionCard
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import columns, fitted_lines
from game.ui.widgets.theme import SMALL, STRONG

HEIGHT = 92
_WIDEST = 270
_WORDS = SMALL._replace(size=12)
_LINES, _LINE = 4, 15
# Words that would not fit are set smaller and closer, which gains a line.
_TIGHT_WORDS, _TIGHT_LINE = SMALL._replace(size=11), 12


def draw_tray(
    canvas: Canvas,
    rect: FRect,
    cards: Sequence[ActionCard],
    take: Callable[[ActionCard], object],
    hinted: Action | None,
) -> None:
    row = rect.inflate(-12, -12)
    row = row.inflate(min(0, _WIDEST * len(cards) - row.w), 0)
    for number, (cell, card) in enumerate(zip(columns(row, len(cards), 6), cards, strict=True), 1):
        call = partial(take, card)
        tip = "\n".join(filter(None, (None if card.fault and card.action else card.tip, card.fault)))
        area = HitArea(cell, f"Card: {card.title}", tip, call, rule=card.fault, id=card.id)
        is_hot = canvas.hit_area(area)
        canvas.bind(f"{number} [{number}]", call)
        edge = theme.HINT if hinted and card.action == hinted else theme.GOLD if card.is_chosen else None
        fill = theme.LIT if is_hot else theme.RAISED if card.is_chosen else theme.CARD
        canvas.box(cell, theme.BACK if card.fault else fill, edge, 8)
        _draw_face(canvas, cell.inflate(-16, -8), card, number)


def _draw_face(canvas: Canvas, rect: FRect, card: ActionCard, number: int) -> None:
    ink = theme.FAINT if card.fault else theme.BRIGHT_GOLD if card.is_chosen else theme.TEXT
    y, gold = rect.y + 12, theme.FAINT if card.fault else theme.GOLD
    canvas.emblem(card.emblem, (rect.x + 9, y), 19, ink)
    figure = canvas.text(card.figure, (rect.right, y), STRONG.in_(gold), "midright")
    room, style = figure.left - rect.x - 27, STRONG
    if canvas.width(card.title, style) > room:
        style = STRONG._replace(size=12.5)
    titles = fitted_lines(canvas, card.title, style, room, 2)
    for index, line in enumerate(titles):
        canvas.text(line, (rect.x + 23, y + index * _LINE), style.in_(ink), width=room)
    words, width = card.fault or card.words, rect.w - 6
    if canvas.width(card.title, style) + canvas.width(card.caution, _TIGHT_WORDS) < room:
        canvas.text(card.caution, (rect.right, y), _TIGHT_WORDS, "midright")
    elif card.caution:
        words = f"{card.caution}. {words}".replace("\n", " ")
    y, most, style, pitch = y + len(titles) * _LINE + 4, _LINES - len(titles), _WORDS, _LINE
    if len(canvas.lines(words, style, width)) > most:
        y, most, style, pitch = y - 3, most + 1, _TIGHT_WORDS, _TIGHT_LINE
    style = style.in_(theme.FAINT) if card.fault else style
    for index, line in enumerate(fitted_lines(canvas, words, style, width, most)):
        canvas.text(line, (rect.x, y + index * pitch), style, width=width)
    canvas.text(str(number), (rect.right + 2, rect.bottom - 6), _WORDS.in_(theme.FAINT), "midright")
