"""Puts a line for each story event into the chronicle that a rule set writes of its own events."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from game.rules.rule_set import ChronicleEntry, Event, RuleSet, Scenario, StoryTold


@dataclass(frozen=True)
class _Beginning:
    """The first events of a history, as the key of a cache. Not every event can be hashed."""

    rules: RuleSet[Any]
    scenario: Scenario
    events: tuple[Event, ...]

    def __hash__(self) -> int:
        return hash((id(self.scenario), len(self.events)))


def with_story_lines(
    rules: RuleSet[Any], scenario: Scenario, events: Iterable[Event]
) -> list[ChronicleEntry]:
    own: list[Event] = []
    lines: list[tuple[int, ChronicleEntry]] = []
    for event in events:
        if isinstance(event, StoryTold):
            entry = scenario.story_by_id[event.id]
            line = ChronicleEntry(entry.title, entry.text, event.hex, weight="great", story=event)
            lines.append((_lines_in(_Beginning(rules, scenario, tuple(own))), line))
        else:
            own.append(event)
    entries = rules.write_chronicle(scenario, own)
    for index, line in reversed(lines):
        entries.insert(index, line)
    return entries


@lru_cache(maxsize=256)
def _lines_in(beginning: _Beginning) -> int:
    """Cached, since the chronicle is written afresh after every action."""
    return len(beginning.rules.write_chronicle(beginning.scenario, beginning.events))
