"""An author's own tiles: drawn as Tiled draws them, carried by a save, and harmless from a stranger."""

import shutil
import struct
import zlib
from itertools import pairwise

import msgspec
import pygame
import pytest
from msgspec.structs import replace
from pygame import Rect, Surface, Vector2

from game import api
from game.content.new_scenario import write_scenario
from game.content.tiled import load_board, load_map
from game.files import MAPS
from game.rules.artwork import ArtLayer, Picture
from game.rules.board import Board
from game.ui.map import geometry
from game.ui.map.paint import chunks
from game.ui.map.paint.board_painter import BoardPainter
from game.ui.map.paint.painting import Painting
from game.ui.map.tiles.artwork_renderer import VOID, renderer_for
from tests.content.tiled.tmx import SAMPLES, change, element, layer, objects, thing

RED = (200, 0, 0)
OURS = '<tileset firstgid="1" source="terrain.tsx"/>'
THEIRS = element("tileset", '<tile id="0" type="woods"><image source="red.png"/></tile>', firstgid=100)
WALL = load_board(SAMPLES / "wall.tmx")


@pytest.fixture
def studio(maps):
    for name in ("terrain.tsx", "terrain.png"):
        shutil.copy(MAPS / name, maps.folder)
    red = Surface((56, 64))
    red.fill(RED)
    pygame.image.save(red, maps.folder / "red.png")
    return maps


def colour_at(board, col, row, light="day"):
    spot = geometry.centre(board.layout, board.layout.hex(col, row)) * 14
    target = Surface((1, 1), depth=32)
    Painting(board).draw(target, (round(spot.x), round(spot.y)), 14, light=light, hurry=False)
    return target.get_at((0, 0))[:3]


def is_red(colour):
    return colour == pytest.approx(RED, abs=3)


def patches(picture, count=24):
    """The mean levels of each patch in a grid laid over a picture."""
    xs, ys = ([round(length * step / count) for step in range(count + 1)] for length in picture.size)
    boxes = [Rect(x0, y0, x1 - x0, y1 - y0) for x0, x1 in pairwise(xs) for y0, y1 in pairwise(ys)]
    return [level for box in boxes for level in pygame.transform.average_color(picture, box)[:3]]


def declared(width, height):
    """The start of a PNG."""
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + struct.pack(">I", 13) + header + struct.pack(">I", zlib.crc32(header))


# Where tmxrasterizer put the centre of hex 0,0, in a picture that it widens for the offset layers.
@pytest.mark.parametrize(("axis", "zero"), [("y", (42, 32)), ("x", (46, 56))])
@pytest.mark.parametrize("scale", [7, 14, 32, 90])
def test_the_picture_is_tmxrasterizers(axis, zero, scale):
    board, theirs = (
        load_board(SAMPLES / f"own-{axis}.tmx"),
        pygame.image.load(SAMPLES / f"own-{axis}-by-tiled.png"),
    )
    expected = Surface(theirs.size, depth=32)
    expected.fill(VOID)
    expected.blit(theirs)
    pixel = scale * (
        Vector2(geometry.ROOT3 / 56, 1 / 32) if axis == "y" else Vector2(1 / 32, geometry.ROOT3 / 56)
    )
    corner = geometry.centre(board.layout, board.layout.hex(0, 0)) * scale - pixel.elementwise() * Vector2(
        zero
    )
    area = Rect(*map(round, (*corner, *(pixel.elementwise() * Vector2(theirs.size)))))
    ours = Surface(area.size, depth=32)
    for x, y in chunks.covering(area):
        ours.blit((renderer_for(board).draw(Rect(x, y, 256, 256), scale)), (x - area.x, y - area.y))
    errors = [abs(a - b) for a, b in zip(patches(ours), patches(expected), strict=True)]
    # Shrinking costs pygame about three levels, and a pixel's rounding counts for more in a small picture.
    assert sum(errors) / len(errors) < 2.5 + 40 / scale
    assert max(errors) < 15 + 400 / scale


def test_a_copy_of_our_tileset_is_painted_even_over_a_tracing(studio):
    tracing = element("imagelayer", '<image source="red.png"/>')
    loaded = studio.load(tracing, layer(fill=1), objects(thing("unit", gid=100)), tiles=OURS + THEIRS)
    assert (loaded.board.artwork, loaded.warnings) == (None, ())


def test_a_tileset_may_ask_to_be_painted(studio):
    asks = '<properties><property name="painted" type="bool" value="true"/></properties><tile '
    assert studio.load(layer(fill=100), tiles=THEIRS.replace("<tile ", asks)).board.artwork is None


