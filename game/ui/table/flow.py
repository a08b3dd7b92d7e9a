"""The flow of play at a game screen: greetings, handovers, curtains, the ending and the next screen."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar, Generic

from game.ai.roster import Advice
from game.rules.ruleset import P
from game.saves.format import SavedGame
from game.ui.app import App, Screen
from game.ui.kit.canvas import Call
from game.ui.kit.dialogs import Dialog, Message, look_away
from game.ui.sound.cues import Score
from game.ui.table.curtains import curtain, whose_save
from game.ui.table.dialogs import Ending, Handover, Joining, Tally
from game.ui.table.playback import Stage
from game.ui.table.saving import Saving
from game.ui.table.session import Session
from game.ui.table.toast import Toast
from game.ui.tools.reckoning import reckoning


class Flow(Screen, Generic[P]):
    """The half of a `GameScreen` that draws nothing."""

    # Where play passes back and forth figure by figure, a pause at each handover would be a chore.
    has_long_turns: ClassVar[bool] = True
    # Where the very places of the pieces are secret, two people never see the screen together.
    is_private: ClassVar[bool] = False
    session_type: ClassVar[type[Session[Any]]] = Session

    def __init__(self, app: App, game: SavedGame, stage: Stage[P]) -> None:
        super().__init__(app)
        self._score = Score(stage, lambda: app.settings.animation)
        self.session: Session[P] = self.session_type(
            game, self._score.stage, is_private=self.is_private, has_long_turns=self.has_long_turns
        )
        self.toast = Toast()
        self._saving = Saving(app, self.session, self.toast.say)
        self._advice: tuple[object, Advice] | None = None
        self._has_greeted = self._has_told_ending = False
        self._is_just_loaded = game.is_loaded

    @property
    def cover(self) -> Dialog | None:
        session = self.session
        if not session.is_handover_due:
            return None
        side = session.whole.scenario.sides[session.seat_of(session.viewer)]
        if self._is_just_loaded:
            return whose_save(
                session.game, side, self.lift_cover, partial(self.app.go, self.app.routes.title)
            )
        return curtain(session.whole.scenario, side, self.lift_cover)

    @property
    def progress(self) -> object:
        return self.session.orders_given, self.session.playback.is_idle

    def lift_cover(self) -> None:
        self.session.hand_over()
        self._is_just_loaded = False

    @property
    def game_in_play(self) -> SavedGame | None:
        return self.session.game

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

    @abstractmethod
    def deselect(self) -> None: ...

    @abstractmethod
    def aims(self) -> str:
        """How the game is won."""

    @abstractmethod
    def tallies(self) -> Sequence[Tally]: ...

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
        return self.toast.update(seconds, self.app.canvas.hot) or is_moving

    def keep(self) -> None:
        self.session.stop_thinking()
        self.session.keep()

    def _greet(self) -> None:
        session, self._has_greeted, self._is_just_loaded = self.session, True, False
        if session.is_nested and session.people and not session.match.history:
            self.app.show(Joining(session.match.scenario, self.aims(), session.delegate))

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
            self.advice, self.app.is_stale = None, True
            self.toast.clear()
            if self.has_long_turns and self.app.settings.handover and len(session.onlookers) == 2:
                self.app.show(Handover(self.app, session.match.scenario.side(side), session.chronicle()))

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

        self.app.show(look_away(other, scenario.side(viewer).name, draw))

    def lift_curtain(self) -> None:
        if self.session.is_curtained:
            self.session.draw_curtain(False)
            self.deselect()
            self.toast.clear()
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
            self.app.update(0)  # so that any greeting is there for the first frame

    def _show_replay(self) -> None:
        session = self.session
        began = len(session.whole.history) - len(session.match.history)
        self.app.routes.replay(self.app, session.game, session.seat_of(session.viewer), began)
