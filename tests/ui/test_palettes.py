"""Colours that mean different things must look different to every eye."""

from itertools import combinations
from math import dist

import pygame
import pytest
from pygame import Color

from game import api
from game.ui.widgets import theme
from game.ui.widgets.palettes import COLOUR_BLIND, USUAL
from tests.rules.stances.ring import Ring
from tests.ui.desk import Desk

# Machado, Oliveira and Fernandes (2009), at full severity, for linear red, green and blue.
EYES = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_XYZ = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))
# In CIELAB, where about 2 can just be noticed.
FAR_ENOUGH = 15
GRASS, STONE = (112, 128, 78), (104, 98, 92)


def times(matrix, vector):
    return [min(1, max(0, sum(a * b for a, b in zip(row, vector, strict=True)))) for row in matrix]


def seen(colour, eye):
    linear = [(channel / 255) ** 2.2 for channel in colour[:3]]
    xyz = times(TO_XYZ, times(EYES[eye], linear))
    x, y, z = (value ** (1 / 3) if value > 0.008856 else 7.787 * value + 16 / 116 for value in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def over(ground, *tints):
    return [ground, *(Color(ground).lerp(tint[:3], tint[3] / 255) for tint in tints)]


def groups(palette):
    """Each group's colours are on screen together."""
    sides = ("#2c2a31", "#2f6b40", "#7d3129", "#2f5488")
    return {
        "sides": [palette.side_colour(Color(colour)) for colour in sides],
        "marks": [palette.bright_red, theme.HINT, theme.BRIGHT_GOLD, theme.WHITE],
        "warnings": [palette.bright_red, palette.orange],
        "faces": palette.tones.values(),
        "bars": [palette.healthy, theme.GOLD, palette.bright_red, theme.RAISED],
        "health": [palette.green, palette.hurt, palette.red],
        "reach": over(GRASS, palette.reach, palette.stop, palette.danger),
        "bands": over(STONE, *palette.bands),
    }


def nearest(colours, eye):
    return min(dist(seen(a, eye), seen(b, eye)) for a, b in combinations(colours, 2))


@pytest.mark.parametrize("eye", EYES)
def test_the_colour_blind_palette_keeps_meanings_apart(eye):
    gaps = {name: nearest(colours, eye) for name, colours in groups(COLOUR_BLIND).items()}
    assert {name: gap for name, gap in gaps.items() if gap < FAR_ENOUGH} == {}


def test_the_measure_finds_what_the_usual_palette_confuses():
    assert nearest(groups(USUAL)["bands"], "tritanopia") < FAR_ENOUGH


@pytest.mark.parametrize(("scenario", "size"), [("deeping-wall", (1280, 720)), ("mazarbul", (1920, 1080))])
def test_the_pieces_change_colour_at_once_and_change_back(scenario, size):
    """A figure with a portrait has its side's colour only in its rim."""
    pygame.display.init()
    desk = Desk(api.new_game(scenario), size=size)
    side_colour = COLOUR_BLIND.side_colour(Color("#2f6b40"))

    def pixels():
        land = desk.surface.subsurface(desk.screen.map.camera.viewport)
        return pygame.mask.from_threshold(land, side_colour, (6, 6, 6)).count()

    desk.click("Menu", "Settings", "Colour-blind palette", "Done")
    assert pixels() > 500
    desk.click("Menu", "Settings", "Colour-blind palette", "Done")
    assert pixels() == 0


def test_the_endurance_bars_follow_the_palette():
    pygame.display.init()
    desk = Desk(Ring("abc", "x").match)

    def pixels(palette):
        return pygame.mask.from_threshold(desk.surface, palette.healthy, (2, 2, 2)).count()

    desk.click("Menu", "Settings", "Colour-blind palette", "Done")
    assert pixels(COLOUR_BLIND) > 1000 and pixels(USUAL) == 0
    desk.click("Menu", "Settings", "Colour-blind palette", "Done")
    assert pixels(USUAL) > 1000
