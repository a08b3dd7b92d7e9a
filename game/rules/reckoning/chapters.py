"""A history replayed, with each roll and loss noted on the way."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from game.rules.battle.position import Battle
from game.rules.expedition.position import Expedition
from game.rules.match import Match
from game.rules.nesting import Scene, Within
from game.rules.reckoning import battle, expedition, skirmish, stances
from game.rules.reckoning.ledger import Ledger, Loss
from game.rules.reckoning.luck import Luck, Measure, Throw, luck
from game.rules.ruleset import Event, Position, RuleSet, Scenario
from game.rules.skirmish.position import Skirmish
from game.rules.stances.position import Fight

_LEDGERS: dict[type[Position], Ledger] = {
    Battle: battle.LEDGER,
    Skirmish: skirmish.LEDGER,
    Fight: stances.LEDGER,
    Expedition: expedition.LEDGER,
}


@dataclass
class Chapter:
    """One game, or one part of a campaign. `losses` has those of each turn, from turn 0."""

    title: str
    scenario: Scenario
    turn_word: str
    ledger: Ledger
    losses: list[list[Loss]] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)

    def lost(self, side: str) -> list[int]:
        """All that a side had lost by the end of each turn."""
        return [*accumulate(sum(it.amount for it in turn if it.side == side) for turn in self.losses)]

    def luck(self, side: str, measure: Measure) -> Luck:
        return luck(it for it in self.throws if (it.side, it.measure) == (side, measure))


def chapters(match: Match[Any]) -> list[Chapter]:
    """One for a game, and for a campaign one for each part that was begun."""
    events = [event for step in match.history for event in step]
    if type(match.opening) in _LEDGERS:
        return [_chapter(match.scenario.title, match.rules, match.opening.copy(), events)]
    parts: list[tuple[RuleSet[Any], Position, list[Event]]] = []
    for event in events:
        if isinstance(event, Scene):
            parts.append((event.rules, event.position(), []))
        elif isinstance(event, Within):
            parts[-1][-1].extend(event.events)
    titles = (part.title for part in match.opening.scenario.parts)
    return [_chapter(title, *part) for title, part in zip(titles, parts, strict=False)]


def _chapter(title: str, rules: RuleSet[Any], position: Position, events: Iterable[Event]) -> Chapter:
    chapter = Chapter(title, position.scenario, rules.turn_word, _LEDGERS[type(position)], [[]])
    for event in events:
        chapter.losses += ([] for _ in range(len(chapter.losses), position.state.turn + 1))
        for found in _replay(position, event):
            if isinstance(found, Throw):
                chapter.throws.append(found)
            else:
                chapter.losses[-1].append(found)
    return chapter


def _replay(position: Any, event: Event) -> Iterator[Throw | Loss]:
    """Read an event and apply it. An inner game gives only its rolls: the host counts its own losses."""
    if isinstance(event, Within):
        outer_side = position.state.scene.outer_side
        for inner in event.events:
            throws = (it for it in _replay(position.inner, inner) if isinstance(it, Throw))
            yield from (it._replace(side=outer_side(it.side)) for it in throws)
    else:
        yield from _LEDGERS[type(position)].read(position, event)
        event.apply(position)
