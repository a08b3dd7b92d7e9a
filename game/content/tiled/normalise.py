"""Checks a map's settings, takes its layers out of their groups, and makes its objects plain for pytmx."""

from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

from game.content.errors import ErrorCollector, LimitError, MapError
from game.content.tiled import limits
from game.content.tiled.grid import Grid, Point
from game.content.tiled.xml_attributes import (
    class_of,
    colour,
    integer,
    is_on,
    lenient_number,
    number,
    quoted,
    string,
    to_number,
)
from game.rules.artwork import WHITE, Colour
from game.rules.hexes import Layout
from game.rules.validation import MOST_HEXES_ACROSS

THE_MAP = "the map"
_LAYER_TAGS = ("group", "layer", "objectgroup", "imagelayer")


@dataclass(frozen=True)
class FlatLayer:
    """A layer, with what it inherits from the groups round it."""

    element: Element
    where: str
    kinds: tuple[str, ...] = ()  # its class and name, as typed
    offset: Point = (0, 0)
    tint: Colour = WHITE
    visible: bool = True
    depth: int = 0


def read_grid(root: Element, errors: ErrorCollector) -> Grid | None:
    """None if its settings are at fault. An infinite map's size is left for its tiles to give."""
    orientation = root.get("orientation", "not given")
    if orientation.strip().lower() != "hexagonal":
        raise MapError(
            THE_MAP,
            f"its orientation is {quoted(orientation)}, not hexagonal",
            'In Map Properties, set Orientation to "Hexagonal (Staggered)".',
        )
    size = layout = lengths = None
    with errors.catch():
        is_infinite = is_on(root, "infinite")
        size = (0, 0) if is_infinite else (integer(root, "width", THE_MAP), integer(root, "height", THE_MAP))
        check_size(*size)
    with errors.catch():
        layout = _layout(root)
    with errors.catch():
        lengths = _lengths(root, layout)
    if not (size and layout and lengths):
        return None
    if layout.axis == "x" and lengths[2] % 2:
        errors.warn(
            THE_MAP,
            f"its hexsidelength is odd ({lengths[2]}), so Tiled draws each column half a pixel further from "
            "where objects are measured",
            "In Map Properties, make Tile Side Length even.",
        )
    return Grid(layout, *size, *lengths)


def check_size(columns: int, rows: int) -> None:
    most = MOST_HEXES_ACROSS
    if max(columns, rows) > most:
        raise LimitError(
            THE_MAP,
            f"it is too large: {columns}x{rows} hexes, and the limit is {most}x{most}",
            "Make it smaller with Map > Resize Map, or on an infinite map erase the outlying tiles.",
        )


def _layout(root: Element) -> Layout:
    axis = root.get("staggeraxis", "y").strip().lower()
    index = root.get("staggerindex", "odd").strip().lower()
    if axis not in ("x", "y"):
        raise MapError(THE_MAP, f"its staggeraxis is {quoted(axis)}", 'Make it "x" or "y".')
    if index not in ("odd", "even"):
        raise MapError(THE_MAP, f"its staggerindex is {quoted(index)}", 'Make it "odd" or "even".')
    return Layout("x" if axis == "x" else "y", "odd" if index == "odd" else "even")


def _lengths(root: Element, layout: Layout | None) -> tuple[int, int, int]:
    width, height = (integer(root, key, THE_MAP, least=2) // 2 * 2 for key in ("tilewidth", "tileheight"))
    side = int(number(root, "hexsidelength", THE_MAP))
    length = max(width, height) if layout is None else width if layout.axis == "x" else height
    if not 0 < side <= length:
        raise MapError(
            THE_MAP,
            f"its hexsidelength is {side}, which makes no hexagon",
            f"In Map Properties, set Tile Side Length to about {length // 2}.",
        )
    return width, height, side


def flatten(root: Element, budget: limits.Budget) -> Iterator[FlatLayer]:
    """The layers from the bottom up, out of their groups."""
    pending = [FlatLayer(root, THE_MAP)]
    while pending:
        layer = pending.pop()
        if layer.element.tag not in ("map", "group"):
            yield layer
            continue
        limits.DEPTH.check(layer.depth, layer.where)
        children = [child for child in layer.element if child.tag in _LAYER_TAGS]
        budget.spend(limits.LAYERS, len(children), THE_MAP)
        pending += [_within(layer, child) for child in reversed(children)]


def _within(group: FlatLayer, element: Element) -> FlatLayer:
    name = string(element, "name", "a layer")
    where = f"layer {quoted(name)}"
    x, y = group.offset
    red, green, blue, alpha = (
        outer * inner / 255
        for outer, inner in zip(group.tint, colour(element, "tintcolor") or WHITE, strict=True)
    )
    opacity = min(max(lenient_number(element, "opacity", 1), 0), 1)
    return FlatLayer(
        element,
        where,
        (class_of(element, where), name),
        (x + number(element, "offsetx", where), y + number(element, "offsety", where)),
        (round(red), round(green), round(blue), round(alpha * opacity)),
        group.visible and is_on(element, "visible", default=True),
        group.depth + 1,
    )


def plain_object(element: Element, line: Element | None, offset: Point, where: str) -> Element:
    """An object with nothing but its geometry, moved by its layer's offset."""
    values = {key: number(element, key, where) for key in ("x", "y", "width", "height", "rotation")}
    values["x"] += offset[0]
    values["y"] += offset[1]
    plain = Element("object", {key: str(value) for key, value in values.items()})
    if line is not None:
        points = line.get("points", "")
        pairs = [pair.split(",") for pair in points.split(maxsplit=points.count(","))]
        if not pairs or any(len(pair) != 2 for pair in pairs):
            raise MapError(where, "its points are not a list of x,y pairs", "Draw it again.")
        for x, y in pairs:
            to_number(x, where, "a point's x")
            to_number(y, where, "a point's y")
        SubElement(plain, line.tag, points=points)
    return plain
