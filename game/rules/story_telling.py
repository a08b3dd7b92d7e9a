"""Puts story events among an action's events, each straight after the one that sets it off."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from game.rules.hexes import Hex
from game.rules.rule_set import Ended, Event, Outcome, Position, Scenario, StoryTold
from game.rules.story_entries import DRAW, StoryEntry, Trigger, is_called
from game.rules.story_rules import Happening, Piece, PlacesAt, StoryRules


class _Awaited(NamedTuple):
    """What the story may yet tell in some turn, once some events have been told."""

    entries: dict[Trigger, list[StoryEntry]]  # by the kind of happening: losses rise as pieces fall
    places: PlacesAt  # those that it waits for someone to enter


def with_story(rules: StoryRules, position: Position, events: Iterable[Event]) -> Iterator[Event]:
    """The caller applies each event before asking for the next.

    A story event that ends the game lets the action finish, so that no rule is left half done.
    """
    state = position.state
    turn, told = state.turn, state.told
    if turn == 1 and not told:  # some games open in their first turn, so that no event begins it
        yield from _tell(rules, position, turn_began(position.scenario))
    for event in events:
        if state.told is not told and type(event) is Ended and _ending(position, told):
            break
        yield event
        if state.turn != turn:
            turn = state.turn
            yield from _tell(rules, position, turn_began(position.scenario))
        if type(event) in rules.event_types and not state.outcome:
            for happening in rules.read(position, event, _awaited(rules, position).places):
                yield from _tell(rules, position, happening)
    if state.told is not told and (outcome := _ending(position, told)):
        yield Ended(outcome)


def turn_began(scenario: Scenario) -> Happening:
    return Happening("turn", side=scenario.sides[0].id)


def places_at(places: Mapping[str, Sequence[Hex]]) -> PlacesAt:
    found: dict[Hex, tuple[str, ...]] = {}
    for name, hexes in places.items():
        for hex in dict.fromkeys(hexes):
            found[hex] = (*found.get(hex, ()), name)
    return found


def count_called(pieces: Iterable[Piece], name: str, side: str = "") -> int:
    return sum(is_called(piece.name, name) and side in ("", piece.side) for piece in pieces)


def _awaited(rules: StoryRules, position: Position) -> _Awaited:
    """Kept with the scenario until a story event is told or the turn changes, since most actions ask."""
    scenario, turn, told = position.scenario, position.state.turn, position.state.told
    cache: dict[str, Any] = scenario.__dict__
    known: tuple[int, tuple[str, ...], _Awaited] | None = cache.get("awaited_story")
    if known and known[0] == turn and known[1] == told:
        return known[2]
    entries: dict[Trigger, list[StoryEntry]] = {}
    for entry in scenario.story:
        if entry.id in told or entry.unless in told or (entry.trigger == "turn" and entry.number != turn):
            continue
        if entry.from_turn <= turn <= (entry.until_turn or turn):
            entries.setdefault("falls" if entry.trigger == "losses" else entry.trigger, []).append(entry)
    names = frozenset(entry.name for entry in entries.get("enters", ()))
    watched: dict[frozenset[str], PlacesAt] = cache.setdefault("watched_places", {})
    if names not in watched:
        watched[names] = places_at({name: at for name, at in rules.places(scenario).items() if name in names})
    awaited = _Awaited(entries, watched[names])
    cache["awaited_story"] = (turn, told, awaited)
    return awaited


def _tell(rules: StoryRules, position: Position, happening: Happening) -> Iterator[StoryTold]:
    for entry in _awaited(rules, position).entries.get(happening.kind, ()):
        if (
            entry.side in ("", happening.side)
            and _is_set_off(rules, position, entry, happening)
            and _is_allowed(rules, position, entry)
        ):
            yield StoryTold(entry.id, happening.hex, entry.known_to)


def _is_set_off(rules: StoryRules, position: Position, entry: StoryEntry, happening: Happening) -> bool:
    match entry.trigger:
        case "turn":
            return True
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
    told = position.state.told
    return (
        (not entry.after or entry.after in told)
        and entry.unless not in told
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