def test_a_mix_keeps_the_order_of_its_layers(studio):
    board = studio.load(layer({(0, 0): 1}, fill=100), layer({(2, 1): 14}), tiles=OURS + THEIRS).board
    painted = replace(board, artwork=None)
    assert is_red(colour_at(board, 3, 2))
    assert [colour_at(board, *at) for at in ((0, 0), (2, 1))] == [
        colour_at(painted, *at) for at in ((0, 0), (2, 1))
    ]


def test_night_darkens_them_and_a_tiny_picture_shows_them(studio):
    board = studio.load(layer(fill=100), tiles=THEIRS).board
    assert 0 < colour_at(board, 1, 1, "night")[0] < 150
    assert Vector2(BoardPainter(board).picture((12, 12)).get_at((6, 4))[:2]).distance_to(RED[:2]) < 15


def test_terrain_changed_in_play_is_painted(studio):
    board = studio.load(layer(fill=100), tiles=THEIRS).board
    breached = board.with_terrain([board.layout.hex(1, 1)], "rubble")
    assert colour_at(breached, 1, 1) == colour_at(replace(breached, artwork=None), 1, 1)
    assert is_red(colour_at(breached, 2, 1))


def test_hexsides_show_above_the_tiles():
    plain, walled = (BoardPainter(board).picture((200, 200)) for board in (replace(WALL, hexsides=()), WALL))
    assert pygame.image.tobytes(plain, "RGB") != pygame.image.tobytes(walled, "RGB")


def test_an_image_layer_repeats(studio):
    image = element("imagelayer", '<image source="red.png"/>', repeatx=1, offsetx=500)
    board = studio.load(layer(fill=1), image, tiles=OURS).board
    assert [is_red(colour_at(board, *at)) for at in ((0, 0), (3, 0), (0, 2))] == [True, True, False]


def test_a_save_looks_the_same_when_the_authors_pictures_are_gone(tmp_path):
    path, save = write_scenario("Fort", "battle"), tmp_path / "game.json"
    tiles = pygame.image.load(path.with_name("terrain.png"))
    tiles.fill(RED)
    pygame.image.save(tiles, path.with_name("terrain.png"))
    api.save(api.new_game(path), save)
    shutil.rmtree(path.parent)
    assert is_red(colour_at(api.load(save).scenario.board, 5, 3))


def test_a_stored_board_holds_its_pictures_and_names_no_file():
    stored = msgspec.json.encode(WALL)
    assert msgspec.json.decode(stored, type=Board) == WALL
    assert b"ground-y" not in stored
    assert b"artwork" not in msgspec.json.encode(load_board(MAPS / "arena.tmx"))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "missing"),
        (b"<svg/>", "not a PNG or JPEG"),
        (declared(56, 64), "damaged"),
        (declared(20_000, 20_000), "20000x20000 pixels, past the limit"),
        (bytes(10_000_001), "10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_picture_that_cannot_be_used_gives_way_to_the_painting(samples, content, words):
    (samples / "ground-y.png").unlink()
    if content:
        (samples / "ground-y.png").write_bytes(content)
    loaded = load_map(samples / "wall.tmx")
    [warning] = loaded.warnings
    assert words in warning
    assert loaded.board == replace(WALL, artwork=None)


@pytest.mark.parametrize("folder", ["..", "../.."])
def test_a_picture_from_outside_the_maps_folder_is_drawn_and_marked(samples, folder):
    photo = (samples / "ground-y.png").rename(samples / folder / "photo.png")
    change(samples / "wall.tmx", "ground-y.png", f"{folder}/photo.png")
    loaded = load_map(samples / "wall.tmx")
    assert loaded.board.artwork == replace(WALL.artwork, outside=(str(photo.resolve()),))
    assert not loaded.warnings


STAMP = WALL.artwork.layers[0].stamps[0]


@pytest.mark.parametrize(
    "forged",
    [
        {"pictures": ()},
        {"pictures": (Picture(declared(30_000, 30_000)),)},
        {"pictures": (Picture(declared(500, 500)),)},
        {"pitch": (1, 1)},
        {"layers": (ArtLayer((STAMP,), ("0 7",)),)},
        {"layers": (ArtLayer((replace(STAMP, part=(100, 0, 56, 64)),)),)},
        {"layers": (ArtLayer((replace(STAMP, size=(10_000, 10_000)),)),)},
        {"layers": (ArtLayer((replace(STAMP, size=(1_000_000, 1)),)),)},
        {"layers": (ArtLayer((replace(STAMP, size=(2000, 2000)),) * 200),)},
    ],
)
def test_forged_artwork_is_not_drawn(forged):
    assert renderer_for(replace(WALL, artwork=replace(WALL.artwork, **forged))) is None
