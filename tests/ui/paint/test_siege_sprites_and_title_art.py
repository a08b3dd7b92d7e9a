"""What is drawn apart from the land: gates, ladders, emblems and the title's backdrop."""

from pathlib import Path

import pygame
import pytest
from pygame import Surface, Vector2

from game.files import ASSETS
from game.ui.battle.ladders_and_gates import draw_blocked_culvert, draw_gate, draw_ladder
from game.ui.menus.title_backdrop import title_backdrop


def sheet() -> Surface:
    return Surface((120, 120), pygame.SRCALPHA)


def test_a_gate_looks_different_at_each_point_of_damage() -> None:
    looks = set()
    for points in range(5):
        target = sheet()
        draw_gate(target, Vector2(40, 60), Vector2(80, 60), 40, points, 4)
        looks.add(pygame.image.tobytes(target, "RGBA"))
    assert len(looks) == 5


def test_a_ladder_reaches_from_its_foot_to_its_top() -> None:
    target = sheet()
    draw_ladder(target, Vector2(30, 100), Vector2(70, 30), 40)
    drawn = target.get_bounding_rect()
    assert drawn.collidepoint(30, 100) and drawn.collidepoint(70, 30)
    assert drawn.w < 65 and drawn.h < 95


def test_stone_chokes_each_mouth_of_a_culvert() -> None:
    target, mouths = sheet(), [Vector2(60, 25), Vector2(60, 95)]
    draw_blocked_culvert(target, Vector2(60, 60), mouths, 40)
    assert all(target.get_at(mouth).a > 200 for mouth in mouths)
    assert target.get_at((60, 60)).a == 0


@pytest.mark.parametrize("size", [(640, 360), (300, 500)])
def test_the_title_backdrop_fills_the_window_and_is_dark_behind_the_menu(size: tuple[int, int]) -> None:
    picture = title_backdrop(size)
    assert picture.size == size
    assert max(pygame.transform.average_color(picture, (0, 0, size[0] * 2 // 5, size[1]))[:3]) < 60


@pytest.mark.parametrize("path", sorted((ASSETS / "emblems").glob("*.svg")), ids=lambda path: path.stem)
def test_an_emblem_is_white_and_bold_when_small(path: Path) -> None:
    emblem = pygame.image.load_sized_svg(path, (18, 18))
    inked = [colour for x in range(18) for y in range(18) if (colour := emblem.get_at((x, y))).a > 127]
    assert len(inked) > 35
    assert all(min(colour[:3]) > 250 for colour in inked)
