"""The search for where a side's units can go, with its answers kept while the enemy stands still."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from game.rules.battle.ground import Ground
from game.rules.battle.units import Unit
from game.rules.hexes import Hex
from game.rules.paths import Routes, Steps, cheapest


class Ways:
    """The steps and routes past an enemy. The answers are shared, and must not be changed."""

    def __init__(
        self, ground: Ground, held: frozenset[Hex], zones: frozenset[Hex], barred: frozenset[tuple[Hex, Hex]]
    ) -> None:
        self._ground, self._held, self._zones, self._barred = ground, held, zones, barred
        # The hexes beside the enemy, a barred gate or a tunnel. All else is open country.
        self.hindered = zones.union(*map(ground.crossings, (*held, *ground.tunnels)), *barred)
        # What `movement` has found out, for each party and each unit as it then was.
        self.reaches: dict[tuple[Unit, ...], Routes] = {}
        self.first_steps: dict[Unit, frozenset[Hex]] = {}

    @cached_property
    def ignoring_zones(self) -> "Ways":
        return Ways(self._ground, self._held, frozenset(), self._barred)

    def steps(self, start: Hex, on_foot: bool, has_cunning: bool) -> Steps:
        """The single steps open to a party that sets out from a hex."""
        held, zones, barred, hindered = self._held, self._zones, self._barred, self.hindered
        exits = self._ground.exits

        def onward(here: Hex) -> Sequence[tuple[Hex, int]]:
            if here not in hindered and not here.level:
                return exits(here, on_foot)
            is_in_zone = here in zones
            # A move ends in a tunnel too, so that Orc Cunning is never spent on a short cut unawares.
            if (is_in_zone or here.level) and here != start:
                return ()
            return [
                (there, cost)
                for there, cost in exits(here, on_foot)
                if there not in held
                and not (is_in_zone and there in zones)
                and (has_cunning or not there.level)
                and (here, there) not in barred
            ]

        return onward

    def routes(self, start: Hex, points: int, on_foot: bool, has_cunning: bool) -> Routes:
        """Every hex within some movement points."""
        if start not in self.hindered and not start.level:
            routes, passed = _across_country(self._ground, start, points, on_foot)
            if self.hindered.isdisjoint(passed):
                return routes
        return cheapest([start], self.steps(start, on_foot, has_cunning), points)


@lru_cache(maxsize=4096)
def _across_country(ground: Ground, start: Hex, points: int, on_foot: bool) -> tuple[Routes, tuple[Hex, ...]]:
    """The routes if nothing hinders, which serve in any turn, and the hexes from which they go on."""
    routes = cheapest([start], lambda hex: ground.exits(hex, on_foot), points)
    return routes, tuple([hex for hex, cost in routes.cost.items() if cost < points])
