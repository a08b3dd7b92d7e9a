"""Finds where a side's units can go, and caches the answers until the enemy moves."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from game.rules.battle.terrain import Ground
from game.rules.battle.units import Unit
from game.rules.hexes import Hex
from game.rules.pathfinding import Routes, StepCosts


class Pathfinder:
    """The steps and routes past an enemy. The answers are shared, and must not be changed."""

    def __init__(
        self, ground: Ground, held: frozenset[Hex], zones: frozenset[Hex], barred: frozenset[tuple[Hex, Hex]]
    ) -> None:
        self._ground, self._held, self._zones, self._barred = ground, held, zones, barred
        # The tunnels, and the hexes beside one, the enemy or a barred gate. All else is open country.
        self.hindered = zones.union(*map(ground.crossings, (*held, *ground.tunnels)), ground.tunnels, *barred)
        # A cache for `movement`, keyed by the units as they then were.
        self.reaches: dict[tuple[Unit, ...], Routes] = {}

    @cached_property
    def ignoring_zones(self) -> "Pathfinder":
        return Pathfinder(self._ground, self._held, frozenset(), self._barred)

    def exits(self, here: Hex, on_foot: bool, has_cunning: bool) -> Sequence[tuple[Hex, int]]:
        """The single steps open to a party that sets out from a hex."""
        exits = self._ground.exits(here, on_foot)
        if here not in self.hindered:
            return exits
        is_in_zone = here in self._zones
        return [
            (there, cost)
            for there, cost in exits
            if there not in self._held
            and not (is_in_zone and there in self._zones)
            and (has_cunning or not there.level)
            and (here, there) not in self._barred
        ]

    def steps(self, start: Hex, on_foot: bool, has_cunning: bool) -> StepCosts:
        """The steps from each hex on the way from `start`."""
        hindered, zones, open_exits = self.hindered, self._zones, self._ground.exits

        def onward(here: Hex) -> Sequence[tuple[Hex, int]]:
            if here not in hindered:
                return open_exits(here, on_foot)
            # A move ends in a tunnel too, so that Orc Cunning is never spent on a short cut unawares.
            if (here in zones or here.level) and here != start:
                return ()
            return self.exits(here, on_foot, has_cunning)

        return onward

    def routes(self, start: Hex, points: int, on_foot: bool, has_cunning: bool) -> Routes:
        """Every hex within some movement points."""
        if start not in self.hindered:
            routes, passed = _unhindered_routes(self._ground, start, points, on_foot)
            if self.hindered.isdisjoint(passed):
                return routes
        return _flood_fill(start, self.steps(start, on_foot, has_cunning), points)


@lru_cache(maxsize=4096)
def _unhindered_routes(
    ground: Ground, start: Hex, points: int, on_foot: bool
) -> tuple[Routes, tuple[Hex, ...]]:
    """The routes if nothing hinders, which serve in any turn, and the hexes from which they go on."""
    routes = _flood_fill(start, lambda hex: ground.exits(hex, on_foot), points)
    return routes, tuple([hex for hex, cost in routes.cost.items() if cost < points])


def _flood_fill(start: Hex, steps: StepCosts, points: int) -> Routes:
    """A faster `pathfinding.cheapest`: a hex costs the same from any side, so the first way is best."""
    cost, previous = {start: 0}, {}
    reached = {0: [start]}  # by cost
    while reached and (so_far := min(reached)) < points:
        for here in sorted(reached.pop(so_far)):
            for there, price in steps(here):
                if there not in cost and (total := so_far + price) <= points:
                    cost[there], previous[there] = total, here
                    if total < points:
                        reached.setdefault(total, []).append(there)
    return Routes(cost, previous)
