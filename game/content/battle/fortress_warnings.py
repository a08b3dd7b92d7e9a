"""Warns of walls with a gap or no parapet, towers with no way in, and culverts that lead nowhere."""

from collections.abc import Iterator

from game.content.reachability import fast_steps, regions
from game.rules.battle.terrain import Damage, Ground
from game.rules.board import Board
from game.rules.hexes import Hex, neighbours
from game.rules.pathfinding import cheapest
from game.rules.terrains import MASONRY

_MOST_TRACED = 3


def fortress_warnings(board: Board) -> Iterator[str]:
    ground = Ground(board, Damage())
    yield from _gaps(ground)
    yield from _walls_without_parapets(ground)
    yield from _towers_without_entrances(ground)
    for tunnel, mouths in ground.tunnels.items():
        if len(mouths) < 2:
            cure = "Paint a stream hex on each side of it."
            yield f"the culvert at {board.name(tunnel.surface)} leads nowhere. {cure}"


def open_ground(board: Board, on_foot: bool = True) -> list[Hex]:
    """The hexes that troops enter and leave with no hexside, tower or tunnel to reckon with."""
    kinds = board.kinds_that(lambda kind: kind.troop_cost(on_foot)) - {"tower", "culvert"}
    fenced = {hex for side in board.hexsides for hex in side.between}
    return [hex for hex, name in board.terrain.items() if name in kinds and hex not in fenced]


def _gaps(ground: Ground) -> Iterator[str]:
    def walks(hex: Hex) -> list[Hex]:
        """An arch, a gate and a tunnel are meant as ways in."""
        return [to for to in ground.zone(hex) if not to.level]

    name = ground.board.name
    faces = [side.between for side in ground.board.hexsides if side.kind in ("parapet", "gate")]
    faces = [(outer, inner) for outer, inner in faces if ground.cost(outer)]
    region = regions((outer for outer, _ in faces), fast_steps(open_ground(ground.board), walks))
    bypassed: dict[Hex, list[tuple[Hex, Hex]]] = {}
    for outer, inner in faces:
        if region.get(inner) == region[outer]:
            bypassed.setdefault(region[outer], []).append((outer, inner))
    cure = "Draw the parapet along every outer side, and run each end of the wall into rock."
    for number, sides in enumerate(bypassed.values()):
        # Where a line of parapet stops short, one step round its end leads behind it.
        ends = [(outer, by, inner) for outer, inner in sides for by in walks(outer) if inner in walks(by)]
        steps = [(outer, by) if ground.terrain[by] in MASONRY else (by, inner) for outer, by, inner in ends]
        for start, end in dict.fromkeys(steps):
            yield f"the wall has a gap: troops can walk in from {name(start)} to {name(end)}. {cure}"
        if not ends and number < _MOST_TRACED:
            outer, inner = sides[0]
            way = cheapest([outer], lambda hex: [(to, 1) for to in walks(hex)]).path(inner)
            by = name(way[len(way) // 2])
            yield f"the wall has a gap: troops can walk round to {name(inner)} by way of {by}. {cure}"


def _walls_without_parapets(ground: Ground) -> Iterator[str]:
    terrain = ground.terrain
    wall = regions(
        (hex for hex, name in terrain.items() if name == "wall"),
        lambda hex: [to for to in neighbours(hex) if terrain.get(to) in MASONRY],
    )
    faced = {wall.get(side.between[1]) for side in ground.board.hexsides if side.kind in ("parapet", "gate")}
    for first in dict.fromkeys(wall.values()):
        if first not in faced:
            cure = "Draw a parapet line along its outer side."
            yield f"the wall at {ground.board.name(first)} has no parapet, so anyone can walk over it. {cure}"


def _towers_without_entrances(ground: Ground) -> Iterator[str]:
    towers = [hex for hex in ground.terrain if ground.is_tower(hex)]
    rooms = regions(towers, lambda hex: [to for to, _ in ground.exits(hex, True) if ground.is_tower(to)])
    entered = {rooms[hex] for hex in towers for to, _ in ground.exits(hex, True) if not ground.is_tower(to)}
    for first in dict.fromkeys(rooms.values()):
        if first not in entered:
            cure = "Draw an arch on each side where troops should pass."
            yield f"the tower at {ground.board.name(first)} has no way in. {cure}"
