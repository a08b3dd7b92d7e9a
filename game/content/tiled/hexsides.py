"""Parapets, gates, arches and doors, from lines drawn along the corners of hexes."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import get_args

from game.content.tiled.document import MapFault, Shape
from game.content.tiled.grid import Corner, Grid, Point
from game.rules.board import MASONRY, Board, Hexside, HexsideKind
from game.rules.hexes import Hex

HEXSIDE_KINDS: tuple[HexsideKind, ...] = get_args(HexsideKind)
Pair = tuple[Hex, Hex]


def read_hexsides(shapes: Mapping[str, list[Shape]], grid: Grid, ground: Board) -> tuple[Hexside, ...]:
    """Every marked side, in an order that does not depend on how the lines were drawn."""
    marked: dict[Pair, tuple[HexsideKind, Shape]] = {}
    for kind in HEXSIDE_KINDS:  # parapets come first, for the others to override
        for shape in shapes[kind]:
            for pair in _trace(shape, kind, grid):
                earlier, other = marked.get(pair, (kind, shape))
                if earlier not in (kind, "parapet"):
                    raise MapFault(
                        f"{shape.where}: the {kind} {_between(pair, ground)} lies on the {earlier} of "
                        f"{other.where}. Move or delete one of them."
                    )
                marked[pair] = kind, shape
    sides = (_hexside(pair, *marked[pair], ground) for pair in sorted(marked))
    # A wall may be outlined where it touches the edge of the map, but there is nothing to cross there.
    return tuple(side for side in sides if all(hex in ground.terrain for hex in side.between))


def _trace(shape: Shape, kind: HexsideKind, grid: Grid) -> Iterator[Pair]:
    """The two hexes either side of each segment."""
    if shape.form not in ("polyline", "polygon"):
        raise MapFault(
            f"{shape.where}: this {kind} is drawn as a {shape.form}. Draw it as a polyline along hex corners."
        )
    points = shape.points + shape.points[:1] if shape.form == "polygon" else shape.points
    corners = [_snap(point, shape, grid) for point in points]
    if len(set(corners)) < 2:
        raise MapFault(f"{shape.where}: this {kind} has no length. Draw it from one corner to the next.")
    for (start, a), (end, b) in pairwise(zip(points, corners, strict=True)):
        if a == b:
            continue
        if len(a & b) != 2:
            raise MapFault(
                f"{shape.where}: this {kind} cuts across hex {grid.layout.name(_crossed(start, end, grid))}. "
                "Follow the sides of the hexes, with a point at every corner."
            )
        yield min(a & b), max(a & b)


def _snap(point: Point, shape: Shape, grid: Grid) -> Corner:
    corner, gap = grid.nearest_corner(point)
    if gap > grid.reach:
        raise MapFault(
            f"{shape.where}: a point in hex {grid.layout.name(grid.hex_at(point))} is {gap:.0f} pixels from "
            "the nearest corner. Move it onto a corner; View > Snapping > Snap to Grid helps."
        )
    return corner


def _crossed(start: Point, end: Point, grid: Grid) -> Hex:
    """Of the hexes met at even steps along a segment, the one that it goes deepest into."""
    steps = 12
    samples = [
        (start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps)
        for step in range(1, steps)
    ]
    return grid.hex_at(min(samples, key=lambda point: grid.remoteness(grid.hex_at(point), point)))


def _hexside(pair: Pair, kind: HexsideKind, shape: Shape, ground: Board) -> Hexside:
    terrains = [ground.terrain.get(hex) for hex in pair]
    what = f"{shape.where}: the {kind} {_between(pair, ground)}"
    if not (any(terrains) if kind == "parapet" else all(terrains)):
        raise MapFault(f"{what} leads off the map. Move it, or paint both hexes.")
    if kind in ("arch", "door"):
        return Hexside(kind, pair)
    first, second = (terrain in MASONRY for terrain in terrains)
    if first == second:
        raise MapFault(
            f"{what} has a wall, tower or culvert on {'both sides' if first else 'neither side'}, "
            "so it has no inner side. Move the line, or repaint a hex so that exactly one side has."
        )
    return Hexside(kind, (pair[1], pair[0]) if first else pair)


def _between(pair: Pair, ground: Board) -> str:
    return f"between hexes {ground.name(pair[0])} and {ground.name(pair[1])}"
