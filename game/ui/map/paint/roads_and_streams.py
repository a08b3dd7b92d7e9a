"""Finds the curves along which streams, roads and dikes run from hex to hex."""

from collections.abc import Callable
from itertools import combinations

from pygame import Vector2

from game.rules.hexes import Hex, distance, neighbours
from game.rules.terrains import MASONRY
from game.ui.map.paint.shapes import Points, bend, noise, normals, warp
from game.ui.map.paint.terrain_layout import ROUTES, Land

Links = Callable[[Land, Hex], list[Hex]]

DROPS = frozenset({"chasm", "fissure"})
# How readily a bridge or stair leads to each terrain; to any other, 1.
LANDINGS = {"road": 4, "bridge": 4, "stair": 3, "floor": 2, "stream": -2}
LANDINGS |= dict.fromkeys(("water", "rock", *DROPS), -6)
# The same across a marked hexside, whatever the terrain.
HEXSIDE_LANDINGS = {"gate": 5, "arch": 5, "door": 5, "parapet": -6}


def crossing(land: Land, hex: Hex) -> list[Hex]:
    """The two neighbours that a bridge or stair most likely joins."""

    def appeal(other: Hex) -> int:
        return HEXSIDE_LANDINGS.get(land.side(hex, other) or "", LANDINGS.get(land[other], 1))

    def merit(pair: tuple[Hex, Hex]) -> float:
        length = land.centre(pair[0]).distance_to(land.centre(pair[1]))
        return appeal(pair[0]) + appeal(pair[1]) + length + sum(is_gap(land, hex, end) for end in pair) / 10

    return list(max((pair for pair in combinations(neighbours(hex), 2) if distance(*pair) == 2), key=merit))


def is_gap(land: Land, hex: Hex, other: Hex) -> bool:
    """Whether a neighbour is a drop with footing straight beyond it, as where a span has fallen."""
    beyond = neighbours(other)[neighbours(hex).index(other)]
    return land[other] in DROPS and land[beyond] not in DROPS | {"rock"}


def _chain(hex: Hex, belongs: Callable[[Hex], bool]) -> list[Hex]:
    """The neighbours that belong. Of three that all touch, two are not joined, to avoid a ring."""
    around = neighbours(hex)
    return [
        other
        for i, other in enumerate(around)
        if belongs(other) and not (i % 3 == 0 and (belongs(around[i - 1]) or belongs(around[i + 1])))
    ]


def carries_stream(land: Land, hex: Hex) -> bool:
    banks = land.beside(hex, {"stream"})
    if land[hex] == "rubble":
        is_between_banks = any(distance(*pair) == 2 for pair in combinations(banks, 2))
        return is_between_banks and bool(land.beside(hex, MASONRY))
    return land[hex] == "stream" or (land[hex] in ("bridge", "culvert") and bool(banks))


def stream_links(land: Land, hex: Hex) -> list[Hex]:
    links = _chain(hex, lambda other: carries_stream(land, other))
    return links + land.beside(hex, {"water"})[:1] if len(links) < 2 else links


def road_links(land: Land, hex: Hex) -> list[Hex]:
    if land[hex] == "bridge":
        return crossing(land, hex)
    links = _chain(hex, lambda other: land[other] == "road")
    for other in neighbours(hex):
        is_way_in = land.side(hex, other) in ("gate", "arch", "door")
        if is_way_in or (land[other] == "bridge" and hex in crossing(land, other)):
            links += [] if other in links else [other]
    if len(links) < 2:
        ends = land.beside(hex, {"village", "court", "stair", "floor", "rubble"})
        links += [other for other in ends if not land.side(hex, other)][:1]
    return links


def dike_links(land: Land, hex: Hex) -> list[Hex]:
    """A dike runs on to the far side of its last hex."""
    links = _chain(hex, lambda other: land[other] == "dike") or [neighbours(hex)[0]]
    if len(links) == 1:
        links.append(neighbours(hex)[neighbours(hex).index(links[0]) - 3])
    return links


def _node(land: Land, hex: Hex, links: Links) -> Vector2:
    """The point that a route bends around in a hex: drawn towards its neighbours, which eases the zigzag."""
    middle = land.centre(hex)
    if land[hex] not in ROUTES or not (others := links(land, hex)):
        return middle
    mean = sum(map(land.centre, others), Vector2()) / len(others)
    return warp(middle.lerp(mean, 0.3 if len(others) > 1 else 0), 1.7, 0.17)


def courses(land: Land, hex: Hex, links: Links) -> list[Points]:
    """A route's curves through a hex. Each ends where the next hex's begins."""
    node, others = _node(land, hex, links), links(land, hex)

    def joint(other: Hex) -> Vector2:
        if land[other] == land[hex]:
            return (node + _node(land, other, links)) / 2
        return land.centre(hex).lerp(land.centre(other), 0.8 if land[other] == "water" else 0.5)

    joints = [joint(other) for other in others] or [node - (0.6, 0.2)]
    if len(joints) == 1:
        return [bend(joints[0], node, warp(node + (node - joints[0]) * 0.7, 0.9, 0.2))]
    first, last = max(combinations(joints, 2), key=lambda pair: pair[0].distance_to(pair[1]))
    branches = [bend(end, node, last) for end in joints if end is not first and end is not last]
    return [bend(first, node, last), *branches]


def ribbon(course: Points, width: float, waver: float, *, taper: bool = False) -> Points:
    """The outline of a band along a course, with uneven sides and a little over at each end."""
    start, end = course[0] - (course[1] - course[0]) * 0.15, course[-1] + (course[-1] - course[-2]) * 0.15
    line = [start, *course[1:-1], end]
    left: Points = []
    right: Points = []
    for i, (point, normal) in enumerate(zip(line, normals(line), strict=True)):
        share = 1 - 0.85 * (i / (len(line) - 1)) ** 2 if taper else 1
        for bank, side in ((left, -normal), (right, normal)):
            bank.append(point + side * share * (width / 2 + waver * noise(point + side * 0.4, 0.7)))
    return left + right[::-1]
