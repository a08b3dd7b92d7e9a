"""Collects the rolls and losses of a game by replaying its history."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, NamedTuple

from game.rules.luck import Luck, Measure, RollResult, luck
from game.rules.match import Match
from game.rules.nesting import InnerEvents, InnerGame
from game.rules.registry import find
from game.rules.rule_set import Event, Position, RuleSet, Scenario


class Loss(NamedTuple):
    side: str
    amount: int
    name: str = ""  # of a piece that it put out of the game


class EventTally(NamedTuple):
    """How a rule set counts rolls and losses. `read` gets each event with the position just before it."""

    losses: str  # what they are counted in
    measures: tuple[Measure, ...]
    read: Callable[[Any, Event], Iterator[RollResult | Loss]]
    break_point: Callable[[Any], int] = lambda side: 0  # the losses at which a side is beaten, if any


@dataclass
class GameStatistics:
    """One game, or one part of a longer one. `losses` has those of each turn, from turn 0."""

    title: str
    scenario: Scenario
    turn_word: str
    tally: EventTally
    losses: list[list[Loss]] = field(default_factory=list)
    rolls: list[RollResult] = field(default_factory=list)

    def lost(self, side: str) -> list[int]:
        """All that a side had lost by the end of each turn."""
        return [*accumulate(sum(loss.amount for loss in turn if loss.side == side) for turn in self.losses)]

    def luck(self, side: str, measure: Measure) -> Luck:
        return luck(roll for roll in self.rolls if (roll.side, roll.measure) == (side, measure))


def statistics_of(match: Match[Any]) -> list[GameStatistics]:
    """One for a game, or one for each part begun if its rules have no tally of their own."""
    events = [event for step in match.history for event in step]
    if _tally(match.opening):
        return [_collect(match.scenario.title, match.rules, match.opening.copy(), events)]
    parts: list[tuple[RuleSet[Any], Position, list[Event]]] = []
    for event in events:
        if isinstance(event, InnerGame):
            parts.append((event.rules, event.position(), []))
        elif isinstance(event, InnerEvents):
            parts[-1][-1].extend(event.events)
    titles = (part.title for part in getattr(match.position, "parts_begun", ()))
    return [_collect(title, *part) for title, part in zip(titles, parts, strict=False)]


def _tally(position: Position) -> Any:
    return find("rules", position.scenario.rules, "statistics:TALLY")


def _collect(title: str, rules: RuleSet[Any], position: Position, events: Iterable[Event]) -> GameStatistics:
    statistics = GameStatistics(title, position.scenario, rules.turn_word, _tally(position), [[]])
    for event in events:
        statistics.losses += ([] for _ in range(len(statistics.losses), position.state.turn + 1))
        for found in _replay(position, event):
            if isinstance(found, RollResult):
                statistics.rolls.append(found)
            else:
                statistics.losses[-1].append(found)
    return statistics


def _replay(position: Any, event: Event) -> Iterator[RollResult | Loss]:
    """Read an event and apply it. An inner game gives only its rolls: the host counts its own losses."""
    if isinstance(event, InnerEvents):
        outer_side = position.state.scene.outer_side
        for inner in event.events:
            rolls = (found for found in _replay(position.inner, inner) if isinstance(found, RollResult))
            yield from (roll._replace(side=outer_side(roll.side)) for roll in rolls)
    else:
        yield from _tally(position).read(position, event)
        event.apply(position)
