"""The chronicle in the side panel, newest first. Great moments stand out, and routine recedes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

from game.rules.hexes import Hex
from game.rules.rule_set import ChronicleEntry, StoryTold, Weight
from game.ui.app import App
from game.ui.play.chronicle_entries import ChronicleEntries
from game.ui.play.session import Session
from game.ui.play.story_card import draw_picture
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import Scroll
from game.ui.widgets.theme import HEADING, SMALL, STORY, Style

_GAP = 7
_TURN = SMALL._replace(face="semibold", colour=theme.GOLD)
_LEAST_HEIGHT = 60
_STYLES: dict[Weight, Style] = {
    "routine": STORY._replace(size=12.5, colour=theme.MUTED),
    "usual": STORY,
    "great": theme.STRONG.in_(theme.BRIGHT_GOLD),
}
_INSET, _PAD = 10, 4  # of a great moment's words, within its box
_STORY_HEIGHT = 46


class ChroniclePane:
    def __init__(self, app: App, read_again: Callable[[StoryTold], object]) -> None:
        self._app, self._read_again, self._written = app, read_again, ChronicleEntries()
        self._scroll = Scroll()
        self._scale = 0.0
        self._entries: list[ChronicleEntry] = []
        self._tops = [0.0]  # of as many entries as have been measured

    def update(self, seconds: float) -> bool:
        return self._written.update(seconds)

    def draw(
        self,
        canvas: Canvas,
        rect: FRect,
        session: Session[Any],
        show: Callable[[Hex], object],
        preface: Callable[[], str],
    ) -> None:
        if rect.h < _LEAST_HEIGHT:
            return
        body = FRect(rect.x, rect.y + 24, rect.w - 4, rect.h - 24)
        written = self._written
        written.follow(session, self._app.in_hurry)
        if self._entries is not written.entries or self._scale != canvas.scale:
            self._entries, self._scale, self._tops, self._scroll.offset = (
                written.entries,
                canvas.scale,
                [0],
                0,
            )
        has_begun = self._entries or written.is_behind
        canvas.text(
            "Chronicle" if has_begun else "Your task", (rect.x, rect.y + 10), HEADING._replace(size=14)
        )
        if written.is_late:
            canvas.text("catching up…", (body.right, rect.y + 10), SMALL, "midright")
        if not has_begun:
            with self._scroll.area(canvas, body, canvas.height(words := preface(), STORY, body.w)) as y:
                canvas.paragraph(words, (body.x, y), STORY, body.w)
            return
        with self._scroll.area(canvas, body, self._measure(canvas, body)) as y:
            for entry, top, bottom in zip(self._entries, self._tops, self._tops[1:], strict=False):
                row = FRect(body.x, y + top, body.w, bottom - top)
                if row.top > body.bottom:
                    break
                if row.bottom <= body.top:
                    continue
                if entry.story:
                    picture = session.match.scenario.story_by_id[entry.story.id].picture
                    _draw_story(canvas, row, entry.text, picture, partial(self._read_again, entry.story))
                else:
                    _draw_entry(canvas, row, entry, show)

    def _measure(self, canvas: Canvas, body: FRect) -> float:
        """Measure entries as far as can be seen, and return the height of all, with a guess at the rest."""
        tops, entries = self._tops, self._entries
        while len(tops) <= len(entries) and tops[-1] < self._scroll.offset + 2 * body.h:
            tops.append(tops[-1] + _height(canvas, entries[len(tops) - 1], body.w))
        return tops[-1] * len(entries) / max(1, len(tops) - 1)


def _height(canvas: Canvas, entry: ChronicleEntry, width: float) -> float:
    if entry.story:
        return _STORY_HEIGHT + _GAP
    if entry.weight == "routine":
        return canvas.height(entry.text, _STYLES["routine"], width) + _GAP
    inset, pad = (_INSET, _PAD) if entry.weight == "great" else (0, 0)
    text = canvas.height(entry.text, _STYLES[entry.weight], width - inset)
    return text + canvas.height(entry.detail, SMALL, width - inset) + 2 * pad + _GAP


def _draw_story(canvas: Canvas, row: FRect, title: str, picture: str, read: Call) -> None:
    box = row.move_to(h=_STORY_HEIGHT)
    is_hot = canvas.hit_area(HitArea(box, f"Read again: {title}", click=read))
    canvas.box(box, theme.LIT if is_hot else theme.CARD, theme.DULL_GOLD, 4)
    x = draw_picture(canvas, picture, (box.x + 4, box.y + 4), box.h - 8).right + 8
    canvas.text(title, (x, box.y + 14), _STYLES["great"], width=box.right - x - 4)
    canvas.text("Read again", (x, box.y + 32), SMALL)


def _draw_entry(canvas: Canvas, row: FRect, entry: ChronicleEntry, show: Callable[[Hex], object]) -> None:
    if entry.is_heading:
        words = canvas.text(entry.text, (row.x, row.y + 10), _TURN, width=row.w)
        canvas.fill(FRect(words.right + 8, row.y + 10, row.right - words.right - 8, 1), theme.RAISED)
        return
    style, is_routine = _STYLES[entry.weight], entry.weight == "routine"
    tip = entry.detail if is_routine else ""
    click = partial(show, entry.hex) if entry.hex is not None else None
    is_hot = bool(click or tip) and canvas.hit_area(HitArea(row, entry.text, tip, click))
    if entry.weight == "great":
        box = row.move_to(h=row.h - _GAP)
        canvas.box(box, theme.CARD, radius=4)
        canvas.fill(box.move_to(w=3), theme.GOLD)
        row = FRect(row.x + _INSET, row.y + _PAD, row.w - _INSET, row.h)
    y = canvas.paragraph(entry.text, row.topleft, style.in_(theme.GOLD) if is_hot else style, row.w)
    if not is_routine:
        canvas.paragraph(entry.detail, (row.x, y), SMALL, row.w)
