"""What happens between decisions at a game screen: handovers, curtains, the ending and the next screen."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Protocol

from game.ui.app import App
from game.ui.play.curtains import curtain, whose_save
from game.ui.play.dialogs import Ending, Handover, InnerGameIntro, Tally
from game.ui.play.losses_and_luck import losses_and_luck
from game.ui.play.saving import Saving
from game.ui.play.session import Session
from game.ui.widgets.canvas import Call
from game.ui.widgets.dialogs import Dialog, Message, look_away


class Host(Protocol):
    """What the flow needs of its screen."""

    app: App
    session: Session[Any]
    saving: Saving

    def aims(self) -> str: ...

    def tallies(self) -> Sequence[Tally]: ...

    def viewer_changed(self) -> None: ...


class TurnFlow:
    def __init__(self, screen: Host, *, is_just_loaded: bool) -> None:
        self._screen, self._app, self._session = screen, screen.app, screen.session
        self._is_just_loaded = is_just_loaded
        self._has_greeted = False
        self.is_ending_due = True  # whether the end of the game is yet to be announced

    @property
    def cover(self) -> Dialog | None:
        session = self._session
        if not session.is_handover_due:
            return None
        side = session.whole.scenario.sides[session.seat_of(session.viewer)]
        if self._is_just_loaded:
            return whose_save(
                session.game, side, self.lift_cover, partial(self._app.go, self._app.routes.title)
            )
        return curtain(session.whole.scenario, side, self.lift_cover)

    def lift_cover(self) -> None:
        self._session.hand_over()
        self._is_just_loaded = False

    def greet(self) -> bool:
        """Introduce an inner game that has just opened. Returns True the first time that it is called."""
        if self._has_greeted:
            return False
        session, self._has_greeted, self._is_just_loaded = self._session, True, False
        if session.is_nested and session.people and not session.match.history:
            self._app.show(InnerGameIntro(session.match.scenario, self._screen.aims(), session.delegate))
        return True

    def pass_play(self) -> None:
        """Do whatever is due now that all has been shown."""
        app, session = self._app, self._session
        if session.match.outcome and self.is_ending_due:
            self.is_ending_due = False
            self.show_ending()
            if session.take_offer():
                self._screen.saving.offer_file()
        elif session.wants_another_screen:
            self._change_screen()
        elif session.take_offer():
            self._screen.saving.offer_file()
        elif (side := session.due_viewer) and side != session.viewer:
            session.seat(side)
            self._screen.viewer_changed()
            if session.has_long_turns and app.settings.handover and len(session.onlookers) == 2:
                app.show(Handover(app, session.match.scenario.side(side), session.chronicle()))

    @property
    def needs_curtain(self) -> bool:
        """Whether a secret shown now would be seen by the other side's player."""
        return len(self._session.onlookers) > 1

    def draw_curtain(self, then: Call | None = None) -> None:
        scenario, viewer = self._session.match.scenario, self._session.viewer
        other = scenario.side(scenario.enemy(viewer)).name

        def draw() -> None:
            self._session.draw_curtain(True)
            if then:
                then()

        self._app.show(look_away(other, scenario.side(viewer).name, draw))

    def lift_curtain(self) -> None:
        if self._session.is_curtained:
            self._session.draw_curtain(False)
            self._screen.viewer_changed()
            self._app.show(Message("Both may look", "The secrets are off the screen again."))

    def show_ending(self) -> None:
        match = self._session.match
        if match.outcome:
            go_on = self._change_screen if self._session.is_nested else None
            reviews = self.show_replay, lambda: self._app.show(losses_and_luck(match, self.show_ending))
            self._app.show(
                Ending(self._app, match.scenario, match.outcome, self._screen.tallies(), go_on, *reviews)
            )

    def show_replay(self) -> None:
        session = self._session
        began = len(session.whole.history) - len(session.match.history)
        self._app.routes.replay(self._app, session.game, session.seat_of(session.viewer), began)

    def _change_screen(self) -> None:
        """Go to the screen of whichever game is now in hand."""
        before = self._app.screen
        self._app.play(self._session.game)
        if self._app.screen is not before:
            self._app.update(0)  # so that any greeting is there for the first frame
