"""Hexes in axial coordinates, and their names in Tiled's columns and rows."""

from collections.abc import Collection
from functools import cache
from typing import Literal, NamedTuple

from msgspec import Struct

# In turning order: each direction is next to the one before.
DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A value that never changes and may be stored. Its field names are part of the save format."""


class Hex(NamedTuple):
    """A hex of the map, or with `level` -1 a place of its own beneath that hex."""

    q: int
    r: int
    level: int = 0

    @property
    def below(self) -> "Hex":
        return Hex(self.q, self.r, -1)

    @property
    def surface(self) -> "Hex":
        return Hex(self.q, self.r)


@cache
def neighbours(hex: Hex) -> tuple[Hex, ...]:
    """The six hexes around, in the order of `DIRECTIONS`, on the map or not."""
    q, r, _ = hex
    return tuple([tuple.__new__(Hex, (q + dq, r + dr, 0)) for dq, dr in DIRECTIONS])  # quicker than `Hex()`


def distance(a: Hex, b: Hex) -> int:
    """Steps from one hex to another over open ground.

    >>> distance(Hex(0, 0), Hex(2, -3))
    3
    """
    dq, dr = a.q - b.q, a.r - b.r
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


def most_central(hexes: Collection[Hex]) -> Hex:
    """The one with the least distance to the rest, or the first of equals."""
    return min(hexes, key=lambda hex: sum(distance(hex, other) for other in hexes))


class Layout(Record, frozen=True):
    """How Tiled staggers a map: axis "y" shifts rows (pointed tops), "x" shifts columns (flat tops)."""

    axis: Literal["x", "y"]
    index: Literal["odd", "even"]

    def hex(self, col: int, row: int) -> Hex:
        if self.axis == "y":
            return Hex(col - self._drift(row), row)
        return Hex(col, row - self._drift(col))

    def cell(self, hex: Hex) -> tuple[int, int]:
        """Tiled's column and row."""
        if self.axis == "y":
            return hex.q + self._drift(hex.r), hex.r
        return hex.q, hex.r + self._drift(hex.q)

    def name(self, hex: Hex) -> str:
        """A hex as players and authors write it.

        >>> layout = Layout("y", "odd")
        >>> layout.name(layout.hex(4, 3))
        '4,3'
        """
        return "{},{}".format(*self.cell(hex))

    def _drift(self, line: int) -> int:
        return (line + (self.index == "even")) // 2
