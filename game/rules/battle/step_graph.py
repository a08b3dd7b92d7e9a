"""The ground's steps between numbered cells, so that a search neither hashes nor compares a hex."""

from collections.abc import Callable, Iterable

from game.rules.hexes import Hex

Exits = Callable[[Hex, bool], Iterable[tuple[Hex, int]]]


class StepGraph:
    """Cells sort as their hexes do. A cell's steps are worked out when a search first needs them."""

    def __init__(self, hexes: Iterable[Hex], exits: Exits) -> None:
        self.hexes = sorted(hexes)
        self.cells = {hex: cell for cell, hex in enumerate(self.hexes)}
        self.costs = [0] * len(self.hexes)  # to enter each cell that some known step leads to
        self.links: dict[bool, list[tuple[int, ...]]] = {
            on_foot: [()] * len(self.hexes) for on_foot in (False, True)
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
