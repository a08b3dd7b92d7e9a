"""A map's tilesets, embedded or in files of their own: which tiles exist, their marks and their pictures."""

from bisect import bisect_right
from pathlib import Path
from xml.etree.ElementTree import Element

from game.content.tiled import limits
from game.content.tiled.document import TILE_BITS, Image, Look, Tile
from game.content.tiled.faults import Findings, MapFault
from game.content.tiled.map_files import Sources
from game.content.tiled.xml_attributes import (
    LARGEST,
    class_of,
    colour,
    properties_of,
    quoted,
    setting,
    whole,
    word,
)

_ANCHORS = {
    "topleft": (0, 0), "top": (0.5, 0), "topright": (1, 0),
    "left": (0, 0.5), "center": (0.5, 0.5), "right": (1, 0.5),
    "bottomleft": (0, 1), "bottom": (0.5, 1), "bottomright": (1, 1),
}  # fmt: skip
_UNDESCRIBED = Element("tile")


def image_of(holder: Element, folder: Path, where: str) -> Image:
    """The image of a tileset, a tile or a layer. With none, its source is empty."""
    image = next(holder.iterfind("image"), _UNDESCRIBED)
    return Image(where, word(image, "source", where), folder, colour(image, "trans"))


class Tileset:
    def __init__(self, element: Element, folder: Path, where: str) -> None:
        self._folder, self._where = folder, where
        self._image = image_of(element, folder, where)
        described = element.findall("tile")
        limits.TILES.check(len(described), where)
        self._described = {whole(tile, "id", f"a tile of {where}", least=0): tile for tile in described}
        self._count = _count(element, where)
        self._is_painted = properties_of(element, where).get("painted", "").lower() == "true"
        self._settings = {
            key: max(0, int(setting(element, key)))
            for key in ("tilewidth", "tileheight", "margin", "spacing")
        }
        offset = element.find("tileoffset")
        self._offset = setting(offset, "x"), setting(offset, "y")
        self._attributes = element.attrib
        self._pictures: dict[int, tuple[Image, Element]] = {}

    def holds(self, number: int) -> bool:
        return number < self._count or number in self._described

    def tile(self, number: int) -> Tile:
        element, where = self._described.get(number, _UNDESCRIBED), f"tile {number} of {self._where}"
        # Tiled shows an animation's first frame until it is played.
        shown = max(0, int(setting(element.find("animation/frame"), "tileid", number)))
        kind, properties = class_of(element, where), properties_of(element, where)
        return Tile(where, kind, properties, self._look(shown), self._is_painted)

    def _look(self, number: int) -> Look:
        width, height, left, spacing = self._settings.values()
        image, top = self._image, left
        if not image.source:
            if number not in self._pictures:
                tile = self._described.get(number, _UNDESCRIBED)
                self._pictures[number] = image_of(tile, self._folder, self._where), tile
            image, tile = self._pictures[number]
            left, top, width, height = (
                max(0, int(setting(tile, it))) for it in ("x", "y", "width", "height")
            )
            number = spacing = 0
        get = self._attributes.get
        keeps_shape = get("fillmode") == "preserve-aspect-fit"
        return Look(
            image,
            number,
            (width, height),
            (left, top),
            spacing,
            self._offset,
            "" if get("tilerendersize") != "grid" else "preserve-aspect-fit" if keeps_shape else "stretch",
            _ANCHORS.get(get("objectalignment", ""), _ANCHORS["bottomleft"]),
        )


class NoSuchTile(MapFault):
    def __init__(self, where: str, gid: int, place: str = "") -> None:
        cause = f"tile {gid & TILE_BITS}{place} is in none of the map's tilesets"
        super().__init__(where, cause, "Replace it, or add its tileset.")


class Shelf:
    """Every tileset that a map or its templates name, each read once."""

    def __init__(self, sources: Sources, findings: Findings) -> None:
        self.sources, self._findings = sources, findings
        self._tilesets: dict[Element, Tileset] = {}
        self._tiles: dict[tuple[Tileset, int], Tile] = {}

    def numbering(self, root: Element, folder: Path) -> "Numbering":
        """The tilesets of a map or a template."""
        tilesets: dict[int, Tileset | None] = {}
        elements, is_whole = root.findall("tileset"), True
        self.sources.budget.spend(limits.FILES, len(elements), "the map")
        for element in elements:
            source, first = word(element, "source", "a tileset"), None
            where = f"tileset {quoted(source or element.get('name', ''))}"
            with self._findings.attempt():
                first = whole(element, "firstgid", where)
                tilesets[first] = None
                tilesets[first] = self._open(element, source, folder, where)
            is_whole &= first is not None
        return Numbering(self, tilesets if is_whole else {0: None})

    def tile(self, tileset: Tileset, number: int) -> Tile:
        if (tileset, number) not in self._tiles:
            self.sources.budget.spend(limits.TILES, 1, "the map")
            self._tiles[tileset, number] = tileset.tile(number)
        return self._tiles[tileset, number]

    def _open(self, element: Element, source: str, folder: Path, where: str) -> Tileset:
        if source:
            element, folder, _ = self.sources.parse(
                self.sources.find(folder, source, where), "tileset", where
            )
        if element not in self._tilesets:
            self._tilesets[element] = Tileset(element, folder, where)
        return self._tilesets[element]


class Numbering:
    """What each gid means in one file."""

    def __init__(self, shelf: Shelf, tilesets: dict[int, Tileset | None]) -> None:
        self._shelf, self._tilesets, self._firsts = shelf, tilesets, sorted(tilesets)

    def tile(self, gid: int, where: str) -> Tile | None:
        """None if its tileset could not be read, which has been reported already."""
        place = bisect_right(self._firsts, gid & TILE_BITS)
        if not place:
            raise NoSuchTile(where, gid)
        first = self._firsts[place - 1]
        tileset, number = self._tilesets[first], (gid & TILE_BITS) - first
        if tileset and not tileset.holds(number):
            raise NoSuchTile(where, gid)
        return self._shelf.tile(tileset, number) if tileset else None


def _count(tileset: Element, where: str) -> int:
    """How many tiles are cut from its image."""
    image = tileset.find("image")
    if image is None:
        return 0  # a collection of images, in which every tile is described
    if "tilecount" in tileset.attrib:
        return whole(tileset, "tilecount", where, least=0)
    if not {"width", "height"} <= image.attrib.keys():
        return LARGEST  # only the picture itself could say
    margin, spacing = (
        whole(tileset, key, where, least=0) if key in tileset.attrib else 0 for key in ("margin", "spacing")
    )
    columns, rows = (
        (whole(image, key, f"the image of {where}") - margin + spacing)
        // (whole(tileset, f"tile{key}", where) + spacing)
        for key in ("width", "height")
    )
    return columns * rows
