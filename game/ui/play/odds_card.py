"""Draws the odds before a roll: each modifier, each face of the die, and the exact chances."""

from fractions import Fraction

from pygame import FRect

from game.rules.odds import Odds, percent
from game.rules.refusals import Reason
from game.ui.play.panel_card import PAD, card
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import columns
from game.ui.widgets.theme import BODY, SMALL, STRONG

_LINE = 18
_FACES = 42
_HEADLINE = STRONG._replace(face="bold", size=20)
_HEAD = 42
_TEXT = BODY._replace(size=13)
_ROOMY = 6  # more faces than this take smaller marks
_MOST_ROLLS = 6**6  # a count of rolls beyond this tells a player nothing


def odds_summary(odds: Odds) -> str:
    """The odds in a line, by the result that the roller would like best."""
    tones = list(theme.palette.tones)
    best = max(odds.faces, key=lambda face: (tones.index(face.tone), face.roll))
    return f"{odds.headline} · {percent(odds.chances[best.words])} {best.words[0].lower()}{best.words[1:]}"


def draw_odds(canvas: Canvas, rect: FRect, odds: Odds) -> float:
    """A whole card, with a title and a headline above the table. Returns the y at which it ended."""
    width = rect.w - 2 * PAD
    body = card(canvas, rect, _HEAD + height(canvas, odds, width) - 8, odds.title)
    canvas.text(odds.headline, (body.x, body.y + 9), _HEADLINE, width=width)
    canvas.text(odds.detail, (body.x, body.y + 29), SMALL, width=width)
    draw(canvas, FRect(body.x, body.y + _HEAD, width, body.h), odds)
    return body.bottom + PAD


def height(canvas: Canvas, odds: Odds, width: float) -> float:
    rows = [*odds.factors, *((words, "100%") for words in _summed(odds))]
    return sum(_row_height(canvas, left, right, width) for left, right in rows) + _faces_height(odds) + 14


def draw(canvas: Canvas, rect: FRect, odds: Odds) -> None:
    y, total = rect.y, sum(face.ways for face in odds.faces)
    for factor in odds.factors:
        row = FRect(rect.x, y, rect.w, _row_height(canvas, *factor, rect.w))
        if canvas.hit_area(HitArea(row.copy(), factor.cause, rule=Reason(": ".join(factor), factor.rule))):
            canvas.box(row.inflate(8, 0), theme.RAISED, radius=4)
        y = _row(canvas, row, factor.cause, factor.effect, SMALL._replace(size=13))
    cells = columns(FRect(rect.x, y + 7, rect.w, _faces_height(odds)), len(odds.faces), 3)
    mark = STRONG if len(cells) <= _ROOMY else STRONG._replace(size=12)
    for cell, face in zip(cells, odds.faces, strict=True):
        is_counted = not _is_one_die(odds) and total <= _MOST_ROLLS
        exactly = f" That is {face.ways} rolls of {total}." if is_counted else ""
        when = "" if face.caption else f"On a {face.label}: "
        canvas.hit_area(HitArea(cell, f"Face {face.label}", f"{when}{face.words}.{exactly}"))
        canvas.box(cell, theme.palette.tones[face.tone], radius=5)
        canvas.text(face.label, (cell.centerx, cell.y + 11), SMALL.in_(theme.TEXT), "center")
        canvas.text("–" if face.mark == "-" else face.mark, (cell.centerx, cell.y + 28), mark, "center")
        if not _is_one_die(odds):
            share = f"{100 * face.ways / total:.1f}%"
            style = SMALL._replace(size=11.5, colour=theme.TEXT)
            canvas.text(share, (cell.centerx, cell.y + 45), style, "center")
    y += _faces_height(odds) + 14
    for words, chance in reversed(_summed(odds).items()):
        y = _row(canvas, FRect(rect.x, y, rect.w, 0), words, percent(chance), STRONG._replace(size=13))


def _is_one_die(odds: Odds) -> bool:
    return all(face.ways == 1 for face in odds.faces)


def _faces_height(odds: Odds) -> float:
    return _FACES if _is_one_die(odds) else _FACES + 14


def _summed(odds: Odds) -> dict[str, Fraction]:
    """The faces of one die are added up below them. The totals of several carry their own chances."""
    return odds.chances if _is_one_die(odds) else {}


def _room(canvas: Canvas, right: str, width: float) -> float:
    return width - max(canvas.width(right, _TEXT), canvas.width("100%", _TEXT)) - 10


def _row_height(canvas: Canvas, left: str, right: str, width: float) -> float:
    return canvas.height(left, _TEXT, _room(canvas, right, width)) + 1


def _row(canvas: Canvas, rect: FRect, left: str, right: str, style: theme.Style) -> float:
    canvas.text(right, (rect.right, rect.y + _LINE / 2), style, "midright")
    return canvas.paragraph(left, rect.topleft, _TEXT, _room(canvas, right, rect.w)) + 1
