"""Reads a map's tilesets, embedded or external: each tile's class, properties and image."""

from bisect import bisect_right
from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import Element

from game.content.errors import ErrorCollector, MapError
from game.content.name_matching import fold
from game.content.tiled import limits
from game.content.tiled.document import TILE_BITS, Image, Tile, TileImage
from game.content.tiled.map_files import MapFiles
from game.content.tiled.properties import key_of
from game.content.tiled.xml_attributes import (
    LARGEST,
    class_of,
    colour,
    integer,
    lenient_number,
    properties_of,
    quoted,
    string,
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
    return Image(where, string(image, "source", where), folder, colour(image, "trans"))


class Tileset:
    def __init__(self, element: Element, folder: Path, where: str) -> None:
        self._folder, self._where = folder, where
        self._image = image_of(element, folder, where)
        described = element.findall("tile")
        limits.TILES.check(len(described), where)
        self._described = {integer(tile, "id", f"a tile of {where}", least=0): tile for tile in described}
        self._count = _count(element, where)
        self._is_painted = properties_of(element, where).get("painted", "").lower() == "true"
        self._settings = {
            key: max(0, int(lenient_number(element, key)))
            for key in ("tilewidth", "tileheight", "margin", "spacing")
        }
        offset = element.find("tileoffset")
        self._offset = lenient_number(offset, "x"), lenient_number(offset, "y")
        self._attributes = element.attrib
        self._pictures: dict[int, tuple[Image, Element]] = {}

    def holds(self, number: int) -> bool:
        return number < self._count or number in self._described

    def tile(self, number: int) -> Tile:
        element, where = self._described.get(number, _UNDESCRIBED), f"tile {number} of {self._where}"
        # Tiled shows an animation's first frame until it is played.
        shown = max(0, int(lenient_number(element.find("animation/frame"), "tileid", number)))
        kind, properties = class_of(element, where), properties_of(element, where)
        if kind and (defining := self._definitions.get(fold(kind), element)) is not element:
            properties = properties_of(defining, where) | properties
        return Tile(where, kind, properties, self._tile_image(shown), self._is_painted)

    @cached_property
    def _definitions(self) -> dict[str, Element]:
        """The first tile to define each terrain. The others of its class take its properties."""
        return {
            fold(class_of(tile, self._where)): tile
            for tile in reversed(self._described.values())
            if any(key_of(one.get("name", "")) == "painted_like" for one in tile.iterfind("properties/*"))
        }

    def _tile_image(self, number: int) -> TileImage:
        width, height, left, spacing = self._settings.values()
        image, top = self._image, left
        if not image.source:
            if number not in self._pictures:
                tile = self._described.get(number, _UNDESCRIBED)
                self._pictures[number] = image_of(tile, self._folder, self._where), tile
            image, tile = self._pictures[number]
            left, top, width, height = (
                max(0, int(lenient_number(tile, key))) for key in ("x", "y", "width", "height")
            )
            number = spacing = 0
        get = self._attributes.get
        keeps_shape = get("fillmode") == "preserve-aspect-fit"
        return TileImage(
            image,
            number,
            (width, height),
            (left, top),
            spacing,
            self._offset,
            "" if get("tilerendersize") != "grid" else "preserve-aspect-fit" if keeps_shape else "stretch",
            _ANCHORS.get(get("objectalignment", ""), _ANCHORS["bottomleft"]),
        )


class NoSuchTile(MapError):
    def __init__(self, where: str, gid: int, place: str = "", times: int = 1) -> None:
        cause = f"tile {gid & TILE_BITS}{place} is in none of the map's tilesets"
        super().__init__(where, cause, "Replace it, or add its tileset.", times)


class TilesetCache:
    """Every tileset that a map or its templates name, each read once."""

    def __init__(self, files: MapFiles, errors: ErrorCollector) -> None:
        self.files, self._errors = files, errors
        self._tilesets: dict[Element, Tileset] = {}
        self._tiles: dict[tuple[Tileset, int], Tile] = {}

    def gid_table(self, root: Element, folder: Path) -> "GidTable":
        """The tilesets of a map or a template."""
        tilesets: dict[int, Tileset | None] = {}
        elements, is_complete = root.findall("tileset"), True
        self.files.budget.spend(limits.FILES, len(elements), "the map")
        for element in elements:
            source, first = string(element, "source", "a tileset"), None
            where = f"tileset {quoted(source or element.get('name', ''))}"
            with self._errors.catch():
                first = integer(element, "firstgid", where)
                tilesets[first] = None
                tilesets[first] = self._open(element, source, folder, where)
            is_complete &= first is not None
        return GidTable(self, tilesets if is_complete else {0: None})

    def tile(self, tileset: Tileset, number: int) -> Tile:
        if (tileset, number) not in self._tiles:
            self.files.budget.spend(limits.TILES, 1, "the map")
            self._tiles[tileset, number] = tileset.tile(number)
        return self._tiles[tileset, number]

    def _open(self, element: Element, source: str, folder: Path, where: str) -> Tileset:
        if source:
            element, folder, _ = self.files.parse(self.files.find(folder, source, where), "tileset", where)
        if element not in self._tilesets:
            self._tilesets[element] = Tileset(element, folder, where)
        return self._tilesets[element]


class GidTable:
    """Finds the tile for each gid (Tiled's global tile id) of one map or template."""

    def __init__(self, cache: TilesetCache, tilesets: dict[int, Tileset | None]) -> None:
        self._cache, self._tilesets, self._firsts = cache, tilesets, sorted(tilesets)

    def tile(self, gid: int, where: str) -> Tile | None:
        """None if its tileset could not be read, which has been reported already."""
        place = bisect_right(self._firsts, gid & TILE_BITS)
        if not place:
            raise NoSuchTile(where, gid)
        first = self._firsts[place - 1]
        tileset, number = self._tilesets[first], (gid & TILE_BITS) - first
        if tileset and not tileset.holds(number):
            raise NoSuchTile(where, gid)
        return self._cache.tile(tileset, number) if tileset else None


def _count(tileset: Element, where: str) -> int:
    """How many tiles are cut from its image."""
    image = tileset.find("image")
    if image is None:
        return 0  # a collection of images, in which every tile is described
    if "tilecount" in tileset.attrib:
        return integer(tileset, "tilecount", where, least=0)
    if not {"width", "height"} <= image.attrib.keys():
        return LARGEST  # only the picture itself could say
    margin, spacing = (
        integer(tileset, key, where, least=0) if key in tileset.attrib else 0 for key in ("margin", "spacing")
    )
    columns, rows = (
        (integer(image, key, f"the image of {where}") - margin + spacing)
        // (integer(tileset, f"tile{key}", where) + spacing)
        for key in ("width", "height")
    )
    return columns * rows
