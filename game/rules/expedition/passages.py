"""Walkable hexes and the distances along them, which also measure sight and sound."""

from collections.abc import Collection

from game.rules.board import Board
from game.rules.hexes import Hex, neighbours
from game.rules.pathfinding import cheapest
from game.rules.refusals import Reason, RuleId

FAR = 1_000_000  # the distance to a hex to which there is no way
UNWALKABLE = Reason("Nobody can walk there.", RuleId("expedition-passages"))


def walkable_terrains(board: Board) -> frozenset[str]:
    return board.kinds_that(lambda kind: kind.is_passage)


class Ground:
    def __init__(self, board: Board, closed: Collection[Hex] = ()) -> None:
        kinds = walkable_terrains(board)
        walkable = (hex for hex, terrain in board.terrain.items() if terrain in kinds)
        floor = {hex: None for hex in walkable if hex not in closed}
        self.exits = {hex: tuple(to for to in neighbours(hex) if to in floor) for hex in floor}
        self._within: dict[tuple[Hex, int], dict[Hex, int]] = {}

    def __contains__(self, hex: Hex) -> bool:
        return hex in self.exits

    def within(self, hex: Hex, steps: int = FAR) -> dict[Hex, int]:
        """Every hex within so many steps, and how many it takes."""
        if (hex, steps) not in self._within:
            routes = cheapest([hex], lambda here: ((to, 1) for to in self.exits[here]), steps)
            self._within[hex, steps] = routes.cost
        return self._within[hex, steps]

    def distance(self, start: Hex, end: Hex) -> int:
        return self.within(start).get(end, FAR)

    def shortest_path(self, start: Hex, end: Hex) -> tuple[Hex, ...]:
        away, path = self.within(end), [start]
        while away.get(path[-1], 0):
            path.append(min(self.exits[path[-1]], key=away.__getitem__))
        return tuple(path)
