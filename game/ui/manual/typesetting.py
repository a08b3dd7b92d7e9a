"""Lays out a chapter of the manual: where each word, rule line and diagram goes in the column."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pygame import FRect, Surface, Vector2

from game.manual.chapters import ManualLocation, pages
from game.manual.markdown import DiagramBlock, Paragraph, Run, Section, Table, Text, chapter, plain
from game.ui.manual.diagrams import size_of
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.theme import Colour, Style

LINK = (138, 196, 240)
_PROSE = Style("serif", 16)
_CELL = Style("sans", 14.5)
_CELL_HEAD = Style("semibold", 13.5, theme.GOLD)
_CAPTION = Style("italic", 14.5, theme.MUTED)
_HEADINGS = {1: theme.BANNER, 2: theme.TITLE._replace(size=22), 3: theme.HEADING._replace(size=17)}
_ABOVE = {1: 0, 2: 26, 3: 14}
_LEADING = 1.48
_GAP = 12
_INDENT = 26
_CELL_PAD = (10, 4)


class Fragment(NamedTuple):
    """Words in one style on one line. `start` counts the letters of its passage that come before."""

    text: str
    rect: FRect
    style: Style
    start: int
    link: ManualLocation | None


class Passage(NamedTuple):
    """A heading, paragraph, caption or table cell."""

    heading: str
    text: str
    fragments: list[Fragment]
    rect: FRect
    row: FRect | None = None  # of its table


class Column:
    def __init__(self, canvas: Canvas, sections: Iterable[Section], width: float) -> None:
        self.passages: list[Passage] = []
        self.bands: list[tuple[FRect, Colour]] = []
        self.diagrams: list[tuple[FRect, str]] = []
        self.tops: dict[str, float] = {}  # of each heading
        self.height = 0.0
        self._measure, self._width, self._heading = canvas.width, width, ""
        for section in sections:
            self._set_heading(section)
            for block in section.blocks:
                match block:
                    case Paragraph():
                        self._set_paragraph(block)
                    case Table():
                        self._set_table(block)
                    case DiagramBlock():
                        self._set_diagram(block)
                self.height += _GAP

    def _set_heading(self, section: Section) -> None:
        level, self._heading = min(section.level, 3), section.heading
        self.height += _ABOVE[level]
        self.tops[section.heading] = self.height
        self._add((Run(section.heading),), _HEADINGS[level])
        if level < 3:
            self.bands.append((FRect(0, self.height, self._width, 1), theme.DULL_GOLD))
        self.height += _GAP if level < 3 else 4

    def _set_paragraph(self, block: Paragraph) -> None:
        left = _INDENT * block.depth
        self.height -= _GAP / 2 * bool(block.depth)
        if block.marker:
            marker = self._passage((Run(block.marker),), _PROSE.in_(theme.GOLD), left - 20, self.height, 20)
            self.passages.append(marker)
        self._add(block.text, _PROSE, left)

    def _set_diagram(self, block: DiagramBlock) -> None:
        rect = FRect((0, self.height + 4), size_of(block.diagram, self._width))
        self.diagrams.append((rect, block.diagram))
        self.height = rect.bottom + 6
        self._add(block.text, _CAPTION)
        self.height += 4

    def _set_table(self, block: Table) -> None:
        across, down = _CELL_PAD
        widths = self._widths(block)
        for number, cells in enumerate(block.rows):
            row, left = FRect(0, self.height, sum(widths), 0), 0.0
            for cell, width in zip(cells, widths, strict=True):
                style = _CELL if number else _CELL_HEAD
                passage = self._passage(cell, style, left + across, row.y + down, width - 2 * across + 1)
                self.passages.append(passage._replace(row=row))
                row.h, left = max(row.h, passage.rect.h + 2 * down), left + width
            if number % 2 == 0:
                self.bands.append((row, theme.CARD if number else theme.RAISED))
            self.height = row.bottom
        self.bands.append((FRect(0, self.height, sum(widths), 1), theme.RAISED))
        self.height += 6

    def _widths(self, block: Table) -> list[float]:
        """Narrow columns get all that they want, and wide ones share the rest. Spare room is spread."""
        wanted = [self._widest(cells) + 2 * _CELL_PAD[0] for cells in zip(*block.rows, strict=True)]
        if (spare := self._width - sum(wanted)) >= 0:
            return [width + spare / len(wanted) for width in wanted]
        room, widths = self._width, dict[int, float]()
        for index in sorted(range(len(wanted)), key=wanted.__getitem__):
            widths[index] = min(wanted[index], room / (len(wanted) - len(widths)))
            room -= widths[index]
        return [widths[index] for index in range(len(wanted))]

    def _widest(self, cells: Sequence[Text]) -> float:
        return max(sum(self._measure(run.text, _styled(_CELL, run)) for run in cell) for cell in cells) + 6

    def _add(self, text: Text, style: Style, left: float = 0) -> None:
        self.passages.append(self._passage(text, style, left, self.height, self._width - left))
        self.height = self.passages[-1].rect.bottom

    def _passage(self, text: Text, base: Style, left: float, top: float, width: float) -> Passage:
        """Lines break only after a space, so that a full stop stays with the bold word before it."""
        fragments: list[Fragment] = []
        line_height, x, y, start, may_break = base.size * _LEADING, left, top, 0, False
        for run in text:
            style, is_begun = _styled(base, run), False
            for word in re.findall(r"[^ ]+ *| +", run.text):
                if may_break and x + self._measure(word.rstrip(), style) > left + width:
                    x, y, is_begun = left, y + line_height, False
                if not is_begun:
                    fragments.append(Fragment("", FRect(x, y, 0, line_height), style, start, run.link))
                fragment = fragments[-1] = fragments[-1]._replace(text=fragments[-1].text + word)
                fragment.rect.w = self._measure(fragment.text, style)
                x, start = fragment.rect.right, start + len(word)
                is_begun, may_break = True, word.endswith(" ")
        return Passage(self._heading, plain(text), fragments, FRect(left, top, width, y + line_height - top))


@lru_cache(maxsize=len(pages()))
def typeset(name: str, width: float, scale: float) -> Column:
    ruler = Canvas(Surface((1, 1)), Vector2())
    ruler.scale = scale
    return Column(ruler, chapter(name), width)


def _styled(base: Style, run: Run) -> Style:
    style = base.in_(LINK) if run.link else base
    match run.markup:
        case "strong":
            return style._replace(face="semibold" if base.face == "sans" else "serif-bold")
        case "em":
            return style._replace(face="italic")
        case "code_inline":
            return style._replace(face="semibold")
    return style
