"""Converts Tiled's JSON files (.tmj, .tsj and .tj) to the XML that Tiled would have written."""

import re
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from game.content.tiled import limits

Table = dict[str, Any]
_LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_IMAGE_KEYS = {"image": "source", "imagewidth": "width", "imageheight": "height", "transparentcolor": "trans"}
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


def to_element(table: Any, expected: str) -> Element:
    """Raises `ValueError` for what is not laid out as Tiled's files are."""
    if not isinstance(table, dict):
        raise ValueError("it is not a table of keys")
    # Early versions of Tiled did not say which kind a file is.
    kind = str(table.get("type", expected))
    if kind == "map":
        root = _element("map", table)
        root.extend([_tileset(tileset) for tileset in _tables(table, "tilesets")])
        root.extend(_layers(table))
        return root
    if kind == "tileset":
        return _tileset(table)
    root = Element(_text(kind))
    root.extend([_tileset(tileset) for tileset in _table(table, "tileset")])
    root.extend([_object(entry) for entry in _table(table, "object")])
    return root


def _tables(table: Table, key: str) -> list[Table]:
    found = table.get(key, [])
    if not isinstance(found, list) or not all(isinstance(item, dict) for item in found):
        raise ValueError(f'"{key}" is not a list of tables')
    return found


def _table(table: Table, key: str) -> list[Table]:
    """The one table under a key, or none."""
    if key in table and not isinstance(table[key], dict):
        raise ValueError(f'"{key}" is not a table')
    return [table[key]] if key in table else []


def _text(value: object) -> str:
    if isinstance(value, str):
        return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", value)
    return "" if isinstance(value, dict | list | None) else str(value).lower()


def _element(tag: str, table: Table) -> Element:
    """An element with a table's plain values, properties and picture."""
    element = Element(tag, {key: _text(value) for key, value in table.items() if value is not None})
    if "properties" in table:
        properties = SubElement(element, "properties")
        for entry in _tables(table, "properties"):
            SubElement(properties, "property", name=_text(entry.get("name")), value=_text(entry.get("value")))
    if "image" in table:
        present = {_IMAGE_KEYS[key]: element.attrib[key] for key in _IMAGE_KEYS if key in element.attrib}
        SubElement(element, "image", present)
    return element


def _tileset(table: Table) -> Element:
    tileset = _element("tileset", table)
    tileset.extend([_element("tileoffset", offset) for offset in _table(table, "tileoffset")])
    for described in _tables(table, "tiles"):
        tileset.append(tile := _element("tile", described))
        if frames := _tables(described, "animation"):
            SubElement(tile, "animation").append(_element("frame", frames[0]))
    return tileset


def _layers(parent: Table) -> list[Element]:
    tables, layers = _tables(parent, "layers"), []
    limits.LAYERS.check(len(tables), "the map")
    for table in tables:
        tag = _LAYER_TAGS.get(_text(table.get("type")))
        if tag is None:
            raise ValueError(f'a layer\'s "type" is none of {", ".join(_LAYER_TAGS)}')
        layer = _element(tag, table)
        del layer.attrib["type"]  # which in XML would be its class
        objects = _tables(table, "objects")
        limits.OBJECTS.check(len(objects), "the map")
        layer.extend([*_layers(table), *map(_object, objects)])
        if "data" in table or "chunks" in table:
            layer.append(_data(table))
        layers.append(layer)
    return layers


def _data(layer: Table) -> Element:
    data = Element("data", encoding=_text(layer.get("encoding", "csv")))
    data.set("compression", _text(layer.get("compression")))
    data.text = _cells(layer.get("data"))
    for table in _tables(layer, "chunks"):
        chunk = SubElement(data, "chunk", {key: _text(table[key]) for key in table if key != "data"})
        chunk.text = _cells(table.get("data"))
    return data


def _cells(data: object) -> str:
    """A program other than Tiled may have written each number as 1.0."""
    if isinstance(data, list):
        return _text(f"{','.join(map(str, data))},".replace(".0,", ","))
    return _text(data)


def _object(table: Table) -> Element:
    element = _element("object", table)
    element.extend([Element(tag) for tag in ("point", "ellipse", "capsule") if table.get(tag)])
    for tag in ("polygon", "polyline"):
        if tag in table:
            points = (f"{_text(point.get('x'))},{_text(point.get('y'))}" for point in _tables(table, tag))
            SubElement(element, tag, points=" ".join(points))
    for text in _table(table, "text"):
        SubElement(element, "text").text = _text(text.get("text"))
    return element
