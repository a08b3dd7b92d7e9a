"""Finds the narrow places in which a few fighters can stop many."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.ai.skirmish.chokepoints import FAR, Routes, moving_distances
from game.rules.hexes import Hex
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.terrain import Ground

WIDEST = 3  # the most attackers that a line worth holding lets come at once
# On a large map, in MA: how near attackers must be for a line to be sought, and how far past the rear it is.
FURTHEST, FLANKS = 30, 6
_KEPT = 16


class Line(NamedTuple):
    """Hexes that some attackers cannot get past."""

    posts: tuple[Hex, ...]
    front: tuple[Hex, ...]  # where the attackers can stand to fight
    depth: int  # how far they have to come
    outside: frozenset[Hex]  # their side of it


def narrow_lines(routes: Routes, attackers: Sequence[Figure], rear: tuple[Hex, ...]) -> list[Line]:
    """Each line that keeps the attackers from the rear, and on which they cannot outnumber its holders."""
    return _narrow_lines(routes.bare, tuple(figure.hex for figure in attackers), rear)


def best_line(
    routes: Routes, attackers: Sequence[Figure], rear: tuple[Hex, ...], guards: Sequence[Figure]
) -> Line | None:
    """The narrowest that the guards can fill, and reach before the attackers do."""
    if not (attackers and guards):
        return None
    walk = routes.distances_from(guards)

    def march(line: Line) -> int:
        return min(walk.get(hex, FAR) for hex in line.posts)

    lines = narrow_lines(routes, attackers, rear)
    in_reach = (line for line in lines if len(line.posts) <= len(guards) and march(line) <= line.depth)
    return min(in_reach, key=lambda line: (len(line.front), -len(line.posts), march(line)), default=None)


@lru_cache(_KEPT)
def _narrow_lines(ground: Ground, attackers: tuple[Hex, ...], rear: tuple[Hex, ...]) -> list[Line]:
    """The ground behind a line grows from the rear towards the attackers, one step of theirs at a time."""
    depths, lines = moving_distances(ground, attackers), []
    edge = [hex for hex in rear if hex in depths]
    nearest = min((depths[hex] for hex in edge), default=0)
    if not ground.is_small:
        if nearest > FURTHEST:
            return []
        depths = ground.approaches(attackers, nearest + FLANKS)
        edge = [hex for hex in edge if hex in depths]
    behind = set(edge)

    def onward(hex: Hex) -> list[Hex]:
        return [to for to, _ in ground.exits(hex) if to not in behind and to in depths]

    for depth in range(nearest, 0, -1):
        for hex in edge:
            found = [to for to in onward(hex) if depths[to] >= depth]
            behind.update(found)
            edge += found
        edge = [hex for hex in edge if onward(hex)]
        front = tuple(dict.fromkeys(to for hex in edge for to in onward(hex)))
        if 0 < len(front) <= min(WIDEST, len(edge)):
            lines.append(Line(tuple(edge), front, depth, frozenset(depths.keys() - behind)))
    return lines
