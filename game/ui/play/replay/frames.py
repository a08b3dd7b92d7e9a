"""Splits a game's history into replay frames, with checkpoints for fast seeking. It consults no rule."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from game.rules.dice import Dice
from game.rules.match import Match, Step
from game.rules.nesting import InnerEvents, InnerGame, InnerGameClosed
from game.rules.rule_set import Position, RuleSet, apply_events

# A position is kept after every so many steps, so none is more than that many away.
CHECKPOINT = 32


@dataclass(eq=False)
class ReplaySegment:
    """One game in the history: the whole, a part of a campaign, or a fight."""

    rules: RuleSet[Any]
    opening: Position
    sides: list[str]  # the id here of each side of the whole game
    host: "ReplaySegment | None" = None
    history: list[Step] = field(default_factory=list)
    checkpoints: list[Position] = field(default_factory=list)

    @property
    def lineage(self) -> list["ReplaySegment"]:
        """From the whole game inwards, to this one."""
        return [*self.host.lineage, self] if self.host else [self]

    def after(self, steps: int) -> Match[Any]:
        """The game as it stood after some of its steps."""
        match = Match(self.rules, self.opening, Dice(0))
        match.history = self.history[:steps]
        match.position = self.checkpoints[steps // CHECKPOINT].copy()
        for step in match.history[steps - steps % CHECKPOINT :]:
            apply_events(match.position, step)
        return match


class ReplayFrame(NamedTuple):
    """A moment at which the replay can stop."""

    segment: ReplaySegment
    steps: int  # of the segment, so far
    turn: int
    played: int  # steps of the whole game, so far


class Span(NamedTuple):
    """The frames of a segment, with those of any inside it."""

    segment: ReplaySegment
    first: int
    last: int


class _Recorder:
    """Follows one segment as its steps come, and hands on those of any game inside it."""

    def __init__(self, segment: ReplaySegment) -> None:
        self.segment, self.position = segment, segment.opening.copy()
        self.inner: _Recorder | None = None
        segment.checkpoints.append(segment.opening)

    def frame(self, played: int) -> ReplayFrame:
        return ReplayFrame(self.segment, len(self.segment.history), self.position.state.turn, played)

    def record(self, step: Step, played: int) -> Iterator[ReplayFrame]:
        segment = self.segment
        segment.history.append(apply_events(self.position, step))
        if len(segment.history) % CHECKPOINT == 0:
            segment.checkpoints.append(self.position.copy())
        opened = None
        for event in step:
            if isinstance(event, InnerEvents) and self.inner:
                yield from self.inner.record(event.events, played)
            elif isinstance(event, InnerGame):
                sides = [*map(event.inner_side, segment.sides)]
                self.inner = opened = _Recorder(ReplaySegment(event.rules, event.position(), sides, segment))
            elif isinstance(event, InnerGameClosed):
                self.inner = opened = None
        # What the host notes in the middle of a fight, such as a hero's escape, is no reason to leave it.
        goes_on = self.inner and not opened and not self.position.state.outcome
        is_inner = [isinstance(event, InnerEvents) for event in step]
        if not (any(is_inner) if goes_on else all(is_inner)):
            yield self.frame(played)
        if opened:
            yield opened.frame(played)


def record(match: Match[Any]) -> list[ReplayFrame]:
    """Every frame of a game, whichever side saw it."""
    whole = _Recorder(ReplaySegment(match.rules, match.opening, [side.id for side in match.scenario.sides]))
    frames = [whole.frame(0)]
    for played, step in enumerate(match.history, 1):
        frames += whole.record(step, played)
    return frames


class ReplayFrames:
    """The frames that one side saw. A step hidden from it leaves no trace, not even a gap."""

    def __init__(self, frames: list[ReplayFrame], seat: int) -> None:
        self.seat = seat
        self.frames = [frame for frame in frames if self._is_seen(frame)]
        self.last = len(self.frames) - 1
        numbered = groupby(enumerate(self.frames), lambda pair: (pair[1].segment, pair[1].turn))
        self.turns = [next(run)[0] for _, run in numbered]  # the frames that begin a turn, or change game
        spans: dict[ReplaySegment, Span] = {}
        for index, frame in enumerate(self.frames):
            for segment in frame.segment.lineage[1:]:
                spans[segment] = Span(segment, spans[segment].first if segment in spans else index, index)
        self.spans = [*spans.values()]

    def index_at(self, played: int) -> int:
        """The frame that was showing after some steps of the whole game."""
        return bisect_right(self.frames, played, key=lambda frame: frame.played) - 1

    def turn_before(self, index: int) -> int:
        return max((start for start in self.turns if start < index), default=0)

    def turn_after(self, index: int) -> int:
        return min((start for start in self.turns if start > index), default=self.last)

    def _is_seen(self, frame: ReplayFrame) -> bool:
        segment = frame.segment
        if frame.steps == 0:
            return True
        return bool(segment.rules.events_seen_by(segment.history[frame.steps - 1], segment.sides[self.seat]))
