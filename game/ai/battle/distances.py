"""Distance fields: the cost from each hex to a goal, counting walls, gates and enemies as movement points."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heapify, heappop, heappush

from game.rules.battle.position import Battle
from game.rules.battle.terrain import Crossing, Ground
from game.rules.hexes import Hex

UNREACHABLE = 999
DistanceField = dict[Hex, int]
Edge = tuple[Hex, Hex]


@lru_cache(maxsize=32)
def _steps_into(ground: Ground, on_foot: bool) -> dict[Hex, tuple[tuple[Hex, int, bool], ...]]:
    """For each hex: the hexes it is entered from, the cost, and whether a parapet or gate is between."""
    barriers = (Crossing.UP, Crossing.DOWN, Crossing.GATE_IN)
    return {
        hex: tuple(
            (start, cost, ground.crossings(start)[hex] in barriers)
            for start in ground.crossings(hex)
            if not start.level and ground.cost(start, on_foot) and not ground.is_blocked(start, hex)
        )
        for hex in ground.terrain
        if (cost := ground.cost(hex, on_foot))
    }


def field(
    ground: Ground,
    goals: Mapping[Hex, int],
    barriers: Mapping[Edge, int],
    tolls: Mapping[Hex, int],
    *,
    on_foot: bool = True,
) -> DistanceField:
    """The cost from each hex to the best goal.

    Each goal has a starting cost. `barriers` has the costs of the parapets and gates that can be
    passed, and `tolls` those of the hexes that must be fought for.
    """
    steps = _steps_into(ground, on_foot)
    costs = {hex: cost for hex, cost in goals.items() if hex in steps}
    frontier = [(cost, hex) for hex, cost in costs.items()]
    heapify(frontier)
    while frontier:
        so_far, hex = heappop(frontier)
        if so_far > costs[hex]:
            continue
        so_far += tolls.get(hex, 0)
        for start, step, is_barred in steps[hex]:
            total = so_far + step + (barriers.get((start, hex), UNREACHABLE) if is_barred else 0)
            if total < costs.get(start, UNREACHABLE):
                costs[start] = total
                heappush(frontier, (total, start))
    return costs


def own_gates(battle: Battle, side: str) -> tuple[Edge, ...]:
    return tuple((gate.outer, gate.inner) for gate in battle.state.gates if gate.holder == side)


@lru_cache(maxsize=256)
def walk_to(ground: Ground, goal: Hex, gates: tuple[Edge, ...], on_foot: bool) -> DistanceField:
    """The cost of walking to one hex through those gates, as if no enemy were about."""
    return field(ground, {goal: 0}, dict.fromkeys(gates, 0), {}, on_foot=on_foot)
