"""The tray under the map while no hand of options is shown: a side's orders, and its figures in a row."""

from collections.abc import Callable, Collection
from functools import partial

from pygame import FRect

from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.ui.skirmish import text, tokens
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import columns
from game.ui.widgets.theme import SMALL, STRONG, Style

_ORDERS = theme.BODY.in_(theme.MUTED)
_NAME, _NOTE = STRONG._replace(size=12.5), SMALL._replace(size=11.5)
_TOKEN, _ROW, _WIDEST, _GAP = 40, 80, 120, 4


def draw(
    canvas: Canvas,
    rect: FRect,
    skirmish: Skirmish,
    side: str,
    ready: Collection[str],
    choose: Callable[[Figure], object] | None,
) -> None:
    """Those who are not `ready` are dim, unless none is. A side too large for a row has only its orders."""
    terms, figures = skirmish.scenario.side(side), skirmish.figures_of(side)
    words, width = f"{terms.name}: {terms.orders}" if terms.orders else "", rect.w - 24
    height = canvas.height(words, _ORDERS, width)
    each = min(_WIDEST, width / max(1, len(figures))) - 2 * _GAP
    do_names_fit = each >= _TOKEN and all(_fits(canvas, figure.name, _NAME, each) for figure in figures)
    has_row = bool(figures) and do_names_fit and height + _ROW <= rect.h
    room = rect.h - _ROW * has_row
    canvas.paragraph(words, (rect.x + 12, rect.y + (room - height) / 2), _ORDERS, width, centred=True)
    if not has_row:
        return
    row = FRect(0, 0, min(width, _WIDEST * len(figures)), _ROW - 4)
    row.midbottom = rect.centerx, rect.bottom - 4
    for cell, figure in zip(columns(row, len(figures), _GAP), figures, strict=True):
        _draw_figure(canvas, cell, skirmish, figure, bool(ready) and figure.id not in ready, choose)


def _fits(canvas: Canvas, words: str, style: Style, width: float) -> bool:
    return [*canvas.lines(words, style, width)] == [words]


def _draw_figure(
    canvas: Canvas,
    cell: FRect,
    skirmish: Skirmish,
    figure: Figure,
    is_dim: bool,
    choose: Callable[[Figure], object] | None,
) -> None:
    gifts = text.ability_lines(figure)
    tip = "\n".join([text.scores(skirmish, figure), *(f"{name}: {rule}" for name, rule in gifts)])
    click = partial(choose, figure) if choose else None
    is_hot = canvas.hit_area(HitArea(cell, f"Figure: {figure.name}", tip, click, id=f"figure-{figure.id}"))
    canvas.box(cell, theme.RAISED if is_hot and choose else theme.CARD, radius=7)
    token = tokens.token(skirmish.scenario, figure, canvas.px(_TOKEN), is_dim=is_dim)
    canvas.blit(token, (cell.centerx, cell.y + 3 + _TOKEN / 2))
    name = _NAME.in_(theme.MUTED if is_dim else theme.TEXT)
    canvas.text(figure.name, (cell.centerx, cell.bottom - 25), name, "center", width=cell.w - 4)
    has_room = bool(gifts) and _fits(canvas, gifts[0][0], _NOTE, cell.w - 2)
    note, colour = (gifts[0][0], theme.GOLD) if has_room else (f"ST {figure.st_left}", theme.MUTED)
    canvas.text(note, (cell.centerx, cell.bottom - 10), _NOTE.in_(colour), "center", width=cell.w - 2)
