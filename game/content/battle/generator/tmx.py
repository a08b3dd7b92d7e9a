"""Writes a site as a Tiled map."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, groupby
from xml.etree.ElementTree import Element, SubElement, fromstring, indent, tostring

from game.content.battle.generator.labels import Lettering
from game.content.battle.generator.site import LAYOUT, Site
from game.content.battle.generator.walls import parapets
from game.files import MAPS, read_bytes
from game.rules.hexes import Hex, neighbours

Point = tuple[int, int]
_WIDTH, _HEIGHT, _SIDE = 56, 64, 32
# From a hex's centre. Its side in direction i runs from corner i to the next.
_CORNERS = ((28, -16), (28, 16), (0, 32), (-28, 16), (-28, -16), (0, -32))


class _Writer:
    def __init__(self, root: Element) -> None:
        self.root, self.layers, self.objects = root, count(2), count(1)

    def layer(self, name: str, colour: str, **more: str) -> None:
        attributes = {"color": colour, "id": str(next(self.layers)), "name": name, **more}
        self._layer = SubElement(self.root, "objectgroup", attributes)

    def add(self, kind: str, name: str, shape: str, points: Sequence[Point], **properties: str | int) -> None:
        x, y = points[0]
        attributes = {"id": str(next(self.objects)), "name": name, "type": kind, "x": str(x), "y": str(y)}
        element = SubElement(self._layer, "object", {key: text for key, text in attributes.items() if text})
        _add_properties(element, properties)
        outline = " ".join(f"{across - x},{down - y}" for across, down in points)
        SubElement(element, shape, {} if shape == "point" else {"points": outline})


def map_text(
    site: Site, places: Mapping[str, Hex], areas: Mapping[str, Iterable[Hex]], labels: Iterable[Lettering]
) -> str:
    size = {"width": str(site.columns), "height": str(site.rows)}
    root = Element("map", version="1.10", orientation="hexagonal", renderorder="right-down")
    root.attrib |= size | {"tilewidth": str(_WIDTH), "tileheight": str(_HEIGHT), "infinite": "0"}
    root.attrib |= {"hexsidelength": str(_SIDE), "staggeraxis": LAYOUT.axis, "staggerindex": LAYOUT.index}
    _add_properties(root, {"style": site.style})
    SubElement(root, "tileset", firstgid="1", source="terrain.tsx")
    layer = SubElement(root, "layer", {"id": "1", "name": "Terrain", **size})
    SubElement(layer, "data", encoding="csv").text = _tiles(site)
    writer, gates = _Writer(root), [(gate.outer, gate.wall) for gate in site.gates]
    for kind, name, colour, sides in (
        ("parapet", "Parapet", "#c000c0", list(parapets(site))),
        ("gate", "Gate", "#ff7a00", gates),
        ("arch", "Arch", "#ffe000", site.arches),
    ):
        writer.layer(name, colour)
        for line in _lines(sides):
            writer.add(kind, "", "polyline", line)
    writer.layer("Area", "#4aa3ff", opacity="0.35")
    for name, hexes in areas.items():
        for outline in _outlines(hexes):
            writer.add("area", name, "polygon", outline)
    writer.layer("Place", "#ff4040")
    for name, hex in places.items():
        is_spire = site.style == "city" and hex == site.features.get("keep")
        writer.add("place", name, "point", [_centre(hex)], **({"art": "spire"} if is_spire else {}))
    writer.layer("Label", "#202020")
    for label in labels:
        writer.add("label", label.text, "point", [_centre(label.hex)], size=label.size)
    root.attrib |= {"nextlayerid": str(next(writer.layers)), "nextobjectid": str(next(writer.objects))}
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _add_properties(element: Element, properties: Mapping[str, str | int]) -> None:
    if properties:
        holder = SubElement(element, "properties")
        for name, value in properties.items():
            kind = {"type": "int"} if isinstance(value, int) else {}
            SubElement(holder, "property", {"name": name, **kind, "value": str(value)})


def _tiles(site: Site) -> str:
    tiles = fromstring(read_bytes(MAPS / "terrain.tsx")).iter("tile")
    gids = {tile.attrib["type"]: str(int(tile.attrib["id"]) + 1) for tile in tiles}
    rows = groupby(site.hexes, key=lambda hex: hex.r)
    return "\n" + ",\n".join(",".join(gids[site.terrain[hex]] for hex in row) for _, row in rows) + "\n"


def _centre(hex: Hex) -> Point:
    return _WIDTH * hex.q + _WIDTH // 2 * (hex.r + 1), (_HEIGHT + _SIDE) // 2 * hex.r + _HEIGHT // 2


def _lines(sides: Iterable[tuple[Hex, Hex]]) -> Iterator[list[Point]]:
    """Hexsides, each as its outer and inner hex, joined end to end into as few lines as may be."""
    onward: dict[Point, list[Point]] = {}
    for outer, inner in sides:
        (x, y), side = _centre(inner), neighbours(inner).index(outer)
        start, end = ((x + across, y + down) for across, down in (_CORNERS[side], _CORNERS[(side + 1) % 6]))
        onward.setdefault(start, []).append(end)
    ends = {end for points in onward.values() for end in points}
    for start in sorted(onward, key=lambda point: point in ends):
        while onward[start]:
            line = [start]
            while onward.get(line[-1]):
                line.append(onward[line[-1]].pop())
            yield line


def _outlines(hexes: Iterable[Hex]) -> list[list[Point]]:
    """Polygons that hold the centres of just these hexes. Each is a pile of unbroken parts of rows."""
    piles: list[list[tuple[Hex, Hex]]] = []
    in_order = enumerate(sorted(hexes, key=lambda hex: (hex.r, hex.q)))
    for _, run in groupby(in_order, key=lambda pair: (pair[1].r, pair[1].q - pair[0])):
        row = [hex for _, hex in run]
        first, last = row[0], row[-1]
        for pile in piles:
            left, right = pile[-1]
            if left.r == first.r - 1 and left.q <= last.q + 1 and first.q <= right.q:
                pile.append((first, last))
                break
        else:
            piles.append([(first, last)])

    def flank(ends: Iterable[Hex], across: int) -> list[Point]:
        return [(x + across, y + down) for x, y in map(_centre, ends) for down in (-_SIDE // 2, _SIDE // 2)]

    half = _WIDTH // 2
    return [
        flank((left for left, _ in pile), -half) + flank((right for _, right in pile), half)[::-1]
        for pile in piles
    ]
