"""Keeps the chronicle's entries up to date. A long game's are written in the background."""

from typing import Any

from game.rules.rule_set import ChronicleEntry
from game.ui.play.session import Session
from game.ui.progress.background_task import BackgroundTask

MOST_EVENTS_AT_ONCE = 400
_LATE_SECONDS = 0.3


class ChronicleEntries:
    """Until the new entries are ready the old ones stand, unless other people are now looking."""

    def __init__(self) -> None:
        self.entries: list[ChronicleEntry] = []  # newest first
        self._asked_for: object = None
        self._watchers: list[str] = []
        self._task: BackgroundTask[list[ChronicleEntry]] | None = None
        self._seconds_behind = 0.0

    @property
    def is_behind(self) -> bool:
        return self._task is not None

    @property
    def is_late(self) -> bool:
        return self._seconds_behind > _LATE_SECONDS

    def follow(self, session: Session[Any], in_hurry: bool) -> None:
        steps, watchers = session.playback.steps_shown, session.watching_sides
        if watchers != self._watchers:
            self._watchers, self.entries, self._task, self._asked_for = watchers, [], None, None
        if self._asked_for == (moment := (session.playback, steps)):
            return
        if not in_hurry or sum(map(len, session.match.history[:steps])) <= MOST_EVENTS_AT_ONCE:
            self._asked_for, self._task = moment, None
            self.entries = _newest_first(session.chronicle(steps))
        elif not self._task:
            match, self._asked_for = session.match.copy(), moment
            self._task = BackgroundTask(lambda _: _newest_first(match.chronicle(*watchers, steps=steps)))

    def update(self, seconds: float) -> bool:
        """Returns whether there is something new to show."""
        was_late = self.is_late
        self._seconds_behind = self._seconds_behind + seconds if self._task else 0
        if self._task and self._task.is_done:
            self.entries, self._task = self._task.result(), None
            return True
        return self.is_late != was_late


def _newest_first(entries: list[ChronicleEntry]) -> list[ChronicleEntry]:
    """Each turn keeps its heading above it."""
    turns: list[list[ChronicleEntry]] = [[]]
    for entry in entries:
        if entry.is_heading:
            turns.append([entry])
        else:
            turns[-1].insert(len(turns) > 1, entry)
    return [entry for turn in reversed(turns) for entry in turn]
