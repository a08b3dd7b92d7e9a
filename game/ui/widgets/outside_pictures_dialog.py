"""Asks whether pictures from outside a map's folder may be copied into saves or a pack."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.rules.text import counted
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, Scroll
from game.ui.widgets.dialogs import Dialog
from game.ui.widgets.problem_list import wrapped_path
from game.ui.widgets.theme import BODY, SMALL

_TALLEST_LIST = 200
_INSET = 12


class OutsidePicturesDialog(Dialog):
    """Enter gives the safe answer."""

    width = 680

    def __init__(
        self, paths: Sequence[str], into: str, otherwise: str, answer: Callable[[bool], object]
    ) -> None:
        buttons = [
            Button("Cancel", None, "escape"),
            Button("Copy them in", partial(answer, True)),
            Button("Leave them out", partial(answer, False), "return", True),
        ]
        super().__init__(f"Copy these pictures into {into}?", buttons)
        self._paths, self._scroll = paths, Scroll()
        self._text = (
            f"The map uses {counted(len(paths), 'picture')} from outside its own folder. Whoever you send "
            f"{into} to would get a copy, so leave out any that is private.\n{otherwise}"
        )

    def body_height(self, canvas: Canvas, width: float) -> float:
        listed = canvas.height(self._list(canvas, width), SMALL, width - 2 * _INSET)
        return canvas.height(self._text, BODY, width) + min(listed, _TALLEST_LIST) + 3 * _INSET

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        top = canvas.paragraph(self._text, rect.topleft, BODY, rect.w) + _INSET
        box = FRect(rect.x, top, rect.w, rect.bottom - top)
        canvas.box(box, theme.INK, theme.DULL_GOLD)
        inside, listed = box.inflate(-2 * _INSET, -2 * _INSET + 2), self._list(canvas, rect.w)
        with self._scroll.area(canvas, inside, canvas.height(listed, SMALL, inside.w)) as y:
            canvas.paragraph(listed, (inside.x, y), SMALL, inside.w)

    def _list(self, canvas: Canvas, width: float) -> str:
        return "\n".join(wrapped_path(canvas, path, width - 2 * _INSET) for path in self._paths)
