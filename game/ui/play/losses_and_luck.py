"""The dialog after a game that shows its losses as a chart, and each side's luck."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

from pygame import FRect, Vector2

from game.rules.luck import Luck, Measure
from game.rules.match import Match
from game.rules.statistics import GameStatistics, statistics_of
from game.rules.text import counted
from game.ui.play.losses_chart import LossesChart, chart_colour, marker, round_step
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import Button, Scroll, choice
from game.ui.widgets.dialogs import Dialog, Message
from game.ui.widgets.theme import HEADING, SMALL, STRONG, Colour

_TITLE = "Losses and luck"
_TALLEST, _TABS, _PAD = 440, 38, 12
_LUCK_WIDTH, _VERDICT, _MOST_BARS = 440, 88, 40
_HEADING, _APART, _LEAST_ROW, _MOST_ROW = 20, 6, 31, 110
_NAME = STRONG._replace(size=12.5)
# Luck rarer than the first is called lucky or unlucky, and rarer than the second "very" so.
_NOTABLE, _STRIKING = 1 / 6, 1 / 40
_RAREST_SHOWN = 1000
_METHOD = (
    "The bars show what the same rolls might have given, by their exact odds. The coloured ones are as "
    "lucky, or as unlucky, as what came: “1 in 12” is their share."
)


def losses_and_luck(match: Match[Any], back: Call) -> Dialog:
    buttons = [Button("Back", back, "return escape", True)]
    try:
        parts = statistics_of(match)
    except (LookupError, ValueError, AssertionError):
        text = "The rolls in this game’s history do not fit the rules. Was its save edited?"
        return Message(_TITLE, text, *buttons)
    return LossesAndLuck(parts, buttons) if parts else Message(_TITLE, "No part was begun.", *buttons)


def verdict(luck: Luck) -> str:
    """How unusual some luck is.

    >>> verdict(Luck(rolls=3, gave=3, expected=1.5, totals={0: 1 / 8, 1: 3 / 8, 2: 3 / 8, 3: 1 / 8}))
    'Lucky, 1 in 8'
    """
    if luck.rarity >= _NOTABLE:
        return "Ordinary"
    word = "lucky" if luck.worse > luck.better else "unlucky"
    tries = round(1 / luck.rarity)
    odds = f"{_RAREST_SHOWN}+" if tries > _RAREST_SHOWN else tries
    return f"{'very ' if luck.rarity < _STRIKING else ''}{word}, 1 in {odds}".capitalize()


class LossesAndLuck(Dialog):
    width = 1040

    def __init__(self, parts: Sequence[GameStatistics], buttons: Sequence[Button]) -> None:
        super().__init__(_TITLE, buttons)
        self._parts = parts
        self._show_part(0)

    def _show_part(self, page: int) -> None:
        part = self._parts[page]
        self._page, self._chart, self._scroll = page, LossesChart(part), Scroll()
        self.lucks: dict[Measure, list[tuple[int, Luck]]] = {}
        for measure in part.tally.measures:
            for seat, side in enumerate(part.scenario.sides):
                if (luck := part.luck(side.id, measure)).rolls:
                    self.lucks.setdefault(measure, []).append((seat, luck))

    def body_height(self, canvas: Canvas, width: float) -> float:
        return min(_TALLEST, canvas.rect.h - 200)

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        if len(self._parts) > 1:
            titles = (part.title for part in self._parts)
            tabs = {page: (f"{page + 1}. {title}", title) for page, title in enumerate(titles)}
            choice(canvas, rect.move_to(h=_TABS - 10), "Part", tabs, self._page, self._show_part)
            for page in [*tabs][:9]:
                canvas.bind(str(page + 1), partial(self._show_part, page))
            rect = FRect(rect.x, rect.y + _TABS, rect.w, rect.h - _TABS)
        losses, luck = rect.move_to(w=rect.w - _LUCK_WIDTH - _PAD), rect.move_to(w=_LUCK_WIDTH)
        luck.right = rect.right
        self._chart.draw(canvas, _card(canvas, losses, self._parts[self._page].tally.losses))
        self._draw_luck(canvas, _card(canvas, luck, "What the dice gave"))

    def _draw_luck(self, canvas: Canvas, rect: FRect) -> None:
        words = _METHOD if self.lucks else "No dice were rolled."
        fixed = len(self.lucks) * (_HEADING + _APART) + canvas.height(words, SMALL, rect.w)
        rows = sum(map(len, self.lucks.values()))
        tall = min(max((rect.h - fixed) // max(1, rows), _LEAST_ROW), _MOST_ROW)
        with self._scroll.area(canvas, rect, fixed + rows * tall) as y:
            for measure, lucks in self.lucks.items():
                canvas.text(measure.name, (rect.x, y + _HEADING / 2), STRONG)
                canvas.hit_area(HitArea(FRect(rect.x, y, rect.w, _HEADING), measure.name, measure.meaning))
                y += _HEADING
                for seat, luck in lucks:
                    self._draw_row(canvas, FRect(rect.x, y, rect.w, tall), measure, seat, luck)
                    y += tall
                y += _APART
            canvas.paragraph(words, (rect.x, y), SMALL, rect.w)

    def _draw_row(self, canvas: Canvas, row: FRect, measure: Measure, seat: int, luck: Luck) -> None:
        side, y = self._parts[self._page].scenario.sides[seat], row.centery
        tip = (
            f"{side.name}, in {counted(luck.rolls, 'roll')}: {luck.gave - luck.expected:+.1f} on "
            f"the odds. Made again, they would give more {luck.better:.0%} of the time, "
            f"and less {luck.worse:.0%}."
        )
        canvas.hit_area(HitArea(row.copy(), f"{measure.name}: {side.name}", f"{tip}\n\n{measure.meaning}"))
        histogram = FRect(row.x + 140, row.y + 4, row.w - 140 - _VERDICT, row.h - 11)
        canvas.text(side.name, (row.x, y - 7), _NAME.in_(chart_colour(side)), width=132)
        canvas.text(f"{luck.gave:g}, expected {luck.expected:.1f}", (row.x, y + 7), SMALL, width=132)
        _draw_histogram(canvas, histogram, luck, chart_colour(side))
        rolled = Vector2(_x_of(histogram, luck, luck.gave), histogram.bottom + 1)
        marker(canvas, rolled, seat, chart_colour(side))
        word, _, odds = verdict(luck).partition(", ")
        style = _NAME.in_(theme.GOLD) if odds else SMALL
        canvas.text(word, (row.right - 4, y - 7 * bool(odds)), style, "midright")
        canvas.text(odds, (row.right - 4, y + 7), SMALL, "midright")


def _span(luck: Luck) -> tuple[float, float, float]:
    """The least and most total worth showing, and the width of a bar."""
    likeliest = max(luck.totals.values())
    shown = [luck.gave, *(total for total, chance in luck.totals.items() if chance > likeliest / 200)]
    step = round_step(max(shown) - min(shown), _MOST_BARS)
    return min(shown), max(shown), step


def _x_of(rect: FRect, luck: Luck, total: float) -> float:
    least, most, step = _span(luck)
    return rect.x + rect.w * (total - least + step) / (most - least + 2 * step)


def _draw_histogram(canvas: Canvas, rect: FRect, luck: Luck, ink: Colour) -> None:
    """How likely each total was. Those at least as far out as the one that came are in the side's colour."""
    least, most, step = _span(luck)
    direction = 1 if luck.worse > luck.better else -1
    bars: dict[int, float] = defaultdict(float)
    for total, chance in luck.totals.items():
        if least <= total <= most:
            bars[int(direction * (total - luck.gave) // step)] += chance
    wide, highest = rect.w * step / (most - least + 2 * step), max(bars.values(), default=1)
    rolled_x = _x_of(rect, luck, luck.gave)
    for index, chance in bars.items():
        bar = FRect(0, 0, wide - 1, max(1, rect.h * chance / highest))
        bar.midbottom = rolled_x + direction * index * wide, rect.bottom
        canvas.fill(bar, ink if index >= 0 else theme.LIT)
    canvas.fill(FRect(rect.x, rect.bottom, rect.w, 1), theme.FAINT)


def _card(canvas: Canvas, rect: FRect, heading: str) -> FRect:
    canvas.box(rect, theme.CARD, radius=8)
    canvas.text(heading, (rect.x + _PAD, rect.y + 20), HEADING, width=rect.w - 2 * _PAD)
    return FRect(rect.x + _PAD, rect.y + 38, rect.w - 2 * _PAD, rect.h - 38 - _PAD / 2)
