"""How figures look on the map: large ones, and the fallen."""

import pygame
import pytest
from msgspec.structs import replace
from pygame import Surface, Vector2

from game.rules.skirmish import events as ev
from game.ui.map.camera import Camera
from game.ui.map.geometry import bounds
from game.ui.map.map_view import MapView
from game.ui.skirmish import pieces
from game.ui.widgets.canvas import Canvas
from tests.rules.skirmish.fight import HALL, LAYOUT, E, Fight, W, at, man, troll

pytestmark = pytest.mark.usefixtures("unpainted")

TAILS = {
    "triangle": "2,3 3,4",
    "file": "2,3 1,3",
    "bent": "2,3 2,2",
    "led from the middle": "3,2 3,4",
    "cramped": "2,3",
    "doubled in a damaged save": "2,3 2,3",
}


def blank():
    surface = Surface((320, 300), pygame.SRCALPHA)
    view = MapView(Canvas(surface, Vector2()), Camera(bounds(HALL)), LAYOUT)
    view.radius, view.offset = 33, Vector2()
    return view


def seen(view):
    return pygame.image.tobytes(view.surface, "RGBA")


@pytest.mark.parametrize("emblem", ["cave-troll", "balrog", "watcher", "wolf"])
@pytest.mark.parametrize("tail", TAILS.values(), ids=TAILS)
def test_a_large_figure_is_one_body_over_all_its_hexes(emblem, tail):
    fight, view = Fight(red=troll("3,3", emblem=emblem)), blank()
    figure = replace(fight["red"], tail=tuple(map(at, tail.split())))
    pieces.draw_token(view, fight.match.view().position, figure, view.centre(figure.hex))
    body = pygame.mask.from_surface(view.surface, 250).connected_component(view.centre(figure.hex))
    assert all(body.get_at(view.centre(hex)) for hex in figure.hexes)
    assert not body.get_at(view.centre(at("4,3")))


def test_a_miniature_turns_with_its_figure():
    fight, middles = Fight(red=troll("3,3", emblem="cave-troll")), set()
    for facing in (E, W):
        view, figure = blank(), replace(fight["red"], facing=facing)
        pieces.draw_token(view, fight.match.view().position, figure, view.centre(figure.hex))
        middles.add(pygame.image.tobytes(view.surface.subsurface(view.centre(figure.hex), (8, 8)), "RGB"))
    assert len(middles) == 2


def after_the_fall(emblem, fate="dead"):
    fight, view = Fight(red=man("3,3", emblem=emblem, st=10, dx=10, iq=8)), blank()
    skirmish = fight.happen(ev.Lost("red", at("3,3"), fate)).match.view().position
    pieces.draw_floor(view, skirmish)
    return seen(view)


def test_a_fallen_hero_is_known_and_a_fallen_orc_is_not():
    assert after_the_fall("sam") != after_the_fall("merry")
    assert after_the_fall("orc-soldier") == after_the_fall("orc-guard") != seen(blank())


def test_a_hero_lost_in_a_chasm_leaves_no_body():
    assert after_the_fall("sam", "fallen") == seen(blank())
