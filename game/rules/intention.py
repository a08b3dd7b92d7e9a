"""A computer player's plan, in words and as marks on the map."""

from typing import Literal

from game.rules.hexes import Hex, Record


class Thrust(Record, frozen=True):
    """Where a body of troops is, and where it is meant to be."""

    kind: Literal["attack", "feint", "hold", "withdraw"]
    start: Hex
    end: Hex


class Intention(Record, frozen=True):
    sentences: tuple[str, ...]  # the main effort first, and the outlook last
    thrusts: tuple[Thrust, ...] = ()
