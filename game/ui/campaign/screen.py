"""The book that lies open between the parts of a campaign, and at its end."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.ai.levels import Advice
from game.rules.campaign.actions import COUNSELS, Award, Build, Proceed
from game.rules.campaign.chronicle import winner_words
from game.rules.campaign.position import Campaign
from game.rules.nesting import GiveUpPart
from game.rules.refusals import Reason
from game.rules.rule_set import Action
from game.ui.campaign import book, text
from game.ui.campaign.company import Company
from game.ui.campaign.last_page import LastPage
from game.ui.campaign.next_part_spread import NextPartSpread
from game.ui.campaign.result_spread import ResultSpread
from game.ui.campaign.spread import Reading, Spread
from game.ui.play.dialogs import ScoreRow
from game.ui.play.game_screen import GameScreen
from game.ui.play.panel_card import card
from game.ui.play.top_bar import draw_title
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, badge, button, columns
from game.ui.widgets.theme import SMALL, STRONG

_PART_ROW = 42
_TAB = 132


class CampaignScreen(GameScreen[Campaign]):
    controls = (
        ("Turn the page", "Click a tab above the book, or press Enter"),
        ("Build a work, or award a gain", "Click it. Undo takes it back."),
        ("Choose a counsel", "Click it, or press its number"),
    )
    has_long_turns = False
    own_actions = (Proceed, Award, Build, GiveUpPart)

    def build(self) -> None:
        scenario = self.shown.scenario
        self._next_part, self._last_page = (
            NextPartSpread(self.app, tells_result=not scenario.works),
            LastPage(self.app),
        )
        self._results: list[Spread] = [ResultSpread()] if scenario.works else []
        self._company: list[Spread] = [Company()] if scenario.roster else []
        self._turned_to: Spread | None = None
        self.flow.is_ending_due = False  # the last page tells it

    @property
    def _spreads(self) -> list[Spread]:
        if self.shown.state.outcome:
            return [*self._company, self._last_page]
        return [*self._results, *self._company, self._next_part]

    @property
    def _open(self) -> Spread:
        """At first, the news of the last part. Before any part, and after all, the last spread."""
        spreads, state = self._spreads, self.shown.state
        if self._turned_to and self._turned_to in spreads:
            return self._turned_to
        return spreads[0 if state.results and not state.outcome else -1]

    @property
    def _reading(self) -> Reading:
        play = self._play if self.session.can_act else None
        return Reading(self.shown, self.session.viewer, play, self.advice.action if self.advice else None)

    def _play(self, action: Action) -> None:
        self.attempt(partial(self.session.play, action))

    def viewer_changed(self) -> None:
        super().viewer_changed()
        self._turned_to = None

    def deselect(self) -> None:
        self._next_part.picked = ""

    def prompt(self) -> str:
        return f"{self.shown.scenario.side(self.session.viewer).name}: {self._open.prompt(self._reading)}"

    def victory_text(self) -> str:
        return text.aims(self.shown.scenario)

    def score_rows(self) -> Sequence[ScoreRow]:
        return text.tallies(self.shown)

    def show_advice(self, advice: Advice) -> None:
        self.advice = advice
        self._turned_to = next(spread for spread in self._spreads if spread.follow(advice.action))

    def end_buttons(self) -> list[Button]:
        if self._open is not self._next_part:
            following = self._spreads[self._spreads.index(self._open) + 1]
            return [Button("Turn the page", partial(self._turn_to, following), "return space", True)]
        if self._next_part.is_undecided(self._reading):
            return [Button("Go on", None, tip=Reason("Choose a counsel first.", COUNSELS))]
        return [Button("Go on", self._proceed, "return space", True)]

    def _proceed(self) -> None:
        self.app.speaker.play("page")
        self._play(Proceed(self._next_part.picked if self._next_part.counsels(self._reading) else ""))
        self.deselect()

    def _turn_to(self, spread: Spread) -> None:
        if spread is not self._open:
            self.app.speaker.play("page")
        self._turned_to, self.advice = spread, None

    def draw_field(self, canvas: Canvas, rect: FRect) -> None:
        self._open.draw(canvas, *book.open_book(canvas, rect), self._reading)

    def draw_bar(self, canvas: Canvas, rect: FRect) -> None:
        spreads = self._spreads if len(self._spreads) > 1 else []
        tabs = FRect(0, 9, _TAB * len(spreads), 30).move_to(right=rect.right - 12)
        draw_title(canvas, rect, self.shown.scenario.title, tabs.x - 28)
        for cell, spread in zip(columns(tabs, len(spreads) or 1), spreads, strict=False):
            unspent = spread.unspent(self._reading)
            label = spread.name if unspent is None else f"{spread.name} ({unspent})"
            tab = Button(label, partial(self._turn_to, spread), is_primary=spread is self._open)
            button(canvas, cell, tab, name=spread.name)

    def draw_panel(self, canvas: Canvas, rect: FRect) -> FRect:
        """The parts so far and, unless the campaign branches, those to come."""
        scenario, state = self.shown.scenario, self.shown.state
        parts = self.shown.parts_begun if scenario.branches else scenario.parts
        step = min(_PART_ROW, rect.h * 0.7 / len(parts))
        body = card(canvas, rect, step * len(parts) - 6)
        for index, part in enumerate(parts):
            row = FRect(body.x, body.y + index * step, body.w, step - 6)
            result = state.results[index] if index < len(state.results) else None
            is_next = index == len(state.results) and not state.outcome
            disc = FRect(row.x, row.centery - 14, 28, 28)
            if result and result.outcome.winner:
                badge(canvas, scenario.side(result.outcome.winner), disc.center, disc.w)
            else:
                canvas.box(disc, theme.GOLD if is_next else theme.RAISED, radius=14)
                ink = theme.INK if is_next else theme.MUTED
                canvas.text(str(index + 1), disc.center, STRONG.in_(ink), "center")
            words = winner_words(scenario, result) if result else part.scene.noun.capitalize()
            style = STRONG.in_(theme.GOLD if is_next else theme.TEXT)
            canvas.text(part.title, (row.x + 38, row.centery - 8), style, width=row.w - 38)
            canvas.text(words, (row.x + 38, row.centery + 9), SMALL, width=row.w - 38)
        return FRect(rect.x, body.bottom + 22, rect.w, rect.bottom - body.bottom - 22)


SCREEN = CampaignScreen
