"""Checks a tile layer's data, and converts it to what pytmx reads: CSV, or uncompressed Base64."""

import re
import sys
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from game.content.errors import MapError
from game.content.tiled import limits
from game.content.tiled.grid import Grid
from game.content.tiled.normalise import FlatLayer
from game.content.tiled.xml_attributes import LARGEST, integer, quoted

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# The leading cells that are numbers. One of ten digits may still be too large.
_VALID_CELLS = re.compile(r"(?:\s*+[0-9]{1,10}+\s*+(?:,|\Z))*+", re.ASCII)
_RESTORE = "Correct its data, or restore the file from a copy."
# Tiled's own chunks are this large, and a smaller one is no less work.
_LEAST_CHUNK = 16 * 16


class Chunk(NamedTuple):
    """A rectangle of cells, placed by Tiled's column and row. A finite map's layer is one chunk."""

    where: str
    left: int
    top: int
    width: int
    height: int
    holder: Element
    encoding: str
    compression: str

    def not_a_tile(self, position: int, text: str) -> MapError:
        row, col = divmod(position, self.width)
        cause = f"hex {self.left + col},{self.top + row} holds {quoted(text)}, which is not a tile's number"
        return MapError(self.where, cause, _RESTORE)

    def plain(self) -> tuple[str, str]:
        """Its text, which holds exactly its cells, and the text's encoding."""
        text = (self.holder.text or "").strip()
        if self.encoding == "base64":
            data = self._unpack(text)
            self._check_count(len(data) / 4)
            return b64encode(data).decode(), "base64"
        if self.encoding == "xml":
            text = ",".join(tile.get("gid", "0") for tile in self.holder.iterfind("tile"))
        text = text.removesuffix(",")
        self._check_count(text.count(",") + 1 if text else 0)
        valid = found.end() if (found := _VALID_CELLS.match(text)) else 0
        if valid < len(text) or text.endswith(","):
            raise self.not_a_tile(text.count(",", 0, valid), text[valid : valid + 20].partition(",")[0])
        return text, "csv"

    def check(self, gids: list[int]) -> list[int]:
        if (greatest := max(gids)) >= LARGEST:
            raise self.not_a_tile(gids.index(greatest), str(greatest))
        return gids

    def _check_count(self, count: float) -> None:
        needed = self.width * self.height
        if count != needed:
            found = f"only {int(count)}" if count < needed else "too many"
            cause = f"it has {found} tiles, and {self.width}x{self.height} hexes need {needed}"
            raise MapError(self.where, cause, _RESTORE)

    def _unpack(self, text: str) -> bytes:
        """Decompress no more than it takes to see that there is too much: pytmx would unpack gigabytes."""
        most = 4 * self.width * self.height + 1
        damaged = MapError(self.where, f"its {self.compression or 'base64'} data is damaged", _RESTORE)
        try:
            packed = b64decode(text)
            if not self.compression:
                return packed
            stream = _STREAMS[self.compression]()
            data: bytes = stream.decompress(packed, most)
        except (ValueError, zlib.error, zstd.ZstdError) as error:
            raise damaged from error
        if len(data) < most and (not stream.eof or stream.unused_data):
            raise damaged
        return data


_STREAMS: dict[str, Callable[[], Any]] = {
    "zlib": zlib.decompressobj,
    "gzip": partial(zlib.decompressobj, 16 + zlib.MAX_WBITS),
    "zstd": zstd.ZstdDecompressor,
}


def chunks_of(layer: FlatLayer, grid: Grid, budget: limits.Budget) -> list[Chunk]:
    """Nothing is unpacked yet. A grid with no size is that of an infinite map."""
    where, data = layer.where, layer.element.find("data")
    if data is None:
        raise MapError(where, "it has no tile data", "Delete the layer, or save the map again from Tiled.")
    encoding, compression = (data.get(key, "").strip().lower() for key in ("encoding", "compression"))
    encoding = encoding or "xml"
    is_known_base64 = encoding == "base64" and compression in ("", *_STREAMS)
    if encoding not in ("xml", "csv") and not is_known_base64:
        raise MapError(
            where,
            f"it is stored as {quoted(f'{encoding} {compression}')}, which Tiled does not write",
            "In Map Properties, set Tile Layer Format to CSV and save again.",
        )
    parts = data.findall("chunk")
    if grid.columns:
        if parts:
            cure = 'Give the map infinite="1".'
            raise MapError(where, "it is in chunks, but the map is not infinite", cure)
        for key, size in (("width", grid.columns), ("height", grid.rows)):
            if key in layer.element.attrib and integer(layer.element, key, where) != size:
                raise MapError(where, f"its {key} is not the map's, {size}", "Mend it with Map > Resize Map.")
        boxes = [(0, 0, grid.columns, grid.rows, data)]
    elif parts:
        limits.CELLS.check(len(parts) * _LEAST_CHUNK, where)
        boxes = [(*_corner(part, where), *_size(part, where), part) for part in parts]
    else:
        is_empty = not len(data) and not (data.text or "").strip()
        boxes = [] if is_empty else [(0, 0, *_size(layer.element, where), data)]
    budget.spend(limits.CELLS, sum(max(box[2] * box[3], _LEAST_CHUNK) for box in boxes), where)
    return [Chunk(where, *box, encoding, compression) for box in boxes]


def _corner(chunk: Element, where: str) -> tuple[int, int]:
    left, top = (integer(chunk, key, f"a chunk of {where}", least=-LARGEST) for key in ("x", "y"))
    return left, top


def _size(chunk: Element, where: str) -> tuple[int, int]:
    width, height = (integer(chunk, key, f"a chunk of {where}") for key in ("width", "height"))
    limits.CHUNK_ACROSS.check(max(width, height), where)
    return width, height
