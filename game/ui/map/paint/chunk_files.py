"""Painted chunks on disk, in the system's cache folder. Any that is missing or damaged is painted again."""

import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from itertools import count
from pathlib import Path

import pygame
from pygame import Surface

import game
from game.files import ASSETS, cache_folder
from game.ui.map.paint.chunks import CHUNK

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MOST_BYTES = 300_000_000
WRITES_BETWEEN_PRUNINGS = 100
_BYTES = 4 * CHUNK * CHUNK
_OPTIONS: dict[int, int] = {
    zstd.CompressionParameter.compression_level: 1,
    zstd.CompressionParameter.checksum_flag: 1,
}

_writes = count()


def read(key: object) -> Surface | None:
    path, unpacker = _path(key), zstd.ZstdDecompressor()
    with suppress(OSError, zstd.ZstdError):
        with path.open("rb") as file:
            pixels = unpacker.decompress(file.read(2 * _BYTES), _BYTES + 1)
        if unpacker.eof and len(pixels) == _BYTES:
            with suppress(OSError):
                os.utime(path)  # pruning takes the least lately used
            chunk = Surface((CHUNK, CHUNK), depth=32)
            chunk.get_buffer().write(pixels)
            return chunk
    return None


def write(key: object, chunk: Surface) -> None:
    """A cache that cannot be written only costs time."""
    path = _path(key)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if next(_writes) % WRITES_BETWEEN_PRUNINGS == 0:
            _prune(path.parent)
        path.write_bytes(zstd.compress(chunk.get_buffer().raw, options=_OPTIONS))


def _prune(folder: Path) -> None:
    """Delete the least lately used, and leave room for the writes until the next pruning."""
    found = {}
    for path in folder.glob("*.chunk"):
        with suppress(OSError):  # another copy of the game may be pruning too
            found[path] = path.stat()
    room = MOST_BYTES - WRITES_BETWEEN_PRUNINGS * _BYTES
    for path in sorted(found, key=lambda path: -found[path].st_mtime_ns):
        if (room := room - found[path].st_size) < 0:
            with suppress(OSError):
                path.unlink()


def _path(key: object) -> Path:
    name = blake2b(f"{_painter_version()} {key!r}".encode(), digest_size=16).hexdigest()
    return cache_folder() / "maps" / f"{name}.chunk"


@cache
def _painter_version() -> str:
    """Changes with the program, and in a checkout with any edit to its code or art."""
    code = Path(game.__file__).parent.rglob("*.py")
    files = [Path(sys.executable), *code, *ASSETS.rglob("*.svg"), *ASSETS.rglob("*.toml")]
    return f"{game.__version__} {pygame.version.ver} {sum(file.stat().st_mtime_ns for file in files)}"
