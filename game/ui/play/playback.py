"""`Playback`: animates queued events one after another, so the screen lags behind the match."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic

from game.rules.hexes import Hex
from game.rules.rule_set import Event, P, StoryTold

_LOOKAHEAD = 40


@dataclass
class Animation:
    """The animation of the next few events. They are applied when it ends, or at `applied_at`."""

    seconds: float = 0
    draw: Callable[[Any, float], None] | None = None  # given the field, and how far along it is (0 to 1)
    focus: Hex | None = None
    hides: frozenset[object] = frozenset()  # what it draws in place of the field's own pieces
    events: int = 1
    is_great: bool = False  # the camera centres on its focus
    applied_at: float = 1  # how far along, so that smoke can clear from what has changed
    sounds: tuple[tuple[str, float], ...] = ()  # in place of its events' own, each with how far along


Animator = Callable[[P, Sequence[Event]], Animation]


class Playback(Generic[P]):
    def __init__(self, position: P, steps: int, animate: Animator[P]) -> None:
        self.position = position.copy()
        self.steps_shown = self.steps_added = steps
        self.animation: Animation | None = None
        self.unread: deque[StoryTold] = deque()  # nothing more is shown until `Staging` has taken these
        self.skips = 0  # how often it has been told to skip
        self._elapsed = 0.0
        self._is_applied = False  # whether the animation's events have been
        self._animate = animate
        self._queue: deque[tuple[int, Event]] = deque()

    @property
    def is_idle(self) -> bool:
        return not (self._queue or self.animation or self.unread)

    @property
    def next_event(self) -> Event | None:
        return self._queue[0][1] if self._queue and not self.unread else None

    @property
    def progress(self) -> float:
        return min(1, self._elapsed / self.animation.seconds) if self.animation else 0

    def add(self, step: int, events: Iterable[Event]) -> None:
        """Queue the events of the step with that index in the history."""
        self.steps_added = step + 1
        self._queue.extend((step, event) for event in events)
        self.update(0)

    def update(self, seconds: float) -> None:
        self._elapsed += seconds
        while self.animation or (self._queue and not self.unread):
            if self.animation is None:
                coming = [event for _, event in islice(self._queue, _LOOKAHEAD)]
                self.animation = self._animate(self.position, coming)
                self._elapsed, self._is_applied = 0, False
            if not self._is_applied and self._elapsed >= self.animation.seconds * self.animation.applied_at:
                self._is_applied = True
                self._apply(self.animation.events)
            if self._elapsed < self.animation.seconds:
                return
            self.animation = None

    def skip(self) -> None:
        """Any story events that it passes are still to be read."""
        self.animation = None
        self.skips += 1
        self._apply(len(self._queue))

    def _apply(self, count: int) -> None:
        for _ in range(count):
            step, event = self._queue.popleft()
            event.apply(self.position)
            if isinstance(event, StoryTold):
                self.unread.append(event)
            self.steps_shown = step + (not self._queue or self._queue[0][0] != step)
