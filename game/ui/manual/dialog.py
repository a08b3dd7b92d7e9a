"""The manual's full-window dialog: contents, search box and page."""

from functools import partial

from pygame import FRect

from game.manual.chapters import ManualLocation
from game.manual.markdown import locate
from game.manual.search import SearchHit, search
from game.rules.refusals import Reason
from game.ui.app import ManualTopic
from game.ui.manual.page import Page
from game.ui.manual.sidebar import Sidebar, headings, search_results
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import GAP, LONGEST_NAME, Button, button
from game.ui.widgets.dialogs import Dialog
from game.ui.widgets.theme import BODY, SMALL, STRONG, TITLE

_HEAD = 56
_PAD = 14
_BUTTON = (104, 32)


class ManualDialog(Dialog):
    """Opens at the rule behind a refusal or a modifier or, with none, at the topic."""

    def __init__(self, topic: ManualTopic, reason: Reason | None) -> None:
        controls = [Button("Controls", topic.show_controls, "f2")] if topic.show_controls else []
        super().__init__("Rules", [*controls, Button("Close", self.close, "escape f1", True)])
        rule = locate(reason.rule) if reason else None
        self.page = Page(rule or locate(topic.rule) or ManualLocation(topic.chapter), marks_rule=True)
        self.query = ""
        self.hits: list[SearchHit] = []
        self._chapter = topic.chapter
        self._opened_for = (self.page, reason) if reason and rule else None
        self._back_stack: list[Page] = []
        self._contents = Sidebar()

    def draw(self, canvas: Canvas) -> None:
        canvas.disable_input()
        canvas.fill(canvas.rect, theme.BACK)
        whole = canvas.rect
        self.draw_body(canvas, FRect(0, _HEAD, whole.w, self.body_height(canvas, whole.w)))
        canvas.fill(FRect(0, _HEAD - 1, whole.w, 1), theme.DULL_GOLD)
        cell = FRect((0, 0), _BUTTON).move_to(midright=(whole.right - _PAD, _HEAD / 2))
        for spec in reversed(self.buttons):
            button(canvas, cell, spec)
            cell = cell.move(-cell.w - GAP, 0)
        back = Button("Back", self._back if self._back_stack else None, tip="To the place before. (←)")
        button(canvas, cell, back)
        if back.call:
            canvas.bind("left", back.call)
        left = self._side_width(canvas) + _PAD
        canvas.text("The rules", ((left + cell.x) / 2, _HEAD / 2), TITLE, "center", cell.x - left)

    def body_height(self, canvas: Canvas, width: float) -> float:
        return canvas.rect.h - _HEAD

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        side = FRect(0, 0, self._side_width(canvas), rect.bottom)
        room = FRect(side.right, rect.y, rect.w - side.w - 12, rect.h)
        if self._opened_for and self._opened_for[0] is self.page:
            room = self._draw_reason(canvas, room, self._opened_for[1])
        self.page.draw(canvas, room, self.query, self._go)

        canvas.fill(side, theme.INK)
        self._draw_query(canvas, FRect(_PAD, (_HEAD - _BUTTON[1]) / 2, side.w - 2 * _PAD, _BUTTON[1]))
        listed = FRect(GAP, rect.y + GAP, side.w - GAP - 12, rect.h - 2 * GAP)
        here = ManualLocation(self.page.location.chapter, self.page.heading)
        if self.query.strip():
            count = f"{len(self.hits)} found. Enter goes to the next." if self.hits else "Nothing found."
            canvas.text(count, (listed.x + 10, listed.y + 10), SMALL, width=listed.w)
            listed = FRect(listed.x, listed.y + 26, listed.w, listed.h - 26)
        lines = search_results(self.hits) if self.query.strip() else headings(here.chapter)
        self._contents.draw(canvas, listed, lines, here, self._go)

    def _side_width(self, canvas: Canvas) -> float:
        return min(300, canvas.rect.w * 0.24)

    def _draw_reason(self, canvas: Canvas, room: FRect, words: str) -> FRect:
        """Draw the refusal or modifier that opened the manual. Returns the room below it."""
        width = room.w - 2 * _PAD - 70
        strip = FRect(room.x, room.y, room.w + 12, canvas.height(words, STRONG, width) + 16)
        canvas.fill(strip, theme.CARD)
        canvas.text("The rule for", (room.x + _PAD, strip.y + 17), SMALL)
        canvas.paragraph(words, (room.x + _PAD + 70, strip.y + 8), STRONG, width)
        return FRect(room.x, strip.bottom, room.w, room.h - strip.h)

    def _draw_query(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the search box, which takes typing without a click."""
        canvas.on_text = lambda letters: self._search(self.query + letters)
        canvas.bind("backspace", lambda: self._search(self.query[:-1]))
        canvas.bind("ctrl+backspace delete", partial(self._search, ""))
        canvas.bind("return", self._next_hit)
        canvas.box(rect, theme.BACK, theme.GOLD)
        inside = FRect(rect.x + 10, rect.y + 7, rect.w - 40, rect.h - 14)
        end = min(inside.x + canvas.width(self.query, BODY), inside.right - 2)
        with canvas.clipped(inside):
            canvas.text(self.query, (end, rect.centery), BODY, "midright")
            canvas.fill(FRect(end, inside.y, 1.5, inside.h), theme.TEXT)
        if self.query:
            cross = FRect(inside.right, rect.y, 30, rect.h)
            is_hot = canvas.hit_area(HitArea(cross, "Clear the search", click=partial(self._search, "")))
            style = theme.Style("sans", 20, theme.TEXT if is_hot else theme.MUTED)
            canvas.text("×", cross.center, style, "center")
        else:
            canvas.text("Type to search", (inside.x + 6, rect.centery), BODY.in_(theme.FAINT))

    def _go(self, location: ManualLocation) -> None:
        self._back_stack.append(self.page)
        self.page = Page(location)

    def _back(self) -> None:
        self.page = self._back_stack.pop()

    def _search(self, query: str) -> None:
        """The page follows the best hit. Back skips those that it passed while the word was being typed."""
        was_at_best = bool(self.hits and self._back_stack) and self.page.location == self.hits[0].location
        self.query = query[:LONGEST_NAME]
        self.hits = search(self.query, self._chapter)
        if self.hits:
            if was_at_best:
                self._back()
            self._go(self.hits[0].location)

    def _next_hit(self) -> None:
        if locations := [hit.location for hit in self.hits]:
            index = locations.index(self.page.location) + 1 if self.page.location in locations else 0
            self._go(locations[index % len(locations)])
