"""One map, as Tiled and other programs save it."""

from unicodedata import normalize

import pytest

from game.content.tiled import load_map
from game.files import BadFile
from tests.content.tiled.tmx import CLEAR, SAMPLES, WALL, change, element, layer, line, objects, sides, thing

CLEAN = load_map(SAMPLES / "wall.tmx")


def test_the_clean_map():
    board, [guard] = CLEAN.board, CLEAN.units
    assert board.rows[0] == "clear clear woods woods clear clear"
    assert ("gate", "0,1", "1,2") in sides(CLEAN)
    assert (len(board.hexsides), board.title, board.places[0].name) == (5, "Éowyn’s Wall", "Éa")
    assert (guard.name, board.name(guard.hex), guard.properties["count"]) == ("Guard", "1,3", "3")


@pytest.mark.parametrize(
    "name", ["wall.tmj", "wall-gzip.tmj", "wall-zstd.tmx", "wall-xml.tmx", "wall-infinite.tmx"]
)
def test_every_format_gives_the_same_map(name):
    assert load_map(SAMPLES / name) == CLEAN


def test_negative_chunks_give_the_same_board_and_say_how_it_is_numbered():
    loaded = load_map(SAMPLES / "wall-negative.tmj")
    assert (loaded.board, loaded.units) == (CLEAN.board, CLEAN.units)
    [warning] = loaded.warnings
    assert "hex -2,-3 is 0,0" in warning


def chunked(*corners):
    cells = f"{CLEAR},{WALL},{CLEAR},{CLEAR}"
    chunks = (element("chunk", cells, x=x, y=y, width=2, height=2) for x, y in corners)
    return layer(data=element("data", "".join(chunks), encoding="csv"))


def test_an_infinite_map_keeps_tileds_numbers_when_it_can(maps):
    loaded = maps.load(chunked((2, 1)), layer(data='<data encoding="csv"/>'), infinite=1)
    assert (loaded.board.rows, loaded.warnings) == (("- - - -", "- - clear wall", "- - clear clear"), ())


def test_problems_on_an_infinite_map_are_in_tileds_numbers(maps):
    drawn = objects(line("parapet", "-84,-96 -84,-32"))
    assert "across hex -2,-2" in maps.refusal(chunked((-2, -2)), drawn, infinite=1)


def test_a_stray_tile_far_out_on_an_infinite_map(maps):
    assert "erase the outlying tiles" in maps.refusal(chunked((0, 0), (10**9, 0)), infinite=1)


@pytest.mark.parametrize("name", ["wall-xml.tmx", "wall.tmj"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_that_have_been_through_notepad(samples, name, encoding):
    for path in (samples / file for file in (name, "ground.tsx", "ground.tsj", "gate.tx", "guard.tj")):
        text = path.read_text("utf-8").replace("UTF-8", encoding.removesuffix("-sig"))
        path.write_text(text, encoding, newline="\r\n")
    assert load_map(samples / name) == CLEAN


@pytest.mark.parametrize(
    "typed", [r"Höhle 2\ground.tsx", "HÖHLE 2/Ground.TSX", normalize("NFD", "./Höhle 2/ground.tsx")]
)
def test_paths_typed_on_another_system(samples, typed):
    (samples / "Höhle 2").mkdir()
    moved = (samples / "ground.tsx").rename(samples / "Höhle 2" / "ground.tsx")
    change(moved, "ground-y.png", r"..\Ground-Y.PNG")
    change(samples / "wall-xml.tmx", "ground.tsx", typed)
    assert load_map(samples / "wall-xml.tmx") == CLEAN


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("wall.tmx", ' type="', ' class="'),
        ("wall.tmx", "<map ", '<!DOCTYPE map SYSTEM "map.dtd">\n<map '),
        ("wall.tmj", '"type":"place"', '"class":"PLACE"'),
        ("wall.tmj", "1, 1, ", "1.0, 1.0, "),
        ("wall-zstd.tmx", '"zstd"', '"ZSTD"'),
    ],
)
def test_other_versions_spellings(samples, name, old, new):
    change(samples / name, old, new)
    assert load_map(samples / name) == CLEAN


def test_an_object_overrides_its_template(maps):
    (maps.folder / "a.tx").write_text(
        element("template", line("gate", "0,0 28,-16", name="Old")), encoding="utf-8"
    )
    drawn = objects(
        thing(None, "", template="a.tx", x=84, y=64),
        line(None, "140,64 140,96", template="a.tx", class_="door"),
    )
    assert sides(maps.load(layer({(1, 1): WALL}, fill=CLEAR), drawn)) == [
        ("gate", "1,0", "1,1"),
        ("door", "1,1", "2,1"),
    ]


def test_a_template_that_is_a_tileset(samples):
    change(samples / "wall-xml.tmx", "gate.tx", "ground.tsx")
    with pytest.raises(BadFile, match=r'template "ground\.tsx": holds a <tileset>, not a Tiled template'):
        load_map(samples / "wall-xml.tmx")
