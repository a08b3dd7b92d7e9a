"""The screen that lists the lessons, with a tick on each that is finished."""

from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect, Vector2

from game.rules.registry import find_all
from game.saves import lesson_progress
from game.ui.app import App, Screen
from game.ui.lessons.screen import LessonScreen
from game.ui.lessons.script import lesson, lesson_ids
from game.ui.menus.page import page
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import Button, button
from game.ui.widgets.theme import BODY, SMALL, TITLE

_ROW = 94
_TICK = ((-5, 0), (-1.5, 4), (5, -4))


class LessonRow(NamedTuple):
    title: str
    summary: str
    length: str
    emblem: str
    begin: Call
    is_finished: bool = False


class LessonList(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        finished = lesson_progress.finished()
        self.rows: list[LessonRow] = []
        for number, (id, scenario, script) in enumerate(map(lesson, lesson_ids()), 1):
            length = f"Lesson {number} · {len(script.steps)} steps{' · finished' if id in finished else ''}"
            begin = partial(app.go, partial(LessonScreen, id=id))
            row = LessonRow(scenario.title, script.summary, length, script.emblem, begin, id in finished)
            self.rows.append(row)
        for title, summary, emblem, route in find_all("ui", "lesson:FREE_PLAY").values():
            self.rows.append(LessonRow(title, summary, "Free play", emblem, partial(app.go, route)))

    def draw(self, canvas: Canvas) -> None:
        room = page(canvas, "Lessons", 820, partial(self.app.go, self.app.routes.title))
        suggested = next(row for row in self.rows if not row.is_finished)
        step = min(_ROW + 8, room.h // len(self.rows))
        for index, row in enumerate(self.rows):
            _draw_row(canvas, FRect(room.x, room.y + index * step, room.w, step - 8), row, row is suggested)


def _draw_row(canvas: Canvas, rect: FRect, row: LessonRow, is_suggested: bool) -> None:
    is_hot = canvas.hit_area(HitArea(rect, row.title, click=row.begin))
    canvas.box(rect, theme.RAISED if is_hot else theme.CARD, theme.DULL_GOLD if is_suggested else None, 10)
    disc = FRect(rect.x + 18, rect.centery - 30, 60, 60)
    canvas.box(disc, theme.INK, theme.DULL_GOLD, 30)
    canvas.emblem(row.emblem, disc.center, 36, theme.GOLD)
    if row.is_finished:
        seal = FRect(disc.right - 18, disc.bottom - 20, 24, 24)
        canvas.box(seal, theme.GREEN, theme.TEXT, 12)
        points = [(Vector2(point) + seal.center) * canvas.scale for point in _TICK]
        pygame.draw.lines(canvas.surface, theme.WHITE, False, points, canvas.px(3))
    canvas.text(row.length, (disc.right + 22, rect.y + rect.h * 0.2), SMALL)
    canvas.text(row.title, (disc.right + 22, rect.y + rect.h * 0.47), TITLE._replace(size=22))
    canvas.text(row.summary, (disc.right + 22, rect.y + rect.h * 0.78), BODY)
    label = "Again" if row.is_finished else "Begin"
    begin = Button(label, row.begin, "return" if is_suggested else "", is_suggested)
    button(canvas, FRect(rect.right - 158, rect.centery - 19, 140, 38), begin, name=f"Begin {row.title}")
