"""Maps whose style is `city`."""

import shutil
from pathlib import Path

import msgspec
import pygame
import pytest
from msgspec.structs import replace

from game.content.tiled import load_board, load_map
from game.rules.board import CITY_ART, WHITE_WALL, Board
from game.rules.hexes import Layout
from game.rules.terrains import TERRAINS
from game.ui.map.paint.city.landmarks import LANDMARKS
from game.ui.map.paint.hex_marks import REACH, HexMarks
from game.ui.map.paint.painting import Painting
from game.ui.map.paint.terrain_layout import Land

MAPS = Path(__file__).parents[3] / "maps"


@pytest.fixture(scope="module")
def city() -> Board:
    return load_board(MAPS / "minas-tirith.tmx")


def test_each_wall_raises_a_tier_and_a_breach_lowers_none(city):
    hexes = [city.layout.hex(col, 13) for col in (20, 17, 15, 12, 11, 9, 8, 5)]
    fallen = hexes[1], hexes[3], city.layout.hex(15, 9)
    standing = tuple(side for side in city.hexsides if not {*side.between} & {*fallen})
    for board in (city, replace(city.with_terrain(fallen, "rubble"), hexsides=standing)):
        assert [*map(Land(board).city.tier, hexes)] == [0, 1, 1, 2, 2, 3, 3, 4]
        assert Land(board).city.heart == Land(city).city.heart


def test_a_tier_runs_on_past_the_edge_of_the_map():
    board = load_board(MAPS / "great-gate.tmx")
    assert Land(board).city.tier(board.layout.hex(-1, 7)) == 1


def test_a_row_of_rock_is_a_prow_in_the_open_air_only_in_a_city(city):
    row = tuple(city.layout.hex(col, 15) for col in range(7, 14))
    assert Land(city).city.spurs == dict.fromkeys(row, row)
    assert not Land(city).underground
    assert row[1] in Land(replace(city, style="country")).underground


def test_the_outermost_wall_is_dark_and_the_next_is_white(city):
    def brightness(col: int, row: int) -> int:
        patch = pygame.Surface((6, 6))
        x, y = Land(city).centre(city.layout.hex(col, row)) * 40
        Painting(city).draw(patch, (round(x) - 3, round(y) - 3), 40, hurry=False)
        return pygame.transform.average_color(patch)[1]

    assert brightness(17, 13) < 120 < 200 < brightness(12, 13)


@pytest.mark.parametrize("axis", ["x", "y"])
def test_every_terrain_is_painted_in_a_city_without_walls(axis):
    row = " ".join(name for name in TERRAINS if name != "sky")
    land = Land(Board(Layout(axis, "odd"), (row, row), style="city"))
    marks = HexMarks(land)
    assert all(marks.marks(hex) for hex in land.board.terrain)


def test_no_field_strays_beyond_the_reach_of_its_hex(city):
    land = Land(city)
    marks = HexMarks(land)
    for hex in (hex for hex, name in city.terrain.items() if name == "clear"):
        near = pygame.FRect(land.centre(hex), (0, 0)).inflate(2 * REACH, 2 * REACH)
        assert all(near.contains(mark.box) for mark in marks.marks(hex))


def test_only_a_city_saves_its_style(city):
    assert msgspec.json.decode(msgspec.json.encode(city), type=Board).style == "city"
    assert b"style" not in msgspec.json.encode(replace(city, style="country"))


def test_every_picture_that_a_place_may_name_is_painted():
    assert {*CITY_ART} == {*LANDMARKS, WHITE_WALL}


@pytest.mark.parametrize(
    ("right", "written", "style", "cure"),
    [
        ("city", " City ", "city", None),
        ("city", "town", "country", '"city" or "country"'),
        ("spire", "steeple", "city", '"fountain" or "spire"'),
    ],
)
def test_a_wrong_value_is_warned_of_with_its_cure(tmp_path, right, written, style, cure):
    for tiles in MAPS.glob("terrain.*"):
        shutil.copy(tiles, tmp_path)
    text = (MAPS / "minas-tirith.tmx").read_text("utf-8")
    (tmp_path / "map.tmx").write_text(text.replace(f'value="{right}"', f'value="{written}"'), "utf-8")
    loaded = load_map(tmp_path / "map.tmx")
    assert loaded.board.style == style
    assert [cure in warning for warning in loaded.warnings] == ([True] if cure else [])
