"""The pictures of the cast and of places."""

import re
from itertools import combinations

import pygame
import pytest
from pygame import Color, Rect

from game.content import cast
from game.files import ASSETS
from game.ui.stances import art
from game.ui.stances.layout import RADII, RADIUS
from game.ui.widgets import sprites, theme
from game.ui.widgets.backdrops import backdrop

CAST = [*cast.heroes(), *cast.monsters()]
PLACES = sorted(sprites.picture_names("backdrops"))


@pytest.fixture(autouse=True)
def display():
    pygame.display.init()


def difference(first, second):
    """The mean difference of a channel, between pictures blurred as a glance would blur them."""
    a, b = (pygame.image.tobytes(pygame.transform.smoothscale(p, (8, 8)), "RGB") for p in (first, second))
    return sum(abs(x - y) for x, y in zip(a, b, strict=True)) / len(a)


def luminance(colour):
    red, green, blue = ((channel / 255) ** 2.2 for channel in colour[:3])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_each_of_the_cast_has_a_portrait_and_each_large_one_a_miniature():
    assert sprites.picture_names("portraits") == set(CAST)
    assert sprites.picture_names("miniatures") == {"cave-troll", "watcher", "balrog"}
    assert not sprites.picture_names("portraits") & sprites.picture_names("emblems")


def test_a_portrait_is_round_and_keeps_its_own_colours():
    red, blue = (sprites.emblem("sam", 36, ink) for ink in ((255, 0, 0), (0, 0, 255)))
    assert difference(red, blue) == 0
    assert red.size == (36, 36)
    assert red.get_at((1, 1)).a == 0 and red.get_at((18, 2)).a > 250


def test_no_two_portraits_are_alike_at_a_glance():
    pictures = {id: sprites.emblem(id, 34, theme.TEXT) for id in CAST}
    assert [(a, b) for a, b in combinations(CAST, 2) if difference(pictures[a], pictures[b]) < 15] == []


def test_every_battlefield_has_a_backdrop():
    assert set(PLACES) == {path.stem for path in (ASSETS.parent / "maps" / "battlefields").glob("*.tmx")}
    assert sum(path.stat().st_size for path in (ASSETS / "backdrops").iterdir()) < 400_000


@pytest.mark.parametrize("size", [(1, 1), (301, 40), (40, 301)])
def test_a_backdrop_fills_any_shape(size):
    picture = backdrop("tower", size)
    assert picture.size == size
    assert all(picture.get_at(corner) != Color("black") for corner in ((0, 0), (size[0] - 1, size[1] - 1)))


def test_an_unknown_place_is_a_passage():
    passage = backdrop("passage", (60, 40))
    assert (
        difference(backdrop("../icon", (60, 40)), passage)
        == 0
        < difference(backdrop("dale", (60, 40)), passage)
    )


def test_the_circles_names_can_be_read_before_every_backdrop():
    zoom, floor = 0.25, art.floor(round(RADIUS / 2))
    for place in PLACES:
        picture = backdrop(place, (243, 168)).copy()
        middle = floor.get_rect(center=(121, 79))
        picture.blit(floor, middle)
        for ring, (inner, outer, _) in RADII.items():
            label = Rect(0, 0, 20, 4).move_to(center=(121, 79 + zoom * max(36, (inner + outer) / 2)))
            behind = max(
                luminance(picture.get_at((x, label.centery))) for x in range(label.left, label.right)
            )
            assert (luminance(art.LETTERING[ring]) + 0.05) / (behind + 0.05) >= 4.5, (place, ring)


def test_no_picture_uses_what_the_renderer_drops_or_garbles():
    """Now and then it draws a dashed line as a streak across the whole picture."""
    dropped = re.compile("<(text|use|pattern|filter|clipPath|mask|image)|dasharray")
    paths = [path for kind in ("portraits", "miniatures", "backdrops") for path in (ASSETS / kind).iterdir()]
    assert [path.name for path in paths if dropped.search(path.read_text("utf-8"))] == []
