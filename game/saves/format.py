"""A saved game as one JSON file. docs/saves.md describes the format."""

import operator
import secrets
from datetime import UTC, datetime
from functools import cache, reduce
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar, cast

import msgspec
from msgspec import Meta, Struct

from game.files import BadFile, read_text
from game.rules.catalogue import RULE_SETS, rules_for
from game.rules.dice import Dice
from game.rules.match import Match
from game.rules.ruleset import Ended, Scenario
from game.saves.disk import write_whole

FORMAT = 1
HUMANS = ("human", "human")
_LINE_WIDTH = 200
_CURE = "Use another save, or a copy of this one from before it was changed."

ScenarioT = TypeVar("ScenarioT")
StateT = TypeVar("StateT")
EventT = TypeVar("EventT")
T = TypeVar("T")
_Player = Literal["human", "random", "recruit", "captain", "general"]


class About(Struct, forbid_unknown_fields=True):
    """What the Load list shows, so that it need not read the rest."""

    name: str
    saved: Annotated[datetime, Meta(tz=True)]
    title: str
    status: str
    is_over: bool


class _Version(Struct):
    format: Annotated[int, Meta(ge=1)]


class _Head(_Version):
    rules: str
    about: About


class _File(_Head, Generic[ScenarioT, StateT, EventT], forbid_unknown_fields=True):
    players: tuple[_Player, _Player]
    dice: Dice
    undoable: Annotated[int, Meta(ge=0)]
    scenario: ScenarioT
    opening: StateT
    state: StateT
    history: list[tuple[EventT, ...]]


class SavedGame(NamedTuple):
    match: Match[Any]
    name: str = ""
    players: tuple[str, str] = HUMANS  # in the order of the scenario's sides


def new_game(scenario: Scenario, seed: int | None = None, players: tuple[str, str] = HUMANS) -> SavedGame:
    """A game not yet saved. With no seed, the dice are fresh."""
    seed = secrets.randbits(32) if seed is None else seed
    return SavedGame(Match.begin(rules_for(scenario), scenario, seed), "", players)


def write_game(path: Path, game: SavedGame, when: datetime | None = None) -> None:
    write_whole(path, encode(game, when))


def read_game(path: Path) -> SavedGame:
    return decode(read_text(path), path)


def read_about(path: Path) -> About:
    return _head(read_text(path), path).about


def encode(game: SavedGame, when: datetime | None = None) -> bytes:
    match = game.match
    about = About(
        game.name, when or datetime.now(UTC), match.scenario.title, _status(match), bool(match.outcome)
    )
    file = _File(
        format=FORMAT,
        rules=match.rules.name,
        about=about,
        players=cast(tuple[_Player, _Player], game.players),
        dice=match.dice,
        undoable=match.undoable,
        scenario=match.scenario,
        opening=match.opening.state,
        state=match.position.state,
        history=match.history,
    )
    return _lay_out(msgspec.to_builtins(file), b"") + b"\n"


def decode(text: str, path: Path) -> SavedGame:
    rules = RULE_SETS.get(name := _head(text, path).rules)
    if rules is None:
        raise BadFile(path, f"is played by rules that this game lacks ({name!r}). Update the game.")
    file = _parse(text, _file_type(name), path)
    try:
        present = rules.restore(file.scenario, file.state)
        opening = rules.restore(file.scenario, file.opening)
    except ValueError as error:
        raise BadFile(path, f"holds an impossible game: {error}. {_CURE}") from error
    try:
        match = Match.resume(rules, opening, file.dice, file.history, file.undoable)
        match.chronicle(match.scenario.sides[0].id)
    except (LookupError, ValueError, StopIteration) as error:
        raise BadFile(path, f"has a history that cannot have happened ({error}). {_CURE}") from error
    if match.position.state != present.state:
        raise BadFile(path, f"has a history that does not lead to its present state. {_CURE}")
    return SavedGame(match, file.about.name, file.players)


def _head(text: str, path: Path) -> _Head:
    format = _parse(text, _Version, path).format
    if format > FORMAT:
        raise BadFile(
            path, f"is in save format {format}, and this game reads up to {FORMAT}. Update the game."
        )
    return _parse(text, _Head, path)


def _parse(text: str, shape: type[T], path: Path) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadFile(path, f"is not a whole Deeping save: {error}. {_CURE}") from error


@cache
def _file_type(name: str) -> type[_File[Any, Any, Any]]:
    rules = RULE_SETS[name]
    events = reduce(operator.or_, rules.event_types, Ended)
    return _File[rules.scenario_type, rules.state_type, events]  # type: ignore[name-defined, valid-type]


def _status(match: Match[Any]) -> str:
    if decision := match.decision:
        turn = match.position.state.turn
        return f"{f'Turn {turn}' if turn else 'Set-up'}, {match.scenario.side(decision.side).name} to play"
    winner = match.outcome and match.outcome.winner
    return f"Won by {match.scenario.side(winner).name}" if winner else "Drawn"


def _lay_out(value: object, indent: bytes) -> bytes:
    """JSON with each unit, event and row of the map on a line of its own."""
    line = msgspec.json.encode(value)
    inner = indent + b" "
    if len(line) > _LINE_WIDTH and isinstance(value, dict) and len(indent) < 3:
        items = (inner + msgspec.json.encode(key) + b": " + _lay_out(it, inner) for key, it in value.items())
        return b"{\n" + b",\n".join(items) + b"\n" + indent + b"}"
    if len(line) > _LINE_WIDTH and isinstance(value, list | tuple):
        return b"[\n" + b",\n".join(inner + _lay_out(it, inner) for it in value) + b"\n" + indent + b"]"
    return line
