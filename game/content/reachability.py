"""What can be walked to, however far."""

from collections.abc import Callable, Iterable

from game.rules.hexes import DIRECTIONS, Hex

Steps = Callable[[Hex], Iterable[Hex]]


class OpenGround:
    """Open ground, where every step from one of its hexes to another is free.

    Most of a large map is this, and `steps_from` need be asked only at its edges.
    """

    def __init__(self, hexes: Iterable[Hex], steps_from: Steps) -> None:
        self._hexes: dict[tuple[int, int, int], Hex] = {hex: hex for hex in hexes}
        self._steps_from = steps_from

    def steps_from(self, hex: Hex) -> Iterable[Hex]:
        (q, r, _), known = hex, self._hexes
        try:
            return (
                [known[q + dq, r + dr, 0] for dq, dr in DIRECTIONS] if hex in known else self._steps_from(hex)
            )
        except KeyError:
            return self._steps_from(hex)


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
