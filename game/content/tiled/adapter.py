"""The one place that uses pytmx, which unpacks the tile layers and lays out the objects.

pytmx misreads or rejects much that Tiled writes (groups, offsets, `class`, many property names), so it is
handed only the plain elements that `tidy` makes. Names, classes and properties come from the originals.
"""

import os
from pathlib import Path
from xml.etree.ElementTree import Element

from game.content.tiled import tidy
from game.content.tiled.document import Document, Form, MapFault, Shape, Tile, TileLayer
from game.content.tiled.elements import class_of, parse_file, properties_of, whole
from game.content.tiled.grid import Grid, Point
from game.content.tiled.tilesets import TILE_BITS, Tileset, owner, read_tilesets

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # pytmx imports pygame, which would print a banner

import pytmx
from pytmx.pytmx import Point as PytmxPoint
from pytmx.pytmx import rotate

_FORMS: tuple[Form, ...] = ("polyline", "polygon", "point", "ellipse", "capsule", "text")
# Where in a tile object's box its position lies, in widths and heights from the top left.
_ANCHORS = {
    "topleft": (0, 0), "top": (0.5, 0), "topright": (1, 0),
    "left": (0, 0.5), "center": (0.5, 0.5), "right": (1, 0.5),
    "bottomleft": (0, 1), "bottom": (0.5, 1), "bottomright": (1, 1),
}  # fmt: skip


def read_document(path: Path, warnings: list[str]) -> Document:
    root = parse_file(path, "map", ".tmx")
    grid = tidy.read_grid(root)
    if grid.layout.axis == "x" and grid.side % 2:
        warnings.append(
            f"the map's hexsidelength is odd ({grid.side}), so Tiled draws each column half a pixel further "
            "from where objects are measured. In Map Properties, make Tile Side Length even."
        )
    tilesets = read_tilesets(root, path.parent, warnings)
    document = Document(grid, [], [])
    for layer in tidy.flatten(root):
        if layer.element.tag == "objectgroup":
            document.shapes.extend(_read_shapes(layer, tilesets))
        elif layer.visible:
            document.layers.append(_read_tile_layer(layer, grid, tilesets))
    return document


def _parse(layer: Element) -> pytmx.TiledMap:
    """A map of one plain layer."""
    root = Element("map")
    root.append(layer)
    return pytmx.TiledMap().parse_xml(root)


def _read_tile_layer(layer: tidy.Layer, grid: Grid, tilesets: list[Tileset]) -> TileLayer:
    parsed = _parse(tidy.plain_tile_layer(layer, grid))
    rows: list[list[int]] = parsed.layers[0].data
    tiles: dict[int, Tile | None] = {0: None}
    # pytmx numbers the tiles afresh, and leaves the 120-degree flag in Tiled's number.
    for key, flagged in parsed.tiledgidmap.items():
        gid = flagged & TILE_BITS
        tileset = owner(tilesets, gid)
        if gid and tileset is None:
            row = next(row for row, keys in enumerate(rows) if key in keys)
            raise _no_such_tile(f"{layer.where}, hex {rows[row].index(key)},{row}", gid)
        tiles[key] = tileset.tile(gid) if tileset else None
    return TileLayer(layer.where, layer.offset, [[tiles[key] for key in keys] for keys in rows])


def _read_shapes(layer: tidy.Layer, tilesets: list[Tileset]) -> list[Shape]:
    elements = layer.element.findall("object")
    group = Element("objectgroup")
    group.extend([tidy.plain_object(element, layer.offset, _locate(element, layer)) for element in elements])
    parsed = _parse(group).layers[0]
    return [
        _shape(element, placed, layer, tilesets) for element, placed in zip(elements, parsed, strict=True)
    ]


def _shape(element: Element, placed: pytmx.TiledObject, layer: tidy.Layer, tilesets: list[Tileset]) -> Shape:
    where = _locate(element, layer)
    kind, properties = class_of(element), properties_of(element)
    form: Form = next((form for form in _FORMS if element.find(form) is not None), "rectangle")
    anchor: Point = (0, 0)
    if "gid" in element.attrib:
        gid = whole(element, "gid", where) & TILE_BITS
        tileset = owner(tilesets, gid)
        if tileset is None:
            raise _no_such_tile(where, gid)
        tile = tileset.element(gid)
        form, kind, properties = "tile", kind or class_of(tile), properties_of(tile) | properties
        anchor = _ANCHORS.get(tileset.alignment, _ANCHORS["bottomleft"])
    points = placed.points if form in ("polyline", "polygon") else _box(placed, anchor)
    return Shape(
        where=where,
        name=element.get("name", "").strip(),
        kind=kind,
        layer_kinds=(class_of(layer.element), layer.element.get("name", "")),
        form=form,
        points=tuple(rotate(points, placed, placed.rotation)),
        rotation=placed.rotation,
        text=element.findtext("text", "").strip(),
        properties=properties,
    )


def _box(placed: pytmx.TiledObject, anchor: Point) -> list[PytmxPoint]:
    return [
        PytmxPoint(placed.x + (x - anchor[0]) * placed.width, placed.y + (y - anchor[1]) * placed.height)
        for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))
    ]


def _locate(element: Element, layer: tidy.Layer) -> str:
    name = element.get("name", "").strip()
    words = ("object", element.get("id"), name and f'"{name}"', "on", layer.where)
    return " ".join(word for word in words if word)


def _no_such_tile(where: str, gid: int) -> MapFault:
    return MapFault(f"{where}: tile {gid} is in none of the map's tilesets. Replace it, or add its tileset.")
