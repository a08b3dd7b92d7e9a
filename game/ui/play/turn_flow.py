"""`TurnFlow`: what a game screen does between decisions, such as handovers, curtains and the ending."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Protocol

from game.record.counting import rematch
from game.record.news import news_of
from game.rules.registry import find_all
from game.rules.rule_set import StoryTold
from game.ui.app import App
from game.ui.play.curtains import handover_curtain, opened_save_curtain
from game.ui.play.dialogs import HandoverDialog, InnerGameIntro, ScoreRow
from game.ui.play.ending import EndingDialog
from game.ui.play.losses_and_luck import losses_and_luck
from game.ui.play.retrospect import Retrospect
from game.ui.play.saving import SaveCommands
from game.ui.play.session import Session
from game.ui.widgets.canvas import Call
from game.ui.widgets.controls import Button
from game.ui.widgets.dialogs import Dialog, Message, look_away


class FlowScreen(Protocol):
    """What the flow needs of its screen."""

    app: App
    session: Session[Any]
    saving: SaveCommands

    def victory_text(self) -> str: ...

    def score_rows(self) -> Sequence[ScoreRow]: ...

    def viewer_changed(self) -> None: ...


class TurnFlow:
    def __init__(self, screen: FlowScreen, *, is_just_loaded: bool) -> None:
        self._screen, self._app, self._session = screen, screen.app, screen.session
        self._is_just_loaded = is_just_loaded
        self._has_begun = False
        self._prepared_view: object = None
        self.is_ending_due = True  # whether the end of the game is yet to be announced

    @property
    def privacy_dialog(self) -> Dialog | None:
        session = self._session
        if not session.is_handover_due:
            return None
        side = session.root_match.scenario.sides[session.seat_of(session.viewer)]
        if self._is_just_loaded:
            leave = partial(self._app.go, self._app.routes.title)
            return opened_save_curtain(session.game, side, self.dismiss_privacy_dialog, leave)
        return handover_curtain(session.root_match.scenario, side, self.dismiss_privacy_dialog)

    def dismiss_privacy_dialog(self) -> None:
        self._session.confirm_viewer()
        self._is_just_loaded = False

    def introduce(self) -> bool:
        """Introduce an inner game that has just opened. Returns True the first time that it is called."""
        if self._has_begun:
            return False
        session, self._has_begun, self._is_just_loaded = self._session, True, False
        if session.is_nested and session.human_sides and not session.match.history:
            self._app.show(
                InnerGameIntro(session.match.scenario, self._screen.victory_text(), session.delegate)
            )
        return True

    def advance(self) -> None:
        """Once animations are over: show the ending, change screen, offer the file or change viewer."""
        app, session = self._app, self._session
        if session.match.outcome and self.is_ending_due:
            self.is_ending_due = False
            self.show_ending()
            if session.take_file_to_send():
                self._screen.saving.offer_file()
        elif session.needs_inner_screen:
            self._change_screen()
        elif session.take_file_to_send():
            self._screen.saving.offer_file()
        elif (side := session.deciding_human) and side != session.viewer:
            session.set_viewer(side)
            self._screen.viewer_changed()
            if session.has_long_turns and app.settings.handover and len(session.watching_sides) == 2:
                chronicle = app.wait("Writing the chronicle", session.chronicle)
                app.show(HandoverDialog(app, session.match.scenario.side(side), chronicle))
        if session.can_act and self._prepared_view is not session.view:
            self._prepared_view = session.view
            app.wait("Finding who can act", session.view.actors)  # the rules keep this for the next frame

    @property
    def needs_curtain(self) -> bool:
        """Whether a secret shown now would be seen by the other side's player."""
        return len(self._session.watching_sides) > 1

    def close_curtain(self, then: Call | None = None) -> None:
        scenario, viewer = self._session.match.scenario, self._session.viewer
        other = scenario.side(scenario.enemy(viewer)).name

        def draw() -> None:
            self._session.set_curtained(True)
            if then:
                then()

        self._app.show(look_away(other, scenario.side(viewer).name, draw))

    def lift_curtain(self) -> None:
        if self._session.is_curtained:
            self._session.set_curtained(False)
            self._screen.viewer_changed()
            self._app.show(Message("Both may look", "The secrets are off the screen again."))

    def show_ending(self) -> None:
        app, session, match = self._app, self._session, self._session.match
        if not match.outcome:
            return
        buttons = [
            Button("See the field", None, "escape"),
            Button("Replay", self.show_replay, "r"),
            Button("Losses and luck", self._show_losses, "l"),
        ]
        if session.is_nested:
            buttons.append(Button("Go on", self._change_screen, "return", True))
        elif session.entry and session.entry.run:
            buttons.append(Button("Title screen", lambda: app.go(app.routes.title)))
            for open_run in find_all("ui", "run_entry:open_run").values():
                back = partial(app.go, partial(open_run, id=session.entry.run))
                buttons.append(Button("Back to the run", back, "return", True))
        else:
            buttons += [
                Button("Title screen", lambda: app.go(app.routes.title)),
                Button("New game", lambda: app.go(app.routes.picker)),
                Button("Rematch, swap sides", self._rematch, is_primary=True, tip="With new dice."),
            ]
        # While the whole game goes on, its secrets are still secrets.
        onlookers = session.watching_sides if session.is_nested else ()
        retrospect = app.wait("Looking back", partial(Retrospect, match, match.outcome, onlookers))
        scores, news = self._screen.score_rows(), None if session.is_nested else news_of(session.game)
        app.show(
            EndingDialog(match.scenario, match.outcome, retrospect, scores, buttons, self._show_moment, news)
        )

    def _show_losses(self) -> None:
        dialog = partial(losses_and_luck, self._session.match, self.show_ending)
        self._app.show(self._app.wait("Counting the rolls", dialog))

    def show_replay(self, steps: int = 0) -> None:
        """Open the replay after so many steps of the game on screen."""
        session = self._session
        began = len(session.root_match.history) - len(session.match.history)
        self._app.routes.replay(self._app, session.game, session.seat_of(session.viewer), began + steps)

    def _show_moment(self, step: int) -> None:
        """Play one step in the replay. Coming back from there leads to the ending again."""
        self.is_ending_due = True
        self.show_replay(step)
        if player := getattr(self._app.screen, "replay_player", None):
            player.step()

    def _rematch(self) -> None:
        self._app.play(rematch(self._session.game))

    def _change_screen(self) -> None:
        """Go to the screen of the innermost open game."""
        before = self._app.screen
        self._app.play(self._session.game)
        if self._app.screen is not before:
            if session := getattr(self._app.screen, "session", None):
                # The end of a part may have set off story events of its host, which had no screen then.
                steps, sides = session.match.history[-1:], session.watching_sides
                last = (event for step in steps for event in session.match.events_seen_by(step, *sides))
                session.playback.unread.extend(event for event in last if isinstance(event, StoryTold))
            self._app.update(0)  # so that any introduction is there for the first frame
