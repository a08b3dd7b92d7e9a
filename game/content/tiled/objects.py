"""Sorts a map's objects by class, and reads its places, areas, labels and units."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from game.content.names import fold, near_miss
from game.content.tiled.document import MapFault, Shape
from game.content.tiled.grid import Grid, Point
from game.content.tiled.hexsides import HEXSIDE_KINDS
from game.rules.board import Area, Board, Label, Place
from game.rules.hexes import Hex

# Each class that an author may type, and what it makes.
CLASSES = {name: name for name in (*HEXSIDE_KINDS, "place", "label", "area", "unit")} | {"deployment": "area"}


@dataclass(frozen=True)
class MapUnit:
    """A `unit` object, for a scenario to make sense of. `where` locates it in an error message."""

    name: str
    hex: Hex
    properties: dict[str, str]
    where: str


def classify(shapes: Iterable[Shape], warnings: list[str]) -> dict[str, list[Shape]]:
    """The objects of each class. The rest are the author's notes."""
    classes: dict[str, list[Shape]] = {name: [] for name in CLASSES.values()}
    for shape in shapes:
        typed = (shape.kind,) if shape.kind else shape.layer_kinds
        kind = next((CLASSES[fold(name)] for name in typed if fold(name) in CLASSES), None)
        if shape.form == "text" and not shape.kind and kind != "label":
            continue
        if kind:
            classes[kind].append(shape)
        elif doubt := _doubt(shape, typed):
            warnings.append(doubt)
    return classes


def _doubt(shape: Shape, typed: tuple[str, ...]) -> str | None:
    """A warning for a note that looks meant as something more."""
    for name in typed:
        if meant := near_miss(name, CLASSES):
            return f'{shape.where} is ignored: "{name}" is not a known class. Did you mean "{meant}"?'
    if not shape.kind and fold(shape.name) in HEXSIDE_KINDS:
        return f'{shape.where} is ignored: it has no class. Did you mean "{fold(shape.name)}" as its class?'
    return None


def read_places(shapes: Iterable[Shape], grid: Grid, ground: Board) -> tuple[Place, ...]:
    seen: dict[str, Shape] = {}
    for shape in shapes:
        first = seen.setdefault(fold(_name(shape, "place")), shape)
        if first is not shape:
            raise MapFault(f"{shape.where}: this place has the same name as {first.where}. Rename one.")
    return tuple(
        Place(
            _name(shape, "place"),
            _hex(shape, grid, ground),
            *(shape.properties.get(key, "") for key in ("mark", "region", "art")),
        )
        for shape in seen.values()
    )


def read_units(shapes: Iterable[Shape], grid: Grid, ground: Board) -> tuple[MapUnit, ...]:
    return tuple(
        MapUnit(shape.name, _hex(shape, grid, ground), shape.properties, shape.where) for shape in shapes
    )


def read_areas(shapes: Iterable[Shape], grid: Grid, ground: Board) -> tuple[Area, ...]:
    """Objects of one name make one area, spelt as the first of them is."""
    areas: dict[str, tuple[str, set[Hex]]] = {}
    for shape in shapes:
        name = _name(shape, "area")
        hexes = _covered(shape, grid) & ground.terrain.keys()
        if not hexes:
            raise MapFault(f"{shape.where}: this area holds the centre of no hex. Move or enlarge it.")
        areas.setdefault(fold(name), (name, set()))[1].update(hexes)
    return tuple(
        Area(name, tuple(sorted(hexes, key=lambda hex: grid.layout.cell(hex)[::-1])))
        for name, hexes in areas.values()
    )


def read_labels(shapes: Iterable[Shape], grid: Grid, warnings: list[str]) -> tuple[Label, ...]:
    labels = []
    for shape in shapes:
        text = " ".join((shape.text or shape.properties.get("text") or shape.name).split())
        size = shape.properties.get("size", "2")
        if not text:
            raise MapFault(f"{shape.where}: this label has no text. Give it a name.")
        if size not in ("1", "2", "3"):
            raise MapFault(f'{shape.where}: this label\'s size is "{size}". Make it 1, 2 or 3.')
        hex = grid.hex_at(shape.centre)
        if not grid.spans(hex):
            warnings.append(f"{shape.where} is ignored: this label is off the map. Move it onto a hex.")
            continue
        (x, y), (hex_x, hex_y) = shape.centre, grid.centre(hex)
        shift = round(100 * (x - hex_x) / grid.width), round(100 * (y - hex_y) / grid.height)
        labels.append(Label(text, hex, int(size), (round(shape.rotation) + 180) % 360 - 180, shift))
    return tuple(labels)


def _name(shape: Shape, kind: str) -> str:
    name = shape.name or shape.text
    if not name:
        raise MapFault(f"{shape.where}: this {kind} has no name. Give it one.")
    return name


def _hex(shape: Shape, grid: Grid, ground: Board) -> Hex:
    hex = grid.hex_at(shape.centre)
    if hex not in ground.terrain:
        raise MapFault(f"{shape.where} is off the map, at {ground.name(hex)}. Move it onto a painted hex.")
    return hex


def _covered(shape: Shape, grid: Grid) -> set[Hex]:
    """The hexes whose centres a shape holds, or the one that a point is in."""
    if shape.form in ("polyline", "capsule"):
        raise MapFault(
            f"{shape.where}: this area is a {shape.form}. Draw a rectangle, ellipse, closed polygon or point."
        )
    if len(set(shape.points)) == 1:
        return {grid.hex_at(shape.centre)}
    holds = _in_ellipse if shape.form == "ellipse" else _in_polygon
    return {hex for hex in grid.hexes_around(shape.points) if holds(shape.points, grid.centre(hex))}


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


def _in_polygon(outline: tuple[Point, ...], point: Point) -> bool:
    """A ray from a point inside crosses the outline an odd number of times. The outline counts as inside."""
    x, y = point
    inside = False
    for (x0, y0), (x1, y1) in pairwise((*outline, outline[0])):
        turn = (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)
        if turn == 0 and min(x0, x1) <= x <= max(x0, x1) and min(y0, y1) <= y <= max(y0, y1):
            return True
        if (y0 > y) != (y1 > y) and (turn > 0) == (y1 > y0):
            inside = not inside
    return inside
