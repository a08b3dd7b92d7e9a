"""Maps at and past the limits, for scale.py. Each function gets a folder for any other files it needs."""

import struct
import zlib
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path

_TILES = '<tileset firstgid="1" tilecount="9"><image source="{}"/><tile id="0" type="clear"/></tileset>'


def _map(*parts: str, across: int = 400, image: str = "", more: str = "") -> str:
    return (
        f'<map orientation="hexagonal" width="{across}" height="{across}" tilewidth="56" tileheight="64" '
        f'hexsidelength="32" {more}>{_TILES.format(image)}{"".join(parts)}</map>'
    )


def _layer(cells: int = 400 * 400) -> str:
    packed = b64encode(zlib.compress(struct.pack("<I", 1) * cells)).decode()
    return f'<layer><data encoding="base64" compression="zlib">{packed}</data></layer>'


def _objects(xml: str, count: int) -> str:
    return f"<objectgroup>{''.join(xml.replace('#', str(number)) for number in range(count))}</objectgroup>"


def _doors(count: int) -> str:
    points = "28,0 56,16 " * 5
    return _objects(f'<object id="#" type="door" x="56" y="96"><polyline points="{points}"/></object>', count)


def _areas(count: int) -> str:
    return _objects('<object type="area" name="a#" width="30000" height="30000"/>', count)


def _huge_picture(folder: Path) -> str:
    (folder / "huge.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II5x", 20_000, 20_000))
    return _map(_layer(), image="huge.png")


def _entities(_: Path) -> str:
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
    return f'<!DOCTYPE map [<!ENTITY e0 "orc">{entities}]><map>&e10;</map>'


HEAVY_MAPS: dict[str, Callable[[Path], str]] = {
    "400×400 hexes": lambda _: _map(_layer()),
    "the same with 25 layers": lambda _: _map(_layer() * 25),
    "and with 50,000 points and two areas of the whole map": lambda _: _map(
        _layer() * 25, _doors(5000), _areas(2)
    ),
    "and with a third area": lambda _: _map(_layer() * 25, _doors(5000), _areas(3)),
    "26 layers": lambda _: _map(_layer() * 26),
    "declared a million hexes across": lambda _: _map(across=10**6),
    "a layer that unpacks to 200 MB": lambda _: _map(_layer(50_000_000)),
    "a picture declared 20,000 pixels square": _huge_picture,
    "entities that swell to 30 GB": _entities,
    "300,000 groups, one within another": lambda _: _map("<group>" * 300_000 + "</group>" * 300_000),
    "990,000 objects": lambda _: _map(_objects("<object/>", 990_000)),
    "12 million tags": lambda _: _map("<a/>" * 12_000_000),
    "an attribute of 49 MB": lambda _: _map(f'<layer name="{"a" * 49_000_000}"/>'),
    "a line of 12 million points": lambda _: _map(
        _objects(f'<object><polyline points="{"1,1 " * 12_000_000}"/></object>', 1)
    ),
    "JSON with 900,000 tiles": lambda _: '{"tilesets": [{"tiles": [' + "{}," * 900_000 + "{}]}]}",
    "JSON with 4.9 million values": lambda _: (
        '{"layers": [{"type": "tilelayer", "data": [' + "1.2345678," * 4_900_000 + "1]}]}"
    ),
    "51 MB": lambda _: " " * 51_000_000,
}
