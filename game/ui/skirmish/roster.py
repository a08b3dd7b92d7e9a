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
from game.ui.widgets.theme import SMALL, STRONG

_ORDERS = theme.BODY.in_(theme.MUTED)
_NAME, _NOTE = STRONG._replace(size=12.5), SMALL._replace(size=11.5)
_TOKEN, _ROW, _WIDEST, _NARROWEST = 40, 80, 120, 76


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
    has_row = 0 < len(figures) * _NARROWEST <= width and height + _ROW <= rect.h
    room = rect.h - _ROW * has_row
    canvas.paragraph(words, (rect.x + 12, rect.y + (room - height) / 2), _ORDERS, width, centred=True)
    if not has_row:
        return
    row = FRect(0, 0, min(width, _WIDEST * len(figures)), _ROW - 4)
    row.midbottom = rect.centerx, rect.bottom - 4
    for cell, figure in zip(columns(row, len(figures), 4), figures, strict=True):
        _draw_figure(canvas, cell, skirmish, figure, bool(ready) and figure.id not in ready, choose)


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
    note, colour = (gifts[0][0], theme.GOLD) if gifts else (f"ST {figure.st_left}", theme.MUTED)
    canvas.text(note, (cell.centerx, cell.bottom - 10), _NOTE.in_(colour), "center", width=cell.w - 2)
