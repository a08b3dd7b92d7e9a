"""What a rule set must say for its games to be reckoned."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from game.rules.reckoning.luck import Measure, Throw
from game.rules.ruleset import Event


class Loss(NamedTuple):
    side: str
    amount: int
    name: str = ""  # of a piece that it put out of the game


class Ledger(NamedTuple):
    """`read` is given each event with the position just before it."""

    losses: str  # what they are counted in
    measures: tuple[Measure, ...]
    read: Callable[[Any, Event], Iterator[Throw | Loss]]
