"""Encodes and decodes a saved game as one JSON file. docs/saves.md describes the format."""

import secrets
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar, cast

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from game.files import MOST_MEGABYTES, BadFile, read_text
from game.rules import validation
from game.rules.board import mid_sentence
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.match import Match
from game.rules.outside_pictures import agreed, outside_pictures, withheld
from game.rules.registry import rule_set, rule_set_names, rules_for
from game.rules.rule_set import RuleSet, Scenario
from game.saves.atomic_write import write_atomically
from game.saves.intentions import RecordedIntention, acted_on, within_limits
from game.saves.rebuild import ImpossibleSave, is_too_long, rebuild_match
from game.saves.record_entry import Entry
from game.saves.sealing import seal, unseal
from game.spelling import explain, is_unknown_word

PLAIN_FORMAT, SEALED_FORMAT = 1, 2
FORMAT = SEALED_FORMAT  # the latest that can be read
HUMANS = ("human", "human")
ELSEWHERE = "elsewhere"  # a person who plays by file
MOST_VALUES = 2_000_000
_LINE_WIDTH = 200
_LONGEST_CAUSE = 400
_YEARS = range(1970, 3000)  # those that every system can show as local time
_CURE = "Use another save, or a copy of this one from before it was changed."

ScenarioT = TypeVar("ScenarioT")
StateT = TypeVar("StateT")
EventT = TypeVar("EventT")
T = TypeVar("T")
_Text = Annotated[str, Meta(max_length=1000)]
_Count = Annotated[int, Meta(ge=0, le=MOST_VALUES)]
_Player = Literal["human", "elsewhere", "random", "recruit", "captain", "general"]


class SaveSummary(Struct, forbid_unknown_fields=True):
    """What the Load list shows, so that it need not read the rest."""

    name: _Text
    saved: Annotated[datetime, Meta(tz=True)]
    title: _Text
    status: _Text
    is_over: bool

    def __post_init__(self) -> None:
        if self.saved.year not in _YEARS:
            raise ValueError("The year is not one in which a game can have been saved")


