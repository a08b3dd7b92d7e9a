"""Skirmish terrain: movement costs, chasms, heights, water, lamps and lines of sight."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from game.rules.board import SMALL_MAP, Board
from game.rules.distances import LazyDistances
from game.rules.hex_lines import trace
from game.rules.hexes import Hex, distance, neighbours
from game.rules.pathfinding import StepCosts, cheapest

DEEP, SHALLOW = "water", "stream"
_FLOODS_KEPT = 256
_HORIZON = 3000  # the hexes of a large map that `rough_distances` searches
# How far a missile that meets nothing flies.
_FLIGHT = 40

Line = tuple[Hex, ...]


class Obstacles(NamedTuple):
    """What play has done to the board."""

    shut: tuple[tuple[Hex, Hex], ...] = ()  # the hexsides of shut doors
    walls: tuple[Hex, ...] = ()
    broken: tuple[Hex, ...] = ()  # bridge hexes


class Ground:
    """Never changes, so that every position with the same obstacles can share its caches."""

    def __init__(self, board: Board, obstacles: Obstacles, *, is_aquatic: bool = False) -> None:
        self._board, self._obstacles, self._heights = board, obstacles, board.heights
        changes = dict.fromkeys(obstacles.walls, "rock") | dict.fromkeys(obstacles.broken, "chasm")
        self.terrain = board.terrain | changes if changes else board.terrain
        self.is_small = len(self.terrain) <= SMALL_MAP
        self._shut = frozenset(pair for side in obstacles.shut for pair in (side, side[::-1]))
        self._solid = board.kinds_that(lambda kind: kind.stops_missiles and not kind.step_cost)
        self._falls = board.kinds_that(lambda kind: kind.fall)
        self.floor = dict.fromkeys(board.hexes_of(DEEP, SHALLOW), 1) if is_aquatic else board.step_costs
        if changes:
            self.floor = self.floor.copy()
            for hex in changes:
                self.floor.pop(hex, None)
        # The hexes that can be seen into and out of, but not through.
        hiding = board.kinds_that(lambda kind: kind.stops_missiles) - self._solid
        self.screens = frozenset(board.hexes_of(*hiding)).difference(changes)
        sides = ((hex, to) for hex in self._heights for to in neighbours(hex) if self._is_sheer(hex, to))
        self._edges = frozenset(pair for side in sides for pair in (side, side[::-1]))
        self._barred = self._shut | self._edges
        self.lit_from = lru_cache(_FLOODS_KEPT)(self._lit_from)
        self.approaches = lru_cache(_FLOODS_KEPT)(self._approaches)
        self._rough_distances = lru_cache(_FLOODS_KEPT)(self.search_from)
        self._exits: dict[Hex, tuple[tuple[Hex, int], ...]] = {}
        self._lines: dict[tuple[Hex, Hex], tuple[Line, ...]] = {}
        self._distances: dict[tuple[Hex, ...], Mapping[Hex, int]] = {}

    @cached_property
    def waters(self) -> "Ground":
        """The same ground for a creature that never leaves the water."""
        return Ground(self._board, self._obstacles, is_aquatic=True)

    def _is_sheer(self, a: Hex, b: Hex) -> bool:
        if any(self.is_solid(hex) or self.is_chasm(hex) or self.terrain[hex] == "stair" for hex in (a, b)):
            return False
        return self.height(a) != self.height(b)

    def height(self, hex: Hex) -> int:
        return self._heights.get(hex, 0)

    def is_edge(self, a: Hex, b: Hex) -> bool:
        """Whether two neighbours are on different levels that no stair joins."""
        return (a, b) in self._edges

    def drop(self, a: Hex, b: Hex) -> int:
        """How many levels a figure would fall from one hex onto the floor of the next."""
        return max(0, self.height(a) - self.height(b)) if (a, b) in self._edges and b in self.floor else 0

    def is_deep(self, hex: Hex) -> bool:
        return self.terrain.get(hex) == DEEP

    def is_solid(self, hex: Hex) -> bool:
        return self.terrain.get(hex, "rock") in self._solid

    def is_chasm(self, hex: Hex) -> bool:
        return self.terrain.get(hex) in self._falls

    def is_open(self, a: Hex, b: Hex) -> bool:
        """Whether no shut door stands between two neighbours."""
        return (a, b) not in self._shut

    def touches(self, a: Hex, b: Hex) -> bool:
        """Whether two hexes are neighbours with neither a shut door nor an edge between."""
        return b in neighbours(a) and (a, b) not in self._barred

    def is_in_reach(self, a: Hex, b: Hex) -> bool:
        """Whether a blow can pass between two neighbours, as it can over an edge of one level."""
        if (a, b) not in self._barred:
            return True
        return (a, b) not in self._shut and abs(self.height(a) - self.height(b)) == 1

    def exits(self, hex: Hex) -> tuple[tuple[Hex, int], ...]:
        """Each hex that can be stepped into from this one, and the MA that it costs."""
        exits = self._exits.get(hex)
        if exits is None:
            exits = self._exits[hex] = tuple(
                (to, self.floor[to])
                for to in neighbours(hex)
                if to in self.floor and (hex, to) not in self._barred
            )
        return exits

    def brinks(self, hex: Hex) -> list[Hex]:
        """The chasm hexes that a figure here could fall into."""
        return [to for to in neighbours(hex) if self.is_chasm(to) and self.is_open(hex, to)]

    def lines(self, start: Hex, end: Hex) -> tuple[Line, ...]:
        """The clear lines from one hex to another, both included: none, one, or two along a hexside."""
        lines = self._lines.get((start, end))
        if lines is None:
            traced = map(self.until_blocked, trace(start, end))
            clear = (line for line in traced if line[-1] == end and not self._is_over_a_rise(line))
            lines = self._lines[start, end] = tuple(clear)
        return lines

    def _is_over_a_rise(self, line: Line) -> bool:
        """Whether ground higher than both its ends lies on a line."""
        if not self._heights:
            return False
        return max(map(self.height, line)) > max(self.height(line[0]), self.height(line[-1]))

    def _lit_from(self, source: Hex, far: int) -> frozenset[Hex]:
        """The hexes in sight of a light, and within its range."""
        near = cheapest(
            [source], lambda hex: ((to, 1) for to in neighbours(hex) if not self.is_solid(to)), far
        )
        return frozenset(hex for hex in near.cost if hex == source or self.lines(source, hex))

    @cached_property
    def lamplit(self) -> frozenset[Hex]:
        """The hexes that daylight, fissures and the lamps of places light."""
        lights = [(place.hex, place.light) for place in self._board.places if place.light]
        kinds = self._board.kinds
        glowing = self._board.hexes_of(*self._board.kinds_that(lambda kind: kind.glow))
        lights += [(hex, glow) for hex in glowing if (glow := kinds[self.terrain[hex]].glow)]
        return frozenset().union(*(self._lit_from(*light) for light in lights))

    def _approaches(self, starts: tuple[Hex, ...], limit: int) -> dict[Hex, int]:
        """As `distances`, but within a limit, and for hexes that change too often to keep."""
        return cheapest(starts, self.exits, limit).cost

    def onward(self, line: Line) -> Line:
        """A line carried straight on past its end, until something solid stops it."""
        start, end = line[0], line[-1]
        times = _FLIGHT // distance(start, end) + 1
        far = Hex(start.q + times * (end.q - start.q), start.r + times * (end.r - start.r))
        longer = next(path for path in trace(start, far) if tuple(path[: len(line)]) == line)
        return self.until_blocked(longer)

    def distances(self, goals: tuple[Hex, ...]) -> Mapping[Hex, int]:
        """The MA between each hex and the nearest goal, with nobody in the way."""
        if goals not in self._distances:
            self._distances[goals] = self.search_from(goals, horizon=None)
        return self._distances[goals]

    def rough_distances(self, goals: tuple[Hex, ...]) -> Mapping[Hex, int]:
        """`distances`, but on a large map those far from the goals are as the crow flies."""
        return self.distances(goals) if self.is_small else self._rough_distances(goals)

    def search_from(
        self,
        goals: Iterable[Hex],
        steps: StepCosts | None = None,
        steps_back: StepCosts | None = None,
        horizon: int | None = _HORIZON,
    ) -> Mapping[Hex, int]:
        """`rough_distances`, by any steps, and not kept. A small map is searched whole, and at once."""
        if self.is_small:
            return cheapest(goals, steps or self.exits).cost
        return LazyDistances(goals, steps or self.exits, self.floor, horizon, steps_back)

    def until_blocked(self, line: list[Hex]) -> Line:
        """As much of a line as comes before anything solid or a shut door, and up to any screen."""
        for index in range(1, len(line)):
            if self.is_solid(line[index]) or (line[index - 1], line[index]) in self._shut:
                return tuple(line[:index])
            if line[index] in self.screens:
                return tuple(line[: index + 1])
        return tuple(line)
