"""Rebuilding a match from what a save holds, and refusing one that could not have been played."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from game.rules import soundness
from game.rules.dice import Dice
from game.rules.match import Match, Step
from game.rules.ruleset import RuleSet, Scenario, State

MOST_EVENTS = 200_000
# Each step that is open to undo keeps a position in memory. Of more than these, the latest stay open.
MOST_UNDOABLE = 500


class Impossible(Exception):
    """Why a save is not a game, in words that follow the name of its file."""


def replay(
    rules: RuleSet[Any],
    scenario: Scenario,
    opening: State,
    present: State,
    history: list[Step],
    dice: Dice,
    undoable: int,
) -> Match[Any]:
    if sum(len(step) or 1 for step in history) > MOST_EVENTS:
        raise Impossible(f"has a history of more than {MOST_EVENTS:,} events, the limit")
    with _failing_as("holds an impossible game"):
        if fault := next(soundness.faults(scenario, opening, present, history, dice.rolled), None):
            raise ValueError(fault)
        # A chronicle learns of a conjured creature only from the event that brings it.
        if getattr(opening, "conjured", 0):
            raise ValueError("a creature was conjured before it began")
        stored, first = rules.restore(scenario, present), rules.restore(scenario, opening)
    with _failing_as("has a history that cannot have happened"):
        match = Match.resume(rules, first, dice, history, min(undoable, MOST_UNDOABLE))
        for side in scenario.sides:
            match.chronicle(side.id)
    if match.position.state != stored.state:
        raise Impossible("has a history that does not lead to its present state")
    with _failing_as("holds a game that cannot go on"):
        view = match.view()
        if view.decision and not (view.actions() + view.actors()):
            raise ValueError("there is nothing that anyone may do")
    with _failing_as("has a history that cannot be undone"):
        earlier = match.copy()
        while earlier.undoable:
            earlier.undo()
            rules.restore(scenario, earlier.position.state)
    return match


@contextmanager
def _failing_as(problem: str) -> Iterator[None]:
    """The rules trust what they are given, so a false record may trip them in any way at all."""
    try:
        yield
    except KeyError as error:
        raise Impossible(f"{problem}: it names {error}, which is not there") from error
    except Exception as error:
        raise Impossible(f"{problem}: {str(error) or 'it names something that is not there'}") from error
