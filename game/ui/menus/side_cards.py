"""The foot of a page that begins a game: a card for each side, with its player and handicap, and Begin."""

from functools import partial

from pygame import FRect

from game.ai.levels import HUMAN
from game.rules.board import mid_sentence
from game.rules.registry import find, rules_for
from game.rules.rule_set import Scenario
from game.saves.format import ELSEWHERE, new_game
from game.ui.app import App
from game.ui.menus.scenario_list import Draft
from game.ui.play.player_choice import player_choice, with_player
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.controls import Button, badge, button, choice, columns
from game.ui.widgets.theme import BODY, HEADING, SMALL

_CARD_HEIGHT, _GAP, _FOOT = 178, 14, 44
_HANDICAPS = {0: ("Full", "The army as the scenario gives it.")} | {
    percent: (f"−{percent}%", f"A handicap: this side fights with {percent}% less.")
    for percent in (10, 20, 30)
}


class SideCards:
    def __init__(self, app: App, before_begin: Call = lambda: None) -> None:
        self.app, self._before_begin = app, before_begin
        self.players = [HUMAN, "captain"]
        self.handicaps = [0, 0]

    def room_above(self, rect: FRect) -> FRect:
        """What `draw` leaves of `rect`."""
        return rect.move_to(h=rect.h - _CARD_HEIGHT - _FOOT - 2 * _GAP)

    def draw(self, canvas: Canvas, rect: FRect, draft: Draft[Scenario]) -> None:
        """At the foot of `rect`. There is room for one small button to the left of Begin."""
        cards = FRect(rect.x, self.room_above(rect).bottom + _GAP, rect.w, _CARD_HEIGHT)
        for seat, cell in enumerate(columns(cards, 2, _GAP)):
            self._draw_side(canvas, cell, draft, seat)
        begin = Button("Begin", partial(self._begin, draft), "return", True)
        button(canvas, FRect(rect.right - 240, rect.bottom - _FOOT, 240, _FOOT), begin)
        words = self._describe_players(draft.scenario)
        canvas.text(words, (rect.x, rect.bottom - _FOOT / 2), BODY, width=rect.w - 420)

    def _draw_side(self, canvas: Canvas, rect: FRect, draft: Draft[Scenario], seat: int) -> None:
        side = draft.scenario.sides[seat]
        canvas.box(rect, theme.CARD, radius=8)
        badge(canvas, side, (rect.x + 29, rect.y + 26), 30)
        canvas.text(side.name, (rect.x + 52, rect.y + 26), HEADING._replace(size=18), width=rect.w - 66)
        side_button = find("ui", draft.scenario.rules, "picker_button:side_button")
        if own := side_button and side_button(self.app, draft, seat, self.players):
            button(canvas, FRect(rect.right - 174, rect.y + 11, 160, 30), own, name=f"{side.name}: {own.id}")
        with canvas.clipped(FRect(rect.x, rect.y + 46, rect.w, 57)):
            canvas.paragraph(side.orders, (rect.x + 14, rect.y + 46), BODY, rect.w - 28)
        row = FRect(rect.x + 84, rect.bottom - 70, rect.w - 98, 27)
        canvas.text("Played by", (rect.x + 14, row.centery), SMALL)
        player_choice(canvas, row, side, self.players[seat], partial(self._set_player, seat))
        row = row.move(0, 32)
        canvas.text("Strength", (rect.x + 14, row.centery), SMALL)
        set_handicap = partial(self.handicaps.__setitem__, seat)
        choice(canvas, row, side.name, _HANDICAPS, self.handicaps[seat], set_handicap)

    def _set_player(self, seat: int, player: str) -> None:
        self.players = [*with_player(self.players, seat, player)]

    def _describe_players(self, scenario: Scenario) -> str:
        people = [side.name for seat, side in enumerate(scenario.sides) if self.players[seat] == HUMAN]
        if ELSEWHERE in self.players:
            absent = scenario.sides[self.players.index(ELSEWHERE)].name
            return f"A person elsewhere plays {mid_sentence(absent)}, by file."
        if len(people) == 1:
            return f"You play {mid_sentence(people[0])} against the computer."
        if people:
            return "Two people at one screen, or one taking both sides."
        return "The computer plays both sides."

    def _begin(self, draft: Draft[Scenario]) -> None:
        self._before_begin()
        scenario = draft.scenario
        for side, percent in zip(scenario.sides, self.handicaps, strict=True):
            if percent:
                scenario = rules_for(scenario).with_handicap(scenario, side.id, percent)
        self.app.play(new_game(scenario, players=(self.players[0], self.players[1])))
