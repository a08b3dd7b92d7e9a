"""Rebuilds a match from a save's contents, and refuses one that could not have been played."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from game.rules import validation
from game.rules.dice import Dice
from game.rules.key_order import in_opening_order, with_inner_games_in_order, with_sorted_keys
from game.rules.match import Match, Step
from game.rules.nesting import InnerEvents, InnerGame
from game.rules.rule_set import RuleSet, Scenario, State, StoryTold, apply_events

MOST_EVENTS = 200_000
# The start of a turn touches every piece. A campaign of the most parts and turns has half as many.
MOST_TURNS = 10_000
# Each step that is open to undo keeps a position in memory. Of more than these, the latest stay open.
MOST_UNDOABLE = 500


class ImpossibleSave(Exception):
    """Why a save is not a game, in words that follow the name of its file."""


def rebuild_match(
    rules: RuleSet[Any],
    scenario: Scenario,
    opening: State,
    present: State,
    history: list[Step],
    dice: Dice,
    undoable: int,
) -> Match[Any]:
    if is_too_long(history):
        raise ImpossibleSave(f"has a history of more than {MOST_EVENTS:,} events, the limit")
    with _errors_as("holds an impossible game"):
        if fault := next(validation.faults(scenario, opening, present, history, dice.rolled), None):
            raise ValueError(fault)
        _check_beginning(rules, opening)
        _check_beginnings(history)
        scenario = with_sorted_keys(scenario, rules.scenario_type)
        opening, present = (with_sorted_keys(state, rules.state_type) for state in (opening, present))
        stored = rules.restore(scenario, present)
        first = rules.restore(scenario, in_opening_order(rules, scenario, opening))
    with _errors_as("has a history that cannot have happened"):
        steps = list[tuple[rules.any_event(), ...]]  # type: ignore[misc, valid-type]
        history = [*map(with_inner_games_in_order, with_sorted_keys(history, steps))]
        match = Match.resume(rules, first, dice, history, min(undoable, MOST_UNDOABLE))
    if match.position.state != stored.state:
        raise ImpossibleSave("has a history that does not lead to its present state")
    with _errors_as("has a history that cannot have happened"):
        _check_chronicles(rules, scenario, history)
    with _errors_as("holds a game that cannot go on"):
        view = match.view()
        if view.decision and not (view.actions() + view.actors()):
            raise ValueError("there is nothing that anyone may do")
    with _errors_as("has a history that cannot be undone"):
        _check_undo(match)
    return match


def is_too_long(history: list[Step]) -> bool:
    return sum(len(step) or 1 for step in history) > MOST_EVENTS


def _check_beginnings(history: list[Step]) -> None:
    """Check the number of turns, and the opening state of each inner game."""
    parts = [part for step in history for event in step for part in event.parts()]
    if sum(part.kind == "turn_began" for part in parts) > MOST_TURNS:
        raise ValueError(f"more than {MOST_TURNS:,} turns begin in it")
    for game in (part for part in parts if isinstance(part, InnerGame)):
        _check_beginning(game.rules, game.state)


def _check_beginning(rules: RuleSet[Any], state: State) -> None:
    if state.told:
        raise ValueError("a story event was told before it began")
    rules.check_beginning(state)


def _check_chronicles(rules: RuleSet[Any], scenario: Scenario, history: list[Step]) -> None:
    """Each side must be able to read its chronicle, and those of the games within, which a replay opens."""
    first, second = (
        [event for step in history for event in rules.events_seen_by(step, side.id)]
        for side in scenario.sides
    )
    for seen in [first] if first == second else [first, second]:
        # Apart, since finding the place of each story event among the other lines is slow and cannot fail.
        rules.chronicle(scenario, [event for event in seen if isinstance(event, StoryTold)])
        rules.chronicle(scenario, [event for event in seen if not isinstance(event, StoryTold)])
    games: list[tuple[InnerGame, list[Step]]] = []
    for event in (event for step in history for event in step):
        if isinstance(event, InnerGame):
            games.append((event, []))
        elif isinstance(event, InnerEvents):
            games[-1][1].append(event.events)
    for game, steps in games:
        _check_chronicles(game.rules, game.scenario, steps)


def _check_undo(match: Match[Any]) -> None:
    """Check each position that undo can bring back: the earliest in full, and then only what changes."""
    if not match.undoable:
        return
    earliest = match.copy()
    steps = earliest.history[-match.undoable : -1]
    del earliest.history[len(match.history) - len(steps) :]
    earliest.undoable = 1
    earliest.undo()
    checked = match.rules.restore(match.scenario, earliest.position.state)
    for step in steps:
        later = checked.copy()
        apply_events(later, step)
        match.rules.recheck(checked, later)
        checked = later


@contextmanager
def _errors_as(problem: str) -> Iterator[None]:
    """The rules trust their input, so a corrupt save may raise any exception in them."""
    try:
        yield
    except KeyError as error:
        raise ImpossibleSave(f"{problem}: it names {error}, which is not there") from error
    except Exception as error:
        raise ImpossibleSave(f"{problem}: {str(error) or 'it names something that is not there'}") from error
