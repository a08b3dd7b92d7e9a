"""The dialog in which two people at one screen give their names, or pick a pair who have played before."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.record.counting import NO_NAMES
from game.record.tally import tallies
from game.rules.rule_set import Side
from game.saves.record_entry import LONGEST_NAME, tidy_name
from game.saves.record_file import Duel
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Button, TextField, badge, button
from game.ui.widgets.dialogs import BUTTON_HEIGHT, Dialog
from game.ui.widgets.theme import BODY, SMALL

_ROW, _PAIR_ROW, _LINE = BUTTON_HEIGHT + 8, 34, 26
_MOST_PAIRS = 4


class NamesDialog(Dialog):
    width = 540

    def __init__(
        self,
        sides: Sequence[Side],
        names: tuple[str, str],
        duels: Sequence[Duel],
        accept: Callable[[tuple[str, str]], object],
    ) -> None:
        keep = Button("Keep a tally", lambda: accept(self._names), "return", True)
        nameless = Button("No names", partial(accept, NO_NAMES))
        super().__init__("Who is playing?", [Button("Cancel", None, "escape"), nameless, keep])
        self._sides, self._keep, self._pairs = sides, keep, tallies(duels)[:_MOST_PAIRS]
        self._fill(names)

    @property
    def _names(self) -> tuple[str, str]:
        return tidy_name(self._fields[0].text), tidy_name(self._fields[1].text)

    @property
    def _problem(self) -> str:
        first, second = self._names
        if not (first and second):
            return "Type a name for each side."
        return "Give each a name of their own." if first.casefold() == second.casefold() else ""

    def closing(self, spec: Button) -> Button:
        if spec is self._keep and self._problem:
            return spec._replace(call=None, tip=self._problem)
        return super().closing(spec)

    def body_height(self, canvas: Canvas, width: float) -> float:
        return 2 * _ROW + _LINE + (_LINE + _PAIR_ROW * len(self._pairs) if self._pairs else 0)

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        canvas.bind("up down return", lambda: self._type_in(1 - self._seat))
        for seat, side in enumerate(self._sides):
            self._draw_name(canvas, FRect(rect.x, rect.y + seat * _ROW, rect.w, BUTTON_HEIGHT), side, seat)
        y = rect.y + 2 * _ROW
        words = self._problem or "Each game that you finish goes into your tally."
        canvas.text(words, (rect.x, y + 12), SMALL, width=rect.w - 120)
        swap = Button("Swap sides", lambda: self._fill(self._names[::-1]))
        button(canvas, FRect(rect.right - 110, y, 110, _LINE), swap)
        if self._pairs:
            canvas.text("Or go on with a tally", (rect.x, y + _LINE + 13), SMALL)
        for index, pair in enumerate(self._pairs):
            row = FRect(rect.x, y + 2 * _LINE + index * _PAIR_ROW, rect.w, _PAIR_ROW - 4)
            button(canvas, row, Button(pair.words, partial(self._fill, pair.names)))

    def _draw_name(self, canvas: Canvas, row: FRect, side: Side, seat: int) -> None:
        badge(canvas, side, (row.x + 14, row.centery), 28)
        canvas.text(side.name, (row.x + 36, row.centery), BODY, width=140)
        box, field = FRect(row.x + 184, row.y, row.w - 184, row.h), self._fields[seat]
        field.text = field.text[:LONGEST_NAME]
        if seat == self._seat:
            field.draw(canvas, box)
            return
        is_hot = canvas.hit_area(HitArea(box, f"{side.name}: name", click=partial(self._type_in, seat)))
        canvas.box(box, theme.INK, theme.MUTED if is_hot else theme.LIT)
        canvas.text(field.text, (box.x + 10, box.centery), BODY, width=box.w - 20)

    def _type_in(self, seat: int) -> None:
        self._seat = seat

    def _fill(self, names: tuple[str, str]) -> None:
        self._fields, self._seat = [TextField(name) for name in names], 0
