"""The page after a game: its losses as a chart, and each side's luck."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pygame import FRect, Vector2

from game.rules.match import Match
from game.rules.reckoning.chapters import Chapter, chapters
from game.rules.reckoning.luck import Luck, Measure
from game.ui.kit import theme
from game.ui.kit.canvas import Call, Canvas, Spot
from game.ui.kit.dialogs import Dialog, Message
from game.ui.kit.theme import BODY, HEADING, SMALL, STRONG
from game.ui.kit.widgets import Button, Scroll, choice
from game.ui.tools.chart import Chart, ink_of, marker

_TITLE = "Losses and luck"
_TALLEST, _TABS, _PAD = 440, 38, 12
_LUCK_WIDTH, _GAUGE, _ROW = 440, 110, 21
# Luck rarer than the first is worth a word, and rarer than the second a strong one.
_NOTABLE, _STRIKING = 1 / 6, 1 / 40
_RAREST_TOLD = 1000
_METHOD = (
    "Each roll is set against its exact odds. “1 in 12” means that the same rolls, made again, would go as "
    "well, or as badly, once in 12 tries. Two results in three fall in the pale band."
)


def reckoning(match: Match[Any], back: Call) -> Dialog:
    buttons = [Button("Back", back, "return escape", True)]
    try:
        told = chapters(match)
    except (LookupError, ValueError, AssertionError):
        return Message(
            _TITLE, "The rolls in this game’s history do not fit the rules. Was its save edited?", *buttons
        )
    return Reckoning(told, buttons) if told else Message(_TITLE, "No part was begun.", *buttons)


def verdict(luck: Luck) -> str:
    """How unusual some luck is.

    >>> verdict(Luck(rolls=3, gave=3, expected=1.5, worse=0.875, better=0))
    'Lucky, 1 in 8'
    """
    if luck.rarity >= _NOTABLE:
        return "Ordinary"
    word = "lucky" if luck.worse > luck.better else "unlucky"
    tries = round(1 / luck.rarity)
    odds = f"{_RAREST_TOLD}+" if tries > _RAREST_TOLD else tries
    return f"{'very ' * (luck.rarity < _STRIKING)}{word}, 1 in {odds}".capitalize()


class Reckoning(Dialog):
    width = 1040

    def __init__(self, told: Sequence[Chapter], buttons: Sequence[Button]) -> None:
        super().__init__(_TITLE, buttons)
        self._chapters = told
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        chapter = self._chapters[page]
        self._page, self._chart, self._scroll = page, Chart(chapter), Scroll()
        self.lucks: dict[Measure, list[tuple[int, Luck]]] = {}
        for measure in chapter.ledger.measures:
            for seat, side in enumerate(chapter.scenario.sides):
                if (luck := chapter.luck(side.id, measure)).rolls:
                    self.lucks.setdefault(measure, []).append((seat, luck))

    def body_height(self, canvas: Canvas, width: float) -> float:
        return min(_TALLEST, canvas.rect.h - 200)

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        if len(self._chapters) > 1:
            titles = (it.scenario.title for it in self._chapters)
            tabs = {page: (f"{page + 1}. {title}", title) for page, title in enumerate(titles)}
            choice(canvas, rect.move_to(h=_TABS - 10), "Part", tabs, self._page, self._turn_to)
            for page in [*tabs][:9]:
                canvas.bind(str(page + 1), partial(self._turn_to, page))
            rect = FRect(rect.x, rect.y + _TABS, rect.w, rect.h - _TABS)
        losses, luck = rect.move_to(w=rect.w - _LUCK_WIDTH - _PAD), rect.move_to(w=_LUCK_WIDTH)
        luck.right = rect.right
        self._chart.draw(canvas, _card(canvas, losses, self._chapters[self._page].ledger.losses))
        self._draw_luck(canvas, _card(canvas, luck, "What the dice gave"))

    def _draw_luck(self, canvas: Canvas, rect: FRect) -> None:
        words = _METHOD if self.lucks else "No dice were rolled."
        rows = sum(len(lucks) + 1.4 for lucks in self.lucks.values()) * _ROW
        with self._scroll.area(canvas, rect, rows + canvas.height(words, SMALL, rect.w)) as y:
            for measure, lucks in self.lucks.items():
                canvas.text(measure.name, (rect.x, y + _ROW / 2), STRONG)
                canvas.spot(Spot(FRect(rect.x, y, rect.w, _ROW), measure.name, measure.meaning))
                for seat, luck in lucks:
                    y += _ROW
                    self._draw_row(canvas, FRect(rect.x, y, rect.w, _ROW), measure, seat, luck)
                y += 1.4 * _ROW
            canvas.paragraph(words, (rect.x, y), SMALL, rect.w)

    def _draw_row(self, canvas: Canvas, row: FRect, measure: Measure, seat: int, luck: Luck) -> None:
        side, y = self._chapters[self._page].scenario.sides[seat], row.centery
        tip = (
            f"{side.name}, in {luck.rolls} roll{'s' * (luck.rolls > 1)}: {luck.gave - luck.expected:+.1f} on "
            f"the odds. Made again, they would give more {luck.better:.0%} of the time, "
            f"and less {luck.worse:.0%}."
        )
        canvas.spot(Spot(row, f"{measure.name}: {side.name}", f"{tip}\n\n{measure.meaning}"))
        marker(canvas, Vector2(row.x + 5, y), seat, ink_of(side))
        canvas.text(f"{luck.gave:g}", (row.x + 52, y), STRONG.in_(ink_of(side)), "midright")
        canvas.text(f"expected {luck.expected:.1f}", (row.x + 60, y), SMALL)
        gauge = FRect(row.x + 158, y - 3, _GAUGE, 6)
        canvas.box(gauge, theme.INK, radius=3)
        canvas.fill(gauge.inflate(-2 * _NOTABLE * gauge.w, 0), theme.LIT)
        canvas.fill(FRect(gauge.centerx, y - 6, 1, 12), theme.MUTED)
        marker(canvas, Vector2(gauge.x + gauge.w * luck.rank, y), seat, ink_of(side), 11)
        style = BODY._replace(size=12.5, colour=theme.GOLD) if luck.rarity < _NOTABLE else SMALL
        canvas.text(verdict(luck), (gauge.right + 12, y), style, width=row.right - gauge.right - 12)


def _card(canvas: Canvas, rect: FRect, heading: str) -> FRect:
    canvas.box(rect, theme.CARD, radius=8)
    canvas.text(heading, (rect.x + _PAD, rect.y + 20), HEADING, width=rect.w - 2 * _PAD)
    return FRect(rect.x + _PAD, rect.y + 38, rect.w - 2 * _PAD, rect.h - 38 - _PAD / 2)
