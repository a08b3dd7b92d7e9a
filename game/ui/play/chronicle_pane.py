"""The chronicle in the side panel, newest first."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import Any

from pygame import FRect

from game.rules.hexes import Hex
from game.rules.rule_set import ChronicleEntry
from game.ui.play.session import Session
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Scroll
from game.ui.widgets.theme import HEADING, SMALL, STORY

_GAP = 7
_TURN = SMALL._replace(face="semibold", colour=theme.GOLD)
_LEAST_HEIGHT = 60


class ChroniclePane:
    def __init__(self) -> None:
        self._scroll = Scroll()
        self._cache_key: object = None
        self._entries: list[ChronicleEntry] = []
        self._tops = [0.0]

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
        steps = session.playback.steps_shown
        if self._cache_key != (key := (session.playback, steps, canvas.scale)):
            self._cache_key, self._scroll.offset = key, 0
            self._entries = _newest_first(session.chronicle(steps))
            self._tops = [0, *accumulate(_height(canvas, entry, body.w) for entry in self._entries)]
        heading = "Chronicle" if self._entries else "Your task"
        canvas.text(heading, (rect.x, rect.y + 10), HEADING._replace(size=14))
        if not self._entries:
            with self._scroll.area(canvas, body, canvas.height(words := preface(), STORY, body.w)) as y:
                canvas.paragraph(words, (body.x, y), STORY, body.w)
            return
        with self._scroll.area(canvas, body, self._tops[-1]) as y:
            for entry, top, bottom in zip(self._entries, self._tops, self._tops[1:], strict=False):
                row = FRect(body.x, y + top, body.w, bottom - top)
                if row.top > body.bottom:
                    break
                if row.bottom > body.top:
                    _draw_entry(canvas, row, entry, show)


def _newest_first(entries: list[ChronicleEntry]) -> list[ChronicleEntry]:
    """Each turn keeps its heading above it."""
    turns: list[list[ChronicleEntry]] = [[]]
    for entry in entries:
        if entry.is_heading:
            turns.append([entry])
        else:
            turns[-1].insert(len(turns) > 1, entry)
    return [entry for turn in reversed(turns) for entry in turn]


def _height(canvas: Canvas, entry: ChronicleEntry, width: float) -> float:
    return canvas.height(entry.text, STORY, width) + canvas.height(entry.detail, SMALL, width) + _GAP


def _draw_entry(canvas: Canvas, row: FRect, entry: ChronicleEntry, show: Callable[[Hex], object]) -> None:
    if entry.is_heading:
        words = canvas.text(entry.text, (row.x, row.y + 10), _TURN, width=row.w)
        canvas.fill(FRect(words.right + 8, row.y + 10, row.right - words.right - 8, 1), theme.RAISED)
        return
    is_hot = entry.hex is not None and canvas.hit_area(
        HitArea(row, entry.text, click=partial(show, entry.hex))
    )
    y = canvas.paragraph(entry.text, row.topleft, STORY.in_(theme.BRIGHT_GOLD) if is_hot else STORY, row.w)
    canvas.paragraph(entry.detail, (row.x, y), SMALL, row.w)
