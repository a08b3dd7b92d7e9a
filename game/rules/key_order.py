"""Puts stored dicts in a fixed order, so that the order of a file's keys cannot change a game.

Every dict is first sorted by key. Those of a game's first state then take the order that its rules open
with, and later states get theirs from the events, as they did in play.
"""

from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from game.rules.nesting import InnerEvents, InnerGame
from game.rules.rule_set import Event, RuleSet, Scenario, State

T = TypeVar("T")


def with_sorted_keys(value: T, shape: Any) -> T:
    """An equal value of the type `shape`, with each dict in it sorted, however deep."""
    plain = msgspec.to_builtins(value, builtin_types=(bytes,), order="deterministic")
    rebuilt: T = msgspec.convert(plain, shape)
    return rebuilt


def in_opening_order(rules: RuleSet[Any], scenario: Scenario, state: State) -> State:
    """A first state with its dicts in the order of a new game's. The scenario must be valid."""
    ordered = {}
    for field, fresh in asdict(rules.opening(scenario).state).items():
        if isinstance(fresh, dict):
            stored = getattr(state, field)
            ordered[field] = {key: stored[key] for key in fresh if key in stored} | stored
    return replace(state, **ordered)


def with_inner_games_in_order(events: tuple[Event, ...]) -> tuple[Event, ...]:
    """The events, with each game that they open `in_opening_order`. Raises ValueError if one is invalid."""
    return tuple(map(_with_inner_game_in_order, events))


def _with_inner_game_in_order(event: Event) -> Event:
    if isinstance(event, InnerGame):
        event.rules.restore(event.scenario, event.state)
        return replace(event, state=in_opening_order(event.rules, event.scenario, event.state))
    if isinstance(event, InnerEvents):
        return replace(event, events=with_inner_games_in_order(event.events))
    return event
