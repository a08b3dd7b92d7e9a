"""The manual's sidebar: the table of contents, or the search results."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.manual import markdown
from game.manual.chapters import ManualLocation, pages
from game.manual.search import SearchHit
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Scroll
from game.ui.widgets.theme import BODY, HEADING, SMALL, STRONG, Style

_CHAPTER = HEADING._replace(size=15)


class SidebarLine(NamedTuple):
    label: str
    location: ManualLocation
    style: Style
    height: float
    indent: float = 0
    aside: str = ""
    excerpt: str = ""


def headings(open_chapter: str) -> list[SidebarLine]:
    lines = []
    for name in pages():
        title = markdown.title(name)
        lines.append(SidebarLine(title, ManualLocation(name, title), _CHAPTER, 32))
        for section in markdown.chapter(name)[1:] if name == open_chapter else ():
            style = BODY if section.level == 2 else BODY._replace(size=13.5, colour=theme.MUTED)
            lines.append(SidebarLine(section.heading, section.location, style, 23, 12 * (section.level - 1)))
    return lines


def search_results(hits: Sequence[SearchHit]) -> list[SidebarLine]:
    return [
        SidebarLine(location.heading, location, STRONG, 46, 0, location.chapter.capitalize(), excerpt)
        for location, excerpt in hits
    ]


class Sidebar:
    def __init__(self) -> None:
        self._scroll = Scroll()
        self._followed: object = None

    def draw(
        self,
        canvas: Canvas,
        rect: FRect,
        lines: Sequence[SidebarLine],
        here: ManualLocation,
        go: Callable[[ManualLocation], object],
    ) -> None:
        """The line for `here` is highlighted, and brought into view when it changes."""
        rows, y = [], 0.0
        for line in lines:
            rows.append(FRect(rect.x, y, rect.w, line.height))
            y += line.height
            if line.location[:2] == here[:2] and self._followed != (here, len(lines)):
                self._followed = here, len(lines)
                self._scroll.offset = min(max(self._scroll.offset, y - rect.h + 40), y - line.height - 40)
        with self._scroll.area(canvas, rect, y) as top:
            for line, row in zip(lines, rows, strict=True):
                if row.move(0, top).colliderect(rect):
                    _draw_line(canvas, row.move(0, top), line, line.location[:2] == here[:2], go)


def _draw_line(
    canvas: Canvas, row: FRect, line: SidebarLine, is_here: bool, go: Callable[[ManualLocation], object]
) -> None:
    is_hot = canvas.hit_area(HitArea(row.copy(), f"Read {line.label}", click=partial(go, line.location)))
    if is_here or is_hot:
        canvas.box(row, theme.RAISED if is_here else theme.CARD, radius=5)
    left, right = row.x + 10 + line.indent, row.right - 8
    y = row.y + 14 if line.aside else row.centery
    if line.aside:
        canvas.text(line.excerpt, (left, y + 18), SMALL, width=right - left)
        right = canvas.text(line.aside, (right, y), SMALL.in_(theme.GOLD), "midright").x - 6
    style = line.style.in_(theme.BRIGHT_GOLD) if is_here else line.style
    canvas.text(line.label, (left, y), style, width=right - left)
