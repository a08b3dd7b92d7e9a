"""The painted map: seamless, repeatable, telling its terrains apart, and held in a bounded cache."""

from itertools import combinations
from random import Random
from typing import Literal

import pygame
import pytest
from pygame import Rect, Surface

from game.rules.board import Board, Hexside, Label
from game.rules.hexes import Layout
from game.rules.terrains import TERRAINS
from game.ui.map import geometry
from game.ui.map.paint import chunks, painting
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
    across = chunks.finish(chunks.paint(HexMarks(Land(board)), Rect(128, 128, 256, 256), 48, LIGHTS["night"]))
    errors = differences(joined, across)
    assert sum(error > 12 for error in errors) < len(errors) / 1000


def test_a_board_is_painted_the_same_every_time() -> None:
    area = Rect(0, 0, 256, 256)
    first, second = (
        chunks.finish(chunks.paint(HexMarks(Land(fort())), area, 20, LIGHTS["dusk"])) for _ in range(2)
    )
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


def test_hurrying_ends_in_the_same_picture(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(painting, "perf_counter", (tick / 1000 for tick in range(10**6)).__next__)
    hurried, target = Painting(fort()), Surface((420, 300))
    hurried.draw(target, (0, 0), 40, light="night", hurry=False)
    assert not hurried.draw(target, (-60, -60), 24)
    assert any(hurried.draw(target, (-60, -60), 24) for _ in range(1000))
    assert pixels(target) == pixels(view(fort()))


def test_a_replaced_painting_stands_in_for_the_new_one(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(painting, "RESTING_TIME", 0)
    old, before, after = Painting(fort()), Surface((200, 150)), Surface((200, 150))
    old.draw(before, (0, 0), 24, hurry=False)
    breached = Board(fort().layout, tuple(row.replace("culvert", "rubble") for row in ROWS))
    assert not Painting(breached, replacing=old).draw(after, (0, 0), 24)
    errors = differences(before, after)
    assert sum(errors) / len(errors) < 10


def test_the_cache_is_capped(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(painting, "CHUNKS_KEPT", 5)
    land, target = Painting(fort()), Surface((100, 100))
    for radius in range(20, 32):
        land.draw(target, (0, 0), radius, hurry=False)
    assert land.cached_bytes == 5 * 4 * chunks.CHUNK**2


def test_a_view_larger_than_the_cache_still_finishes(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(painting, "CHUNKS_KEPT", 2)
    land, target = Painting(fort()), Surface((420, 300))
    assert any(land.draw(target, (-60, -60), 24) for _ in range(1000))


@pytest.mark.parametrize("size", [(270, 180), (100, 400), (20, 20), (1, 1)])
def test_a_picture_keeps_the_shape_of_the_map(size: tuple[int, int]) -> None:
    bounds, picture = geometry.bounds(fort()), Painting(fort()).picture(size)
    assert picture.width <= size[0] and picture.height <= size[1]
    assert picture.width == size[0] or picture.height == size[1]
    assert picture.height == pytest.approx(picture.width * bounds.h / bounds.w, abs=1)


@pytest.mark.parametrize("terrain", TERRAINS)
def test_a_map_of_one_terrain_can_be_painted(terrain: str) -> None:
    assert Painting(Board(Layout("x", "even"), (terrain,))).picture((20, 20), "night").width == 20


def test_a_view_is_the_same_however_it_was_come_to() -> None:
    rng, land, target = Random(1), Painting(fort()), Surface((300, 200))
    dot = Surface((40, 40), pygame.SRCALPHA)
    dot.fill((255, 0, 0, 128))
    origin, radius, light, pictures = (0, 0), 30, "day", []
    for step in range(120):
        origin = (origin[0] // 2 + rng.randint(-150, 150), origin[1] // 2 + rng.randint(-150, 150))
        radius = 50 - radius if step % 17 == 16 else radius
        light = "night" if step >= 100 else light
        if step % 7 == 0:
            pictures = [
                (dot, dot.get_rect(x=rng.randint(-99, 300), y=rng.randint(-99, 200))) for _ in range(9)
            ]
        land.draw(target, origin, radius, light=light, hurry=False, pictures=pictures)
        fresh, expected = Painting(fort()), Surface(target.size)
        fresh._chunks = land._chunks.copy()
        fresh.draw(expected, origin, radius, light=light, hurry=False)
        expected.blits([(picture, at.move(-origin[0], -origin[1])) for picture, at in pictures])
        assert pixels(target) == pixels(expected), step
