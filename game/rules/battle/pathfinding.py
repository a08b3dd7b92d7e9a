"""Finds where a side's units can go, and caches the answers until the enemy moves."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from operator import attrgetter

from game.rules.battle.terrain import Ground, Node
from game.rules.battle.units import Unit
from game.rules.hexes import Hex
from game.rules.pathfinding import Routes, StepCosts

_hex_of, _rank_of = attrgetter("hex"), attrgetter("rank")


class Reach:
    """The hexes that a party can get to or pass through, in the order in which they were found."""

    def __init__(self, start: Hex, came_from: dict[Node, Node], passed: list[Hex]) -> None:
        self._start, self._came_from, self._nodes = start, came_from, list(came_from)
        self.hexes: list[Hex] = list(map(_hex_of, came_from))
        self.passed = passed  # the hexes from which it goes on

    def way(self, end: Hex) -> tuple[tuple[Hex, ...], int]:
        """The path from the start to one of `hexes`, both included, and its cost."""
        node, path, cost = self._nodes[self.hexes.index(end)], [end], 0
        while before := self._came_from.get(node):
            path.append(before.hex)
            node, cost = before, cost + node.cost
        return tuple(path[::-1]), cost

    @cached_property
    def routes(self) -> Routes:
        """The way to every hex."""
        cost, previous = {self._start: 0}, {}
        for node, before in self._came_from.items():
            cost[node.hex], previous[node.hex] = cost[before.hex] + node.cost, before.hex
        return Routes(cost, previous)


class Pathfinder:
    """The steps and routes past an enemy. The answers are shared, and must not be changed."""

    def __init__(
        self, ground: Ground, held: frozenset[Hex], zones: frozenset[Hex], barred: frozenset[tuple[Hex, Hex]]
    ) -> None:
        self._ground, self._held, self.zones, self._barred = ground, held, zones, barred
        # The tunnels, and the hexes beside one, the enemy or a barred gate. All else is open country.
        self.hindered = zones.union(*map(ground.crossings, (*held, *ground.tunnels)), ground.tunnels, *barred)
        # A cache for `movement`, keyed by the units as they then were.
        self.reaches: dict[tuple[Unit, ...], Reach] = {}

    @cached_property
    def ignoring_zones(self) -> "Pathfinder":
        return Pathfinder(self._ground, self._held, frozenset(), self._barred)

    @cached_property
    def _unopposed(self) -> "Pathfinder":
        return _without_enemy(self._ground, self._barred)

    def exits(self, here: Hex, on_foot: bool, has_cunning: bool) -> Sequence[tuple[Hex, int]]:
        """The single steps open to a party that sets out from a hex."""
        exits = self._ground.exits(here, on_foot)
        if here not in self.hindered:
            return exits
        is_in_zone = here in self.zones
        return [
            (there, cost)
            for there, cost in exits
            if there not in self._held
            and not (is_in_zone and there in self.zones)
            and (has_cunning or not there.level)
            and (here, there) not in self._barred
        ]

    def steps(self, start: Hex, on_foot: bool, has_cunning: bool) -> StepCosts:
        """The steps from each hex on the way from `start`."""

        def onward(here: Hex) -> Sequence[tuple[Hex, int]]:
            # A move ends in a tunnel too, so that Orc Cunning is never spent on a short cut unawares.
            if (here in self.zones or here.level) and here != start:
                return ()
            return self.exits(here, on_foot, has_cunning)

        return onward

    def reach(self, start: Hex, points: int, lone_step: int, on_foot: bool, has_cunning: bool) -> Reach:
        """Every hex within some movement points, or within a single step that costs up to `lone_step`."""
        if start not in self.zones:
            reach = _unopposed_reach(self._unopposed, start, points, lone_step, on_foot, has_cunning)
            if self.zones.isdisjoint(reach.passed) and self._held.isdisjoint(reach.hexes):
                return reach
        return self.flood_fill(start, points, lone_step, on_foot, has_cunning)

    def flood_fill(self, start: Hex, points: int, lone_step: int, on_foot: bool, has_cunning: bool) -> Reach:
        """A faster `pathfinding.cheapest`: a hex costs the same from any side, so the first way is best."""
        ground, hindered, steps = self._ground, self.hindered, self.steps(start, on_foot, has_cunning)
        first = ground.node(start, on_foot)
        came_from, passed = {first: first}, []
        reached = defaultdict(list, {0: [first]})  # by cost
        while reached and (so_far := min(reached)) < points:
            for node in sorted(reached.pop(so_far), key=_rank_of):
                passed.append(node.hex)
                if node.hex in hindered:
                    exits = [ground.node(hex, on_foot) for hex, _ in steps(node.hex)]
                else:
                    exits = node.exits or ground.link(node, on_foot)
                for there in exits:
                    if there not in came_from and (total := so_far + there.cost) <= points:
                        came_from[there] = node
                        reached[total].append(there)
        del came_from[first]
        if lone_step > points:
            came_from |= {ground.node(hex, on_foot): first for hex, cost in steps(start) if cost <= lone_step}
        return Reach(start, came_from, passed)


@lru_cache(maxsize=64)
def _without_enemy(ground: Ground, barred: frozenset[tuple[Hex, Hex]]) -> Pathfinder:
    return Pathfinder(ground, frozenset(), frozenset(), barred)


# With no enemy about, a party's reach is the same in any turn.
_unopposed_reach = lru_cache(maxsize=4096)(Pathfinder.flood_fill)
