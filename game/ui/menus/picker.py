"""The scenario picker: a picture, a briefing, and who plays each side."""

from functools import partial

from pygame import FRect

from game.ai.roster import HUMAN
from game.content.scenarios import all_scenarios
from game.rules.catalogue import rules_for
from game.rules.ruleset import Scenario
from game.rules.skirmish.scenario import SkirmishScenario
from game.saves.format import new_game
from game.ui.app import App, Screen
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Spot
from game.ui.kit.theme import BODY, HEADING, PROSE, SMALL, TITLE
from game.ui.kit.widgets import Button, Scroll, badge, button, choice, columns
from game.ui.menus.page import page
from game.ui.seats import seat_choice
from game.ui.skirmish.line_up import LineUp
from game.ui.thumbnail import Thumbnail

_LIST_WIDTH = 280
_ROW = 86
_SIDES_HEIGHT = 178
_HANDICAPS = {0: ("Full", "The army as the scenario gives it.")} | {
    percent: (f"−{percent}%", f"A handicap: this side fights with {percent}% less.")
    for percent in (10, 20, 30)
}


class Picker(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.scenarios, self.faults = all_scenarios()
        self.chosen = 0
        self.players = [HUMAN, "captain"]
        self.handicaps = [0, 0]
        self._pictures: dict[str, Thumbnail] = {}
        self._list, self._briefing = Scroll(), Scroll()

    def draw(self, canvas: Canvas) -> None:
        app = self.app
        room = page(canvas, "Choose a fight", min(canvas.rect.w - 56, 1360), lambda: app.go(app.routes.title))
        self._draw_list(canvas, FRect(room.x, room.y, _LIST_WIDTH, room.h))
        if not self.scenarios:
            return
        scenario = self.scenarios[self.chosen]
        right = FRect(room.x + _LIST_WIDTH + 20, room.y, room.w - _LIST_WIDTH - 20, room.h)
        top = FRect(right.x, right.y, right.w, right.h - _SIDES_HEIGHT - 72)
        self._draw_briefing(canvas, top, scenario)
        for seat, cell in enumerate(columns(FRect(right.x, top.bottom + 14, right.w, _SIDES_HEIGHT), 2, 14)):
            self._draw_side(canvas, cell, scenario, seat)
        begin = Button("Begin", self._begin, "return", True)
        button(canvas, FRect(right.right - 240, right.bottom - 44, 240, 44), begin)
        canvas.text(self._seating(scenario), (right.x, right.bottom - 22), BODY, width=right.w - 260)

    def _draw_list(self, canvas: Canvas, rect: FRect) -> None:
        canvas.bind("up", partial(self._choose, self.chosen - 1))
        canvas.bind("down", partial(self._choose, self.chosen + 1))
        with self._list.area(canvas, rect, _ROW * (len(self.scenarios) + len(self.faults)) - 8) as y:
            for index, scenario in enumerate(self.scenarios):
                row = FRect(rect.x, y + index * _ROW, rect.w, _ROW - 8)
                is_hot = canvas.spot(Spot(row, scenario.title, click=partial(self._choose, index)))
                edge = theme.GOLD if index == self.chosen else None
                canvas.box(row, theme.RAISED if is_hot else theme.CARD, edge, 8)
                _draw_row(canvas, row, scenario.title, scenario.summary)
            for index, fault in enumerate(self.faults, len(self.scenarios)):
                row = FRect(rect.x, y + index * _ROW, rect.w, _ROW - 8)
                canvas.spot(Spot(row, tip=str(fault)))
                canvas.box(row, theme.CARD, theme.RED, 8)
                _draw_row(canvas, row, "Cannot be opened", fault.problem)

    def _draw_briefing(self, canvas: Canvas, rect: FRect, scenario: Scenario) -> None:
        canvas.box(rect, theme.CARD, radius=8)
        frame = FRect(rect.x + 14, rect.y + 14, rect.w * 0.56, rect.h - 28)
        size = canvas.pixels(frame).size
        if scenario.id not in self._pictures or self._pictures[scenario.id].size != size:
            self._pictures[scenario.id] = Thumbnail(scenario.board, size, "day")
        thumbnail = self._pictures[scenario.id]
        self.app.is_stale |= not thumbnail.work(self.app.in_hurry)
        canvas.box(canvas.blit(thumbnail.picture, frame.center).inflate(2, 2), None, theme.DULL_GOLD, 0)

        text = FRect(frame.right + 18, frame.y + 44, rect.right - frame.right - 36, frame.h - 44)
        canvas.text(scenario.title, (text.x, frame.y + 18), TITLE, width=text.w)
        with self._briefing.area(canvas, text, canvas.height(scenario.briefing, PROSE, text.w)) as y:
            canvas.paragraph(scenario.briefing, (text.x, y), PROSE, text.w)

    def _draw_side(self, canvas: Canvas, rect: FRect, scenario: Scenario, seat: int) -> None:
        side = scenario.sides[seat]
        canvas.box(rect, theme.CARD, radius=8)
        badge(canvas, side, (rect.x + 29, rect.y + 26), 30)
        canvas.text(side.name, (rect.x + 52, rect.y + 26), HEADING._replace(size=18), width=rect.w - 66)
        if isinstance(scenario, SkirmishScenario) and scenario.allows_designs:
            accept = partial(self.scenarios.__setitem__, self.chosen)
            edit = partial(self.app.go, lambda app: LineUp(app, scenario, side.id, accept))
            count = sum(figure.side == side.id for figure in scenario.figures)
            figures = Button(
                f"Choose figures ({count})", edit, tip="Pick ready-made figures, or build your own."
            )
            button(
                canvas, FRect(rect.right - 174, rect.y + 11, 160, 30), figures, name=f"{side.name}: figures"
            )
        with canvas.clipped(FRect(rect.x, rect.y + 46, rect.w, 57)):
            canvas.paragraph(side.orders, (rect.x + 14, rect.y + 46), BODY, rect.w - 28)
        row = FRect(rect.x + 84, rect.bottom - 70, rect.w - 98, 27)
        canvas.text("Played by", (rect.x + 14, row.centery), SMALL)
        seat_choice(canvas, row, side, self.players[seat], partial(self.players.__setitem__, seat))
        row = row.move(0, 32)
        canvas.text("Strength", (rect.x + 14, row.centery), SMALL)
        choice(
            canvas,
            row,
            side.name,
            _HANDICAPS,
            self.handicaps[seat],
            partial(self.handicaps.__setitem__, seat),
        )

    def _seating(self, scenario: Scenario) -> str:
        people = [
            side.name for side, player in zip(scenario.sides, self.players, strict=True) if player == HUMAN
        ]
        if len(people) == 1:
            return f"You play {people[0]} against the computer."
        return (
            "Two people at one screen, or one taking both sides."
            if people
            else "The computer plays both sides."
        )

    def _choose(self, index: int) -> None:
        self.chosen = min(max(index, 0), len(self.scenarios) - 1)

    def _begin(self) -> None:
        scenario = self.scenarios[self.chosen]
        for side, percent in zip(scenario.sides, self.handicaps, strict=True):
            if percent:
                scenario = rules_for(scenario).weakened(scenario, side.id, percent)
        self.app.play(new_game(scenario, players=(self.players[0], self.players[1])))


def _draw_row(canvas: Canvas, row: FRect, title: str, words: str) -> None:
    canvas.text(title, (row.x + 14, row.y + 21), HEADING._replace(size=17), width=row.w - 28)
    with canvas.clipped(FRect(row.x, row.y + 36, row.w, 34)):
        canvas.paragraph(words, (row.x + 14, row.y + 36), SMALL, row.w - 28)
