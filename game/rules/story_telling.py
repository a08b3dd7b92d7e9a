"""Puts story events among an action's events, each straight after the one that sets it off."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from game.rules.hexes import Hex
from game.rules.rule_set import Ended, Event, Outcome, Position, Scenario, StoryTold
from game.rules.story_entries import DRAW, StoryEntry, is_called
from game.rules.story_rules import Happening, Piece, PlacesAt, StoryRules


def with_story(rules: StoryRules, position: Position, events: Iterable[Event]) -> Iterator[Event]:
    """The caller applies each event before asking for the next.

    A story event that ends the game lets the action finish, so that no rule is left half done.
    """
    scenario, state, readable = position.scenario, position.state, rules.event_types
    turn, told = state.turn, state.told
    if turn == 1 and not told:  # some games open in their first turn, so that no event begins it
        yield from _tell(rules, position, turn_began(scenario))
    for event in events:
        if state.told is not told and type(event) is Ended and _ending(position, told):
            break
        yield event
        if state.outcome:
            continue
        if state.turn != turn:
            turn = state.turn
            yield from _tell(rules, position, turn_began(scenario))
        if isinstance(event, readable):
            for happening in rules.read(position, event, _watched(rules, scenario)):
                yield from _tell(rules, position, happening)
    if state.told is not told and (outcome := _ending(position, told)):
        yield Ended(outcome)


def turn_began(scenario: Scenario) -> Happening:
    return Happening("turn", side=scenario.sides[0].id)


def places_at(rules: StoryRules, scenario: Scenario, names: Collection[str] | None = None) -> PlacesAt:
    """Of the places with those names, or of all."""
    found: dict[Hex, tuple[str, ...]] = {}
    for name, hexes in rules.places(scenario).items():
        if names is None or name in names:
            for hex in dict.fromkeys(hexes):
                found[hex] = (*found.get(hex, ()), name)
    return found


def count_called(pieces: Iterable[Piece], name: str, side: str = "") -> int:
    return sum(is_called(piece.name, name) and side in ("", piece.side) for piece in pieces)


def _watched(rules: StoryRules, scenario: Scenario) -> PlacesAt:
    """The places that the story waits for someone to enter. They are kept with the scenario."""
    cache: dict[str, Any] = scenario.__dict__
    if (places := cache.get("watched_places")) is None:
        names = {entry.name for entry in scenario.story if entry.trigger == "enters"}
        places = cache["watched_places"] = places_at(rules, scenario, names)
    return places


def _tell(rules: StoryRules, position: Position, happening: Happening) -> Iterator[StoryTold]:
    for entry in position.scenario.story_by_happening.get(happening.kind, ()):
        if (
            entry.id not in position.state.told
            and entry.side in ("", happening.side)
            and _is_set_off(rules, position, entry, happening)
            and _is_allowed(rules, position, entry)
        ):
            yield StoryTold(entry.id, happening.hex, entry.known_to)


def _is_set_off(rules: StoryRules, position: Position, entry: StoryEntry, happening: Happening) -> bool:
    match entry.trigger:
        case "turn":
            return entry.number == position.state.turn
        case "losses":
            return rules.losses(position, entry.side) >= entry.number
        case "arrives":
            return is_called(happening.name, entry.name)
        case "falls":
            return is_called(happening.name, entry.name) and (
                count_called(rules.fallen(position), entry.name, entry.side) >= entry.number
            )
    is_there = entry.name == happening.name or entry.name in happening.aliases
    return is_there and (not entry.who or is_called(happening.who, entry.who))


def _is_allowed(rules: StoryRules, position: Position, entry: StoryEntry) -> bool:
    told, turn = position.state.told, position.state.turn
    return (
        (not entry.after or entry.after in told)
        and entry.unless not in told
        and entry.from_turn <= turn <= (entry.until_turn or turn)
        and (not entry.alive or count_called(rules.alive(position), entry.alive) > 0)
    )


def _ending(position: Position, told_before: tuple[str, ...]) -> Outcome | None:
    """The outcome of the first story event told since then that ends the game."""
    for id in position.state.told[len(told_before) :]:
        entry = position.scenario.story_by_id[id]
        if entry.ends:
            reason = entry.title if entry.title.endswith((".", "!", "?")) else f"{entry.title}."
            is_draw = entry.ends == DRAW
            return Outcome(None, "draw", reason) if is_draw else Outcome(entry.ends, "decisive", reason)
    return None
