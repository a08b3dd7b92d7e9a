"""The score between two people. A name is the same in any letter case."""

from collections.abc import Sequence
from typing import NamedTuple

from game.saves.record_file import Duel


class Tally(NamedTuple):
    names: tuple[str, str]
    wins: tuple[int, int]
    draws: int

    @property
    def words(self) -> str:
        """
        >>> Tally(("Ann", "Ben"), (3, 1), 2).words
        'Ann 3, Ben 1, drawn 2'
        """
        drawn = f", drawn {self.draws}" if self.draws else ""
        return f"{self.names[0]} {self.wins[0]}, {self.names[1]} {self.wins[1]}{drawn}"


def tally(duels: Sequence[Duel], names: tuple[str, str]) -> Tally:
    between = (duel for duel in duels if _pair(duel.names) == _pair(names))
    winners = [None if duel.winner is None else duel.names[duel.winner].casefold() for duel in between]
    first, second = (winners.count(name.casefold()) for name in names)
    return Tally(names, (first, second), winners.count(None))


def tallies(duels: Sequence[Duel]) -> list[Tally]:
    """Of every pair, those who played last coming first."""
    pairs: dict[frozenset[str], list[Duel]] = {}
    for duel in reversed(duels):
        pairs.setdefault(_pair(duel.names), []).append(duel)
    return [tally(between, between[0].names) for between in pairs.values()]


def _pair(names: tuple[str, str]) -> frozenset[str]:
    return frozenset(name.casefold() for name in names)
