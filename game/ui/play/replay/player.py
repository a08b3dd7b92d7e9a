"""Puts the frames of a reel on the games' own screens, one at a time or running."""

from functools import lru_cache
from typing import Any

from game.rules.match import Match
from game.saves.format import SavedGame
from game.ui.app import App
from game.ui.play.game_screen import GameScreen
from game.ui.play.map_screen import MapScreen
from game.ui.play.replay.frames import Frame, ReplayFrames, ReplaySegment, record

# Seconds for which a frame stands while running: any, and the last or first of a game.
_BEAT, _LONG_BEAT = 0.15, 1.2
_SCREENS_KEPT = 3  # each holds the painting of its map
_SHARE_IN_VIEW = 0.25  # of the viewer's pieces, or the camera goes to them


class ReplayPlayer:
    table: GameScreen[Any]  # the screen of the frame that is showing

    def __init__(self, app: App, match: Match[Any], seat: int, played: int) -> None:
        self.app = app
        self.is_running = False
        self._frames = record(match)
        self._table_for = lru_cache(_SCREENS_KEPT)(self._new_table)
        self._rested = 0.0
        self._load(seat, played)

    @property
    def frame(self) -> Frame:
        return self.replay_frames.frames[self.index]

    @property
    def is_at_end(self) -> bool:
        return self.index == self.replay_frames.last

    def look_as(self, seat: int) -> None:
        self._load(seat, self.frame.played)

    def seek(self, index: int) -> None:
        self.is_running = False
        if index != self.index or not self.table.session.playback.is_idle:
            self._cut(index)

    def step(self) -> None:
        self.is_running = False
        self._advance()

    def run_after(self, seconds: float) -> None:
        self.is_running, self._rested = True, -seconds

    def run_or_pause(self) -> None:
        if self.is_at_end and not self.is_running:
            self._cut(0)
        self.is_running = not self.is_running

    def update(self, seconds: float) -> bool:
        is_moving = self.table.update(seconds)
        if not (self.is_running and self.table.session.playback.is_idle):
            return is_moving
        self._rested += seconds * self.app.settings.speed
        around = {
            frame.episode for frame in self.replay_frames.frames[max(0, self.index - 1) : self.index + 2]
        }
        if self._rested < (_LONG_BEAT if len(around) > 1 or self.is_at_end else _BEAT):
            return is_moving
        if self.is_at_end:
            self.is_running = False
        else:
            self._advance()
        return True

    def _load(self, seat: int, played: int) -> None:
        self.replay_frames = ReplayFrames(self._frames, seat)
        self._cut(self.replay_frames.index_at(played))

    def _cut(self, index: int) -> None:
        self._show(index, is_animated=False)
        table = self.table
        if isinstance(table, MapScreen) and table.map.view:
            own = [hex for hex, side in table.dots() if side == table.session.viewer]
            table.map.attend(own, _SHARE_IN_VIEW)

    def _advance(self) -> None:
        self._show(self.index + 1, is_animated=True)

    def _show(self, index: int, is_animated: bool) -> None:
        self.index, self._rested = index, 0
        episode, steps = self.frame.episode, self.frame.steps
        self.table = self._table_for(episode)
        before = episode.after(steps - 1) if is_animated and steps else None
        self.table.session.revisit(episode.sides[self.replay_frames.seat], episode.after(steps), before)

    def _new_table(self, episode: ReplaySegment) -> GameScreen[Any]:
        table = self.app.routes.game(self.app, SavedGame(episode.after(0)))
        assert isinstance(table, GameScreen)
        return table
