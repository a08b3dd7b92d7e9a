"""Walkable hexes and the distances along them, which also measure sight and sound."""

from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from typing import cast

from game.rules.board import SMALL_MAP, Board
from game.rules.distances import LazyDistances
from game.rules.hexes import Hex, distance, neighbours
from game.rules.lazy_table import LazyTable
from game.rules.pathfinding import cheapest
from game.rules.refusals import Reason, RuleId

FAR = 1_000_000  # the distance to a hex to which there is no way
_SEARCHES_KEPT = 512  # on a large map
UNWALKABLE = Reason("Nobody can walk there.", RuleId("expedition-passages"))


def walkable_terrains(board: Board) -> frozenset[str]:
    return board.kinds_that(lambda kind: kind.is_passage)


class Ground:
    def __init__(self, board: Board, closed: Collection[Hex] = ()) -> None:
        self._terrain, self._kinds, self._closed = board.terrain, walkable_terrains(board), closed
        self._board = board
        self.is_small = len(board.terrain) <= SMALL_MAP
        self.exits = LazyTable(self._exits)
        self._within: dict[tuple[Hex, int], Mapping[Hex, int]] = {}

    def __contains__(self, hex: object) -> bool:
        return self._terrain.get(cast(Hex, hex)) in self._kinds and hex not in self._closed

    def _exits(self, hex: Hex) -> tuple[Hex, ...]:
        if hex not in self:
            raise KeyError(hex)
        return tuple([to for to in neighbours(hex) if to in self])

    def _steps(self, hex: Hex) -> list[tuple[Hex, int]]:
        return [(to, 1) for to in self.exits[hex]]

    def narrows(self) -> Iterator[Hex]:
        """The hexes that nobody could walk round, row by row."""
        layout, kinds = self._board.layout, self._kinds
        rows = [{col for col, name in enumerate(line.split()) if name in kinds} for line in self._board.rows]
        for col, row in map(layout.cell, self._closed):
            rows[row].discard(col)
        for row, (level, below) in enumerate(pairwise([*rows, set()])):
            # In any layout, those on either side and the one below are neighbours. That settles a wide hall.
            doubtful = [col for col in level if not (col in below and col - 1 in level and col + 1 in level)]
            for hex in (layout.hex(col, row) for col in sorted(doubtful)):
                if len(exits := self.exits[hex]) == 2 and distance(*exits) > 1:
                    yield hex

    def within(self, hex: Hex, steps: int = FAR) -> Mapping[Hex, int]:
        """Every hex within so many steps, and how many it takes."""
        known = self._within.get((hex, steps))
        if known is None:
            if not self.is_small and len(self._within) >= _SEARCHES_KEPT:
                self._within.clear()
            is_lazy = steps == FAR and not self.is_small
            known = (
                LazyDistances([hex], self._steps, self)
                if is_lazy
                else cheapest([hex], self._steps, steps).cost
            )
            self._within[hex, steps] = known
        return known

    def distance(self, start: Hex, end: Hex) -> int:
        return self.within(start).get(end, FAR)

    def shortest_path(self, start: Hex, end: Hex) -> tuple[Hex, ...]:
        away, path = self.within(end), [start]
        while away.get(path[-1], 0):
            path.append(min(self.exits[path[-1]], key=away.__getitem__))
        return tuple(path)
