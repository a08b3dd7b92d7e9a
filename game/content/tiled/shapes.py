"""A map's objects as `Shape`s, with what they inherit from their templates and tiles."""

from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from game.content.tiled import limits
from game.content.tiled.document import TILE_BITS, Schema, Shape
from game.content.tiled.faults import Findings, MapFault
from game.content.tiled.normalise import FlatLayer, plain_object
from game.content.tiled.pytmx_adapter import outline_of
from game.content.tiled.tilesets import Numbering, Shelf
from game.content.tiled.xml_attributes import (
    class_of,
    is_on,
    number,
    properties_of,
    quoted,
    setting,
    whole,
    word,
)

_FORMS: tuple[Schema, ...] = ("polyline", "polygon", "point", "ellipse", "capsule", "text")


class _Template(NamedTuple):
    thing: Element
    numbering: Numbering


class ShapeReader:
    def __init__(self, shelf: Shelf, numbering: Numbering, folder: Path, findings: Findings) -> None:
        self._shelf, self._numbering, self._folder, self._findings = shelf, numbering, folder, findings
        self._budget = shelf.sources.budget
        self._paths: dict[str, Path] = {}
        self._numberings: dict[Element, Numbering] = {}

    def read(self, layer: FlatLayer) -> tuple[list[Shape], list[Shape]]:
        """A layer's objects, and then its visible tile objects in the order that Tiled draws them."""
        elements = layer.element.findall("object")
        self._budget.spend(limits.OBJECTS, len(elements), layer.where)
        shapes, drawn = [], []
        for element in elements:
            with self._findings.attempt():
                template = self._template(element, layer)
                merged = Element("object", template.thing.attrib | element.attrib)
                if shape := self._shape(element, merged, template, layer):
                    shapes.append(shape)
                    if shape.tile and is_on(merged, "visible", default=True):
                        drawn.append((setting(element, "y"), shape))
        if layer.element.get("draworder") != "index":
            drawn.sort(key=lambda pair: pair[0])
        return shapes, [shape for _, shape in drawn]

    def _template(self, element: Element, layer: FlatLayer) -> _Template:
        source, sources = word(element, "template", layer.where), self._shelf.sources
        if not source:
            return _Template(Element("object"), self._numbering)
        where = f"template {quoted(source)}"
        if source not in self._paths:
            limits.FILES.check(len(self._paths), where)
            self._paths[source] = sources.find(self._folder, source, where)
        root, folder, cost = sources.parse(self._paths[source], "template", where)
        sources.charge(cost, where)
        thing = root.find("object")
        if thing is None:
            raise MapFault(where, "it holds no object", "Save the template again from Tiled.")
        if root not in self._numberings:
            self._numberings[root] = self._shelf.numbering(root, folder)
        return _Template(thing, self._numberings[root])

    def _shape(self, own: Element, merged: Element, template: _Template, layer: FlatLayer) -> Shape | None:
        """None for a tile object whose tileset could not be read."""
        name = word(merged, "name", layer.where)
        words = ("object", own.get("id", "")[:20], name and quoted(name), "on", layer.where)
        where = " ".join(filter(None, words))
        form, drawing = _form(own) or _form(template.thing) or ("rectangle", own)
        kind = class_of(own, where) or class_of(template.thing, where)
        properties = properties_of(template.thing, where) | properties_of(own, where)
        tile, gid = None, 0
        if "gid" in merged.attrib:
            gid = whole(merged, "gid", where)
            tile = (self._numbering if "gid" in own.attrib else template.numbering).tile(gid, where)
            if tile is None:
                return None
            form, kind, properties = "tile", kind or tile.kind, tile.properties | properties
        line = drawing if form in ("polyline", "polygon") else None
        self._budget.spend(limits.POINTS, 0 if line is None else line.get("points", "").count(","), where)
        text = (drawing.text or "") if form == "text" else ""
        limits.VALUE.check(len(text), where)
        plain = plain_object(merged, line, layer.offset, where)
        return Shape(
            where=where,
            name=name,
            kind=kind,
            layer_kinds=layer.kinds,
            form=form,
            points=outline_of(plain, tile.look.anchor if tile else (0, 0)),
            rotation=number(merged, "rotation", where),
            text=text.strip(),
            properties=properties,
            tile=tile,
            flags=gid & ~TILE_BITS,
        )


def _form(element: Element) -> tuple[Schema, Element] | None:
    return next(((form, child) for form in _FORMS if (child := element.find(form)) is not None), None)
