"""The ground as numbered cells, which a search can look up far faster than hexes."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heapify, heappop, heappush

from game.rules.battle.high_ground import looks_down
from game.rules.battle.line_of_sight import sight, within
from game.rules.battle.terrain import Crossing, Ground
from game.rules.hexes import Hex, distance

UNREACHABLE = 999
NEARBY = 5  # movement points
# Marks on the cells that hinder a flood.
SHUT, IN_ZONE = 1, 2

Edge = tuple[int, int]
Field = list[int]  # for each cell, the movement points from there to a goal
_BARRIERS = (Crossing.UP, Crossing.DOWN, Crossing.GATE_IN)


class Side:
    """A way to attack a cell from a neighbour."""

    def __init__(self, ground: Ground, start: Hex, target: Hex, cell: int) -> None:
        crossing = ground.crossings(start)[target]
        self.start = cell
        self.needs_ladder = crossing is Crossing.UP
        self.is_gate = crossing is Crossing.GATE_IN
        self.is_sheltered = bool(
            target.level
            or ground.is_tower(target)
            or self.is_gate
            or (self.needs_ladder and target not in ground.damage.collapsed)
        )
        self.is_wading = ground.terrain.get(start) == "stream" and not target.level


class Grid:
    """Every open hex and tunnel has a number, which siege damage does not change."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.hexes = [*(hex for hex in ground.terrain if ground.cost(hex)), *ground.all_tunnels]
        self.cell = cell = {hex: number for number, hex in enumerate(self.hexes)}
        self.size = len(self.hexes)
        self.zones = [[cell[other] for other in ground.zone(hex)] for hex in self.hexes]
        self.sides = [
            [
                Side(ground, start, hex, cell[start])
                for start in ground.crossings(hex)
                if ground.takes_ladder(start, hex) or ground.crossings(start)[hex] is not Crossing.UP
            ]
            for hex in self.hexes
        ]
        # The next two are for mounted troops and then for foot.
        self._exits = [
            [[(cell[other], cost) for other, cost in ground.exits(hex, on_foot)] for hex in self.hexes]
            for on_foot in (False, True)
        ]
        self._entries = [[self._ways_into(hex, on_foot) for hex in self.hexes] for on_foot in (False, True)]
        # Tolls that keep a field to the ground that wheels can cross
        self.rough = {
            cell[hex]: UNREACHABLE for hex in self.hexes if ground.terrain.get(hex) not in ground.open_ground
        }
        self._nearby: dict[int, list[int]] = {}
        self._in_sight: dict[Edge, list[tuple[int, bool, bool]]] = {}

    def flood(
        self, start: int, points: int, on_foot: bool, marks: Mapping[int, int], barred: set[Edge]
    ) -> dict[int, int]:
        """The cost of each cell that can be reached, past the marked cells and the barred gates."""
        exits, costs = self._exits[on_foot], {start: 0}
        by_cost: list[list[int]] = [[] for _ in range(points + 1)]
        by_cost[0].append(start)
        avoided = SHUT | marks.get(start, 0)
        for so_far in range(points):
            for here in by_cost[so_far]:
                for there, step in exits[here]:
                    if there in costs or (so_far and so_far + step > points):
                        continue
                    mark = marks.get(there, 0)
                    if mark & avoided or (barred and (here, there) in barred):
                        continue
                    costs[there] = so_far + step
                    if not mark and so_far + step < points:
                        by_cost[so_far + step].append(there)
            avoided = SHUT
        return costs

    def field(
        self,
        goals: Mapping[int, int],
        barriers: Mapping[Edge, int],
        tolls: Mapping[int, int],
        on_foot: bool = True,
    ) -> Field:
        """The cost from each cell to the best goal.

        Each goal has a starting cost. `barriers` has the costs of the parapets and gates that can be
        passed, and `tolls` those of the cells that must be fought for.
        """
        entries, size = self._entries[on_foot], self.size
        costs = [UNREACHABLE] * size
        for cell, cost in goals.items():
            costs[cell] = cost
        frontier = [cost * size + cell for cell, cost in goals.items()]
        heapify(frontier)
        while frontier:
            key: int = heappop(frontier)
            so_far, cell = key // size, key % size
            if so_far > costs[cell]:
                continue
            so_far += tolls.get(cell, 0)
            for start, step, is_barrier in entries[cell]:
                total = so_far + step + (barriers.get((start, cell), UNREACHABLE) if is_barrier else 0)
                if total < costs[start]:
                    costs[start] = total
                    heappush(frontier, total * size + start)
        return costs

    def walk_to(self, goal: int, gates: tuple[Edge, ...]) -> Field:
        """The cost of walking to one cell through those gates, as if no enemy were about."""
        return _walk_to(self, goal, gates)

    def way_down(self, field: Field, start: int) -> list[int]:
        """The cells on the way from `start` to the nearest goal of a field."""
        way = [start]
        while True:
            best = way[-1]
            for side in self.sides[best]:
                if field[side.start] < field[best]:
                    best = side.start
            if best == way[-1]:
                return way
            way.append(best)

    def nearby(self, cell: int) -> list[int]:
        """The cells where troops on this one could join a fight next turn."""
        if cell not in self._nearby:
            walked = self.flood(cell, NEARBY - 1, True, {}, set())
            self._nearby[cell] = sorted({cell, *(side.start for near in walked for side in self.sides[near])})
        return self._nearby[cell]

    def within(self, cell: int, radius: int) -> set[int]:
        return {cell, *[self.cell[hex] for hex in within(self.hexes[cell], radius) if hex in self.cell]}

    def in_sight(self, cell: int, reach: int) -> list[tuple[int, bool, bool]]:
        """Each cell that can trade shots with this one, whether it has cover, and whether this one has."""
        if (cell, reach) not in self._in_sight:
            ground, hex = self.ground, self.hexes[cell]
            is_protected = ground.is_protected(hex)
            self._in_sight[cell, reach] = [
                (self.cell[other], line.has_cover, is_protected and sight(ground, other, hex).has_cover)
                for other in (() if hex.level else within(hex, reach))
                if other in self.cell and (line := sight(ground, hex, other)).is_clear
            ]
        return self._in_sight[cell, reach]

    def in_range(
        self, cell: int, reach: int, has_high_ground: bool, is_shooter: bool
    ) -> list[tuple[int, bool, bool]]:
        """`in_sight`, with the longer shots from high ground. The cell is the shooter's or the target's."""
        if not has_high_ground:
            return self.in_sight(cell, reach)
        hex, found = self.hexes[cell], []
        for entry in self.in_sight(cell, reach + 1):
            other = self.hexes[entry[0]]
            start, target = (hex, other) if is_shooter else (other, hex)
            if distance(hex, other) <= reach or looks_down(self.ground, start, target):
                found.append(entry)
        return found

    def _ways_into(self, hex: Hex, on_foot: bool) -> list[tuple[int, int, bool]]:
        """The cells that a hex is entered from, the cost, and whether a parapet or gate is between."""
        ground, cost = self.ground, self.ground.cost(hex, on_foot)
        return [
            (self.cell[start], cost, ground.crossings(start)[hex] in _BARRIERS)
            for start in ground.crossings(hex)
            if cost and not hex.level and ground.cost(start, on_foot) and not ground.is_blocked(start, hex)
        ]


@lru_cache(maxsize=16)
def grid_of(ground: Ground) -> Grid:
    return Grid(ground)


@lru_cache(maxsize=256)
def _walk_to(grid: Grid, goal: int, gates: tuple[Edge, ...]) -> Field:
    return grid.field({goal: 0}, dict.fromkeys(gates, 0), {})
