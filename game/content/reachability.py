"""Flood fills that find which hexes can be walked to."""

from collections.abc import Callable, Iterable

from game.rules.hexes import DIRECTIONS, Hex

Steps = Callable[[Hex], Iterable[Hex]]


def fast_steps(open_ground: Iterable[Hex], steps_from: Steps) -> Steps:
    """Ask `steps_from` only at the edges of open ground: within it, every step to a neighbour is free."""
    known: dict[tuple[int, int, int], Hex] = {hex: hex for hex in open_ground}

    def steps(hex: Hex) -> Iterable[Hex]:
        q, r, _ = hex
        try:
            return [known[q + dq, r + dr, 0] for dq, dr in DIRECTIONS] if hex in known else steps_from(hex)
        except KeyError:
            return steps_from(hex)

    return steps


def flood(starts: Iterable[Hex], steps_from: Steps) -> set[Hex]:
    reached = set(starts)
    frontier = list(reached)
    while frontier:
        fresh = [hex for hex in steps_from(frontier.pop()) if hex not in reached]
        reached.update(fresh)
        frontier += fresh
    return reached


def regions(hexes: Iterable[Hex], steps_from: Steps) -> dict[Hex, Hex]:
    """For all that can be reached from some hexes, the first of them that lies in the same region."""
    first: dict[Hex, Hex] = {}
    for hex in hexes:
        if hex not in first:
            first |= dict.fromkeys(flood([hex], steps_from), hex)
    return first
