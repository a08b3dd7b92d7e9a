"""The order of battle dialog: both sides' pieces in the field, yet to come, and lost."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from pygame import FRect

from game.rules.hexes import Hex
from game.rules.rule_set import Scenario
from game.ui.play.tools.rule_set_interface import PRESENT, SECTIONS, ForceRow
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Button, Scroll, badge, choice, columns
from game.ui.widgets.dialogs import Dialog
from game.ui.widgets.theme import HEADING, SMALL, STRONG

_HEAD, _TABS, _ROW, _PICTURE = 36, 40, 38, 30


class ForceList(Dialog):
    width = 940

    def __init__(self, scenario: Scenario, rows: Iterable[ForceRow], find: Callable[[Hex], object]) -> None:
        super().__init__("Order of battle", [Button("Close", None, "escape return o", True)])
        self.rows, self._sides, self._find = list(rows), scenario.sides, find
        self._open(PRESENT)

    def _open(self, section: str) -> None:
        self._section, self._scrolls = section, (Scroll(), Scroll())

    def _listed(self, side: str, section: str) -> list[ForceRow]:
        return [row for row in self.rows if (row.side, row.section) == (side, section)]

    def body_height(self, canvas: Canvas, width: float) -> float:
        longest = max(Counter((row.side, row.section) for row in self.rows).values(), default=1)
        return min(_TABS + _HEAD + _ROW * longest, canvas.rect.h - 200)

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        tabs = rect.move_to(size=(420, _TABS - 12), midtop=rect.midtop)
        options = {section: (section, "") for section in SECTIONS}
        choice(canvas, tabs, "Show", options, self._section, self._open)
        lists = columns(FRect(rect.x, rect.y + _TABS, rect.w, rect.h - _TABS), 2, 24)
        for side, column, scroll in zip(self._sides, lists, self._scrolls, strict=True):
            badge(canvas, side, (column.x + 19, column.y + 14), 26)
            canvas.text(side.name, (column.x + 44, column.y + 14), HEADING, width=column.w - 44)
            rows = self._listed(side.id, self._section)
            body = FRect(column.x, column.y + _HEAD, column.w, column.h - _HEAD)
            with scroll.area(canvas, body, _ROW * len(rows)) as y:
                if not rows:
                    canvas.text("None known", (body.x + 44, y + _ROW / 2), SMALL)
                for index, row in enumerate(rows):
                    if (cell := FRect(body.x, y + index * _ROW, body.w, _ROW - 2)).colliderect(body):
                        self._draw_row(canvas, cell, row)

    def _draw_row(self, canvas: Canvas, rect: FRect, row: ForceRow) -> None:
        find, width = row.hex and partial(self.close, partial(self._find, row.hex)), rect.w - 50
        tip = row.state if canvas.width(row.state, SMALL) > width else ""
        is_hot = canvas.hit_area(HitArea(rect.copy(), row.name, tip, find))
        canvas.box(rect, theme.LIT if is_hot and find else theme.CARD, radius=5)
        canvas.blit(row.picture(canvas.px(_PICTURE)), (rect.x + 19, rect.centery))
        canvas.text(row.name, (rect.x + 44, rect.centery - 8), STRONG._replace(size=13), width=width)
        canvas.text(row.state, (rect.x + 44, rect.centery + 8), SMALL, width=width)
