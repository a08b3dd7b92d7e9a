"""What a screen asks about a game's story: the epilogue that fits, and the milestones of a history."""

from typing import Any, NamedTuple

from game.rules.hexes import Hex
from game.rules.match import Match
from game.rules.registry import rules_for
from game.rules.rule_set import Position, StoryTold
from game.rules.story_entries import DRAW, Epilogue, StoryConditions, StoryEntry, Trigger
from game.rules.story_telling import count_called, places_at, turn_began

__all__ = ["Epilogue", "Milestone", "StoryEntry", "StoryTold", "epilogue_for", "holds", "milestones"]


class Milestone(NamedTuple):
    """Something in a history on which a story could turn, whether or not the scenario's does."""

    step: int  # its index in the history
    turn: int
    kind: Trigger
    name: str  # of the piece that arrives or falls, or else of the place
    side: str  # whose piece it is, or who entered, broke or took the place
    hex: Hex | None
    is_named: bool  # whether the piece is a leader or a hero


def epilogue_for(position: Position) -> Epilogue | None:
    """The first that fits a game that has ended."""
    if (outcome := position.state.outcome) is None:
        return None
    fitting = (
        epilogue
        for epilogue in position.scenario.epilogues
        if epilogue.winner in ("", outcome.winner or DRAW)
        and epilogue.degree in ("", outcome.degree)
        and holds(epilogue, position)
    )
    return next(fitting, None)


def holds(conditions: StoryConditions, position: Position) -> bool:
    told, rules = position.state.told, rules_for(position.scenario).story_rules
    return (
        all(id in told for id in conditions.told)
        and all(id not in told for id in conditions.untold)
        and all(count_called(rules.fallen(position), name) for name in conditions.fallen)
        and all(count_called(rules.alive(position), name) for name in conditions.alive)
    )


def milestones(match: Match[Any], *sides: str) -> list[Milestone]:
    """In order, with only what all the given sides saw. Those of an inner game are its own.

    A turn or a door is listed once, and a place once for each side that enters. `losses` is never listed.
    """
    scenario, rules, position = match.scenario, match.rules.story_rules, match.opening.copy()
    places, met = places_at(rules.places(scenario)), set[object]()
    hidden = [kind for kind, seat in rules.secret_triggers.items() if {*sides} - {scenario.sides[seat].id}]
    found = []
    for step, events in enumerate(match.history):
        for event in events:
            turn = position.state.turn
            event.apply(position)
            happenings = [turn_began(scenario)] if position.state.turn != turn else []
            if type(event) in rules.event_types:
                happenings += (one for one in rules.read(position, event, places) if one.kind != "turn")
            for kind, name, side, hex, is_named, *_ in happenings:
                key = (kind, name, side if kind == "enters" else hex)
                if kind in hidden or key in met:
                    continue
                if kind in ("enters", "gives"):
                    met.add(key)
                found.append(Milestone(step, position.state.turn, kind, name, side, hex, is_named))
    return found
