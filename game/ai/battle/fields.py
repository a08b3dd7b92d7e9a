"""The cost of the way from each cell to some goals, searched outward only as far as it is read."""

from collections.abc import Callable, Container, Mapping
from heapq import heapify, heappop, heappush
from threading import Lock

from game.frame_gate import give_way
from game.rules.lazy_table import LazyTable

UNREACHABLE = 999

Edge = tuple[int, int]
Field = Mapping[int, int]  # for each cell, the movement points from there to a goal. Only `[]` may be used.
# For each cell: the cells that it is entered from, the cost, and whether a parapet or gate is between.
Entries = Mapping[int, list[tuple[int, int, bool]]]


class SearchedField(dict[int, int]):
    """Dijkstra's search, paused once the cell that was asked for is settled. It holds the settled cells."""

    def __init__(
        self,
        entries: Entries,
        theatre: Container[int],
        goals: Mapping[int, int],
        barriers: Mapping[Edge, int],
        tolls: Mapping[int, int],
    ) -> None:
        self._terms = entries, theatre, barriers, tolls
        self._best = dict(goals)
        self._frontier = [(cost, cell) for cell, cost in goals.items()]
        heapify(self._frontier)
        self._lock = Lock()  # fields are cached, and a hint may be thinking beside a player

    def __missing__(self, wanted: int) -> int:
        give_way()
        (entries, theatre, barriers, tolls), best, frontier = self._terms, self._best, self._frontier
        if wanted not in best and wanted not in theatre:
            return UNREACHABLE
        with self._lock:
            while frontier and wanted not in self:
                so_far, cell = heappop(frontier)
                if cell in self:
                    continue
                self[cell] = so_far
                so_far += tolls.get(cell, 0)
                for start, step, is_barrier in entries[cell]:
                    total = so_far + step + (barriers.get((start, cell), UNREACHABLE) if is_barrier else 0)
                    if total < best.get(start, UNREACHABLE) and start in theatre:
                        best[start] = total
                        heappush(frontier, (total, start))
            return self.setdefault(wanted, UNREACHABLE)


def adjusted(field: Field, change: Callable[[int], int]) -> Field:
    """A field with a change made to each of its costs."""
    return LazyTable(lambda cell: change(field[cell]))


def at_least(field: Field, floor: int) -> Field:
    return adjusted(field, lambda cost: max(cost, floor))


def keeping_off(field: Field, best: int) -> Field:
    """A field that is least where the cost is `best`, and rises again nearer to the goal."""
    return adjusted(field, lambda cost: max(cost, 2 * best - cost))


def leading_away(field: Field, enough: int) -> Field:
    """A field that falls with the distance from the goal, until that is `enough`."""
    return adjusted(field, lambda cost: max(0, enough - cost))
