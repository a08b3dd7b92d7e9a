"""What the scenario files of every rule set have in common, and how their tables are read."""

import re
from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from game.content.errors import ContentError, ErrorCollector, Keys, Problem, quoted
from game.content.lenient_decode import LenientDecoder
from game.content.name_matching import fold, near_miss
from game.content.tiled import LoadedMap
from game.content.toml_file import TomlFile
from game.rules.board import Board
from game.rules.hexes import Hex
from game.spelling import explain

MOST_UNITS = 2000
# Of types, weapons, objectives and the like.
MOST_OF_A_KIND = 500
FEW = Meta(max_length=MOST_OF_A_KIND)
_MOST_LISTED = 40

Text = Annotated[str, Meta(min_length=1, max_length=80)]
Prose = Annotated[str, Meta(max_length=2000)]
Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$", description='a colour such as "#2f6b40"')]
Count = Annotated[int, Meta(ge=0, le=100_000)]
Positive = Annotated[int, Meta(ge=1, le=100_000)]
Turn = Annotated[int, Meta(ge=1, le=200)]
T = TypeVar("T")
F = TypeVar("F", bound="ForceSchema")


class Schema(Struct, kw_only=True, forbid_unknown_fields=True):
    """A table of a TOML file. Its field names are the file's keys."""


class ScenarioSchema(Schema, kw_only=True):
    format: Literal[1] = 1
    rules: str
    title: Text
    map: str
    order: int = 100
    summary: Prose = ""
    briefing: Prose = ""


class SideSchema(Schema, kw_only=True):
    id: Text
    name: Text
    colour: Colour = "#555555"
    badge: str = ""
    orders: Prose = ""


class ForceSchema(Schema, kw_only=True):
    side: str
    type: str
    at: Annotated[list[str], Meta(min_length=1)]
    area: str = ""
    turn: Turn | None = None
    name: Text | None = None
    emblem: str = ""
    colour: Colour | None = None


class Origin(NamedTuple):
    """Where a force is written: under some keys of the scenario, or else as an object of its map."""

    keys: Keys
    lead: str

    def within(self, *keys: str | int) -> "Origin":
        return self._replace(keys=(*self.keys, *keys)) if self.keys else self

    def catch(self, errors: ErrorCollector, *keys: str | int) -> AbstractContextManager[None]:
        return errors.catch(*self.within(*keys).keys, lead=self.lead)


def read_toml(path: Path) -> dict[str, Any]:
    return TomlFile.read(path).table


def fill(schema_type: type[T], table: object) -> T:
    """The form, or a `ContentError` with all that is wrong in the table."""
    decoder = LenientDecoder(schema_type, table)
    if decoder.value is None or decoder.problems:
        raise ContentError(*decoder.problems)
    return decoder.value


def choose(name: str, known: Iterable[str], what: str) -> str:
    """The known name that an author means, whatever its letter case or surrounding spaces."""
    options = list(known)
    if name in options:
        return name
    folded = {fold(option): option for option in options}
    if fold(name) in folded:
        return folded[fold(name)]
    if near := near_miss(name, folded):
        cure = f"Did you mean {folded[near]!r}?"
    elif options:
        cure = f"There are: {', '.join(options[:_MOST_LISTED])}{' and more' * (len(options) > _MOST_LISTED)}."
    else:
        cure = "There are none, so add one."
    raise ContentError(Problem(f"there is no {what} called {quoted(name)}. {cure}", about=name))


def parse_hex(board: Board, text: str) -> Hex:
    """A hex of the map, written as Tiled's column and row."""
    cell = re.fullmatch(r"\s*(\d{1,6})\s*,\s*(\d{1,6})\s*", text)
    if cell is None:
        raise ContentError(
            Problem(f"{quoted(text)} is not a hex. Write Tiled's column and row, such as 4,3.", about=text)
        )
    hex = board.layout.hex(int(cell[1]), int(cell[2]))
    if hex not in board.terrain:
        raise ContentError(
            Problem(f"hex {board.name(hex)} is off the map. Choose a painted hex.", about=text)
        )
    return hex


def side_ids(first: SideSchema, second: SideSchema) -> tuple[str, str]:
    if first.id.casefold() == second.id.casefold():
        raise ContentError(
            Problem(f"both sides have the id {first.id!r}. Give each its own.", ("sides", 1, "id"))
        )
    return first.id, second.id


def area_named(name: str, board: Board) -> str:
    return name and choose(name, (area.name for area in board.areas), "area on the map")


def all_forces(
    schema_type: type[F], listed: Iterable[F], map: str, loaded_map: LoadedMap, errors: ErrorCollector
) -> list[tuple[Origin, F]]:
    """The forces of a scenario and then the unit objects of its map."""
    forces = [
        (Origin(("forces", n), f"[[forces]] number {n + 1}: "), force) for n, force in enumerate(listed)
    ]
    if (count := sum(len(force.at) for _, force in forces) + len(loaded_map.units)) > MOST_UNITS:
        raise ContentError(f"has {count:,} units, and {MOST_UNITS:,} is the most. Take some out.")
    for unit in loaded_map.units:
        at = loaded_map.board.name(unit.hex)
        origin = Origin((), f"{map}, {unit.where}, hex {at}: ")
        with errors.catch(lead=origin.lead):
            try:
                table = {"type": unit.name, **unit.properties, "at": [at]}
                forces.append((origin, msgspec.convert(table, schema_type, strict=False)))
            except msgspec.ValidationError as error:
                raise ContentError(
                    f"{explain(error, schema_type)} Correct the object's properties."
                ) from error
    return forces


def check_arrival(force: ForceSchema, turns: int) -> None:
    if force.turn and force.turn > turns:
        raise ContentError(f"it arrives on turn {force.turn}, but the last is {turns}. Bring it sooner.")
