"""A game's history, laid out so that any moment of it can be had at once. It only applies stored events."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from game.rules.dice import Dice
from game.rules.match import Match, Step
from game.rules.nesting import Closed, InnerEvents, InnerGame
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


class Frame(NamedTuple):
    """A moment at which the replay can stop."""

    episode: ReplaySegment
    steps: int  # of the episode, so far
    turn: int
    played: int  # steps of the whole game, so far


class Span(NamedTuple):
    """The frames of an episode, with those of any inside it."""

    episode: ReplaySegment
    first: int
    last: int


class _Recorder:
    """Follows one episode as its steps come, and hands on those of any game inside it."""

    def __init__(self, episode: ReplaySegment) -> None:
        self.episode, self.position = episode, episode.opening.copy()
        self.inner: _Recorder | None = None
        episode.checkpoints.append(episode.opening)

    def frame(self, played: int) -> Frame:
        return Frame(self.episode, len(self.episode.history), self.position.state.turn, played)

    def record(self, step: Step, played: int) -> Iterator[Frame]:
        episode = self.episode
        episode.history.append(apply_events(self.position, step))
        if len(episode.history) % CHECKPOINT == 0:
            episode.checkpoints.append(self.position.copy())
        opened = None
        for event in step:
            if isinstance(event, InnerEvents) and self.inner:
                yield from self.inner.record(event.events, played)
            elif isinstance(event, InnerGame):
                sides = [*map(event.inner_side, episode.sides)]
                self.inner = opened = _Recorder(ReplaySegment(event.rules, event.position(), sides, episode))
            elif isinstance(event, Closed):
                self.inner = opened = None
        if not all(isinstance(event, InnerEvents) for event in step):
            yield self.frame(played)
        if opened:
            yield opened.frame(played)


def record(match: Match[Any]) -> list[Frame]:
    """Every frame of a game, whoever witnessed it."""
    whole = _Recorder(ReplaySegment(match.rules, match.opening, [side.id for side in match.scenario.sides]))
    frames = [whole.frame(0)]
    for played, step in enumerate(match.history, 1):
        frames += whole.record(step, played)
    return frames


class ReplayFrames:
    """The frames that one side witnessed. A step that it did not leaves no trace, not even a gap."""

    def __init__(self, frames: list[Frame], seat: int) -> None:
        self.seat = seat
        self.frames = [frame for frame in frames if self._is_witnessed(frame)]
        self.last = len(self.frames) - 1
        numbered = groupby(enumerate(self.frames), lambda it: (it[1].episode, it[1].turn))
        self.turns = [next(run)[0] for _, run in numbered]  # the frames that begin a turn, or change game
        spans: dict[ReplaySegment, Span] = {}
        for index, frame in enumerate(self.frames):
            for episode in frame.episode.lineage[1:]:
                spans[episode] = Span(episode, spans[episode].first if episode in spans else index, index)
        self.spans = [*spans.values()]

    def index_at(self, played: int) -> int:
        """The frame that was showing after some steps of the whole game."""
        return bisect_right(self.frames, played, key=lambda frame: frame.played) - 1

    def turn_before(self, index: int) -> int:
        return max((it for it in self.turns if it < index), default=0)

    def turn_after(self, index: int) -> int:
        return min((it for it in self.turns if it > index), default=self.last)

    def _is_witnessed(self, frame: Frame) -> bool:
        episode = frame.episode
        if frame.steps == 0:
            return True
        return bool(episode.rules.events_seen_by(episode.history[frame.steps - 1], episode.sides[self.seat]))
