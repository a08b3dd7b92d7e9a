"""The part of a large map on which the computer plans: round the armies and the prizes, and the ways between.

It looks for no march outside that, so its thinking costs what the battle does, whatever the map's size.
"""

from collections.abc import Container, Iterable
from functools import lru_cache
from heapq import heappop, heappush
from itertools import combinations, pairwise, starmap

from game.ai.battle.grid import Grid, grid_of
from game.rules.battle.position import Battle
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.terrain import Damage
from game.rules.board import SMALL_MAP
from game.rules.hexes import DIRECTIONS, Hex, distance

MARGIN, ROADSIDE = 6, 2  # hexes round each unit, objective and gate, and on each side of a way
GROUP = 12  # those within so many hexes of the first of them share its ways
MOST_GROUPS = 40  # a battle that is spread wider is everywhere
ROUND_WALLS = 3000  # the hexes that are searched for a way that needs no ladder


def opening_grid(scenario: BattleScenario) -> Grid:
    """The undamaged ground, with the theatre as the scenario begins. A small map is taken whole."""
    grid = grid_of(scenario.ground(Damage()))
    if grid.size <= SMALL_MAP:
        return grid
    units = (unit.hex for unit in scenario.units)
    return _round_anchors(grid, tuple(sorted(scenario.claimable.union(units))))


def grid_for(battle: Battle) -> Grid:
    """The ground as it is. Each unit that has left the opening theatre adds its way back to it."""
    grid, opening = grid_of(battle.ground), opening_grid(battle.scenario)
    if len(opening.theatre) == grid.size:
        return grid
    strays = (hex for hex in battle.occupied if grid.cell[hex] not in opening.theatre)
    return _with_strays(grid, opening, frozenset(strays))


@lru_cache(maxsize=8)
def _round_anchors(grid: Grid, anchors: tuple[Hex, ...]) -> Grid:
    leaders: list[Hex] = []
    links = []
    for hex in anchors:
        if leader := next((other for other in leaders if distance(hex, other) <= GROUP), None):
            links.append((hex, leader))
        elif len(leaders) == MOST_GROUPS:
            return grid
        else:
            leaders.append(hex)
    links += [pair for pair in combinations(leaders, 2) if not _passes_another(*pair, leaders)]
    ways = {hex for start, end in links for hex in _ways(grid, start, end)}
    tunnels = [grid.cell[hex] for hex in grid.ground.all_tunnels]
    return grid.limited_to(_widened(grid, anchors, MARGIN).union(_widened(grid, ways, ROADSIDE), tunnels))


@lru_cache(maxsize=16)
def _with_strays(grid: Grid, opening: Grid, strays: frozenset[Hex]) -> Grid:
    return grid.limited_to(frozenset(opening.theatre).union(*(_way_back(opening, hex) for hex in strays)))


@lru_cache(maxsize=1024)
def _way_back(opening: Grid, stray: Hex) -> frozenset[int]:
    hexes = opening.hexes
    offsets = ((hexes[cell].q - stray.q, hexes[cell].r - stray.r, cell) for cell in opening.theatre)
    _, nearest = min([(dq * dq + dq * dr + dr * dr, cell) for dq, dr, cell in offsets])  # in a straight line
    return _widened(opening, {stray, *_ways(opening, stray, hexes[nearest].surface)}, ROADSIDE)


def _passes_another(start: Hex, end: Hex, others: Iterable[Hex]) -> bool:
    """Whether a third group is so nearly on the way that the ways to it will serve."""
    direct = distance(start, end)
    legs = ((distance(start, other), distance(other, end)) for other in others)
    return any(max(both) < direct and 10 * sum(both) <= 11 * direct for both in legs)


def _ways(grid: Grid, start: Hex, end: Hex) -> list[Hex]:
    """A way on foot that takes no notice of parapets. If it crosses one, also any near way that does not."""
    parapets = _parapets(grid)
    way = _way(grid, start, end, (), grid.size)
    return way if parapets.isdisjoint(pairwise(way)) else way + _way(grid, start, end, parapets, ROUND_WALLS)


@lru_cache(maxsize=4)
def _parapets(grid: Grid) -> frozenset[tuple[Hex, Hex]]:
    return frozenset(pair for pair, side in grid.ground.board.sides.items() if side.kind == "parapet")


def _way(grid: Grid, start: Hex, end: Hex, barred: Container[tuple[Hex, Hex]], most: int) -> list[Hex]:
    """A good way, or none if `most` hexes do not show one.

    It is A* with the distance counted twice, which keeps the search narrow over rough ground.
    It asks nothing of the ground's caches, which a search in vain would fill for the whole map.
    """
    terrain, kinds = grid.ground.terrain, grid.ground.board.kinds
    frontier, came_from = [(0, 0, start)], {start: start}
    for _ in range(most):
        if not frontier or end in came_from:
            break
        _, so_far, here = heappop(frontier)
        for dq, dr in DIRECTIONS:
            there = Hex(here.q + dq, here.r + dr)
            if there in came_from or there not in terrain or (here, there) in barred:
                continue
            if cost := kinds[terrain[there]].troop_cost():
                came_from[there] = here
                heappush(frontier, (so_far + cost + 2 * distance(there, end), so_far + cost, there))
    way = [end] if end in came_from else []
    while way and way[-1] != start:
        way.append(came_from[way[-1]])
    return way


def _widened(grid: Grid, hexes: Iterable[Hex], radius: int) -> frozenset[int]:
    """The open cells within some hexes of any of these."""
    edge = found = {hex[:2] for hex in hexes}
    for _ in range(radius):
        edge = {(q + dq, r + dr) for q, r in edge for dq, dr in DIRECTIONS} - found
        found = found | edge
    return frozenset([grid.cell[hex] for hex in starmap(Hex, found) if grid.ground.cost(hex, True)])
