"""The ground's steps between numbered cells, so that a search neither hashes nor compares a hex."""

from bisect import bisect_left
from collections.abc import Callable, Iterable

from game.rules.board import Board
from game.rules.hexes import Hex

Exits = Callable[[Hex, bool], Iterable[tuple[Hex, int]]]
# The spare last cell. Validation refuses a unit off the map, but must first place one.
OFF_MAP = -1


class CellNumbers(dict[Hex, int]):
    """The cell of each hex and tunnel, worked out when first asked for. Cells sort as their hexes do."""

    def __init__(self, board: Board) -> None:
        self._terrain = board.terrain
        self.tunnels = tunnels = sorted(hex.below for hex in board.hexes_of("culvert"))
        last_column, last_row = board.columns - 1, len(board.rows) - 1
        corners = [board.layout.hex(col, row) for col in (0, last_column) for row in (0, last_row)]
        qs, rs, _ = map(sorted, zip(*corners, strict=True))
        self._first, self._height = Hex(qs[0], rs[0]), rs[-1] - rs[0] + 1
        self.size = (qs[-1] - qs[0] + 1) * self._height + len(tunnels) + 1
        self.hexes = [self._first] * self.size  # right for each cell that has been asked for

    def __missing__(self, hex: Hex) -> int:
        if hex not in (self.tunnels if hex.level else self._terrain):
            return OFF_MAP
        first = self._first
        cell: int = (hex.q - first.q) * self._height + hex.r - first.r + bisect_left(self.tunnels, hex)
        self.hexes[cell] = hex
        self[hex] = cell
        return cell


class StepGraph:
    """A cell's steps are worked out when a search first needs them."""

    def __init__(self, cells: CellNumbers, exits: Exits) -> None:
        self.cells, self.hexes = cells, cells.hexes
        self.costs = [0] * cells.size  # to enter each cell that some known step leads to
        self.links: dict[bool, list[tuple[int, ...]]] = {
            on_foot: [()] * cells.size for on_foot in (False, True)
        }
        self._exits = exits

    def link(self, cell: int, on_foot: bool) -> tuple[int, ...]:
        """Fill in and return a cell's `links`."""
        ends = []
        for hex, cost in self._exits(self.hexes[cell], on_foot):
            ends.append(end := self.cells[hex])
            self.costs[end] = cost
        links = self.links[on_foot][cell] = tuple(ends)
        return links

    def next_to(self, cells: Iterable[int]) -> frozenset[int]:
        """The cells that are one step on foot from any of these, and so one step to them."""
        links = self.links[True]
        return frozenset[int]().union(*[links[cell] or self.link(cell, True) for cell in cells])

    def cells_of(self, hexes: Iterable[Hex]) -> frozenset[int]:
        return frozenset(map(self.cells.__getitem__, hexes))
