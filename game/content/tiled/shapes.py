"""Reads a map's objects as `Shape`s, with what they inherit from their templates and tiles."""

from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from game.content.errors import ErrorCollector, MapError
from game.content.tiled import limits
from game.content.tiled.document import TILE_BITS, Geometry, Shape
from game.content.tiled.normalise import FlatLayer, plain_object
from game.content.tiled.pytmx_adapter import outline_of
from game.content.tiled.tilesets import GidTable, TilesetCache
from game.content.tiled.xml_attributes import (
    class_of,
    integer,
    is_on,
    lenient_number,
    number,
    properties_of,
    quoted,
    string,
)

_GEOMETRIES: tuple[Geometry, ...] = ("polyline", "polygon", "point", "ellipse", "capsule", "text")


class _Template(NamedTuple):
    tiled_object: Element
    gid_table: GidTable


class ShapeReader:
    def __init__(
        self, cache: TilesetCache, gid_table: GidTable, folder: Path, errors: ErrorCollector
    ) -> None:
        self._cache, self._gid_table, self._folder, self._errors = cache, gid_table, folder, errors
        self._budget = cache.files.budget
        self._paths: dict[str, Path] = {}
        self._gid_tables: dict[Element, GidTable] = {}

    def read(self, layer: FlatLayer) -> tuple[list[Shape], list[Shape]]:
        """A layer's objects, and then its visible tile objects in the order that Tiled draws them."""
        elements = layer.element.findall("object")
        self._budget.spend(limits.OBJECTS, len(elements), layer.where)
        shapes, drawn = [], []
        for element in elements:
            with self._errors.catch():
                template = self._template(element, layer)
                merged = Element("object", template.tiled_object.attrib | element.attrib)
                if shape := self._shape(element, merged, template, layer):
                    shapes.append(shape)
                    if shape.tile and is_on(merged, "visible", default=True):
                        drawn.append((lenient_number(element, "y"), shape))
        if layer.element.get("draworder") != "index":
            drawn.sort(key=lambda pair: pair[0])
        return shapes, [shape for _, shape in drawn]

    def _template(self, element: Element, layer: FlatLayer) -> _Template:
        source, files = string(element, "template", layer.where), self._cache.files
        if not source:
            return _Template(Element("object"), self._gid_table)
        where = f"template {quoted(source)}"
        if source not in self._paths:
            limits.FILES.check(len(self._paths), where)
            self._paths[source] = files.find(self._folder, source, where)
        root, folder, cost = files.parse(self._paths[source], "template", where)
        files.charge(cost, where)
        tiled_object = root.find("object")
        if tiled_object is None:
            raise MapError(where, "it holds no object", "Save the template again from Tiled.")
        if root not in self._gid_tables:
            self._gid_tables[root] = self._cache.gid_table(root, folder)
        return _Template(tiled_object, self._gid_tables[root])

    def _shape(self, own: Element, merged: Element, template: _Template, layer: FlatLayer) -> Shape | None:
        """None for a tile object whose tileset could not be read."""
        name = string(merged, "name", layer.where)
        words = ("object", own.get("id", "")[:20], name and quoted(name), "on", layer.where)
        where = " ".join(filter(None, words))
        geometry, drawing = _geometry(own) or _geometry(template.tiled_object) or ("rectangle", own)
        kind = class_of(own, where) or class_of(template.tiled_object, where)
        properties = properties_of(template.tiled_object, where) | properties_of(own, where)
        tile, gid = None, 0
        if "gid" in merged.attrib:
            gid = integer(merged, "gid", where)
            tile = (self._gid_table if "gid" in own.attrib else template.gid_table).tile(gid, where)
            if tile is None:
                return None
            # A tile's terrain is for where it is painted, and says nothing of an object.
            inherited = {key: value for key, value in tile.properties.items() if key != "terrain"}
            geometry, kind, properties = "tile", kind or tile.kind, inherited | properties
        line = drawing if geometry in ("polyline", "polygon") else None
        self._budget.spend(limits.POINTS, 0 if line is None else line.get("points", "").count(","), where)
        text = (drawing.text or "") if geometry == "text" else ""
        limits.VALUE.check(len(text), where)
        plain = plain_object(merged, line, layer.offset, where)
        return Shape(
            where=where,
            name=name,
            kind=kind,
            layer_kinds=layer.kinds,
            geometry=geometry,
            points=outline_of(plain, tile.tile_image.anchor if tile else (0, 0)),
            rotation=number(merged, "rotation", where),
            text=text.strip(),
            properties=properties,
            tile=tile,
            flags=gid & ~TILE_BITS,
        )


def _geometry(element: Element) -> tuple[Geometry, Element] | None:
    return next(((tag, child) for tag in _GEOMETRIES if (child := element.find(tag)) is not None), None)
