"""Draws one chapter of the manual, scrolled to a location, with a rule or search hits highlighted."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.manual import markdown
from game.manual.chapters import ManualLocation
from game.manual.search import spans
from game.ui.manual.diagrams import picture
from game.ui.manual.typesetting import Column, Fragment, Passage, typeset
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Scroll
from game.ui.widgets.fonts import font
from game.ui.widgets.theme import Colour

_WIDEST = 700
_MARGIN = 22
_RULE_COLOUR = (74, 60, 28)
_HIT_COLOUR = (34, 78, 116)
_LINE_STEP = 48
# How far down the page a rule is put when its heading is too far above to show with it.
_EYE_LEVEL = 0.4


class Page:
    def __init__(self, location: ManualLocation, *, marks_rule: bool = False) -> None:
        self.location = location
        self.heading = markdown.section(location).heading  # the one being read
        self.scroll = Scroll()
        self._marks_rule = marks_rule
        self._size = 0.0, 0.0
        self._initial_offset = 0.0

    def draw(
        self, canvas: Canvas, rect: FRect, query: str, follow: Callable[[ManualLocation], object]
    ) -> None:
        width = min(_WIDEST, rect.w - 2 * _MARGIN)
        column = self._column(canvas, width, rect.h)
        # There is room below the end for the last heading to come to the top.
        height = max(column.height + 2 * _MARGIN, max(column.tops.values()) + rect.h)
        with self.scroll.area(canvas, rect, height) as top:
            shift = rect.centerx - width / 2, top + _MARGIN
            window = rect.move(-shift[0], -shift[1])
            for band, colour in column.bands:
                if band.colliderect(window):
                    canvas.fill(band.move(shift), colour)
            for frame, name in column.diagrams:
                if frame.colliderect(window):
                    canvas.blit(picture(name, canvas.px(width)), frame.move(shift).topleft, "topleft")
                    canvas.box(frame.move(shift), None, theme.DULL_GOLD, 0)
            if self._marks_rule and (rule := self._quoted(column)):
                self._highlight_rule(canvas, rule, shift)
            for passage in column.passages:
                if passage.rect.colliderect(window):
                    _highlight(canvas, passage, spans(query, passage.text), _HIT_COLOUR, shift)
                    for fragment in passage.fragments:
                        _write(canvas, fragment._replace(rect=fragment.rect.move(shift)), follow)
        if self.scroll.offset != self._initial_offset:
            passed = [name for name, y in column.tops.items() if y <= self.scroll.offset + 2 * _MARGIN]
            self.heading = passed[-1]
        page_step = rect.h - _LINE_STEP
        steps = {"up": -_LINE_STEP, "down": _LINE_STEP, "page up": -page_step, "page down": page_step}
        canvas.keys |= {key: partial(self._move, by) for key, by in steps.items()}
        canvas.keys |= {"home": partial(self._move, -height), "end": partial(self._move, height)}

    def _move(self, by: float) -> None:
        self.scroll.offset += by

    def _column(self, canvas: Canvas, width: float, room: float) -> Column:
        """Typeset the chapter. Scroll to the location at first, and whenever the window changes size."""
        column = typeset(self.location.chapter, width, canvas.scale)
        if self._size != (width, canvas.scale):
            self._size, offset = (width, canvas.scale), column.tops[self.heading]
            if (rule := self._quoted(column)) and rule.rect.bottom + 2 * _MARGIN > offset + room:
                offset = rule.rect.y - room * _EYE_LEVEL
            self.scroll.offset = self._initial_offset = offset
        return column

    def _quoted(self, column: Column) -> Passage | None:
        wanted = self.location.heading, self.location.quote
        matching = (passage for passage in column.passages if (passage.heading, passage.text) == wanted)
        return next(matching, None) if self.location.quote else None

    def _highlight_rule(self, canvas: Canvas, rule: Passage, shift: tuple[float, float]) -> None:
        """Highlight a rule's table row or sentence, with a bar in the margin."""
        block = (rule.row or rule.rect).move(shift)
        canvas.fill(FRect(shift[0] - 12, block.y, 3, block.h), theme.GOLD)
        if rule.row:
            canvas.fill(block, _RULE_COLOUR)
            return
        start = self.location.start
        end = start + len(rule.text[start:].partition(". ")[0]) + 1
        _highlight(canvas, rule, [(start, end)], _RULE_COLOUR, shift)


def _highlight(
    canvas: Canvas,
    passage: Passage,
    letters: list[tuple[int, int]],
    colour: Colour,
    shift: tuple[float, float],
) -> None:
    for fragment in passage.fragments:
        for span in letters:
            prefixes = (fragment.text[: max(0, end - fragment.start)] for end in span)
            left, right = (canvas.width(prefix, fragment.style) for prefix in prefixes)
            if right > left:
                canvas.fill(fragment.rect.move(shift).move(left - 1, 0).move_to(w=right - left + 2), colour)


def _write(canvas: Canvas, fragment: Fragment, follow: Callable[[ManualLocation], object]) -> None:
    """All typefaces on a line share its baseline."""
    rect, style = fragment.rect, fragment.style
    baseline = rect.centery + 0.33 * style.size
    ascent = font(style.face, canvas.px(style.size)).get_ascent()
    canvas.text(fragment.text, (rect.x, (canvas.px(baseline) - ascent) / canvas.scale), style, "topleft")
    if fragment.link and canvas.hit_area(
        HitArea(rect.copy(), fragment.text.strip(), click=partial(follow, fragment.link))
    ):
        canvas.fill(FRect(rect.x, baseline + 2, canvas.width(fragment.text.rstrip(), style), 1), style.colour)
