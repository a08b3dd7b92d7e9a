"""The ending: an epilogue, the roll of the fallen, three turning points, the score and news of the record."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.record.news import News
from game.rules.board import mid_sentence
from game.rules.rule_set import Outcome, Scenario
from game.ui.play.dialogs import ScoreRow
from game.ui.play.retrospect import Retrospect
from game.ui.play.story_card import PICTURE_SHAPE, draw_picture
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Button, Scroll, badge, columns, fitted_lines, fitted_title
from game.ui.widgets.dialogs import Dialog
from game.ui.widgets.theme import BODY, HEADING, PROSE, SMALL, STRONG

_PICTURE_HEIGHT = 200
_LISTS_HEIGHT, _LIST_HEAD = 212, 30
_ROW, _FALLEN_ROW, _POINT_ROW = 24, 22, 60
_GAP, _NEWS_HEIGHT = 22, 30
_LARGE = PROSE._replace(size=19)


class EndingDialog(Dialog):
    width = 1040

    def __init__(
        self,
        scenario: Scenario,
        outcome: Outcome,
        retrospect: Retrospect,
        scores: Sequence[ScoreRow],
        buttons: Sequence[Button],
        replay_from: Callable[[int], object],
        news: News | None = None,
    ) -> None:
        """`replay_from` opens the replay after so many of the match's steps."""
        self.scenario, self.outcome, self.scores, self.news = scenario, outcome, scores, news
        self.winner = self.scenario.side(outcome.winner) if outcome.winner else None
        super().__init__(
            f"Victory for {mid_sentence(self.winner.name)}" if self.winner else "A draw", buttons
        )
        self.retrospect, self._replay_from = retrospect, replay_from
        self._text_scroll, self._fallen_scroll, self._score_scroll = Scroll(), Scroll(), Scroll()

    def body_height(self, canvas: Canvas, width: float) -> float:
        return _PICTURE_HEIGHT + 14 + _LISTS_HEIGHT + (_NEWS_HEIGHT if self.news else 0)

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        draw_picture(canvas, self.retrospect.picture, rect.topleft, _PICTURE_HEIGHT)
        left = _PICTURE_HEIGHT * PICTURE_SHAPE + _GAP
        self._draw_epilogue(canvas, FRect(rect.x + left, rect.y, rect.w - left, _PICTURE_HEIGHT))
        if self.news:
            _draw_news(canvas, FRect(rect.x, rect.y + _PICTURE_HEIGHT + 10, rect.w, _NEWS_HEIGHT), self.news)
        lists = [
            ("The fallen", self._draw_fallen, self.retrospect.fallen),
            ("Turning points", self._draw_turning_points, self.retrospect.turning_points),
            ("The score", self._draw_scores, self.scores),
        ]
        lists = [each for each in lists if each[2]]
        area = rect.move_to(h=_LISTS_HEIGHT, bottom=rect.bottom)
        for cell, (heading, draw, _) in zip(columns(area, len(lists) or 1, _GAP), lists, strict=False):
            words = canvas.text(heading, (cell.x, cell.y + 12), HEADING)
            canvas.fill(FRect(words.right + 8, cell.y + 12, cell.right - words.right - 8, 1), theme.DULL_GOLD)
            draw(canvas, FRect(cell.x, cell.y + _LIST_HEAD, cell.w, cell.h - _LIST_HEAD))

    def _draw_epilogue(self, canvas: Canvas, rect: FRect) -> None:
        story, degree = self.retrospect, self.outcome.degree
        fitted_title(canvas, story.title, (rect.x, rect.y + 13), theme.TITLE.in_(theme.TEXT), rect.w)
        special = {"draw": "Neither side prevailed. ", "conceded": ""}  # whose reason says it all
        verdict = special.get(degree, f"A {degree} victory. ") + self.outcome.reason
        sides = [self.winner] if self.winner else self.scenario.sides
        indent = 36 * len(sides) + 4
        tall = max(32, canvas.height(verdict, BODY, rect.w - indent))
        for index, side in enumerate(sides):
            badge(canvas, side, (rect.x + 16 + 36 * index, rect.bottom - tall / 2), 32)
        top = rect.bottom - (tall + canvas.height(verdict, BODY, rect.w - indent)) / 2
        canvas.paragraph(verdict, (rect.x + indent, top), BODY.in_(theme.GOLD), rect.w - indent)
        text = FRect(rect.x, rect.y + 34, rect.w, rect.h - 40 - tall)
        style = _LARGE if canvas.height(story.text, _LARGE, text.w) <= text.h else PROSE
        with self._text_scroll.area(canvas, text, canvas.height(story.text, style, text.w)) as y:
            canvas.paragraph(story.text, (text.x, y), style, text.w)

    def _draw_fallen(self, canvas: Canvas, rect: FRect) -> None:
        fallen = self.retrospect.fallen
        with self._fallen_scroll.area(canvas, rect, _FALLEN_ROW * len(fallen)) as top:
            for index, loss in enumerate(fallen):
                y = top + (index + 0.5) * _FALLEN_ROW
                badge(canvas, loss.side, (rect.x + 9, y), 18)
                name = canvas.text(loss.name, (rect.x + 25, y), STRONG, width=rect.w * 0.45)
                canvas.text(loss.when, (rect.right, y), SMALL, "midright", rect.right - name.right - 8)

    def _draw_turning_points(self, canvas: Canvas, rect: FRect) -> None:
        for index, point in enumerate(self.retrospect.turning_points):
            row = FRect(rect.x, rect.y + index * _POINT_ROW, rect.w, _POINT_ROW - 6)
            watch = partial(self.close, partial(self._replay_from, point.step))
            is_hot = canvas.hit_area(HitArea(row, f"Turning point {index + 1}", click=watch))
            canvas.bind(str(index + 1), watch)
            canvas.box(row, theme.LIT if is_hot else theme.RAISED)
            picture = draw_picture(canvas, point.picture, (row.x + 5, row.y + 5), row.h - 10)
            x, room = picture.right + 10, row.right - picture.right - 18
            lines = fitted_lines(canvas, point.title, STRONG, room, 2)
            for number, line in enumerate(lines):
                canvas.text(line, (x, row.centery - 8 * len(lines) + 16 * number), STRONG, width=room)
            y = row.centery + 8 * len(lines) + 1
            watch_label = canvas.text("Watch →", (row.right - 8, y), SMALL.in_(theme.GOLD), "midright")
            canvas.text(point.when, (x, y), SMALL, width=watch_label.left - x - 6)

    def _draw_scores(self, canvas: Canvas, rect: FRect) -> None:
        first, second = self.scenario.sides
        rows = [ScoreRow("", (first.name, second.name)), *self.scores]
        figures = max(canvas.width(figure, STRONG) for row in rows for figure in row.figures) + 8
        figures = min(figures, rect.w * 0.28)
        with self._score_scroll.area(canvas, rect, _ROW * len(rows)) as top:
            for index, score in enumerate(rows):
                row = FRect(rect.x, top + index * _ROW, rect.w, _ROW)
                style = SMALL if index == 0 else STRONG.in_(theme.GOLD) if score.is_total else BODY
                if index % 2:
                    canvas.box(row, theme.CARD, radius=4)
                canvas.text(score.label, (row.x + 8, row.centery), style, width=row.w - 2 * figures - 8)
                for back, figure in zip((1.5, 0.5), score.figures, strict=True):
                    canvas.text(figure, (row.right - back * figures, row.centery), style, "center", figures)


def _draw_news(canvas: Canvas, rect: FRect, news: News) -> None:
    style = STRONG.in_(theme.BRIGHT_GOLD) if news.is_great else BODY.in_(theme.MUTED)
    canvas.box(rect, theme.CARD, theme.GOLD if news.is_great else None)
    words = canvas.text(news.text, rect.center, style, "center", rect.w - 80)
    if canvas.width(news.text, style) > rect.w - 80:
        canvas.hit_area(HitArea(rect, "News", news.text))
    for x in (words.left - 18, words.right + 18) if news.is_great else ():
        canvas.emblem("star", (x, rect.centery), 18, theme.GOLD)
