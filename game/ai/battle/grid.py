"""The ground as numbered cells, which a search can look up far faster than hexes."""

from collections.abc import Mapping
from copy import copy
from functools import cached_property, lru_cache, partial
from typing import Self

from game.ai.battle.cells import Numbering
from game.ai.battle.fields import UNREACHABLE, Edge, Field, SearchedField
from game.frame_gate import give_way
from game.rules.battle.high_ground import looks_down
from game.rules.battle.line_of_sight import sight, within
from game.rules.battle.terrain import Crossing, Ground
from game.rules.hexes import Hex, distance, neighbours
from game.rules.lazy_table import LazyTable

NEARBY = 5  # movement points
HORIZON = 100  # hexes of a way that are looked along
# Marks on the cells that hinder a flood.
SHUT, IN_ZONE = 1, 2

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
    """Its tables answer for any cell. Its fields keep to the cells of its `theatre`."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        numbering = Numbering(ground)
        self.hexes, self.cell, self.size = numbering.hexes, numbering.cell, numbering.size
        self.theatre: range | frozenset[int] = range(self.size)
        self.zones = LazyTable(self._zone)
        self.sides = LazyTable(self._sides)
        # The next two are for mounted troops and then for foot.
        self._exits = [LazyTable(partial(self._ways_out, on_foot)) for on_foot in (False, True)]
        self._entries = [LazyTable(partial(self._ways_into, on_foot)) for on_foot in (False, True)]
        self._nearby: dict[int, list[int]] = {}
        self._in_sight: dict[Edge, list[tuple[int, bool, bool]]] = {}

    def limited_to(self, theatre: frozenset[int]) -> Self:
        """A grid that shares this one's tables."""
        twin = copy(self)
        twin.theatre = theatre
        vars(twin).pop("rough", None)
        return twin

    def is_rough(self, cell: int) -> bool:
        return self.ground.terrain.get(self.hexes[cell]) not in self.ground.open_ground

    @cached_property
    def rough(self) -> dict[int, int]:
        """Tolls that keep a field to the ground that wheels can cross."""
        return dict.fromkeys(filter(self.is_rough, self.theatre), UNREACHABLE)

    def cells_of(self, *terrains: str) -> list[int]:
        """Those of the theatre, in order."""
        cells = (self.cell[hex] for hex in self.ground.board.hexes_of(*terrains))
        return [cell for cell in cells if cell in self.theatre]

    def flood(
        self, start: int, points: int, on_foot: bool, marks: Mapping[int, int], barred: set[Edge]
    ) -> dict[int, int]:
        """The cost of each cell that can be reached, past the marked cells and the barred gates."""
        give_way()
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
        passed, and `tolls` those of the cells that must be fought for. Neither may be changed afterwards.
        """
        return SearchedField(self._entries[on_foot], self.theatre, goals, barriers, tolls)

    def walk_to(self, goal: int, gates: tuple[Edge, ...]) -> Field:
        """The cost of walking to one cell through those gates, as if no enemy were about."""
        return _walk_to(self, goal, gates)

    def way_down(self, field: Field, start: int) -> list[int]:
        """The cells on the way from `start` to the nearest goal of a field, as far as the `HORIZON`."""
        way = [start]
        while True:
            best = way[-1]
            for side in self.sides[best]:
                if field[side.start] < field[best]:
                    best = side.start
            if best == way[-1] or len(way) == HORIZON:
                return way
            way.append(best)

    def nearby(self, cell: int) -> list[int]:
        """The cells where troops on this one could join a fight next turn."""
        if cell not in self._nearby:
            walked = self.flood(cell, NEARBY - 1, True, {}, set())
            self._nearby[cell] = sorted({cell, *(side.start for near in walked for side in self.sides[near])})
        return self._nearby[cell]

    def within(self, cell: int, radius: int) -> set[int]:
        around, cost = within(self.hexes[cell], radius), self.ground.cost
        return {cell, *[self.cell[hex] for hex in around if cost(hex, True)]}

    def in_sight(self, cell: int, reach: int) -> list[tuple[int, bool, bool]]:
        """Each cell that can trade shots with this one, whether it has cover, and whether this one has."""
        if (cell, reach) not in self._in_sight:
            ground, hex = self.ground, self.hexes[cell]
            is_protected = ground.is_protected(hex)
            self._in_sight[cell, reach] = [
                (self.cell[other], line.has_cover, is_protected and sight(ground, other, hex).has_cover)
                for other in (() if hex.level else within(hex, reach))
                if ground.cost(other, True) and (line := sight(ground, hex, other)).is_clear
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

    def _zone(self, cell: int) -> list[int]:
        return [self.cell[other] for other in self.ground.zone(self.hexes[cell])]

    def _sides(self, cell: int) -> list[Side]:
        ground, hex = self.ground, self.hexes[cell]
        return [
            Side(ground, start, hex, self.cell[start])
            for start in ground.crossings(hex)
            if ground.takes_ladder(start, hex) or ground.crossings(start)[hex] is not Crossing.UP
        ]

    def _ways_out(self, on_foot: bool, cell: int) -> list[tuple[int, int]]:
        return [(self.cell[other], cost) for other, cost in self.ground.exits(self.hexes[cell], on_foot)]

    def _ways_into(self, on_foot: bool, cell: int) -> list[tuple[int, int, bool]]:
        """The cells that one is entered from, the cost, and whether a parapet or gate is between."""
        ground, hex = self.ground, self.hexes[cell]
        cost = ground.cost(hex, on_foot)
        if cost and not hex.level and hex not in ground.by_works:
            return [
                (self.cell[start], cost, False) for start in neighbours(hex) if ground.cost(start, on_foot)
            ]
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
