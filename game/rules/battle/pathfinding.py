"""Finds where a side's units can go, and caches the answers until the enemy moves."""

from collections.abc import Container, Iterable, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct

from game.rules.battle.step_graph import StepGraph
from game.rules.battle.terrain import Ground
from game.rules.hexes import Hex
from game.rules.pathfinding import Routes, StepCosts


class Reach(Struct, gc=False):
    """The hexes that a party can get to or pass through."""

    graph: StepGraph
    start: int
    came_from: dict[int, int]  # its cells, in the order in which they were found
    passed: tuple[int, ...]  # the start, and the cells from which it goes on
    _routes: Routes | None = None

    def way(self, end: Hex) -> tuple[tuple[Hex, ...], int]:
        """The path from the start to one of its hexes, both included, and its cost."""
        graph = self.graph
        cell, path, cost = graph.cells[end], [end], 0
        while cell != self.start:
            cost += graph.costs[cell]
            cell = self.came_from[cell]
            path.append(graph.hexes[cell])
        path.reverse()
        return tuple(path), cost

    @property
    def routes(self) -> Routes:
        """The way to every hex."""
        if self._routes is None:
            hexes, costs = self.graph.hexes, self.graph.costs
            cost, previous = {hexes[self.start]: 0}, {}
            for cell, before in self.came_from.items():
                cost[hexes[cell]], previous[hexes[cell]] = cost[hexes[before]] + costs[cell], hexes[before]
            self._routes = Routes(cost, previous)
        return self._routes


_Terms = tuple[object, int, int, int, bool, bool]
_MOST_REACHES = 4096
# A reach that meets no enemy serves in any turn in which none is in its way.
_unopposed_reaches: dict[_Terms, Reach] = {}


class _Land:
    """What hinders a party besides the enemy, in cells. Its identity is a key that is quick to compare."""

    def __init__(self, ground: Ground, barred: frozenset[tuple[Hex, Hex]]) -> None:
        graph = ground.graph
        self.tunnels = graph.cells_of(ground.tunnels)
        self.barred = {(graph.cells[outer], graph.cells[inner]) for outer, inner in barred}
        self.hindered = self.tunnels.union(graph.next_to(self.tunnels), *self.barred)


_land = lru_cache(maxsize=64)(_Land)


class Pathfinder:
    """The steps and routes past an enemy. The answers are shared, and must not be changed."""

    def __init__(
        self,
        ground: Ground,
        held: frozenset[Hex],
        zone_sources: Iterable[Hex],
        barred: frozenset[tuple[Hex, Hex]],
    ) -> None:
        self._ground, self._held_hexes, self._barred_gates = ground, held, barred
        self._graph = graph = ground.graph
        self._land = land = _land(ground, barred)
        # These are all sets of cells.
        self._held = graph.cells_of(held)
        self._zones = frozenset[int]().union(*map(ground.zone_cells, zone_sources))
        self._by_enemy = graph.next_to(self._held)  # which takes in the zones
        # Everywhere else is open country, where a party may take any step that the ground allows.
        self._hindered = self._by_enemy | land.hindered
        self._opposed_reaches: dict[_Terms, Reach] = {}

    @cached_property
    def ignoring_zones(self) -> "Pathfinder":
        return Pathfinder(self._ground, self._held_hexes, (), self._barred_gates)

    def is_in_zone(self, hex: Hex) -> bool:
        return self._graph.cells[hex] in self._zones

    def exits(self, here: Hex, on_foot: bool, has_cunning: bool) -> Sequence[int]:
        """The cells that are open, in a single step, to a party that sets out from a hex."""
        graph = self._graph
        if (cell := graph.cells[here]) in self._hindered:
            return self._open_links(cell, on_foot, has_cunning)
        return graph.links[on_foot][cell] or graph.link(cell, on_foot)

    def steps(self, start: Hex, on_foot: bool, has_cunning: bool) -> StepCosts:
        """The steps from each hex on the way from `start`."""
        graph = self._graph

        def onward(here: Hex) -> Sequence[tuple[Hex, int]]:
            if self._stops_at(graph.cells[here]) and here != start:
                return ()
            return [(graph.hexes[end], graph.costs[end]) for end in self.exits(here, on_foot, has_cunning)]

        return onward

    def reach(self, start: Hex, points: int, lone_step: int, on_foot: bool, has_cunning: bool) -> Reach:
        """Every hex within some movement points, or within a single step that costs up to `lone_step`."""
        first = self._graph.cells[start]
        if lone_step <= points:
            lone_step = 0  # it adds nothing, and so needs no search of its own
        terms = self._land, first, points, lone_step, on_foot, has_cunning
        reach = _unopposed_reaches.get(terms)
        if reach is not None and self._by_enemy.isdisjoint(reach.passed):
            return reach
        if (reach := self._opposed_reaches.get(terms)) is None:
            reach = self._flood_fill(first, points, lone_step, on_foot, has_cunning)
            known = _unopposed_reaches if self._by_enemy.isdisjoint(reach.passed) else self._opposed_reaches
            if len(known) >= _MOST_REACHES:
                known.clear()
            known[terms] = reach
        return reach

    def reach_over(self, terrains: Container[str], start: Hex, points: int) -> Reach:
        """`reach`, for a party that keeps to some terrains, each of which costs one point."""
        graph, terrain = self._graph, self._ground.terrain
        first = graph.cells[start]
        came_from, edge = {first: first}, [first]
        for _ in range(points):
            steps = [(here, there) for here in edge for there in self._open_links(here, False, False)]
            edge = []
            for here, there in steps:
                if there not in came_from and terrain[graph.hexes[there]] in terrains:
                    came_from[there] = here
                    edge += [] if self._stops_at(there) else [there]
        del came_from[first]
        return Reach(graph, first, came_from, (first,))

    def _flood_fill(self, start: int, points: int, lone_step: int, on_foot: bool, has_cunning: bool) -> Reach:
        """A faster `pathfinding.cheapest`: a hex costs the same from any side, so the first way is best."""
        graph, hindered = self._graph, self._hindered
        links, costs = graph.links[on_foot], graph.costs
        came_from, passed = {start: start}, []
        reached: list[list[int]] = [[] for _ in range(points + 1)]  # by the points that are left
        reached[points].append(start)
        for left in range(points, 0, -1):
            cells = reached[left]
            cells.sort()
            passed += cells
            for here in cells:
                ends: Sequence[int]
                if here not in hindered:
                    ends = links[here] or graph.link(here, on_foot)
                elif here != start and self._stops_at(here):
                    continue
                else:
                    ends = self._open_links(here, on_foot, has_cunning)
                for there in ends:
                    if there not in came_from and (cost := costs[there]) <= left:
                        came_from[there] = here
                        reached[left - cost].append(there)
        del came_from[start]
        if lone_step:
            for there in self._open_links(start, on_foot, has_cunning):
                if costs[there] <= lone_step:
                    came_from[there] = start
        return Reach(graph, start, came_from, tuple(passed) or (start,))

    def _open_links(self, cell: int, on_foot: bool, has_cunning: bool) -> list[int]:
        is_in_zone = cell in self._zones
        return [
            end
            for end in self._graph.links[on_foot][cell] or self._graph.link(cell, on_foot)
            if end not in self._held
            and not (is_in_zone and end in self._zones)
            and (has_cunning or end not in self._land.tunnels)
            and (cell, end) not in self._land.barred
        ]

    def _stops_at(self, cell: int) -> bool:
        """A move ends in a tunnel too, so that Orc Cunning is never spent on a short cut unawares."""
        return cell in self._zones or cell in self._land.tunnels
