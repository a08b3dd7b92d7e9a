"""Reads a map's named areas: the hexes whose centres lie inside some shapes."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise

from game.content.errors import ErrorCollector, MapError
from game.content.name_matching import fold
from game.content.tiled import limits
from game.content.tiled.document import Shape
from game.content.tiled.grid import Grid, Point
from game.content.tiled.objects import checked_label, name_of
from game.content.tiled.properties import whole_number
from game.content.tiled.terrain import TerrainMap
from game.rules.board import GREATEST_HEIGHT, Area
from game.rules.hexes import Hex

# A centre this near to an outline, in pixels, is on it.
_EPSILON = 1e-9


def check_areas(shapes: list[Shape], grid: Grid, budget: limits.Budget) -> None:
    for shape in shapes:
        limits.AREA_POINTS.check(len(shape.points), shape.where)
        limits.LABEL.check(len(shape.name or shape.text), shape.where)
        cols, rows = grid.box_around(shape.points)
        budget.spend(limits.AREA_HEXES, len(cols) * len(rows), shape.where)


def read_areas(shapes: list[Shape], ground: TerrainMap, errors: ErrorCollector) -> tuple[Area, ...]:
    """Objects of one name make one area, spelt as the first of them is. Any may give its height or art."""
    areas: dict[str, tuple[str, set[Hex]]] = {}
    heights: dict[str, int] = {}
    arts: dict[str, str] = {}
    grid = ground.grid
    for shape in shapes:
        with errors.catch():
            name = name_of(shape, "area", grid)
            hexes = set(filter(ground.at, _covered(shape, grid)))
            if not hexes and ground.is_complete:
                cause = f"this area, {grid.at_hex(shape.centre)}, holds the centre of no hex"
                raise MapError(shape.where, cause, "Move or enlarge it.")
            areas.setdefault(fold(name), (name, set()))[1].update(hexes)
            if art := checked_label(shape.properties.get("art", ""), shape.where):
                arts.setdefault(fold(name), art)
            height = whole_number(shape.properties, "height", GREATEST_HEIGHT, shape.where)
            if height is not None and (other := heights.setdefault(fold(name), height)) != height:
                cause = f"its height is {height}, but another area of its name has the height {other}"
                raise MapError(shape.where, cause, "Give them one height, or different names.")
    return tuple(
        Area(
            name,
            tuple(sorted(hexes, key=lambda hex: grid.layout.cell(hex)[::-1])),
            heights.get(key, 0),
            arts.get(key, ""),
        )
        for key, (name, hexes) in areas.items()
    )


def _covered(shape: Shape, grid: Grid) -> list[Hex]:
    """The hexes whose centres a shape holds, or the one that a point is in."""
    if shape.geometry in ("polyline", "capsule"):
        cure = "Draw a rectangle, ellipse, closed polygon or point."
        raise MapError(shape.where, f"this area is a {shape.geometry}", cure)
    if len(set(shape.points)) == 1:
        return [grid.hex_at(shape.centre)]
    holds = partial(_in_ellipse, shape.points) if shape.geometry == "ellipse" else _in_polygon(shape.points)
    cols, rows = grid.box_around(shape.points)
    return [hex for row in rows for col in cols if holds(grid.centre(hex := grid.layout.hex(col, row)))]


def _in_ellipse(box: tuple[Point, ...], point: Point) -> bool:
    (x0, y0), top_right, _, bottom_left = box
    reach = 0.0
    for x1, y1 in (top_right, bottom_left):
        length_squared = (x1 - x0) ** 2 + (y1 - y0) ** 2
        if not length_squared:
            return False
        along = ((point[0] - x0) * (x1 - x0) + (point[1] - y0) * (y1 - y0)) / length_squared
        reach += (2 * along - 1) ** 2
    return reach <= 1


def _in_polygon(outline: tuple[Point, ...]) -> Callable[[Point], bool]:
    """A ray from a point inside crosses the outline an odd number of times. The outline counts as inside."""
    edges = [(*start, *end) for start, end in pairwise((*outline, outline[0]))]

    @cache
    def crossings(y: float, is_below: bool) -> list[float]:
        """Where the outline crosses a level line, just below or above `y`."""
        if is_below:
            cut = [edge for edge in edges if (edge[1] > y) != (edge[3] > y)]
        else:
            cut = [edge for edge in edges if (edge[1] < y) != (edge[3] < y)]
        return sorted(x0 + (x1 - x0) * (y - y0) / (y1 - y0) for x0, y0, x1, y1 in cut)

    levels = {y for _, y in outline}

    def holds(point: Point) -> bool:
        x, y = point
        for is_below in (True, False) if y in levels else (True,):
            xs = crossings(y, is_below)
            passed = bisect_left(xs, x - _EPSILON)
            if passed % 2 or (passed < len(xs) and xs[passed] <= x + _EPSILON):
                return True
        return False

    return holds
