"""Finds connected regions of hexes, and their outlines with the hex zigzag smoothed away."""

from collections.abc import Callable, Collection
from itertools import pairwise
from typing import NamedTuple

from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.ui.map.paint.shapes import Points
from game.ui.map.paint.terrain_layout import Land


class Footprint(NamedTuple):
    """One hex's part of a region's outline, clockwise, and those of its edges that are the region's own."""

    outline: Points
    edges: list[tuple[Vector2, Vector2]]


def footprint(land: Land, hex: Hex, belongs: Callable[[Hex], bool]) -> Footprint:
    """Cut the corners that jut out and fill those that bite in, so that a row of hexes has straight sides.

    A corner stays where a marked hexside ends, since the rules care for exactly where those are.
    """
    corners, around = land.corners(hex), neighbours(hex)
    points: list[tuple[Vector2, bool]] = []  # each with whether it is the middle of an outer side
    for i, corner in enumerate(corners):
        a, b = around[i], around[(i + 1) % 6]
        has_a, has_b = belongs(a), belongs(b)
        if not has_a:
            points.append(((corners[i - 1] + corner) / 2, True))
        if (has_a and has_b) or land.side(hex, a) or land.side(hex, b) or land.side(a, b):
            points.append((corner, False))
        elif has_a or has_b:
            shared_from = corners[i - 1] if has_a else corners[(i + 1) % 6]
            points.append((corner + (corner - shared_from) / 4, False))
    edges = [(a, b) for (a, outer), (b, next_outer) in pairwise(points + points[:1]) if outer or next_outer]
    return Footprint([point for point, _ in points], edges)


def region(start: Hex, belongs: Callable[[Hex], bool]) -> list[Hex]:
    """The hexes that belong and are joined to the start, in a fixed order."""
    found, frontier = {start}, [start]
    while frontier:
        fresh = [hex for hex in neighbours(frontier.pop()) if hex not in found and belongs(hex)]
        found.update(fresh)
        frontier += fresh
    return sorted(found)


def loops(land: Land, hexes: Collection[Hex], reach: float) -> list[Points]:
    """A region's boundaries, with the region on their right, `reach` of the way to the hexes outside it."""
    inside = set(hexes)
    left = {(hex, i): None for hex in hexes for i in range(6) if neighbours(hex)[i] not in inside}
    boundaries = []
    while left:
        hex, i = next(iter(left))
        boundary = []
        while (hex, i) in left:
            del left[hex, i]
            boundary.append(land.centre(hex).lerp(land.centre(neighbours(hex)[i]), reach))
            ahead = neighbours(hex)[(i + 1) % 6]
            hex, i = (ahead, (i - 1) % 6) if ahead in inside else (hex, (i + 1) % 6)
        boundaries.append(boundary)
    return boundaries
