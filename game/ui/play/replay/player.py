"""`ReplayPlayer`: shows replay frames on the rule sets' own screens, stepping or running."""

from functools import lru_cache, partial
from typing import Any

from game.saves.format import SavedGame
from game.ui.app import App
from game.ui.play.game_screen import GameScreen
from game.ui.play.map_screen import MapScreen
from game.ui.play.replay.frames import ReplayFrame, ReplayFrames, ReplaySegment, record
from game.ui.play.replay.past_plans import PastPlans

# Seconds for which a frame stands while running: any, and the last or first of a game.
_PAUSE, _LONG_PAUSE = 0.15, 1.2
_SCREENS_KEPT = 3  # each holds the painting of its map
_SHARE_IN_VIEW = 0.25  # of the viewer's pieces, or the camera goes to them


class ReplayPlayer:
    game_screen: GameScreen[Any]  # the screen of the frame that is showing

    def __init__(self, app: App, game: SavedGame, seat: int, played: int) -> None:
        self.app = app
        self.is_running = False
        self._frames = app.wait("Preparing the replay", partial(record, game.match))
        # While the game goes on, the computer's plans are its secret.
        self._plans = PastPlans(self._frames, game.intentions if game.match.outcome else ())
        self._screen_for = lru_cache(_SCREENS_KEPT)(self._new_screen)
        self._waited = 0.0
        self._load(seat, played)

    @property
    def frame(self) -> ReplayFrame:
        return self.replay_frames.frames[self.index]

    @property
    def is_at_end(self) -> bool:
        return self.index == self.replay_frames.last

    def view_as(self, seat: int) -> None:
        self._load(seat, self.frame.played)

    def seek(self, index: int) -> None:
        self.is_running = False
        if index != self.index or not self.game_screen.session.playback.is_idle:
            self._jump_to(index)

    def step(self) -> None:
        self.is_running = False
        self._advance()

    def run_after(self, seconds: float) -> None:
        self.is_running, self._waited = True, -seconds

    def run_or_pause(self) -> None:
        if self.is_at_end and not self.is_running:
            self._jump_to(0)
        self.is_running = not self.is_running

    def update(self, seconds: float) -> bool:
        is_moving = self.game_screen.update(seconds)
        if not (self.is_running and self.game_screen.session.playback.is_idle):
            return is_moving
        self._waited += seconds * self.app.settings.speed
        nearby = self.replay_frames.frames[max(0, self.index - 1) : self.index + 2]
        around = {frame.segment for frame in nearby}
        if self._waited < (_LONG_PAUSE if len(around) > 1 or self.is_at_end else _PAUSE):
            return is_moving
        if self.is_at_end:
            self.is_running = False
        else:
            self._advance()
        return True

    def _load(self, seat: int, played: int) -> None:
        self.replay_frames = self.app.wait("Preparing the replay", partial(ReplayFrames, self._frames, seat))
        self._jump_to(self.replay_frames.index_at(played))

    def _jump_to(self, index: int) -> None:
        self._show(index, is_animated=False)
        game_screen = self.game_screen
        if isinstance(game_screen, MapScreen) and game_screen.map.view:
            own = [hex for hex, side in game_screen.dots() if side == game_screen.session.viewer]
            game_screen.map.ensure_visible(own, _SHARE_IN_VIEW)

    def _advance(self) -> None:
        self._show(self.index + 1, is_animated=True)

    def _show(self, index: int, is_animated: bool) -> None:
        self.index, self._waited = index, 0
        segment, steps = self.frame.segment, self.frame.steps
        self.game_screen = self._screen_for(segment)
        before = segment.after(steps - 1) if is_animated and steps else None
        side = segment.sides[self.replay_frames.seat]
        self.game_screen.session.show_past(side, segment.after(steps), before)
        decision = self.game_screen.session.match.decision
        self.game_screen.past_plan = self._plans.at(self.frame, decision.side if decision else None)

    def _new_screen(self, segment: ReplaySegment) -> GameScreen[Any]:
        game_screen = self.app.routes.game(self.app, SavedGame(segment.after(0)))
        assert isinstance(game_screen, GameScreen)
        return game_screen
