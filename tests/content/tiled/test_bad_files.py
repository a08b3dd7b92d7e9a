import os
import re
import subprocess
import sys
import zlib
from base64 import b64encode
from contextlib import suppress

import pytest

from game.content.tiled import load_map
from game.files import BadFile
from tests.content.tiled.tmx import GROUND, element, layer, line, objects, properties, thing


def packed(data, compression):
    return layer(data=element("data", b64encode(data).decode(), encoding="base64", compression=compression))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "cannot be read"),
        (b"", "is empty"),
        (b"\x89PNG\r\n", "not well-formed"),
        (b"<map>\n<layer>", "line 2"),
        (b'<?xml version="1.0" encoding="runes"?><map/>', "not well-formed"),
        (b'{"type": "map"}', "not hexagonal"),
        (b'{"type": "map",\n}', "line 2"),
        (b'{"layers": 3}', "not a list"),
        (b"[]", "not a table"),
        (b"<tileset/>", "not a Tiled map"),
    ],
)
def test_files_that_are_not_maps(maps, content, words):
    if content is not None:
        maps.path.write_bytes(content)
    with pytest.raises(BadFile, match=words):
        load_map(maps.path)


@pytest.mark.parametrize(
    ("attributes", "words"),
    [
        ({"orientation": "orthogonal"}, "not hexagonal"),
        ({"width": 401}, "400x400"),
        ({"width": 10**6, "height": 10**6}, "400x400"),
        ({"width": "four"}, "not a number"),
        ({"height": None}, "no height"),
        ({"tilewidth": 0}, "whole number"),
        ({"hexsidelength": 0}, "Tile Side Length"),
        ({"staggeraxis": "z"}, "staggeraxis"),
        ({"staggerindex": "both"}, "staggerindex"),
        ({"tiles": '<tileset firstgid="1" source="gone.tsx"/>'}, '"gone.tsx": cannot be read'),
    ],
)
def test_bad_map_settings(maps, attributes, words):
    assert words in maps.refusal(GROUND, **attributes)


@pytest.mark.parametrize("source", [r"\\server\art\land.tsx", "//server/art/land.tsx"])
def test_a_tileset_on_a_network_share_is_not_looked_for(maps, source):
    assert "network share" in maps.refusal(GROUND, tiles=element("tileset", firstgid=1, source=source))


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("", "no hexes"),
        (layer(), "no hexes"),
        (layer(fill=1, visible=0), "no hexes"),
        (layer({(2, 1): 11}), "tile 11, in hex 2,1"),
        (layer({(2, 1): "x"}), 'hex 2,1 holds "x"'),
        (layer({(2, 1): -1}), "hex 2,1"),
        (layer(fill=1, width=3), "width"),
        ('<layer name="ground"/>', "no tile data"),
        (layer(data='<data encoding="csv">1,1,1</data>'), "only 3 tiles"),
        (layer(data='<data><tile gid="1"/></data>'), "only 1"),
        (packed(b"", "zstd"), "damaged"),
        (packed(b"", "lzma"), "CSV"),
        (layer({(2, 1): 2**32}), "hex 2,1"),
        (layer(data=element("data", "<chunk/>")), "not infinite"),
        (packed(b"rubbish", "gzip"), "damaged"),
        (packed(zlib.compress(bytes(48))[:-2], "zlib"), "damaged"),
        (packed(zlib.compress(bytes(10**5)), "zlib"), "too many"),
        (GROUND + objects(thing(None, template="gate.tx")), 'template "gate.tx": cannot be read'),
        (GROUND + objects(thing("place", x="nan")), "out of range"),
        (GROUND + objects(thing("unit", gid=99)), "tile 99"),
        (GROUND + objects(line("gate", "1,2 3")), "x,y pairs"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_layers(maps, part, words):
    assert words in maps.refusal(part)


def test_no_spoilt_attribute_causes_a_traceback(maps):
    drawn = objects(
        line("parapet", "84,64 112,48", rotation=0),
        thing("area", "<ellipse/>", name="Camp", width=90, height=90),
        thing("label", properties(size=1), name="Éa", rotation=5),
        thing("unit", gid=1),
    )
    maps.load(element("group", GROUND + drawn, offsetx=0, visible=1))
    text = maps.path.read_text("utf-8")
    for found in re.finditer(r'(\w+)="[^"]*"', text):
        for spoilt in ("", *(f'{found[1]}="{value}"' for value in ("", "x", -1, 0.5, "inf", 4 * 10**9))):
            maps.path.write_text(text[: found.start()] + spoilt + text[found.end() :], "utf-8")
            with suppress(BadFile):
                load_map(maps.path)


def test_loading_prints_nothing_and_needs_no_display(maps):
    maps.load(GROUND)
    code = "import sys, pathlib, game.content.tiled as tiled; tiled.load_map(pathlib.Path(sys.argv[1]))"
    env = {
        key: value for key, value in os.environ.items() if not key.startswith(("PYGAME", "SDL", "DISPLAY"))
    }
    done = subprocess.run([sys.executable, "-c", code, maps.path], env=env, capture_output=True, check=True)
    assert done.stdout + done.stderr == b""
