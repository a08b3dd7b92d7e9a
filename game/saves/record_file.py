"""The player's record as it is stored. docs/record.md describes the format."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.files import BadFile
from game.rules.hexes import Record
from game.saves.file_lock import locked
from game.saves.json_file import JsonFile
from game.saves.record_entry import Id, Mark, Name, Text

Level = Literal["recruit", "captain", "general"]
Count = Annotated[int, Meta(ge=0, le=10**10)]


class Result(Record, frozen=True, kw_only=True):
    """A finished game of one person against the computer."""

    game: Id
    day: date
    subject: Text
    title: Text
    side: Text
    side_name: Text
    level: Level
    grade: Annotated[int, Meta(ge=-3, le=3)]  # from a decisive defeat to a decisive victory
    turn: Count
    losses: Count | None = None  # if its rules count the side's
    marks: tuple[Mark, ...] = ()
    feats: tuple[Text, ...] = ()  # their ids

    @property
    def is_plain_win(self) -> bool:
        return self.grade > 0 and not self.marks


class Duel(Record, frozen=True, kw_only=True):
    """A finished game between two people who gave their names."""

    game: Id
    day: date
    title: Text
    names: tuple[Name, Name]
    winner: Literal[0, 1] | None = None


class PlayerRecord(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Bests and tallies are worked out from the lists, which only grow."""

    format: Literal[1] = 1
    begun: tuple[Id, ...] = ()  # the games that are yet to be counted
    results: tuple[Result, ...] = ()
    duels: tuple[Duel, ...] = ()


RECORD = JsonFile("record", PlayerRecord)


def read_or_empty() -> PlayerRecord:
    try:
        return RECORD.read()
    except BadFile:
        return PlayerRecord()


def change_record(change: Callable[[PlayerRecord], PlayerRecord]) -> PlayerRecord:
    """Read, change and write it while no other copy of the game can. A broken one is set aside."""
    with locked(RECORD.path):
        before = read_or_empty()
        if (after := change(before)) != before:
            RECORD.write(after)
    return after
