"""The dialogs of a game in progress: briefing, inner game's introduction and handover."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from pygame import FRect

from game.rules.rule_set import ChronicleEntry, Scenario, Side
from game.ui.app import App
from game.ui.play.settings_dialog import handover_box
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.controls import Button, Scroll, badge
from game.ui.widgets.dialogs import Dialog, Message
from game.ui.widgets.theme import BODY, HEADING, PROSE, STORY

_BADGE = 64


class ScoreRow(NamedTuple):
    """A row of the ending's score table, with a figure for each side."""

    label: str
    figures: tuple[str, str]
    is_total: bool = False


class BriefingDialog(Dialog):
    width = 680

    def __init__(self, scenario: Scenario, aims: str) -> None:
        super().__init__(scenario.title, [Button("Close", None, "return escape", True)])
        self.scenario = scenario
        self._parts = [(scenario.briefing, PROSE)]
        for side in scenario.sides:
            self._parts += [(f"\n{side.name}", HEADING), (side.orders, BODY)]
        self._parts += [("\nVictory", HEADING), (aims, BODY)]
        self._scroll = Scroll()

    def _whole_height(self, canvas: Canvas, width: float) -> float:
        return sum(canvas.height(text, style, width) for text, style in self._parts)

    def body_height(self, canvas: Canvas, width: float) -> float:
        return min(self._whole_height(canvas, width), canvas.rect.h - 200)

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        with self._scroll.area(canvas, rect, self._whole_height(canvas, rect.w) - 1) as y:
            for text, style in self._parts:
                y = canvas.paragraph(text, (rect.x, y), style, rect.w)


class InnerGameIntro(Message):
    """Opens a game within a game, which the people may play or leave to the computer."""

    width = 620

    def __init__(self, scenario: Scenario, aims: str, delegate: Call) -> None:
        tip = "The captain plays it out at once. The record notes it, and then gives no feat or tally."
        leave = Button("Leave it to the computer", delegate, "c", tip=tip)
        text = f"{scenario.summary}\n\n{aims}".strip()
        super().__init__(scenario.title, text, leave, Button("Play it", None, "return space escape", True))


class HandoverDialog(Dialog):
    """Between two people: whose turn it is now, and what the other did."""

    width = 620

    def __init__(self, app: App, side: Side, chronicle: Sequence[ChronicleEntry]) -> None:
        super().__init__(f"{side.name} to play", [Button("Ready", None, "return space escape", True)])
        self.app, self.side = app, side
        self._news = "\n\n".join(f"{entry.text} {entry.detail}" for entry in _news(chronicle)) or side.orders
        self._scroll = Scroll()

    def body_height(self, canvas: Canvas, width: float) -> float:
        return _BADGE + min(canvas.height(self._news, STORY, width), 320) + 50

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        badge(canvas, self.side, (rect.centerx, rect.y + _BADGE / 2 - 4), _BADGE)
        news = FRect(rect.x, rect.y + _BADGE + 10, rect.w, rect.h - _BADGE - 49)
        with self._scroll.area(canvas, news, canvas.height(self._news, STORY, rect.w)) as y:
            canvas.paragraph(self._news, (rect.x, y), STORY, rect.w)
        handover_box(canvas, self.app, rect.x, rect.bottom - 10)


def _news(chronicle: Sequence[ChronicleEntry]) -> list[ChronicleEntry]:
    """The entries of the turn just ended, latest first. Routine is included only if it had nothing else."""
    newest_first = reversed(chronicle)
    this_turn = list(takewhile(lambda entry: not entry.is_heading, newest_first))
    news = this_turn + list(takewhile(lambda entry: not entry.is_heading, newest_first))
    return [
        entry for entry in news if entry.weight == "great" or (entry.detail and entry.weight != "routine")
    ] or news
