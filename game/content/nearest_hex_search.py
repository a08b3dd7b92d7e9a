"""Finds the nearest of many hexes, without measuring the distance to each."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from game.rules.hexes import Hex, distance


class NearestHex:
    """A hex is within so many steps if it is within so many along each of the three axes.

    Sets of the hexes are held as the bits of a number, the first hex lowest.

    >>> NearestHex([Hex(9, 0), Hex(0, 2), Hex(2, 0)]).to(Hex(0, 0))
    Hex(q=0, r=2, level=0)
    """

    def __init__(self, hexes: Sequence[Hex]) -> None:
        self._hexes = hexes
        # For each axis, the places along it in order, and the set of hexes before each.
        self._axes: list[tuple[list[int], list[int]]] = []
        for places in zip(*map(_on_axes, hexes), strict=True):
            order = sorted(range(len(hexes)), key=places.__getitem__)
            self._axes.append((sorted(places), [0, *accumulate(1 << index for index in order)]))

    def to(self, hex: Hex) -> Hex:
        """The first of those that are nearest, or with none at all the hex itself."""
        if not self._hexes:
            return hex
        farthest = distance(hex, self._hexes[0])
        steps = bisect_left(range(farthest), True, key=lambda steps: bool(self._within(hex, steps)))
        found = self._within(hex, steps)
        return self._hexes[(found & -found).bit_length() - 1]

    def _within(self, hex: Hex, steps: int) -> int:
        found = -1
        for place, (places, before) in zip(_on_axes(hex), self._axes, strict=True):
            found &= before[bisect_right(places, place + steps)] - before[bisect_left(places, place - steps)]
        return found


def _on_axes(hex: Hex) -> tuple[int, int, int]:
    return hex.q, hex.r, hex.q + hex.r
