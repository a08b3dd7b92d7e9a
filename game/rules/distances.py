"""The distances from some hexes over a large map, searched outward only as far as they are read."""

from collections.abc import Container, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from threading import Lock

from game.rules.hexes import Hex, distance
from game.rules.pathfinding import StepCosts

POCKET = 1500  # the most hexes of an enclosure that is noticed without searching all that lies outside it


class LazyDistances(Mapping[Hex, int]):
    """`cheapest(starts, steps).cost`, by a search that pauses once it has answered. Iterating finishes it.

    With a `horizon`, it stops after finding so many hexes. Any hex of the `floor` beyond them that is not in
    a pocket is then taken to be as far as the crow flies, or as far as the search went if that is more.
    """

    def __init__(
        self,
        starts: Iterable[Hex],
        steps: StepCosts,
        floor: Container[Hex],
        horizon: int | None = None,
        steps_back: StepCosts | None = None,
    ) -> None:
        """`steps_back` gives the hexes from which one is entered, if they are not those that it leads to."""
        self._steps, self._steps_back = steps, steps_back or steps
        self._floor, self._horizon = floor, horizon
        self._cost: dict[Hex, int] = {}  # of the hexes that are settled
        self._best = dict.fromkeys(starts, 0)
        self._starts = [*self._best]
        self._frontier = sorted((0, hex) for hex in self._best)
        self._cut_off: set[Hex] = set()
        self._outside: set[Hex] = set()  # known to be in no pocket
        self._lock = Lock()  # these are cached, and the computer thinks in a thread

    def __getitem__(self, hex: Hex) -> int:
        cost, frontier = self._cost, self._frontier
        if hex in cost:
            return cost[hex]
        with self._lock:
            if hex in self._floor or hex in self._best:
                self._search(hex, POCKET)
                if hex not in cost and frontier and not self._is_in_pocket(hex):
                    self._search(hex, self._horizon)
                    if hex not in cost and frontier:
                        return max(frontier[0][0], min([distance(hex, start) for start in self._starts]))
            return cost[hex]

    def __iter__(self) -> Iterator[Hex]:
        with self._lock:
            self._search(None, self._horizon)
        return iter(self._cost)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _search(self, wanted: Hex | None, most: int | None) -> None:
        cost, best, frontier, steps = self._cost, self._best, self._frontier, self._steps
        while frontier and wanted not in cost and (most is None or len(cost) < most):
            so_far, here = heappop(frontier)
            if here in cost:
                continue
            cost[here] = so_far
            for there, price in steps(here):
                if there not in cost and (there not in best or so_far + price < best[there]):
                    best[there] = so_far + price
                    heappush(frontier, (so_far + price, there))

    def _is_in_pocket(self, hex: Hex) -> bool:
        if hex in self._cut_off:
            return True
        seen, queue = {hex}, [hex]
        for here in queue:
            if here in self._best or here in self._outside or len(queue) > POCKET:
                self._outside |= seen
                return False
            fresh = [there for there, _ in self._steps_back(here) if there not in seen]
            seen.update(fresh)
            queue += fresh
        self._cut_off |= seen
        return True
