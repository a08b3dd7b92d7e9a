"""The numbers by which the computer knows hexes, and its tables by number."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import accumulate, repeat, starmap
from typing import TypeVar

from game.rules.battle.terrain import Ground
from game.rules.board import SMALL_MAP
from game.rules.hexes import Hex
from game.rules.lazy_table import LazyTable

V = TypeVar("V")

PerCell = list[V] | defaultdict[int, V]


def per_cell(size: int, first: Callable[[], V]) -> PerCell[V]:
    """A table in which each cell begins with `first()`. A list reads faster, but is dear on a large map."""
    return list(starmap(first, repeat((), size))) if size <= SMALL_MAP else defaultdict(first)


class Numbering:
    """The open hexes are numbered row by row, and then the tunnels. Siege damage changes no number."""

    def __init__(self, ground: Ground) -> None:
        self._board, self._tunnels = ground.board, ground.all_tunnels
        self._open = ground.board.kinds_that(lambda kind: kind.troop_cost())
        self._columns = cache(self._open_columns)
        self._row_starts = [0, *accumulate(map(self._count_open, ground.board.rows))]
        self.size = self._row_starts[-1] + len(self._tunnels)
        self.cell, self.hexes = LazyTable(self._cell_of), LazyTable(self._hex_of)

    def _count_open(self, line: str) -> int:
        return sum(map(self._open.__contains__, line.split()))

    def _open_columns(self, row: int) -> list[int]:
        return [col for col, name in enumerate(self._board.rows[row].split()) if name in self._open]

    def _cell_of(self, hex: Hex) -> int:
        if hex.level:
            return self._row_starts[-1] + self._tunnels.index(hex)
        col, row = self._board.layout.cell(hex)
        columns = self._columns(row) if 0 <= row < len(self._board.rows) else []
        place = bisect_left(columns, col)
        if place == len(columns) or columns[place] != col:
            raise KeyError(hex)
        cell = self._row_starts[row] + place
        self.hexes[cell] = hex
        return cell

    def _hex_of(self, cell: int) -> Hex:
        if cell >= self._row_starts[-1]:
            return self._tunnels[cell - self._row_starts[-1]]
        row = bisect_right(self._row_starts, cell) - 1
        return self._board.layout.hex(self._columns(row)[cell - self._row_starts[row]], row)
