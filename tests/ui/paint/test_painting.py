"""The painted map: seamless, repeatable, and telling its terrains apart."""

from itertools import combinations
from typing import Literal

import pygame
import pytest
from pygame import Rect, Surface

from game.rules.board import Board, Hexside, Label
from game.rules.hexes import Layout
from game.rules.terrains import TERRAINS
from game.ui.map import geometry
from game.ui.map.paint import chunks
from game.ui.map.paint.board_painter import BoardPainter
from game.ui.map.paint.hex_marks import HexMarks
from game.ui.map.paint.painting import Painting
from game.ui.map.paint.palette import TABLE
from game.ui.map.paint.terrain_layout import Land
from game.ui.map.paint.time_of_day import LIGHTS

Axis = Literal["x", "y"]

ROWS = (
    "woods clear stream road    clear village rock  rock",
    "water clear stream road    dike  slope   rock  rock",
    "water clear bridge road    clear slope   floor chasm",
    "wall  tower culvert wall   rubble stair  floor rock",
    "court court stream clear   -     rock    rock  rock",
)


def fort(axis: Axis = "y") -> Board:
    layout = Layout(axis, "odd")
    sides = (
        Hexside("parapet", (layout.hex(0, 2), layout.hex(0, 3))),
        Hexside("gate", (layout.hex(3, 2), layout.hex(3, 3))),
        Hexside("arch", (layout.hex(0, 3), layout.hex(1, 3))),
    )
    return Board(layout, ROWS, sides, labels=(Label("The Fort", layout.hex(4, 2), 3, 10),))


def pixels(surface: Surface) -> bytes:
    return pygame.image.tobytes(surface, "RGB")


def differences(a: Surface, b: Surface) -> list[int]:
    return [abs(x - y) for x, y in zip(pixels(a), pixels(b), strict=True)]


def view(board: Board, light: str = "day") -> Surface:
    target = Surface((420, 300))
    assert Painting(board).draw(target, (-60, -60), 24, light=light, hurry=False)
    return target


@pytest.mark.parametrize("axis", ["x", "y"])
def test_chunks_join_without_a_seam(axis: Axis) -> None:
    board, joined = fort(axis), Surface((256, 256))
    Painting(board).draw(joined, (128, 128), 48, light="night", hurry=False)
    across = chunks.paint(HexMarks(Land(board)), Rect(128, 128, 256, 256), 48, LIGHTS["night"])
    errors = differences(joined, across)
    assert sum(error > 12 for error in errors) < len(errors) / 1000


def test_a_board_is_painted_the_same_every_time() -> None:
    area = Rect(0, 0, 256, 256)
    first, second = ((chunks.paint(HexMarks(Land(fort())), area, 20, LIGHTS["dusk"])) for _ in range(2))
    assert pixels(first) == pixels(second)


def test_each_light_is_different_and_the_table_is_not_lit() -> None:
    views = [view(fort(), light) for light in LIGHTS]
    assert len({pixels(picture) for picture in views}) == len(LIGHTS)
    assert all(picture.get_at((0, 0))[:3] == TABLE for picture in views)


@pytest.mark.parametrize("axis", ["x", "y"])
def test_every_terrain_looks_unlike_every_other(axis: Axis) -> None:
    layout, looks = Layout(axis, "odd"), {}
    x, y = geometry.centre(layout, layout.hex(1, 1)) * 20
    for terrain in TERRAINS:
        board = Board(layout, ("clear clear clear", f"clear {terrain} clear", "clear clear clear"))
        looks[terrain] = Surface((28, 28))
        Painting(board).draw(looks[terrain], (round(x) - 14, round(y) - 14), 20, hurry=False)
    for a, b in combinations(TERRAINS, 2):
        errors = differences(looks[a], looks[b])
        assert sum(errors) / len(errors) > 6, f"{a} looks like {b}"


@pytest.mark.parametrize("size", [(270, 180), (100, 400), (20, 20), (1, 1)])
def test_a_picture_keeps_the_shape_of_the_map(size: tuple[int, int]) -> None:
    bounds, picture = geometry.bounds(fort()), BoardPainter(fort()).picture(size)
    assert picture.width <= size[0] and picture.height <= size[1]
    assert picture.width == size[0] or picture.height == size[1]
    assert picture.height == pytest.approx(picture.width * bounds.h / bounds.w, abs=1)


@pytest.mark.parametrize("terrain", TERRAINS)
def test_a_map_of_one_terrain_can_be_painted(terrain: str) -> None:
    assert BoardPainter(Board(Layout("x", "even"), (terrain,))).picture((20, 20), "night").width == 20
