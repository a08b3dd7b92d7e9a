"""A scrolling list of a file's errors or warnings, and a dialog that shows one."""

import re
from collections.abc import Sequence
from pathlib import Path

from pygame import FRect

from game.files import BadFile
from game.rules.text import counted
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, Scroll
from game.ui.widgets.dialogs import Dialog
from game.ui.widgets.theme import BODY, SMALL, Colour

_INDENT = 18
_SPACE = 9
_TALLEST = 420
# A problem that begins so follows the name of its file.
_VERBS = ("is ", "has ", "does ", "cannot ")


class ProblemList:
    def __init__(self, path: Path | str, problems: Sequence[str], colour: Colour = theme.BRIGHT_RED) -> None:
        self.path, self.colour = path, colour
        self.problems = [_sentence(problem) for problem in problems]
        self._scroll = Scroll()

    def height(self, canvas: Canvas, width: float) -> float:
        rows = (canvas.height(problem, BODY, width - _INDENT) + _SPACE for problem in self.problems)
        return canvas.height(wrapped_path(canvas, self.path, width), SMALL, width) + sum(rows)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        with self._scroll.area(canvas, rect, self.height(canvas, rect.w)) as top:
            y = canvas.paragraph(wrapped_path(canvas, self.path, rect.w), (rect.x, top), SMALL, rect.w)
            for problem in self.problems:
                canvas.box(FRect(rect.x + 2, y + _SPACE + 6, 7, 7), self.colour, radius=4)
                y = canvas.paragraph(problem, (rect.x + _INDENT, y + _SPACE), BODY, rect.w - _INDENT)


class ProblemsDialog(Dialog):
    width = 780

    def __init__(self, title: str, problems: ProblemList, *buttons: Button) -> None:
        super().__init__(title, buttons or [Button("OK", None, "return escape", True)])
        self.list = problems

    def body_height(self, canvas: Canvas, width: float) -> float:
        return min(self.list.height(canvas, width) + _SPACE, _TALLEST)

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        self.list.draw(canvas, rect)


def wrapped_path(canvas: Canvas, path: Path | str, width: float) -> str:
    """A path in lines that end at its slashes, since wrapped text is broken only at spaces."""
    lines = [""]
    for part in re.split(r"(?<=[/\\])", str(path)):
        if lines[-1] and canvas.width(lines[-1] + part, SMALL) > width:
            lines.append("")
        lines[-1] += part
    return "\n".join(lines)


def _sentence(problem: str) -> str:
    """A problem as it reads in a window, without the name of its file before it."""
    words = re.sub("`(.*?)`", r"“\1”", problem)
    return f"It {words}" if words.startswith(_VERBS) else re.sub("^line ", "Line ", words)


def heading(fault: BadFile) -> str:
    return f"{Path(fault.path).name} has {counted(len(fault.problems), 'problem')}"
