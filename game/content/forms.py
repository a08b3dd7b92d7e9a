"""What the scenario files of every rule set have in common, and how their tables are read."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from game.content.names import fold, near_miss
from game.content.tiled import LoadedMap
from game.files import BadFile, read_text
from game.rules.board import Board
from game.rules.hexes import Hex

Text = Annotated[str, Meta(min_length=1, max_length=80)]
Prose = Annotated[str, Meta(max_length=2000)]
Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
Count = Annotated[int, Meta(ge=0, le=100_000)]
Positive = Annotated[int, Meta(ge=1, le=100_000)]
Turn = Annotated[int, Meta(ge=1, le=200)]
T = TypeVar("T")


class Form(Struct, kw_only=True, forbid_unknown_fields=True):
    """A table of a TOML file. Its field names are the file's keys."""


class ScenarioForm(Form, kw_only=True):
    format: Literal[1] = 1
    rules: str
    title: Text
    map: str
    order: int = 100
    summary: Prose = ""
    briefing: Prose = ""


class SideForm(Form, kw_only=True):
    id: Text
    name: Text
    colour: Colour = "#555555"
    badge: str = ""
    orders: Prose = ""


class ForceForm(Form, kw_only=True):
    side: str
    type: str
    at: Annotated[list[str], Meta(min_length=1)]
    area: str = ""
    turn: Turn | None = None
    name: Text | None = None
    emblem: str = ""
    colour: Colour | None = None


class Slip(Exception):
    """A mistake in a scenario, told without the name of its file."""


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise BadFile(path, f"is not valid TOML: {error}. Mend that line.") from error


def fill(form: type[T], table: object) -> T:
    try:
        return msgspec.convert(table, form)
    except msgspec.ValidationError as error:
        words = str(error).replace("`$.", "`").replace("Object contains unknown field", "Unknown key")
        words = words.replace("Object missing required field", "Missing key")
        raise Slip(
            f"{words}. Correct the key or its value; the manual's Scenarios page lists them."
        ) from error


def choose(name: str, known: Iterable[str], what: str) -> str:
    """The known name that an author means, whatever its letter case or surrounding spaces."""
    folded = {fold(option): option for option in known}
    if fold(name) in folded:
        return folded[fold(name)]
    near = near_miss(name, folded)
    cure = (
        f"Did you mean {folded[near]!r}?" if near else f"There are: {', '.join(folded.values()) or 'none'}."
    )
    raise Slip(f"there is no {what} called {name!r}. {cure}")


def parse_hex(board: Board, text: str) -> Hex:
    """A hex of the map, written as Tiled's column and row."""
    cell = re.fullmatch(r"\s*(\d{1,6})\s*,\s*(\d{1,6})\s*", text)
    if cell is None:
        raise Slip(f"{text!r} is not a hex. Write Tiled's column and row, such as 4,3.")
    hex = board.layout.hex(int(cell[1]), int(cell[2]))
    if hex not in board.terrain:
        raise Slip(f"hex {board.name(hex)} is off the map. Choose a painted hex.")
    return hex


def side_ids(first: SideForm, second: SideForm) -> tuple[str, str]:
    if first.id.casefold() == second.id.casefold():
        raise Slip(f"both sides have the id {first.id!r}. Give each its own.")
    return first.id, second.id


def all_forces(form: type[T], listed: Iterable[T], map: str, land: LoadedMap) -> Iterator[tuple[str, T]]:
    """The forces of a scenario and then the unit objects of its map, each with words to find it by."""
    for number, force in enumerate(listed, 1):
        yield f"[[forces]] number {number}", force
    for unit in land.units:
        table = {"type": unit.name, **unit.properties, "at": [land.board.name(unit.hex)]}
        try:
            yield f"{map}, {unit.where}", msgspec.convert(table, form, strict=False)
        except msgspec.ValidationError as error:
            raise Slip(f"{map}, {unit.where}: {error}. Correct the object's properties.") from error
