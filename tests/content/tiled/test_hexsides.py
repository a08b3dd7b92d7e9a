from pathlib import Path

import pytest

from game.content.tiled import load_map
from tests.content.tiled.tmx import CLEAR, GROUND, TOWER, WALL, element, layer, line, objects, sides, thing

NORTH_WEST, EAST = "84,64 112,48", "140,64 140,96"  # sides of hex 1,1
PARAPET = [("parapet", "1,0", "1,1")]


def test_the_worked_example():
    loaded = load_map(Path(__file__).parents[2] / "fixtures/wall-example.tmx")
    assert (len(sides(loaded)), loaded.warnings) == (16, ())
    assert {("arch", "2,4", "2,3"), ("parapet", "3,2", "3,3")} <= set(sides(loaded))


@pytest.mark.parametrize(
    "drawn",
    [
        objects(line("parapet", NORTH_WEST)),
        objects(line("parapet", "112,48 84,64")),
        objects(line("parapet", "90,70 88,62 105.5,43")),
        objects(line(" Parapet ", NORTH_WEST)),
        objects(line(None, NORTH_WEST, class_="parapet")),
        objects(line(None, NORTH_WEST), name="PARAPET "),
        objects(line(None, NORTH_WEST), name="gate", class_="parapet"),
        objects(line("parapet", NORTH_WEST), name="gate"),
        objects(line("parapet", NORTH_WEST), visible=0),
        objects(line("parapet", NORTH_WEST), line("parapet", NORTH_WEST)),
        objects(line("parapet", "0,0 32,0", x=84, y=64, rotation=-30)),
        element("group", objects(line("parapet", "0,0 28,-16"), offsetx=40.5, offsety=64), offsetx=43.5),
    ],
)
def test_ways_to_draw_a_parapet(maps, drawn):
    assert sides(maps.load(GROUND, drawn)) == PARAPET


def test_lines_stay_on_the_ground_when_both_are_moved(maps):
    moved = element("group", GROUND + objects(line("parapet", NORTH_WEST)), offsetx=200, offsety=-75)
    assert sides(maps.load(moved)) == PARAPET


@pytest.mark.parametrize("kind", ["gate", "arch", "door"])
@pytest.mark.parametrize("order", [1, -1])
def test_openings_override_a_parapet(maps, kind, order):
    drawn = [line("parapet", NORTH_WEST), line(kind, NORTH_WEST)][::order]
    assert sides(maps.load(GROUND, objects(*drawn))) == [(kind, "1,0", "1,1")]


def test_only_an_arch_or_door_may_lie_between_masonry(maps):
    ground = layer({(1, 1): WALL, (2, 1): TOWER}, fill=CLEAR)
    assert "both sides" in maps.refusal(ground, objects(line("parapet", EAST)))
    assert sides(maps.load(ground, objects(line("parapet", EAST), line("arch", EAST)))) == [
        ("arch", "1,1", "2,1")
    ]


def test_a_parapet_on_the_edge_of_the_map_is_left_out(maps):
    assert (
        sides(
            maps.load(layer({(1, 1): WALL, (1, 0): CLEAR}), objects(line("parapet", "84,64 112,48 140,64")))
        )
        == PARAPET
    )


@pytest.mark.parametrize(
    ("drawn", "words"),
    [
        (line("parapet", "112,48 112,112"), "cuts across hex 1,1"),
        (line("parapet", "84,64 140,64"), "cuts across hex 1,1"),
        (line("parapet", "84,64 112,60"), "in hex 1,1 is 12 pixels from"),
        (line("parapet", "84,64 86,65"), "no length"),
        (line("gate", "56,16 56,48"), "0,0 and 1,0 has a wall, tower or culvert on neither side"),
        (line("door", "0,16 0,48"), "off the map"),
        (line("gate", EAST) + line("arch", EAST), "lies on the gate"),
        (thing("gate", "", width=10, height=10), "drawn as a rectangle"),
    ],
)
def test_bad_lines_are_refused(maps, drawn, words):
    problem = maps.refusal(GROUND, objects(drawn))
    assert problem.startswith('object 7 on layer "things"')
    assert words in problem
