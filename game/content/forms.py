"""What the scenario files of every rule set have in common, and how their tables are read."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from game.content.names import fold, near_miss
from game.files import BadFile, read_text
from game.rules.board import Board
from game.rules.hexes import Hex

Text = Annotated[str, Meta(min_length=1, max_length=80)]
Prose = Annotated[str, Meta(max_length=2000)]
Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
Count = Annotated[int, Meta(ge=0, le=100_000)]
Positive = Annotated[int, Meta(ge=1, le=100_000)]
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
