"""The TOML keys and value types that all rule sets share, and helpers for reading them."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import asdict

from game.content.errors import ContentError, Problem, quoted
from game.content.lenient_decode import LenientDecoder
from game.content.name_matching import choose
from game.content.toml_file import TomlFile
from game.rules.board import Board
from game.rules.feats import MOST_FEATS
from game.rules.hexes import Hex

FORMAT = 2  # the latest. It says what the stock names mean: see `cast.as_in_format`.
# Entries in one table of types, weapons, objectives and the like.
MOST_OF_A_KIND = 500
FEW = Meta(max_length=MOST_OF_A_KIND)

Text = Annotated[str, Meta(min_length=1, max_length=80)]
Prose = Annotated[str, Meta(max_length=2000)]
Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$", description='a colour such as "#2f6b40"')]
Count = Annotated[int, Meta(ge=0, le=100_000)]
Positive = Annotated[int, Meta(ge=1, le=100_000)]
Turn = Annotated[int, Meta(ge=1, le=200)]
Names = Annotated[tuple[Text, ...], Meta(max_length=30)]
Picture = Annotated[str, Meta(max_length=80)]
T = TypeVar("T")
S = TypeVar("S", bound=Struct)


class Schema(Struct, kw_only=True, forbid_unknown_fields=True):
    """A table of a TOML file. Its field names are the file's keys."""


class PointsSchema(Schema, kw_only=True):
    side: Text
    amount: Annotated[int, Meta(ge=-100_000, le=100_000)]


class StorySchema(Schema, kw_only=True):
    id: Text
    title: Text
    text: Prose = ""
    picture: Picture = ""

    turn: Turn | None = None
    arrives: Text | None = None
    falls: Text | None = None
    enters: Text | None = None
    gives: Text | None = None
    taken: Text | None = None
    losses: Positive | None = None
    deed: Text | None = None

    count: Positive | None = None
    side: Text | None = None
    who: Text | None = None
    after: Text | None = None
    unless: Text | None = None
    from_turn: Turn | None = None
    until_turn: Turn | None = None
    alive: Text | None = None

    points: PointsSchema | None = None
    reinforcements: Text | None = None
    ends: Text | None = None


class ConditionsSchema(Schema, kw_only=True):
    told: Names = ()
    untold: Names = ()
    fallen: Names = ()
    alive: Names = ()


class EpilogueSchema(ConditionsSchema, kw_only=True):
    title: Text
    text: Prose = ""
    picture: Picture = ""
    winner: Text | None = None
    degree: Literal["narrow", "clear", "decisive", "draw", "conceded"] | None = None


class FeatSchema(ConditionsSchema, kw_only=True):
    id: Text
    title: Text
    text: Annotated[str, Meta(max_length=200)] = ""
    side: Text
    degree: Literal["narrow", "clear", "decisive"] = "narrow"
    by_turn: Turn | None = None
    most_losses: Count | None = None
    ending: Text | None = None


class ScenarioSchema(Schema, kw_only=True):
    format: Literal[1, 2] = 1
    rules: str
    title: Text
    map: str
    order: int = 100
    summary: Prose = ""
    briefing: Prose = ""
    story: Annotated[tuple[StorySchema, ...], FEW] = ()
    epilogues: Annotated[tuple[EpilogueSchema, ...], FEW] = ()
    feats: Annotated[tuple[FeatSchema, ...], Meta(max_length=MOST_FEATS)] = ()

    def __post_init__(self) -> None:
        self.briefing = self.briefing.strip()


class SideSchema(Schema, kw_only=True):
    id: Text
    name: Text
    colour: Colour = "#555555"
    badge: str = ""
    orders: Prose = ""


def read_toml(path: Path) -> dict[str, Any]:
    return TomlFile.read(path).table


def decode_table(schema_type: type[T], table: object) -> T:
    """Decode a table into its schema, or raise a `ContentError` with all that is wrong in it."""
    decoder = LenientDecoder(schema_type, table)
    if decoder.value is None or decoder.problems:
        raise ContentError(*decoder.problems)
    return decoder.value


def from_schema(target: type[S], schema: Struct, /, **overrides: object) -> S:
    """A rules object, from the schema's fields that have the same names as its own, and the overrides."""
    shared = {key: value for key, value in asdict(schema).items() if key in target.__struct_fields__}
    return target(**shared | overrides)


def parse_hex(board: Board, text: str) -> Hex:
    """A hex of the map, written as Tiled's column and row."""
    cell = re.fullmatch(r"\s*(\d{1,6})\s*,\s*(\d{1,6})\s*", text)
    if cell is None:
        words = f"{quoted(text)} is not a hex. Write Tiled's column and row, such as 4,3."
        raise ContentError(Problem(words, about=text))
    hex = board.layout.hex(int(cell[1]), int(cell[2]))
    if hex not in board.terrain:
        words = f"hex {board.name(hex)} is off the map. Choose a painted hex."
        raise ContentError(Problem(words, about=text))
    return hex


def side_ids(first: SideSchema, second: SideSchema) -> tuple[str, str]:
    if first.id.casefold() == second.id.casefold():
        words = f"both sides have the id {first.id!r}. Give each its own."
        raise ContentError(Problem(words, ("sides", 1, "id")))
    return first.id, second.id


def area_named(name: str, board: Board) -> str:
    return name and choose(name, (area.name for area in board.areas), "area on the map")
