"""What can be walked to, however far."""

from collections.abc import Callable, Iterable

from game.rules.hexes import Hex

Ways = Callable[[Hex], Iterable[Hex]]


def flood(starts: Iterable[Hex], ways: Ways) -> set[Hex]:
    reached = set(starts)
    frontier = list(reached)
    while frontier:
        fresh = [hex for hex in ways(frontier.pop()) if hex not in reached]
        reached.update(fresh)
        frontier += fresh
    return reached


def regions(hexes: Iterable[Hex], ways: Ways) -> dict[Hex, Hex]:
    """For all that can be reached from some hexes, the first of them that lies in the same region."""
    first: dict[Hex, Hex] = {}
    for hex in hexes:
        if hex not in first:
            first |= dict.fromkeys(flood([hex], ways), hex)
    return first
