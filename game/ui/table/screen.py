"""The frame of a game screen: the field, the side panel, the prompt, and the flow between players."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar, Generic

from pygame import FRect

from game.ai.roster import Advice, advise
from game.rules.hexes import Hex
from game.rules.ruleset import P, Refusal
from game.saves.format import SavedGame
from game.ui.app import App, Screen, Subject
from game.ui.kit import theme
from game.ui.kit.canvas import Call, Canvas
from game.ui.kit.citing import cite
from game.ui.kit.dialogs import Message, question
from game.ui.kit.still import Still
from game.ui.kit.theme import BODY, STRONG, Colour
from game.ui.kit.widgets import Button, button, button_row, note
from game.ui.post.sending import waiting_words
from game.ui.settings import speed_choice
from game.ui.sound.cues import Score
from game.ui.table import reloading
from game.ui.table.card import PAD
from game.ui.table.chronicle_pane import ChroniclePane
from game.ui.table.dialogs import Briefing, Controls, Curtain, Ending, Handover, Joining, Tally
from game.ui.table.errand import Errand
from game.ui.table.intent import Intent
from game.ui.table.menu import Menu
from game.ui.table.playback import Stage
from game.ui.table.saving import Saving
from game.ui.table.session import Session
from game.ui.tools.reckoning import reckoning

BAR_HEIGHT = 48
PANEL_WIDTH = 308
_FOOT = 38
_TOAST_SECONDS = 5.0
HINT = (120, 214, 255)

# Does a deed, and shows any refusal.
Attempt = Callable[[Call], object]


class GameScreen(Screen, Generic[P]):
    """A rule set's screen fills in what is drawn on the field, in the top bar and on the panel's card."""

    controls: ClassVar[tuple[tuple[str, str], ...]] = ()
    # Where play passes back and forth figure by figure, a pause at each handover would be a chore.
    has_long_turns: ClassVar[bool] = True
    # Where the very places of the pieces are secret, two people never see the screen together.
    is_private: ClassVar[bool] = False
    tray_height: ClassVar[float] = 0  # of a strip under the field
    session_type: ClassVar[type[Session[Any]]] = Session

    def __init__(self, app: App, game: SavedGame, stage: Stage[P]) -> None:
        super().__init__(app)
        self._score = Score(stage, lambda: app.settings.animation)
        self.session: Session[P] = self.session_type(
            game, self._score.stage, is_private=self.is_private, has_long_turns=self.has_long_turns
        )
        self.chronicle = ChroniclePane()
        self.toast = ""  # a refusal or a piece of news, shown for a while above the prompt
        self._saving = Saving(app, self.session, self.say)
        self._toast_edge: Colour = theme.GOLD
        self._toast_seconds = 0.0
        self._hinting: tuple[object, Errand[Advice]] | None = None
        self._advice: tuple[object, Advice] | None = None
        self._has_greeted = self._has_told_ending = False
        self._behind, self._around = Still(), Still()

    @property
    def game_in_play(self) -> SavedGame | None:
        return self.session.game

    @property
    def subject(self) -> Subject:
        rules, decision = self.session.match.rules, self.session.view.decision
        return Subject(rules.name, decision.name if decision else "", self._show_controls)

    @property
    def shown(self) -> P:
        """The position on screen, which lags behind the match while events are animated."""
        return self.session.playback.position

    @property
    def advice(self) -> Advice | None:
        """The hint being shown. It lapses when the match moves on."""
        return self._advice[1] if self._advice and self._advice[0] is self.session.view else None

    @advice.setter
    def advice(self, advice: Advice | None) -> None:
        self._advice = advice and (self.session.view, advice)

    # What a rule set supplies

    @property
    def wants_prompt(self) -> bool:
        return True

    def draw_tray(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the strip under the field, if there is one."""

    @abstractmethod
    def intent(self) -> Intent:
        """What a click would do where the pointer is."""

    @abstractmethod
    def deselect(self) -> None: ...

    @abstractmethod
    def draw_field(self, canvas: Canvas, rect: FRect) -> None: ...

    @abstractmethod
    def draw_bar(self, canvas: Canvas, rect: FRect) -> None: ...

    def draw_overview(self, canvas: Canvas, rect: FRect) -> FRect:
        """Draw whatever heads the panel, and return the room left."""
        return rect

    def moment(self, canvas: Canvas) -> object:
        """While this stays the same, and is not None, all but the field is shown without being drawn."""
        return None

    @property
    def aside(self) -> str:
        """Words that take the place of the prompt, while a click gives no order."""
        return ""

    def show_hex(self, hex: Hex) -> None:
        """Bring into view the place of a line of the chronicle."""

    @abstractmethod
    def draw_panel(self, canvas: Canvas, rect: FRect) -> FRect:
        """Draw the card and its buttons, and return the room left for the chronicle."""

    @abstractmethod
    def endings(self) -> list[Button]:
        """The buttons at the foot of the panel, by which a person ends the decision in hand."""

    @abstractmethod
    def prompt(self) -> str:
        """What the person whose decision it is should do next."""

    @abstractmethod
    def aims(self) -> str:
        """How the game is won."""

    @abstractmethod
    def tallies(self) -> Sequence[Tally]: ...

    @abstractmethod
    def show_advice(self, advice: Advice) -> None: ...

    # Time

    def update(self, seconds: float) -> bool:
        session = self.session
        if not self._has_greeted:
            self._greet()
            return True
        is_moving = session.update(seconds * self.app.settings.pace)
        for sound in self._score.due(session.playback):
            self.app.speaker.play(sound)
        if session.playback.is_idle and not session.is_replay:
            self._pass_play()
        if self._hinting and self._hinting[1].future.done():
            (view, errand), self._hinting = self._hinting, None
            if view is session.view and session.can_act:
                self.show_advice(errand.future.result())
            is_moving = True
        is_being_read = (hot := self.app.canvas.hot) and hot.rule == self.toast
        self._toast_seconds += 0 if is_being_read else seconds
        if self.toast and self._toast_seconds > _TOAST_SECONDS:
            self.toast, is_moving = "", True
        return is_moving or bool(self._hinting)

    def keep(self) -> None:
        self.session.stop_thinking()
        self.session.keep()

    def _greet(self) -> None:
        session, self._has_greeted = self.session, True
        if session.is_nested and session.people and not session.match.history:
            self.app.show(Joining(session.match.scenario, self.aims(), session.delegate))
        self._pull_curtain()

    def _pull_curtain(self) -> None:
        session = self.session
        if self.is_private and len(session.people) == 2 and not session.match.outcome:
            self.app.show(Curtain(session.match.scenario, session.viewer))

    def _pass_play(self) -> None:
        session = self.session
        if session.match.outcome and not self._has_told_ending:
            self._has_told_ending = True
            self.show_ending()
            if session.take_offer():
                self._saving.offer_file()
        elif session.wants_another_screen:
            self._go_on()
        elif session.take_offer():
            self._saving.offer_file()
        elif (side := session.due_viewer) and side != session.viewer:
            session.seat(side)
            self.advice, self.toast, self.app.is_stale = None, "", True
            if self.is_private:
                self._pull_curtain()
            elif self.has_long_turns and self.app.settings.handover and len(session.people) == 2:
                self.app.show(Handover(self.app, session.match.scenario.side(side), session.chronicle()))

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        whole = canvas.rect
        land = FRect(0, BAR_HEIGHT, whole.w - PANEL_WIDTH, whole.h - BAR_HEIGHT - self.tray_height)
        panel = FRect(land.right, 0, PANEL_WIDTH, whole.h)
        moment = self.moment(canvas)
        self._behind.show(canvas, moment, partial(self._draw_behind, canvas, panel))
        with canvas.clipped(land):
            self.draw_field(canvas, land)
            self._draw_prompt(canvas, land)
        around = [FRect(0, 0, land.w, land.top), FRect(0, land.bottom, land.w, self.tray_height), panel]
        self._around.show(canvas, moment, partial(self._draw_around, canvas, land, panel), around)

    def _draw_behind(self, canvas: Canvas, panel: FRect) -> None:
        """The ground of the bar and panel, and the keys that the field may take for itself."""
        canvas.bind(reloading.KEY, partial(reloading.reload, self.app, self.session))
        canvas.bind("ctrl+s", self._saving.ask)
        canvas.bind("f5", self._saving.quickly)
        canvas.bind("r", self._show_replay)
        canvas.bind("f2", self._show_controls)
        canvas.fill(FRect(0, 0, canvas.rect.w, BAR_HEIGHT), theme.BACK)
        canvas.fill(panel, theme.BACK)
        button_row(canvas, FRect(panel.x + PAD, 9, panel.w - 2 * PAD, 30), self._tools())

    def _draw_around(self, canvas: Canvas, land: FRect, panel: FRect) -> None:
        whole = canvas.rect
        tray = FRect(0, land.bottom, land.w, self.tray_height)
        canvas.fill(tray, theme.INK)
        self.draw_tray(canvas, tray)
        canvas.fill(FRect(0, land.top - 1, land.w, 1), theme.DULL_GOLD)
        canvas.fill(FRect(land.right, land.top - 1, 1, whole.h), theme.DULL_GOLD)
        self.draw_bar(canvas, FRect(0, 0, land.w, BAR_HEIGHT))
        foot = FRect(panel.x + PAD, whole.h - PAD - _FOOT, panel.w - 2 * PAD, _FOOT)
        room = FRect(foot.x, land.top, foot.w, foot.top - land.top - 8)
        room = self.draw_panel(canvas, self.draw_overview(canvas, room))
        self._draw_foot(canvas, foot)
        if self.session.is_computer_playing:
            # Above the foot, so that a late click on Skip cannot land on End turn.
            room.h -= _FOOT
            row = FRect(foot.x, foot.y - _FOOT, foot.w, _FOOT - 8)
            speed_choice(canvas, row.move_to(w=row.w * 0.66), self.app)
            button(
                canvas,
                row.move_to(w=row.w * 0.31, right=row.right),
                Button("Skip", self.session.playback.skip),
            )
        self.chronicle.draw(canvas, room, self.session, self.show_hex, self._preface)

    def _preface(self) -> str:
        """What the chronicle's room is used for until there is something to tell."""
        side = self.session.match.scenario.side(self.session.viewer)
        return f"{side.orders}\n\n{self.aims()}".strip()

    def _draw_foot(self, canvas: Canvas, rect: FRect) -> None:
        session = self.session
        if session.can_act:
            button_row(canvas, rect, self.endings())
        elif (session.match.outcome or session.is_waiting) and session.playback.is_idle:
            result = [Button("See the result", self.show_ending, "return", True)] * bool(
                session.match.outcome
            )
            sending = Button(
                "Send the file…", self._saving.offer_file, "" if result else "return", not result
            )
            button_row(canvas, rect, [sending] * session.is_waiting + result)
        else:
            canvas.bind("space", session.playback.skip)
            button(canvas, rect, Button("End turn", None))

    def _draw_prompt(self, canvas: Canvas, land: FRect) -> None:
        session, decision = self.session, self.session.match.decision
        if not session.playback.is_idle:
            prompt = "The computer is playing. " * session.is_computer_playing + "Click to skip."
        elif self.aside:
            prompt = self.aside
        elif decision is None:
            prompt = "The game is over."
        elif session.can_act:
            prompt = f"Hint: {self.advice.reason}" if self.advice else self.prompt()
            prompt = "The captain is thinking…" if self._hinting else prompt
        elif session.is_waiting:
            prompt = waiting_words(session)
        else:
            prompt = "The computer is thinking…"
        widest = land.w - 130
        line = FRect(land.centerx, land.bottom - 12, 0, 0)
        if self.wants_prompt:
            line = note(canvas, prompt, line.topleft, "midbottom", land, widest=widest, style=BODY)
        if text := self.toast:
            box = note(
                canvas,
                text,
                (land.centerx, line.top - 6),
                "midbottom",
                land,
                widest=widest,
                edge=self._toast_edge,
                style=STRONG,
            )
            if self._toast_edge == theme.BRIGHT_RED:
                cite(canvas, box, text, is_labelled=True)

    def _tools(self) -> list[Button]:
        session, match = self.session, self.session.match
        can_undo = match.undoable and session.due_viewer == session.viewer
        undo_tip = "Take back the last order." if can_undo else f"Nothing to undo. {match.undo_closed_by}"
        return [
            Button("Undo", partial(self.attempt, session.undo) if can_undo else None, "ctrl+z", tip=undo_tip),
            Button("Hint", self.ask_hint if session.can_act else None, "h", tip="What would the captain do?"),
            Button("Menu", self.show_menu, "escape", tip="Save, load, players and settings."),
        ]

    # Deeds

    def say(self, text: str, edge: Colour = theme.GOLD) -> None:
        self.toast, self._toast_edge, self._toast_seconds = text, edge, 0

    def attempt(self, deed: Call) -> None:
        """Do something that the rules may refuse, and if they do, say why."""
        self.toast = ""
        try:
            deed()
        except Refusal as refusal:
            self.say(str(refusal), theme.BRIGHT_RED)

    def click(self) -> None:
        """A click on the field skips any animation. During one's own move it is also an order."""
        playback = self.session.playback
        is_meant = playback.is_idle or self.session.match.undoable > 0
        playback.skip()
        if is_meant:
            self.advice = None
            self.attempt(self.intent().follow)

    def cancel(self) -> None:
        self.advice = None
        if self.session.can_act:
            self.attempt(self.deselect)

    @property
    def needs_curtain(self) -> bool:
        """Whether a secret shown now would be seen by the other side's player."""
        return len(self.session.onlookers) > 1

    def draw_curtain(self, then: Call | None = None) -> None:
        scenario, viewer = self.session.match.scenario, self.session.viewer
        other = scenario.side(scenario.enemy(viewer)).name

        def draw() -> None:
            self.session.draw_curtain(True)
            if then:
                then()

        text = f"What comes next is for {scenario.side(viewer).name} alone."
        self.app.show(question(f"{other}, look away", text, "They are not looking", draw))

    def lift_curtain(self) -> None:
        if self.session.is_curtained:
            self.session.draw_curtain(False)
            self.deselect()
            self.toast = ""
            self.app.show(Message("Both may look", "The secrets are off the screen again."))

    def show_ending(self) -> None:
        if outcome := self.session.match.outcome:
            go_on = self._go_on if self.session.is_nested else None
            scenario, looks = self.session.match.scenario, (self._show_replay, self._show_reckoning)
            self.app.show(Ending(self.app, scenario, outcome, self.tallies(), go_on, *looks))

    def _show_reckoning(self) -> None:
        self.app.show(reckoning(self.session.match, self.show_ending))

    def _go_on(self) -> None:
        """Change to the screen of whichever game is now in hand."""
        self.app.play(self.session.game)
        if self.app.screen is not self:
            self.app.screen.update(0)  # so that any curtain falls before the first frame

    def ask_hint(self) -> None:
        match = self.session.match
        view, seed = match.view(), match.dice.seed
        if not self._hinting:
            self._hinting = self.session.view, Errand(lambda cancelled: advise(view, seed))

    def _show_replay(self) -> None:
        session = self.session
        began = len(session.whole.history) - len(session.match.history)
        self.app.routes.replay(self.app, session.game, session.seat_of(session.viewer), began)

    def _show_controls(self) -> None:
        self.app.show(Controls(self.controls))

    def show_menu(self) -> None:
        briefing = partial(self.app.show, Briefing(self.session.match.scenario, self.aims()))
        reading = [
            Button("Briefing", briefing),
            Button("Replay", self._show_replay, "r"),
            Button("Rules", self.app.show_rules, "f1"),
            Button("Controls", self._show_controls, "f2"),
        ]
        self.app.show(Menu(self._saving, reading))
