"""The list beside the page: the chapters and the open one's headings, or what a search has found."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.manual import markdown
from game.manual.chapters import ManualLocation, pages
from game.manual.search import Hit
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Scroll
from game.ui.widgets.theme import BODY, HEADING, SMALL, STRONG, Style

_CHAPTER = HEADING._replace(size=15)


class Line(NamedTuple):
    label: str
    place: ManualLocation
    style: Style
    height: float
    indent: float = 0
    aside: str = ""
    excerpt: str = ""


def headings(open_chapter: str) -> list[Line]:
    lines = []
    for name in pages():
        lines.append(Line(markdown.title(name), ManualLocation(name, markdown.title(name)), _CHAPTER, 32))
        for it in markdown.chapter(name)[1:] if name == open_chapter else ():
            style = BODY if it.level == 2 else BODY._replace(size=13.5, colour=theme.MUTED)
            lines.append(Line(it.heading, it.place, style, 23, 12 * (it.level - 1)))
    return lines


def findings(hits: Sequence[Hit]) -> list[Line]:
    return [
        Line(it.place.heading, it.place, STRONG, 46, aside=it.place.chapter.capitalize(), excerpt=it.excerpt)
        for it in hits
    ]


class Sidebar:
    def __init__(self) -> None:
        self._scroll = Scroll()
        self._followed: object = None

    def draw(
        self,
        canvas: Canvas,
        rect: FRect,
        lines: Sequence[Line],
        here: ManualLocation,
        go: Callable[[ManualLocation], object],
    ) -> None:
        """The line for `here` is lit, and brought into view when it changes."""
        rows, y = [], 0.0
        for line in lines:
            rows.append(FRect(rect.x, y, rect.w, line.height))
            y += line.height
            if line.place[:2] == here[:2] and self._followed != (here, len(lines)):
                self._followed = here, len(lines)
                self._scroll.offset = min(max(self._scroll.offset, y - rect.h + 40), y - line.height - 40)
        with self._scroll.area(canvas, rect, y) as top:
            for line, row in zip(lines, rows, strict=True):
                if row.move(0, top).colliderect(rect):
                    _draw_line(canvas, row.move(0, top), line, line.place[:2] == here[:2], go)


def _draw_line(
    canvas: Canvas, row: FRect, line: Line, is_here: bool, go: Callable[[ManualLocation], object]
) -> None:
    is_hot = canvas.hit_area(HitArea(row.copy(), f"Read {line.label}", click=partial(go, line.place)))
    if is_here or is_hot:
        canvas.box(row, theme.RAISED if is_here else theme.CARD, radius=5)
    left, right = row.x + 10 + line.indent, row.right - 8
    y = row.y + 14 if line.aside else row.centery
    if line.aside:
        canvas.text(line.excerpt, (left, y + 18), SMALL, width=right - left)
        right = canvas.text(line.aside, (right, y), SMALL.in_(theme.GOLD), "midright").x - 6
    canvas.text(
        line.label,
        (left, y),
        line.style.in_(theme.BRIGHT_GOLD) if is_here else line.style,
        width=right - left,
    )
