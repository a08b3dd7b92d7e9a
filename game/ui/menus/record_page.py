"""The Record screen: the latest games against the computer, every tally, and every run."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.record import runs
from game.record.bests import day_words, grade_words, mark_words
from game.record.tally import Tally, tallies
from game.rules.board import mid_sentence
from game.rules.text import capital, counted
from game.saves.record_file import RECORD, RUN_LENGTH, PlayerRecord, Result, Run
from game.ui.app import App, Screen
from game.ui.menus.page import page
from game.ui.menus.record_panel import MEDALS
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Scroll, columns
from game.ui.widgets.theme import BODY, HEADING, SMALL, STRONG, Colour

_ROW = 62


class _Line(NamedTuple):
    title: str
    corner: str
    details: tuple[str, str]
    colour: Colour = theme.TEXT


class Column:
    def __init__(self, title: str, summary: str, lines: Sequence[_Line], if_empty: str) -> None:
        self.title, self.summary, self.lines, self.if_empty = title, summary, lines, if_empty
        self._scroll = Scroll()

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        canvas.box(rect, theme.CARD, radius=8)
        inside = rect.inflate(-28, -24)
        canvas.text(self.title, (inside.x, inside.y + 12), HEADING._replace(size=18))
        if not self.lines:
            canvas.paragraph(self.if_empty, (inside.x, inside.y + 36), BODY.in_(theme.MUTED), inside.w)
            return
        canvas.text(self.summary, (inside.x, inside.y + 36), SMALL, width=inside.w)
        area = FRect(inside.x, inside.y + 54, inside.w, inside.h - 54)
        with self._scroll.area(canvas, area, _ROW * len(self.lines)) as top:
            first = int((area.y - top) // _ROW)
            for index, line in enumerate(self.lines[first : first + int(area.h // _ROW) + 2], first):
                _draw_line(canvas, FRect(area.x, top + index * _ROW, area.w, _ROW - 4), line)


class RecordPage(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        record = read_record(app)
        wins = sum(result.grade > 0 for result in record.results)
        feats = len({(result.subject, id) for result in record.results for id in result.feats})
        self.columns = [
            Column(
                "Against the computer",
                f"{counted(len(record.results), 'game')}, {wins} won, and {counted(feats, 'feat')}",
                [*map(_result_line, reversed(record.results))],
                "Finish a game, and it is written here. New game shows your best in each, and its feats.",
            ),
            Column(
                "Tallies",
                f"{counted(len(record.duels), 'game')} between people",
                [*map(_tally_line, tallies(record.duels))],
                "When a person plays each side, give your names before you begin, and the score is kept.",
            ),
            runs_column(record),
        ]

    def draw(self, canvas: Canvas) -> None:
        room = page(canvas, "Your record", 1240, lambda: self.app.go(self.app.routes.title))
        canvas.text(f"Kept in {RECORD.path}", (room.x, room.bottom - 8), SMALL, width=room.w)
        cells = columns(room.move_to(h=room.h - 28), len(self.columns), 14)
        for cell, column in zip(cells, self.columns, strict=True):
            column.draw(canvas, cell)


def runs_column(record: PlayerRecord) -> Column:
    whole = sum(run.wins == RUN_LENGTH for run in record.runs)
    summary = f"{counted(len(record.runs), 'run')}, and {whole or 'none'} won to the end"
    if_empty = "A run is five sieges with one army. However it ends, it gets a line here."
    return Column("Runs", summary, [*map(_run_line, reversed(record.runs))], if_empty)


def read_record(app: App) -> PlayerRecord:
    """The record or, with a message to say what is wrong with it, an empty one."""
    with app.reporting_file_errors():
        return RECORD.read()
    return PlayerRecord()


def _draw_line(canvas: Canvas, row: FRect, line: _Line) -> None:
    canvas.box(row, theme.BACK)
    corner = canvas.text(line.corner, (row.right - 10, row.y + 13), SMALL, "midright")
    canvas.text(line.title, (row.x + 10, row.y + 13), STRONG.in_(line.colour), width=corner.left - row.x - 18)
    for index, detail in enumerate(line.details):
        canvas.text(detail, (row.x + 10, row.y + 30 + 16 * index), SMALL, width=row.w - 20)


def _result_line(result: Result) -> _Line:
    extra = mark_words(result) or (result.feats and counted(len(result.feats), "feat"))
    verdict = capital(grade_words(result.grade)) + (f", {extra}" if extra else "")
    who = f"As {mid_sentence(result.side_name)}, against the {result.level}"
    colour = MEDALS[result.level] if result.is_plain_win else theme.TEXT
    return _Line(result.title, day_words(result.day), (who, verdict), colour)


def _run_line(run: Run) -> _Line:
    colour = MEDALS[run.level] if run.wins == RUN_LENGTH else theme.TEXT
    title = f"{run.wins} of {RUN_LENGTH} sieges won"
    return _Line(title, day_words(run.day), (runs.who(run), runs.verdict(run)), colour)


def _tally_line(tally: Tally) -> _Line:
    (low, _), (high, leader) = sorted(zip(tally.wins, tally.names, strict=True))
    lead = f"{leader} leads by {high - low}" if high > low else "They are level"
    return _Line(
        " and ".join(tally.names), counted(sum(tally.wins) + tally.draws, "game"), (tally.words, lead)
    )
