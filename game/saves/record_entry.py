"""`Entry`: the terms on which a game was begun, which its saves carry so that the record can judge it."""

import unicodedata
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from game.rules.feats import MOST_FEATS, Feat
from game.rules.hexes import Record

LONGEST_NAME = 24

Id = Annotated[str, Meta(pattern="^[0-9a-f]{8}$", max_length=8)]
Text = Annotated[str, Meta(max_length=1000)]
Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Percent = Annotated[int, Meta(ge=0, le=100)]
# How a game differs from its scenario as written, played through by those who began it.
Mark = Literal["handicap", "chosen", "delegated", "replayed", "players"]


class Entry(Record, frozen=True, kw_only=True):
    game: Id  # the same in every line of play
    subject: Text  # what it is filed under: as a rule, its scenario's id
    sides: tuple[Text, Text]  # and what its sides are
    players: tuple[Text, Text]
    names: tuple[Name, Name] = ("", "")  # of two people at one screen
    handicaps: tuple[Percent, Percent] = (0, 0)
    marks: Annotated[tuple[Mark, ...], Meta(max_length=5)] = ()
    feats: Annotated[tuple[Feat, ...], Meta(max_length=MOST_FEATS)] = ()
    run: Id | None = None  # of which it is a siege

    def marked(self, mark: Mark) -> "Entry":
        return self if mark in self.marks else replace(self, marks=(*self.marks, mark))


def tidy_name(typed: str) -> str:
    """A name as it is kept: on one line, with single spaces and each accent joined to its letter.

    >>> tidy_name("  Ann\\n  {0} %s ")
    'Ann {0} %s'
    """
    letters = (letter if letter.isprintable() else " " for letter in unicodedata.normalize("NFC", typed))
    return " ".join("".join(letters).split())[:LONGEST_NAME].rstrip()
