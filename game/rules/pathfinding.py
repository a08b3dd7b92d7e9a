"""Cheapest paths by Dijkstra's search and by A*, over whatever steps a rule set allows."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from game.rules.hexes import Hex

StepCosts = Callable[[Hex], Iterable[tuple[Hex, int]]]


class Routes(NamedTuple):
    """What each hex costs to reach, and the hex before it on the way."""

    cost: dict[Hex, int]
    previous: dict[Hex, Hex]

    def path(self, end: Hex) -> tuple[Hex, ...]:
        """From the start to `end`, both included."""
        path = [end]
        while before := self.previous.get(path[-1]):
            path.append(before)
        return tuple(path[::-1])


def cheapest(starts: Iterable[Hex], steps: StepCosts, limit: int = 1_000_000) -> Routes:
    """Every hex within `limit` of a start. Ties always fall the same way."""
    cost = dict.fromkeys(starts, 0)
    previous: dict[Hex, Hex] = {}
    frontier = sorted((0, hex) for hex in cost)
    cost_of, beyond = cost.get, limit + 1
    while frontier:
        so_far, here = heappop(frontier)
        if so_far > cost[here] or so_far >= limit:
            continue
        for there, price in steps(here):
            total = so_far + price
            if total < cost_of(there, beyond):
                cost[there] = total
                previous[there] = here
                if total < limit:
                    heappush(frontier, (total, there))
    return Routes(cost, previous)


def search_towards(
    start: Hex, steps: StepCosts, estimate: Callable[[Hex], int]
) -> Iterator[tuple[Hex, int, int]]:
    """A*: each hex with its cost, and that plus its `estimate` of the way still to go, the least sum first.

    The costs are the cheapest if no step costs less than it changes the estimate. Of equal sums the
    furthest on comes first, so that open ground is crossed in a single line. The caller ends the search.
    """
    cost, left = {start: 0}, estimate(start)
    frontier = [(left, left, start)]
    while frontier:
        whole, left, here = heappop(frontier)
        if (so_far := whole - left) > cost[here]:
            continue
        yield here, so_far, whole
        for there, price in steps(here):
            total = so_far + price
            if there not in cost or total < cost[there]:
                cost[there], left = total, estimate(there)
                heappush(frontier, (total + left, left, there))