class StandIn(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The computer (`captain`) plays a person's side until an inner game ends, or a turn does."""

    seat: Literal[0, 1]
    depth: _Count  # of that game: 0 is the whole
    turn: _Count | None = None


class FileExchange(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The state of a play-by-file game's exchange of files. It is stored under the key `post`."""

    number: _Count = 0  # of the last file to pass between the two
    seen: _Count = 0  # steps of the history that whoever gets the file has been shown
    is_sent: bool = False  # whether this is that file, or the save of the person who has the game
    stand_ins: Annotated[tuple[StandIn, ...], Meta(max_length=2)] = ()


NO_EXCHANGE = FileExchange()


class MarchGoal(NamedTuple):
    """Where a piece has a standing order to go."""

    hex: Hex
    wall: Hex | None = None  # for an assault: the wall hex that was clicked


class _Version(Struct):
    format: Annotated[int, Meta(ge=1)]


class _Header(_Version):
    rules: _Text
    about: SaveSummary


class _SealedFile(_Header, forbid_unknown_fields=True):
    """A game by file. `sealed` is a whole save of the plain format."""

    sealed: str


class _File(_Header, Generic[ScenarioT, StateT, EventT], forbid_unknown_fields=True):
    players: tuple[_Player, _Player]
    dice: Dice
    undoable: Annotated[int, Meta(ge=0)]
    scenario: ScenarioT
    opening: StateT
    state: StateT
    history: list[tuple[EventT, ...]]
    post: FileExchange | UnsetType = UNSET
    id: Annotated[str, Meta(pattern="^[0-9a-f]{8}$", max_length=8)] | UnsetType = UNSET
    marches: dict[str, MarchGoal] | UnsetType = UNSET
    intentions: tuple[RecordedIntention, ...] | UnsetType = UNSET
    entry: Entry | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.players == (ELSEWHERE, ELSEWHERE):
            raise ValueError("Both `players` are elsewhere, so nobody could play")
        if fault := next(validation.faults(self.marches), None):
            raise ValueError(f"Its `marches` are impossible, as {fault}")
        if fault := next(validation.faults(self.entry), None):
            raise ValueError(f"Its `entry` is impossible, as {fault}")
        if self.post and self.post.is_sent and not self.post.number:
            raise ValueError("A `post` that `is_sent` needs a `number`")


class SavedGame(NamedTuple):
    match: Match[Any]
    name: str = ""
    players: tuple[str, str] = HUMANS  # in the order of the scenario's sides
    post: FileExchange = NO_EXCHANGE
    id: str = ""  # made at random when a person begins the game
    is_loaded: bool = False  # straight from a file, so that nobody knows yet who is looking
    marches: Mapping[str, MarchGoal] = {}  # by piece, in the innermost game
    intentions: tuple[RecordedIntention, ...] = ()  # no save of a game by file holds them
    entry: Entry | None = None  # if it was begun to count for the record

    @property
    def identity(self) -> str:
        """Eight hex digits that tell this game from others of its scenario."""
        return self.id or digest(str(self.match.dice.seed))


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=4).hexdigest()


def new_game(scenario: Scenario, seed: int | None = None, players: tuple[str, str] = HUMANS) -> SavedGame:
    """A game not yet saved. With no seed, the dice are fresh."""
    seed = secrets.randbits(32) if seed is None else seed
    return SavedGame(Match.begin(rules_for(scenario), scenario, seed), "", players, id=secrets.token_hex(4))


def storing_outside_pictures(game: SavedGame) -> SavedGame:
    """A game that has not begun, as it is once the player has agreed that its saves may hold them."""
    match = game.match
    return game._replace(match=Match.begin(match.rules, agreed(match.scenario), match.dice.seed))


def write_game(path: Path, game: SavedGame, when: datetime | None = None) -> None:
    """A save that could not be opened again is not written, so it displaces none that can."""
    content = encode(game, when)
    is_too_large = len(content) > MOST_MEGABYTES * 1_000_000 or _has_too_many_values(content.decode())
    if is_too_large or is_too_long(game.match.history):
        cure = "Play on without saving, or go back to an earlier save."
        raise BadFile(path, f"cannot be written (the game has grown past the limits of a save). {cure}")
    write_atomically(path, _sealed(content, path) if ELSEWHERE in game.players else content)


def read_game(path: Path) -> SavedGame:
    return decode(read_text(path), path)


def read_summary(path: Path) -> SaveSummary:
    return _read_header(read_text(path), path).about


def encode(game: SavedGame, when: datetime | None = None) -> bytes:
    match = game.match
    about = SaveSummary(
        game.name, when or datetime.now(UTC), match.scenario.title, _status(match), bool(match.outcome)
    )
    file = _File(
        format=PLAIN_FORMAT,
        rules=match.rules.name,
        about=about,
        players=cast(tuple[_Player, _Player], game.players),
        dice=match.dice,
        undoable=match.undoable,
        scenario=match.scenario,
        opening=match.opening.state,
        state=match.position.state,
        history=match.history,
        post=UNSET if game.post == NO_EXCHANGE else game.post,
        id=game.id or UNSET,
        marches=dict(game.marches) or UNSET,
        intentions=UNSET if ELSEWHERE in game.players else game.intentions or UNSET,
        entry=game.entry or UNSET,
    )
    if outside_pictures(match.scenario):
        file = withheld(file)
    return _format_json(msgspec.to_builtins(file), b"") + b"\n"


def decode(text: str, path: Path) -> SavedGame:
    text = plain_text(text, path)
    name = _read_header(text, path).rules
    if name not in rule_set_names():
        raise BadFile(path, f"is played by rules that this game lacks ({name!r}). Update the game.")
    if _has_too_many_values(text):
        raise BadFile(path, f"holds more than {MOST_VALUES:,} values, the limit. {_CURE}")
    rules = rule_set(name)
    file = _parse(text, _file_type(rules), path)
    try:
        match = rebuild_match(
            rules, file.scenario, file.opening, file.state, file.history, file.dice, file.undoable
        )
    except ImpossibleSave as error:
        raise BadFile(path, f"{str(error)[:_LONGEST_CAUSE]}. {_CURE}") from error
    exchange, marches = file.post or NO_EXCHANGE, file.marches or {}
    intentions = tuple(map(within_limits, acted_on(file.intentions or (), len(match.history))))
    game = SavedGame(match, file.about.name, file.players, exchange, file.id or "", True, marches, intentions)
    return game._replace(entry=file.entry or None)


def plain_text(text: str, path: Path) -> str:
    """A save's JSON in the plain format, whether or not it was sealed."""
    if _read_header(text, path).format != SEALED_FORMAT:
        return text
    try:
        return unseal(_parse(text, _SealedFile, path).sealed, MOST_MEGABYTES * 1_000_000).decode()
    except ValueError as error:
        raise BadFile(path, f"has a `sealed` part that cannot be opened ({error}). {_CURE}") from error


def _sealed(content: bytes, path: Path) -> bytes:
    header = _parse(content.decode(), _Header, path)
    file = _SealedFile(SEALED_FORMAT, header.rules, header.about, seal(content))
    return _format_json(msgspec.to_builtins(file), b"") + b"\n"


def _has_too_many_values(text: str) -> bool:
    """Every value but the first follows one of these marks, so this bounds the work before any is done."""
    return sum(map(text.count, ",[{")) > MOST_VALUES


def _read_header(text: str, path: Path) -> _Header:
    if not text or text.isspace():  # it may as well have been a map, so it is not called a save
        raise BadFile(path, "is empty. Use another file, or restore this one from a copy.")
    try:
        header = _parse(text, _Header, path)
    except BadFile:
        # A later format may have another header, and then its number is the more useful error.
        _refuse_later_format(_parse(text, _Version, path), path)
        raise
    _refuse_later_format(header, path)
    return header


def _refuse_later_format(version: _Version, path: Path) -> None:
    if version.format > FORMAT:
        cause = f"is in save format {version.format}, and this game reads up to {FORMAT}"
        raise BadFile(path, f"{cause}. Update the game.")


def _parse(text: str, shape: type[T], path: Path) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except msgspec.ValidationError as error:
        cause = explain(error, shape)
        if is_unknown_word(error):
            cure = "Update the game. If instead the file has been edited, use a copy from before."
            raise BadFile(path, f"may be from a later release: {cause[:_LONGEST_CAUSE]} {cure}") from error
    except msgspec.DecodeError as error:
        cause = f"{error}."
    except RecursionError:
        cause = "it is nested too deeply."
    raise BadFile(path, f"is not a whole Deeping save: {cause[:_LONGEST_CAUSE]} {_CURE}")


@cache
def _file_type(rules: RuleSet[Any]) -> type[_File[Any, Any, Any]]:
    events = rules.any_event()
    return _File[rules.scenario_type, rules.state_type, events]  # type: ignore[name-defined, valid-type]


def _status(match: Match[Any]) -> str:
    if decision := match.decision:
        turn = match.position.state.turn
        when = f"{match.rules.turn_word} {turn}" if turn else "Set-up"
        return f"{when}, {mid_sentence(match.scenario.side(decision.side).name)} to play"
    winner = match.outcome and match.outcome.winner
    return f"Won by {mid_sentence(match.scenario.side(winner).name)}" if winner else "Drawn"


def _format_json(value: object, indent: bytes) -> bytes:
    """JSON with each unit, event and row of the map on a line of its own."""
    line = msgspec.json.encode(value)
    inner = indent + b" "
    if len(line) > _LINE_WIDTH and isinstance(value, dict) and len(indent) < 3:
        items = (msgspec.json.encode(key) + b": " + _format_json(item, inner) for key, item in value.items())
        return b"{\n" + b",\n".join(inner + item for item in items) + b"\n" + indent + b"}"
    if len(line) > _LINE_WIDTH and isinstance(value, list | tuple):
        items = (_format_json(item, inner) for item in value)
        return b"[\n" + b",\n".join(inner + item for item in items) + b"\n" + indent + b"]"
    return line
