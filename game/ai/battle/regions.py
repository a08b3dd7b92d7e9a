"""Reads a map as a general would: which ground is worth fighting for, and by what ways it is entered."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from game.ai.battle.fields import Edge, Field
from game.ai.battle.grid import Grid
from game.ai.battle.theatre import opening_grid
from game.rules.battle.scenario import BattleScenario, Objective
from game.rules.battle.terrain import Crossing
from game.rules.board import SMALL_MAP
from game.rules.hexes import distance

NARROW = 2  # the most hexes across a chokepoint
FAR = 30  # on a large map, the most hexes from an objective to the chokepoint that covers it
_INWARD = (Crossing.UP, Crossing.GATE_IN)


class Region(NamedTuple):
    """A walled ward, the ground behind a chokepoint, or else one objective in the open."""

    cells: frozenset[int]
    objectives: tuple[Objective, ...] = ()
    entries: tuple[Edge, ...] = ()  # (outside, inside), before any damage
    is_walled: bool = False
    behind: int | None = None  # the region that must be crossed to come to it


class Regions(NamedTuple):
    all: tuple[Region, ...]
    of_cell: dict[int, int]  # only for cells behind a wall or a chokepoint


def regions_of(scenario: BattleScenario) -> Regions:
    grid = opening_grid(scenario)
    outside = sorted({grid.cell[unit.hex] for unit in scenario.units if unit.side != scenario.garrison})
    return _find_regions(grid, scenario.objectives, tuple(outside))


@lru_cache(maxsize=8)
def _find_regions(grid: Grid, objectives: tuple[Objective, ...], outside: tuple[int, ...]) -> Regions:
    """`outside` is where the besieger begins."""
    areas = _wards(grid, outside)
    walled = len(areas)
    of_cell = {cell: number for number, area in enumerate(areas) for cell in area}
    every_barrier = {(cell, side.start): 1 for cell in _by_works(grid) for side in grid.sides[cell]}
    depth = grid.field(dict.fromkeys(outside, 0), every_barrier, {})
    for cell in sorted((grid.cell[goal.hex] for goal in objectives), key=depth.__getitem__):
        ward = of_cell.get(cell)
        if ward is None or ward < walled:
            ways_in = (
                outside if ward is None else [inside for _, inside in _entries(grid, areas[ward], depth)]
            )
            if area := _behind_chokepoint(grid, cell, ways_in):
                areas = [*(other - area for other in areas), area]
                of_cell |= dict.fromkeys(area, len(areas) - 1)

    regions = []
    for number, area in enumerate(areas):
        entries = _entries(grid, area, depth)
        outer = [*{of_cell.get(start) for start, _ in entries}]
        inside = tuple(goal for goal in objectives if grid.cell[goal.hex] in area)
        behind = outer[0] if len(outer) == 1 else None
        regions.append(Region(frozenset(area), inside, entries, number < walled, behind))
    in_the_open = (goal for goal in objectives if grid.cell[goal.hex] not in of_cell)
    regions += [Region(frozenset([grid.cell[goal.hex]]), (goal,)) for goal in in_the_open]
    return Regions(tuple(regions), of_cell)


def _by_works(grid: Grid) -> list[int]:
    """The cells of the theatre that may have a parapet, a gate or a tower's side, in order."""
    cells = (grid.cell[hex] for hex in grid.ground.by_works if grid.ground.cost(hex, True))
    return sorted(cell for cell in cells if cell in grid.theatre)


def _connected(grid: Grid, start: int, fence: Iterable[int] = ()) -> set[int]:
    """The ground that can be walked from a cell without passing a parapet, a gate, a door or the fence."""
    seen, queue = {start, *fence}, [start]
    for here in queue:
        for there in grid.zones[here]:
            if there not in seen and there in grid.theatre and not grid.hexes[there].level:
                seen.add(there)
                queue.append(there)
    return set(queue)


def _wards(grid: Grid, outside: tuple[int, ...]) -> list[set[int]]:
    """Each area that lies behind a parapet or gate, with the towers that open on it."""
    ground, hexes = grid.ground, grid.hexes
    seen: set[int] = set()
    wards = []
    for cell in _by_works(grid):
        hex = hexes[cell]
        is_rampart = any(ground.crossings(hexes[side.start])[hex] in _INWARD for side in grid.sides[cell])
        if is_rampart and cell not in seen and not ground.is_tower(hex):
            seen |= (area := _connected(grid, cell))
            wards += [area] if area.isdisjoint(outside) else []
    for cell in grid.cells_of("tower"):
        doors = {side.start for side in grid.sides[cell] if not (side.needs_ladder or side.is_gate)}
        best = max(wards, key=lambda ward: len(doors & ward), default=set())
        best |= {cell} if doors & best else set()
    return wards


def _entries(grid: Grid, area: set[int], depth: Field) -> tuple[Edge, ...]:
    """The sides by which an area is attacked. One that it shares with ground further in is not among them."""
    return tuple(
        (side.start, cell)
        for cell in sorted(area)
        for side in grid.sides[cell]
        if side.start not in area
        and not grid.hexes[side.start].level
        and (side.is_sheltered or depth[side.start] < depth[cell])
    )


def _behind_chokepoint(grid: Grid, goal: int, sources: Iterable[int]) -> set[int]:
    """The ground round a goal that a narrow way cuts off from the sources, or nothing.

    This is a minimum vertex cut, by augmenting paths. Cell c is two nodes, 2c and 2c + 1, with room
    between them for one path.
    """
    ends = {2 * cell + 1 for cell in sources}
    if grid.size > SMALL_MAP:
        far = (cell for cell in grid.theatre if distance(grid.hexes[cell], grid.hexes[goal]) > FAR)
        ends.update(2 * cell + 1 for cell in far)
    used: set[Edge] = set()
    for _ in range(NARROW + 1):
        came_from, queue = {2 * goal + 1: -1}, [2 * goal + 1]
        for node in queue:
            if node in ends:
                break
            for other in _onward(grid, node, used):
                if other not in came_from:
                    came_from[other] = node
                    queue.append(other)
        else:
            inside = {node // 2 for node in queue if node % 2}
            neck = {node // 2 for node in queue} - inside
            front = {other for cell in neck for other in grid.zones[cell]} - inside - neck
            return set() if not neck else inside | neck if len(front) <= NARROW else inside
        if node == 2 * goal + 1:
            break
        while (before := came_from[node]) >= 0:
            used ^= {(node, before)} if (node, before) in used else {(before, node)}
            node = before
    return set()


def _onward(grid: Grid, node: int, used: set[Edge]) -> list[int]:
    cell = node // 2
    around = [other for other in grid.zones[cell] if other in grid.theatre and not grid.hexes[other].level]
    if node % 2:
        return [2 * other for other in around] + [node - 1] * ((node - 1, node) in used)
    backward = [2 * other + 1 for other in around if (2 * other + 1, node) in used]
    return backward + [node + 1] * ((node, node + 1) not in used)
