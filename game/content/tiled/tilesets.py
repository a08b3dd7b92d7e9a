"""A map's tilesets, embedded or in files of their own: which tiles exist, and what each is marked with."""

import os
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from game.content.tiled.document import MapFault, Tile
from game.content.tiled.elements import LARGEST, class_of, parse_file, properties_of, whole
from game.files import BadFile

# The top four bits of a gid flip and turn the picture, which changes nothing on the board.
TILE_BITS = 0x0FFFFFFF


@dataclass(frozen=True)
class Tileset:
    name: str
    first_gid: int
    count: int  # of the tiles cut from its image
    described: dict[int, Element]  # the tiles that have a class, a property or an image, by id
    alignment: str  # the spot of a tile object that its position gives

    def holds(self, gid: int) -> bool:
        return gid - self.first_gid < self.count or gid - self.first_gid in self.described

    def element(self, gid: int) -> Element:
        return self.described.get(gid - self.first_gid, Element("tile"))

    def tile(self, gid: int) -> Tile:
        element = self.element(gid)
        where = f'tile {gid - self.first_gid} of tileset "{self.name}"'
        return Tile(where, class_of(element), properties_of(element).get("terrain", ""))


def read_tilesets(root: Element, folder: Path, warnings: list[str]) -> list[Tileset]:
    tilesets = [_read_tileset(element, folder, warnings) for element in root.findall("tileset")]
    return sorted(tilesets, key=lambda tileset: tileset.first_gid)


def owner(tilesets: list[Tileset], gid: int) -> Tileset | None:
    """The tileset that has a tile, if any does."""
    last = next((tileset for tileset in reversed(tilesets) if tileset.first_gid <= gid), None)
    return last if last and last.holds(gid) else None


def _read_tileset(element: Element, folder: Path, warnings: list[str]) -> Tileset:
    source = element.get("source")
    name = source or element.get("name", "")
    where = f'tileset "{name}"'
    first_gid = whole(element, "firstgid", where)
    if source:
        path = folder / source
        folder = path.parent
        try:
            element = parse_file(path, "tileset", ".tsx")
        except BadFile as error:
            raise MapFault(f"{where} {error.problem}") from error
    for image in element.iter("image"):
        picture = image.get("source")
        # Unlike Path.is_file, this does not raise on a name that the system rejects.
        if picture and not os.path.isfile(folder / picture):  # noqa: PTH113
            warnings.append(f'{where}: its image "{picture}" is missing. Tiled needs it; the game does not.')
    described = {whole(tile, "id", f"a tile of {where}", least=0): tile for tile in element.findall("tile")}
    return Tileset(name, first_gid, _count(element, where), described, element.get("objectalignment", ""))


def _count(tileset: Element, where: str) -> int:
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
