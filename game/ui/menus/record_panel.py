"""Draws a scenario's part of the record: the best result for each side and level, and its feats."""

from pygame import FRect

from game.ai.levels import LEVELS
from game.record.bests import best, day_words, feat_levels, figures, grade_words, mark_words
from game.record.subject import Subject
from game.rules.feats import Feat
from game.rules.registry import rules_for
from game.rules.rule_set import Scenario
from game.rules.text import capital
from game.saves.record_file import PlayerRecord, Result
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Scroll, badge, columns, fitted_lines
from game.ui.widgets.theme import HEADING, SMALL, STRONG, Colour

# A win's star, by the level that was beaten. Words beside it say the same, but in the picker's list.
MEDALS: dict[str, Colour] = {
    "recruit": (196, 134, 88),
    "captain": (168, 204, 236),
    "general": theme.BRIGHT_GOLD,
}
_HEAD, _TALLEST_CELL, _GAP, _STAR = 32, 96, 5, 30
_NOTE = (
    "A result is marked if the enemy was weakened, forces were chosen, the computer played a part for you, "
    "or you played on from a replay. It then wins no feat, and any unmarked win stands above it."
)


class RecordPanel:
    def __init__(self, record: PlayerRecord, subject: Subject, scenario: Scenario) -> None:
        self.subject, self._scenario, self._scroll = subject, scenario, Scroll()
        results = [result for result in record.results if result.subject == subject.id]
        self.bests = [
            {level: best(results, subject.id, side, level) for level in LEVELS} for side in subject.sides
        ]
        self._done = feat_levels(results, subject.id)

    @property
    def label(self) -> str:
        done, feats = sum(feat.id in self._done for feat in self.subject.feats), len(self.subject.feats)
        return f"Record · feats {done} of {feats}" if feats else "Record"

    def draw_bests(self, canvas: Canvas, rect: FRect) -> None:
        """A row for each side, and a column for each level of the computer."""
        names = max(rect.w * 0.25, 110)
        row = FRect(rect.x + names, rect.y, rect.w - names, _HEAD)
        canvas.text("Your best", (rect.x, row.centery), HEADING)
        for cell, level in zip(columns(row, len(LEVELS), _GAP), LEVELS, strict=True):
            canvas.text(f"Against the {level}", cell.center, SMALL, "center", cell.w + _GAP)
        words = f"{self.subject.scope} {_NOTE}".lstrip()
        note = canvas.height(words, SMALL, rect.w)
        tall = min(_TALLEST_CELL, (rect.h - _HEAD - note - 4) / 2 - _GAP)
        for seat, side in enumerate(self._scenario.sides):
            row = row.move_to(y=row.bottom + _GAP, h=tall)
            badge(canvas, side, (rect.x + 14, row.centery), 28)
            lines = fitted_lines(canvas, self.subject.side_names[seat], STRONG, names - 38, 3)
            for index, line in enumerate(lines):
                y = row.centery + 17 * (index - (len(lines) - 1) / 2)
                canvas.text(line, (rect.x + 35, y), STRONG, width=names - 38)
            for cell, level in zip(columns(row, len(LEVELS), _GAP), LEVELS, strict=True):
                self._draw_best(canvas, cell, self.bests[seat][level])
        canvas.paragraph(words, (rect.x, min(row.bottom + 12, rect.bottom - note)), SMALL, rect.w)

    def draw_feats(self, canvas: Canvas, rect: FRect) -> None:
        heights = [
            22 + canvas.height(self._feat_text(feat), SMALL, rect.w - _STAR) for feat in self.subject.feats
        ]
        if not heights:
            canvas.paragraph(
                "It sets no feats. Its file can list some, as [[feats]].", rect.topleft, SMALL, rect.w
            )
            return
        spare = min(max((rect.h - sum(heights)) / len(heights), 0), 14)
        with self._scroll.area(canvas, rect, sum(heights)) as y:
            for feat, height in zip(self.subject.feats, heights, strict=True):
                self._draw_feat(canvas, FRect(rect.x, y + spare / 2, rect.w, height), feat)
                y += height + spare

    def _draw_best(self, canvas: Canvas, cell: FRect, result: Result | None) -> None:
        medal = MEDALS[result.level] if result and result.is_plain_win else None
        canvas.box(cell, theme.BACK, medal)
        if result is None:
            canvas.text("not yet", cell.center, SMALL.in_(theme.FAINT), "center")
            return
        details = [
            figures(result, rules_for(self._scenario).turn_word),
            mark_words(result) or day_words(result.day),
        ]
        canvas.hit_area(HitArea(cell, f"{result.side}: {result.level}", mark_words(result)))
        style = STRONG._replace(size=15).in_(medal or theme.MUTED)
        canvas.text(
            capital(grade_words(result.grade)), (cell.centerx, cell.centery - 18), style, "center", cell.w - 4
        )
        for index, detail in enumerate(details):
            canvas.text(detail, (cell.centerx, cell.centery + 2 + 16 * index), SMALL, "center", cell.w - 4)

    def _feat_text(self, feat: Feat) -> str:
        return f"{self.subject.side_names[feat.seat]}: {feat.text or 'Win.'}"

    def _draw_feat(self, canvas: Canvas, rect: FRect, feat: Feat) -> None:
        level, x, y = self._done.get(feat.id), rect.x + _STAR, rect.y + 10
        colour = MEDALS[level] if level else theme.TEXT
        canvas.emblem("star", (rect.x + 12, y + 7), 22, colour if level else theme.LIT)
        done = canvas.text(f"done: {level}" if level else "", (rect.right, y), SMALL.in_(colour), "midright")
        canvas.text(feat.title, (x, y), STRONG.in_(colour), width=done.left - x - 6)
        canvas.paragraph(self._feat_text(feat), (x, y + 8), SMALL, rect.w - _STAR)
