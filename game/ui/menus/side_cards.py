"""The foot of a page that begins a game: a card for each side, the record or tally, and Begin."""

from functools import partial

from pygame import FRect

from game.ai.levels import HUMAN
from game.record.bests import grade_words, mark_words
from game.record.counting import NO_NAMES, entered, lone_seat
from game.record.subject import subject_of
from game.record.tally import tally
from game.rules.board import mid_sentence
from game.rules.registry import find, rules_for
from game.rules.rule_set import Scenario
from game.saves.format import ELSEWHERE, HUMANS, SavedGame, new_game
from game.ui.app import App
from game.ui.menus.names_dialog import NamesDialog
from game.ui.menus.record_page import read_record
from game.ui.menus.record_panel import RecordPanel
from game.ui.menus.scenario_list import Draft
from game.ui.play.player_choice import player_choice, with_player
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.controls import Button, badge, button, choice, columns, fitted_title
from game.ui.widgets.theme import BODY, HEADING, SMALL, STRONG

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
        self.names = NO_NAMES
        self.record = read_record(app)
        self._panel: tuple[Draft[Scenario], RecordPanel] | None = None

    def record_panel(self, draft: Draft[Scenario]) -> RecordPanel:
        if self._panel is None or self._panel[0] is not draft:
            subject = draft.subject or subject_of(draft.as_written)
            self._panel = draft, RecordPanel(self.record, subject, draft.as_written)
        return self._panel[1]

    def room_above(self, rect: FRect) -> FRect:
        """What `draw` leaves of `rect`."""
        return rect.move_to(h=rect.h - _CARD_HEIGHT - _FOOT - 2 * _GAP)

    def draw(self, canvas: Canvas, rect: FRect, draft: Draft[Scenario], *extra: Button) -> None:
        """At the foot of `rect`, with any `extra` buttons beside Begin."""
        cards = FRect(rect.x, self.room_above(rect).bottom + _GAP, rect.w, _CARD_HEIGHT)
        for seat, cell in enumerate(columns(cards, 2, _GAP)):
            self._draw_side(canvas, cell, draft, seat)
        place = FRect(rect.right - 200, rect.bottom - _FOOT, 200, _FOOT)
        button(canvas, place, Button("Begin", partial(self._begin, draft), "return", True))
        ask = Button("Names…", partial(self._ask_names, draft), tip="Give your names, and keep a tally.")
        for spec in (*([ask] if self._seated == HUMANS else []), *extra):
            place = place.move_to(w=canvas.width(spec.label, STRONG) + 32, right=place.x - 8)
            button(canvas, place, spec)
        width, note = place.x - rect.x - 12, self._describe_record(draft)
        words = self._describe_players(draft.scenario)
        canvas.text(words, (rect.x, place.centery - (9 if note else 0)), BODY, width=width)
        canvas.text(note, (rect.x, place.centery + 10), SMALL, width=width)

    @property
    def _seated(self) -> tuple[str, str]:
        return self.players[0], self.players[1]

    @property
    def _has_names(self) -> bool:
        return self._seated == HUMANS and all(self.names)

    def _draw_side(self, canvas: Canvas, rect: FRect, draft: Draft[Scenario], seat: int) -> None:
        side = draft.scenario.sides[seat]
        canvas.box(rect, theme.CARD, radius=8)
        badge(canvas, side, (rect.x + 29, rect.y + 26), 30)
        right = rect.right - 14
        side_button = find("ui", draft.scenario.rules, "picker_button:side_button")
        if own := side_button and side_button(self.app, draft, seat, self.players):
            button(canvas, FRect(rect.right - 174, rect.y + 11, 160, 30), own, name=f"{side.name}: {own.id}")
            right -= 168
        at = (rect.x + 52, rect.y + 26)
        name = fitted_title(canvas, side.name, at, HEADING._replace(size=18), right - at[0])
        if self._has_names and right - name.right > 40:
            canvas.text(self.names[seat], name.move(10, 0).midright, STRONG, width=right - name.right - 10)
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
        if self._has_names:
            first, second = map(mid_sentence, people)
            return f"{self.names[0]} plays {first}, and {self.names[1]} plays {second}."
        if people:
            return "Two people at one screen, or one taking both sides."
        return "The computer plays both sides."

    def _describe_record(self, draft: Draft[Scenario]) -> str:
        """What the game will count for, and what there is to beat."""
        if self._has_names:
            return f"The tally: {tally(self.record.duels, self.names).words}."
        if (seat := lone_seat(self._seated)) is None:
            return "Give your names to keep a tally." if self._seated == HUMANS else ""
        if self.handicaps[1 - seat]:
            return "With the enemy weakened, the result is marked and wins no feat."
        if draft.scenario != draft.as_written:
            return "With chosen forces, the result is marked and wins no feat."
        level = self.players[1 - seat]
        if best := self.record_panel(draft).bests[seat][level]:
            marks = f" ({mark_words(best)})" if best.marks else ""
            return f"Your best against the {level}: a {grade_words(best.grade)}{marks}."
        return ""

    def _ask_names(self, draft: Draft[Scenario]) -> None:
        accept = partial(setattr, self, "names")
        self.app.show(NamesDialog(draft.scenario.sides, self.names, self.record.duels, accept))

    def _begin(self, draft: Draft[Scenario]) -> None:
        self._before_begin()
        self.app.play(self.app.wait("Setting up", partial(self._new_game, draft), can_cancel=True))

    def _new_game(self, draft: Draft[Scenario]) -> SavedGame:
        scenario = draft.scenario
        for side, percent in zip(scenario.sides, self.handicaps, strict=True):
            if percent:
                scenario = rules_for(scenario).with_handicap(scenario, side.id, percent)
        game, subject = new_game(scenario, players=self._seated), self.record_panel(draft).subject
        handicaps, is_as_written = (self.handicaps[0], self.handicaps[1]), draft.scenario == draft.as_written
        return entered(game, subject, self.names, handicaps, is_as_written=is_as_written)
