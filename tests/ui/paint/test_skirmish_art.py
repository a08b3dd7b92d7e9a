"""The close-up halls of a skirmish, and the doors, fires and walls drawn over them."""

from typing import get_args

import pygame
import pytest
from pygame import Surface, Vector2

from game.rules.board import Board
from game.rules.hexes import Layout
from game.ui.map.paint import roads_and_streams
from game.ui.map.paint.hex_marks import HexMarks
from game.ui.map.paint.marks import ZOrder
from game.ui.map.paint.painting import Painting
from game.ui.map.paint.terrain_layout import Land
from game.ui.skirmish.doors_and_fires import DoorState, draw_conjured_wall, draw_door, draw_fire

LAYOUT = Layout("y", "odd")
MIDDLE = Vector2(60, 60)


def hall(middle_row: str, around: str = "floor") -> Board:
    row = " ".join([around] * len(middle_row.split()))
    return Board(LAYOUT, (row, row, middle_row, row, row))


def colour_of(board: Board, col: int, row: int) -> tuple[int, ...]:
    patch = Surface((10, 10))
    x, y = Land(board).centre(LAYOUT.hex(col, row)) * 20
    Painting(board).draw(patch, (round(x) - 5, round(y) - 5), 20, hurry=False)
    return pygame.transform.average_color(patch)[:3]


def door(state: DoorState, damage: float = 0) -> Surface:
    target = Surface((120, 120), pygame.SRCALPHA)
    draw_door(target, MIDDLE - (0, 18), MIDDLE + Vector2(0, 18), 36, state, damage)
    return target


@pytest.mark.parametrize(("first", "has_ornaments"), [("floor", True), ("pillar", False)])
def test_a_map_with_pillar_terrain_has_no_ornamental_pillars(first: str, has_ornaments: bool) -> None:
    hex_marks = HexMarks(Land(hall(f"{first} floor floor floor floor")))
    assert any(mark.layer == ZOrder.STANDING for mark in hex_marks.marks(LAYOUT.hex(3, 2))) == has_ornaments


def test_a_fissure_reddens_the_floor_beside_it() -> None:
    board = hall("pillar floor floor floor floor floor floor fissure")
    (near_red, _, near_blue), (far_red, _, far_blue) = colour_of(board, 6, 2), colour_of(board, 3, 2)
    assert near_red - near_blue > far_red - far_blue + 30


def test_what_is_left_of_a_broken_bridge_keeps_its_line() -> None:
    land = Land(hall("floor bridge chasm bridge chasm floor", around="chasm"))
    for col in (1, 3):
        ends = roads_and_streams.crossing(land, LAYOUT.hex(col, 2))
        assert set(ends) == {LAYOUT.hex(col - 1, 2), LAYOUT.hex(col + 1, 2)}


def test_a_door_shows_its_state_and_its_damage() -> None:
    doors = [*map(door, get_args(DoorState)), door("shut", 0.01), door("shut", 0.5), door("shut", 0.9)]
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in doors}) == len(doors)


def test_an_open_door_leaves_the_way_clear() -> None:
    assert door("shut").get_at(MIDDLE).a == 255
    assert door("open").get_at(MIDDLE).a == 0


def test_a_fire_is_warm_and_a_conjured_wall_is_cold() -> None:
    for draw, is_warm in ((draw_fire, True), (draw_conjured_wall, False)):
        target = Surface((120, 120))
        draw(target, MIDDLE, 36)
        red, _, blue, _ = pygame.transform.average_color(target, (45, 45, 30, 30))
        assert (red > blue) == is_warm and max(red, blue) > 120
