"""Checks a map's XML, and rewrites its layers and objects in the plain form that pytmx reads correctly."""

import zlib
from base64 import b64decode
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

from game.content.names import fold
from game.content.tiled.document import MapFault
from game.content.tiled.elements import LARGEST, number, to_number, whole
from game.content.tiled.grid import Grid, Point
from game.rules.hexes import Layout

MOST_HEXES_ACROSS = 400
_USE_CSV = "In Map Properties, set Tile Layer Format to CSV and save again."
_NOT_INFINITE = "infinite maps are not supported. In Map Properties, untick Infinite and save again."


@dataclass(frozen=True)
class Layer:
    """A tile or object layer, with what it inherits from the groups round it."""

    element: Element
    where: str
    offset: Point
    visible: bool


def read_grid(root: Element) -> Grid:
    orientation = root.get("orientation", "not given")
    if fold(orientation) != "hexagonal":
        raise MapFault(
            f"the map's orientation is {orientation}, not hexagonal. "
            'In Map Properties, set Orientation to "Hexagonal (Staggered)".'
        )
    if number(root, "infinite", "the map"):
        raise MapFault(_NOT_INFINITE)
    columns, rows = (whole(root, key, "the map") for key in ("width", "height"))
    if max(columns, rows) > MOST_HEXES_ACROSS:
        raise MapFault(
            f"the map is too large: {columns}x{rows} hexes, and the limit is "
            f"{MOST_HEXES_ACROSS}x{MOST_HEXES_ACROSS}. Make it smaller with Map > Resize Map."
        )
    axis, index = fold(root.get("staggeraxis", "y")), fold(root.get("staggerindex", "odd"))
    if axis not in ("x", "y"):
        raise MapFault(f'the map\'s staggeraxis is "{axis}". Make it "x" or "y".')
    if index not in ("odd", "even"):
        raise MapFault(f'the map\'s staggerindex is "{index}". Make it "odd" or "even".')
    layout = Layout("x" if axis == "x" else "y", "odd" if index == "odd" else "even")
    width, height = (whole(root, key, "the map", least=2) // 2 * 2 for key in ("tilewidth", "tileheight"))
    side = int(number(root, "hexsidelength", "the map"))
    length = width if axis == "x" else height
    if not 0 < side <= length:
        raise MapFault(
            f"the map's hexsidelength is {side}, which makes no hexagon. "
            f"In Map Properties, set Tile Side Length to about {length // 2}."
        )
    return Grid(layout, columns, rows, width, height, side)


def flatten(root: Element) -> Iterator[Layer]:
    """The layers from the bottom up, out of their groups."""
    pending = [Layer(root, "the map", (0, 0), visible=True)]
    while pending:
        layer = pending.pop()
        if layer.element.tag in ("layer", "objectgroup"):
            yield layer
            continue
        children = [child for child in layer.element if child.tag in ("group", "layer", "objectgroup")]
        pending += [_within(layer, child) for child in reversed(children)]


def _within(group: Layer, element: Element) -> Layer:
    where = f'layer "{element.get("name", "")}"'
    x, y = group.offset
    offset = x + number(element, "offsetx", where), y + number(element, "offsety", where)
    return Layer(
        element, where, offset, group.visible and fold(element.get("visible", "1")) not in ("0", "false")
    )


def plain_tile_layer(layer: Layer, grid: Grid) -> Element:
    """A layer with nothing but its size and its data, which is sound and fills the map exactly."""
    where, data = layer.where, layer.element.find("data")
    if data is None:
        raise MapFault(f"{where} has no tile data. Delete the layer, or save the map again from Tiled.")
    if data.find("chunk") is not None:
        raise MapFault(f"{where} is in chunks, and {_NOT_INFINITE}")
    for key, size in (("width", grid.columns), ("height", grid.rows)):
        if key in layer.element.attrib and whole(layer.element, key, where) != size:
            raise MapFault(f"{where}: its {key} is not the map's, {size}. Mend it with Map > Resize Map.")
    encoding, compression = data.get("encoding", "XML"), data.get("compression", "")
    text = (data.text or "").strip()
    if encoding == "csv":
        text = text.removesuffix(",")
        count: float = _count_csv(text, where, grid)
    elif encoding == "base64" and compression in ("", "zlib", "gzip"):
        count = _count_base64(text, compression, where, grid)
    else:
        raise MapFault(f"{where} is stored as {compression or encoding}, which is not supported. {_USE_CSV}")
    needed = grid.columns * grid.rows
    if count != needed:
        found = f"only {int(count)}" if count < needed else "too many"
        raise MapFault(
            f"{where} has {found} tiles, and a {grid.columns}x{grid.rows} map needs {needed}. "
            "Correct its data, or restore the file from a copy."
        )
    plain = Element("layer", width=str(grid.columns), height=str(grid.rows))
    SubElement(plain, "data", encoding=encoding, compression=compression).text = text
    return plain


def _count_csv(text: str, where: str, grid: Grid) -> int:
    cells = [cell.strip() for cell in text.split(",")] if text else []
    for position, cell in enumerate(cells):
        if not (cell.isdecimal() and len(cell) <= len(str(LARGEST)) and int(cell) < LARGEST):
            row, col = divmod(position, grid.columns)
            raise MapFault(f"{where}, hex {col},{row}: {cell[:20]!r} is not a tile's number. Correct it.")
    return len(cells)


def _count_base64(text: str, compression: str, where: str, grid: Grid) -> float:
    """Unpacks no more than it takes to see that there is too much: pytmx would unpack gigabytes."""
    damaged = f"{where}: its {compression or 'base64'} data is damaged. Restore the file from a copy."
    limit = 4 * grid.columns * grid.rows + 1
    try:
        packed = b64decode(text)
        if not compression:
            return len(packed) / 4
        stream = zlib.decompressobj(zlib.MAX_WBITS | (16 if compression == "gzip" else 0))
        size = len(stream.decompress(packed, limit))
    except (ValueError, zlib.error) as error:
        raise MapFault(damaged) from error
    if size < limit and (not stream.eof or stream.unused_data):
        raise MapFault(damaged)
    return size / 4


def plain_object(element: Element, offset: Point, where: str) -> Element:
    """An object with nothing but its geometry, moved by its layer's offset."""
    if "template" in element.attrib:
        raise MapFault(
            f'{where} comes from the template "{element.get("template")}", and templates are not supported. '
            "In Tiled, right-click the object, choose Detach and save again."
        )
    values = {key: number(element, key, where) for key in ("x", "y", "width", "height", "rotation")}
    values["x"] += offset[0]
    values["y"] += offset[1]
    plain = Element("object", {key: str(value) for key, value in values.items()})
    for line in (*element.findall("polygon"), *element.findall("polyline")):
        points = line.get("points", "")
        pairs = [pair.split(",") for pair in points.split()]
        if not pairs or any(len(pair) != 2 for pair in pairs):
            raise MapFault(f"{where}: its points are not a list of x,y pairs. Draw it again.")
        for x, y in pairs:
            to_number(x, f"{where}: a point's x")
            to_number(y, f"{where}: a point's y")
        SubElement(plain, line.tag, points=points)
    return plain
