"""A scenario's story events and epilogues, as they are stored. docs/story.md describes each field."""

from typing import Literal, get_args

from game.rules.hexes import Record

Trigger = Literal["turn", "arrives", "falls", "enters", "gives", "taken", "losses", "deed"]
Effect = Literal["points", "reinforcements", "ends"]
TRIGGERS: tuple[Trigger, ...] = get_args(Trigger)
EFFECTS: tuple[Effect, ...] = get_args(Effect)
DRAW = "draw"  # in place of a side, as a winner
WALL = "wall"  # in place of a place, for any hex of a wall or tower


class Points(Record, frozen=True):
    side: str
    amount: int


class StoryEntry(Record, frozen=True, kw_only=True):
    """A story event, which is told at most once."""

    id: str
    title: str
    text: str = ""
    picture: str = ""

    trigger: Trigger
    name: str = ""  # of the piece or place in the trigger
    number: int = 0  # the turn, the losses, or how many must have fallen
    side: str = ""
    who: str = ""
    after: str = ""
    unless: str = ""
    from_turn: int = 0
    until_turn: int | None = None
    alive: str = ""
    known_to: str = ""  # the only side that is told, if it turns on a secret

    points: Points | None = None
    reinforcements: str = ""
    ends: str = ""


class StoryConditions(Record, frozen=True, kw_only=True):
    """What must have been told, and who must have fallen, by the end of a game."""

    told: tuple[str, ...] = ()
    untold: tuple[str, ...] = ()
    fallen: tuple[str, ...] = ()
    alive: tuple[str, ...] = ()


class Epilogue(StoryConditions, frozen=True, kw_only=True):
    title: str
    text: str = ""
    picture: str = ""

    winner: str = ""
    degree: str = ""


def unnumbered(name: str) -> str:
    """A piece's name without the number that tells it from its namesakes.

    >>> unnumbered("Orc archer 12"), unnumbered("Gimli")
    ('Orc archer', 'Gimli')
    """
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdecimal() else name


def is_called(name: str, wanted: str) -> bool:
    """Whether an author's name for a piece fits it: "Orc" fits Orc 1 and Orc 2."""
    return name.startswith(wanted) and wanted in (name, unnumbered(name))
