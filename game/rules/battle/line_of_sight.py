"""Who can see whom, and who has cover."""

from functools import cache
from itertools import pairwise

from game.rules.battle.terrain import Ground, Sight
from game.rules.hex_lines import trace
from game.rules.hexes import Hex

_shared_hex = cache(Hex)  # areas overlap, and need only one object for each hex


@cache
def within(centre: Hex, radius: int) -> tuple[Hex, ...]:
    """The hexes around one, out to a radius, on the map or not."""
    q, r = centre.q, centre.r
    return tuple([_shared_hex(q + dq, r + dr) for dq, dr in _offsets(radius)])


@cache
def in_range(centre: Hex, radius: int) -> frozenset[Hex]:
    """`within`, for meeting with another set."""
    return frozenset(within(centre, radius))


@cache
def _offsets(radius: int) -> list[tuple[int, int]]:
    span = range(-radius, radius + 1)
    return [(dq, dr) for dq in span for dr in span if abs(dq + dr) <= radius and (dq or dr)]


def sight(ground: Ground, start: Hex, end: Hex) -> Sight:
    """The shooter takes the better of two lines: a clear one, and of clear ones, one without cover."""
    known = ground.sights.get((start, end))
    if known is None:
        lines = (
            Sight(tuple(line), _has_cover(ground, line), *_obstacle(ground, line))
            for line in trace(start, end)
        )
        known = min(lines, key=lambda line: (not line.is_clear, line.has_cover))
        ground.sights[start, end] = known
    return known


def _obstacle(ground: Ground, line: list[Hex]) -> tuple[str, Hex] | tuple[None, None]:
    for hex in line[1:-1]:
        terrain = ground.terrain.get(hex)
        if terrain is None:
            return "the edge of the map", hex
        if terrain in ground.blocks_sight:
            return f"the {terrain} at {ground.board.name(hex)}", hex
    for index, (here, there) in enumerate(pairwise(line)):
        outer = ground.outer_hex(here, there)
        if outer is None:
            continue
        inside = line[index + 1 :] if outer == here else line[index::-1]
        if not ground.is_tower(inside[-1]) and not all(map(ground.is_protected, inside)):
            return f"the parapet at {ground.board.name(inside[0])}", inside[0]
    return None, None


def _has_cover(ground: Ground, line: list[Hex]) -> bool:
    """In a tower, or where the line crosses a parapet from outside to inside."""
    target = line[-1]
    if target in ground.damage.collapsed:
        return False
    return ground.is_tower(target) or any(ground.outer_hex(a, b) == a for a, b in pairwise(line))
