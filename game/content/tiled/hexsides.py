"""Reads parapets, gates, arches and doors from lines drawn along the corners of hexes."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import get_args

from game.content.errors import ErrorCollector, MapError
from game.content.tiled.document import Shape
from game.content.tiled.grid import Corner, Grid, Point
from game.content.tiled.terrain import UNKNOWN, TerrainMap
from game.rules.board import Hexside, HexsideKind
from game.rules.hexes import Hex
from game.rules.terrains import MASONRY

HEXSIDE_KINDS: tuple[HexsideKind, ...] = get_args(HexsideKind)
Pair = tuple[Hex, Hex]
# Naming the hex that a segment cuts across is slow, so only so many are named on a map.
_MOST_CUTS = 500


def read_hexsides(
    shapes: Mapping[str, list[Shape]], ground: TerrainMap, errors: ErrorCollector
) -> tuple[Hexside, ...]:
    """Every marked side, in an order that does not depend on how the lines were drawn."""
    marked: dict[Pair, tuple[HexsideKind, Shape]] = {}
    cuts: list[tuple[HexsideKind, Shape, Point, Point]] = []
    for kind in HEXSIDE_KINDS:  # parapets come first, for the others to override
        for shape in shapes[kind]:
            with errors.catch():
                for start, end, pair in _trace(shape, kind, ground.grid, errors):
                    if pair is None:
                        cuts.append((kind, shape, start, end))
                        continue
                    earlier, other = marked.get(pair, (kind, shape))
                    if earlier in (kind, "parapet"):
                        marked[pair] = kind, shape
                    else:
                        cause = f"the {kind} {_between(pair, ground)} lies on the {earlier} of {other.where}"
                        errors.error(shape.where, cause, "Move or delete one of them.")
    for kind, shape, start, end in cuts[:_MOST_CUTS]:
        cause = f"this {kind} cuts across hex {ground.grid.name(_crossed(start, end, ground.grid))}"
        cure = "Follow the sides of the hexes, with a point at every corner."
        errors.error(shape.where, cause, cure)
    sides = []
    for pair in sorted(marked):
        with errors.catch():
            sides.append(_hexside(pair, *marked[pair], ground))
    # A wall may be outlined where it touches the edge of the map, but there is nothing to cross there.
    return tuple(side for side in sides if all(map(ground.at, side.between)))


def _trace(
    shape: Shape, kind: HexsideKind, grid: Grid, errors: ErrorCollector
) -> Iterator[tuple[Point, Point, Pair | None]]:
    """Each segment whose ends are on corners, and the hexes either side of it if it follows a side."""
    if shape.geometry not in ("polyline", "polygon"):
        cause = f"this {kind} is drawn as a {shape.geometry}"
        raise MapError(shape.where, cause, "Draw it as a polyline along hex corners.")
    snapped = [(point, _snap(point, shape, grid, errors)) for point in shape.points]
    corners = {corner for _, corner in snapped}
    if len(corners) < 2 and None not in corners:
        cause = f"this {kind}, {grid.at_hex(shape.centre)}, has no length"
        raise MapError(shape.where, cause, "Draw it from one corner to the next.")
    for (start, a), (end, b) in pairwise(snapped + snapped[:1] if shape.geometry == "polygon" else snapped):
        if a and b and a != b:
            yield start, end, (min(a & b), max(a & b)) if len(a & b) == 2 else None


def _snap(point: Point, shape: Shape, grid: Grid, errors: ErrorCollector) -> Corner | None:
    hex = grid.hex_at(point)
    corner, gap = grid.nearest_corner(hex, point)
    if gap <= grid.reach:
        return corner
    cause = f"a point in hex {grid.name(hex)} is {gap:.0f} pixels from the nearest corner"
    cure = "Move it onto a corner; View > Snapping > Snap to Grid helps."
    errors.error(shape.where, cause, cure)
    return None


def _crossed(start: Point, end: Point, grid: Grid) -> Hex:
    """Of the hexes met at even steps along a segment, the one that it goes deepest into."""
    steps = 12
    samples = [
        (start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps)
        for step in range(1, steps)
    ]
    return grid.hex_at(min(samples, key=lambda point: grid.relative_distance(grid.hex_at(point), point)))


def _hexside(pair: Pair, kind: HexsideKind, shape: Shape, ground: TerrainMap) -> Hexside:
    terrains = [ground.at(hex) for hex in pair]
    if not (any(terrains) if kind == "parapet" else all(terrains)):
        cause = f"the {kind} {_between(pair, ground)} leads off the map"
        raise MapError(shape.where, cause, "Move it, or paint both hexes.")
    if kind in ("arch", "door") or UNKNOWN in terrains:
        return Hexside(kind, pair)
    first, second = (terrain in MASONRY for terrain in terrains)
    if first == second:
        raise MapError(
            shape.where,
            f"the {kind} {_between(pair, ground)} has a wall, tower or culvert on "
            f"{'both sides' if first else 'neither side'}, so it has no inner side",
            "Move the line, or repaint a hex so that exactly one side has.",
        )
    return Hexside(kind, (pair[1], pair[0]) if first else pair)


def _between(pair: Pair, ground: TerrainMap) -> str:
    return f"between hexes {ground.grid.name(pair[0])} and {ground.grid.name(pair[1])}"
