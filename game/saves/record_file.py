"""The player's record as it is stored. docs/record.md describes the format."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from game.files import BadFile
from game.rules.hexes import Record
from game.saves.file_lock import locked
from game.saves.json_file import JsonFile
from game.saves.record_entry import Id, Mark, Name, Text

RUN_LENGTH = 5

Seat = Literal[0, 1]
Grade = Annotated[int, Meta(ge=-3, le=3)]  # from a decisive defeat to a decisive victory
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
    grade: Grade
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
    winner: Seat | None = None


class Soldier(Record, frozen=True):
    """One counter of a run's army."""

    kind: Text  # its id in its people's list
    sieges: Annotated[int, Meta(ge=0, le=RUN_LENGTH)] = 0  # survived


class Siege(Record, frozen=True, kw_only=True):
    """A finished siege of a run."""

    game: Id
    title: Text
    grade: Grade
    fallen: tuple[Text, ...] = ()  # the kind of each counter
    survivors: Count = 0


class Run(Record, frozen=True, kw_only=True):
    id: Id
    day: date  # on which it began, or a siege last ended
    seed: Count
    people: Text
    name: Text  # the people's
    seat: Seat  # 0 besieges, and 1 defends
    level: Level
    sieges: Annotated[tuple[Siege, ...], Meta(max_length=RUN_LENGTH)] = ()
    veterans: Annotated[tuple[Soldier, ...], Meta(max_length=500)] = ()
    army: dict[Text, Count] = field(default_factory=dict)  # as chosen for the next siege, veterans and all
    game: Id | None = None  # the siege that is being fought
    title: Text = ""  # of that siege, by which its saves are found
    fielded: dict[Text, Soldier] = field(default_factory=dict)  # in that siege, by the ids of their units
    is_given_up: bool = False

    def __post_init__(self) -> None:
        if any(soldier.sieges > len(self.sieges) for soldier in (*self.veterans, *self.fielded.values())):
            raise ValueError("A soldier has survived more `sieges` than the run has had")

    @property
    def wins(self) -> int:
        return sum(siege.grade > 0 for siege in self.sieges)

    @property
    def is_over(self) -> bool:
        return self.is_given_up or self.wins == RUN_LENGTH or self.wins < len(self.sieges)


class PlayerRecord(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Bests and tallies are worked out from the lists, which only grow."""

    format: Literal[1] = 1
    begun: tuple[Id, ...] = ()  # the games that are yet to be counted
    results: tuple[Result, ...] = ()
    duels: tuple[Duel, ...] = ()
    runs: tuple[Run, ...] = ()

    @property
    def run(self) -> Run | None:
        """The one in hand."""
        return self.runs[-1] if self.runs and not self.runs[-1].is_over else None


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
