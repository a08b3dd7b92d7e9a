import gzip
import struct
import zlib
from base64 import b64encode

import pytest

from tests.content.tiled.tmx import (
    CLEAR,
    GROUND,
    PLAIN,
    TILES,
    WALL,
    WOODS,
    element,
    layer,
    objects,
    properties,
    terrain,
    thing,
    tileset,
)


@pytest.mark.parametrize(
    "tile",
    [
        '<tile id="5" type=" Stream "/>',
        '<tile id="5" class="stream"/>',
        element("tile", properties(Terrain="STREAM", height="high", width="wide"), id=5, type="wet"),
    ],
)
def test_ways_to_give_a_terrain(maps, tile):
    loaded = maps.load(layer(fill=6), tiles=tileset(tile))
    assert (terrain(loaded, 0, 0), loaded.warnings) == ("stream", ())


@pytest.mark.parametrize("flags", range(16))
def test_turned_and_flipped_tiles_keep_their_terrain(maps, flags):
    assert terrain(maps.load(layer({(2, 1): WOODS | flags << 28}, fill=CLEAR)), 2, 1) == "woods"


def test_the_topmost_visible_terrain_wins(maps):
    loaded = maps.load(
        layer(fill=CLEAR),
        element("group", layer({(0, 0): WOODS, (1, 0): WOODS})),
        layer({(1, 0): WALL}),
        layer(fill=PLAIN),
        layer(fill=WALL, visible=0),
        element("group", element("group", layer(fill=WALL)), visible=0),
    )
    assert (loaded.board.rows[0], loaded.warnings) == ("woods wall clear clear", ())


def test_empty_cells_are_off_the_map_and_plain_ones_warn_once(maps):
    loaded = maps.load(layer({(0, 0): WOODS, (1, 0): PLAIN, (2, 0): PLAIN + 1}))
    assert loaded.board.rows[0] == "woods clear clear -"
    [warning] = loaded.warnings
    assert "hex 1,0" in warning


def test_a_misspelt_terrain_gets_a_suggestion(maps):
    loaded = maps.load(GROUND, layer(fill=6), tiles=tileset('<tile id="5" type="wods"/>'))
    assert 'Did you mean "woods"?' in loaded.warnings[0]


@pytest.mark.parametrize(("name", "pack"), [(None, bytes), ("zlib", zlib.compress), ("gzip", gzip.compress)])
def test_base64_layers(maps, name, pack):
    text = b64encode(pack(struct.pack("<12L", *[CLEAR] * 11, WOODS))).decode()
    loaded = maps.load(layer(data=element("data", text, encoding="base64", compression=name)))
    assert loaded.board.rows[2] == "clear clear clear woods"


def test_a_second_tileset_in_another_folder_with_its_image_missing(maps):
    (maps.folder / "art").mkdir()
    inner = TILES.replace("<image", '<image source="gone.png"')
    (maps.folder / "art/more.tsx").write_text(
        element("tileset", inner, tilewidth=56, tileheight=64), encoding="utf-8"
    )
    loaded = maps.load(layer(fill=12), tiles=tileset() + '<tileset firstgid="11" source="art/more.tsx"/>')
    assert terrain(loaded, 0, 0) == "woods"
    [warning] = loaded.warnings
    assert "gone.png" in warning


def test_collision_shapes_and_image_layers_are_not_part_of_the_board(maps):
    tile = element("tile", objects(thing("place", name="Box")), id=5)
    assert maps.load(GROUND, '<imagelayer name="empty"/>', tiles=tileset(tile)).board.places == ()


def test_terrain_layers_out_of_line_warn(maps):
    [warning] = maps.load(GROUND, layer({(0, 0): WOODS}, name="trees", offsetx=56)).warnings
    assert '"trees": it is offset' in warning


def test_each_unknown_class_that_is_read_as_clear_is_named_with_the_known_ones(maps):
    tiles = tileset('<tile id="5" type="marsh"/><tile id="6" class="lava"/><tile id="7" type="flowers"/>')
    ground = layer({(0, 0): 6, (1, 0): 6, (2, 0): 7}, fill=CLEAR)
    marsh, lava, flowers = maps.load(ground, layer({(0, 0): PLAIN, (3, 0): 8}), tiles=tiles).warnings
    assert all(words in marsh for words in ("hex 0,0", '"marsh"', "1 more", "clear, road, village"))
    assert all(words in lava for words in ("hex 2,0", '"lava"', "daylight, sky"))
    assert all(words in flowers for words in ("hex 3,0", '"flowers"', "read as decoration"))


def test_an_unknown_class_over_a_terrain_is_decoration_and_warns_once(maps):
    marshes = layer({(1, 0): 6, (2, 0): 6})
    loaded = maps.load(layer(fill=WOODS), marshes, tiles=tileset('<tile id="5" type="marsh"/>'))
    assert loaded.board.rows[0] == "woods woods woods woods"
    [warning] = loaded.warnings
    assert all(words in warning for words in ("hex 1,0", '"marsh"', "1 more", "give it no class"))


@pytest.mark.parametrize("cover", [WOODS, 7])
def test_an_unknown_class_under_a_terrain_does_not_warn(maps, cover):
    tiles = tileset('<tile id="5" type="marsh"/>' + element("tile", properties(terrain="woods"), id=6))
    assert maps.load(GROUND, layer(fill=6), layer(fill=cover), tiles=tiles).warnings == ()
