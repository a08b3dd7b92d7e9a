import pytest

from game.rules.hexes import distance
from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish import movement
from game.rules.skirmish.options import footing
from game.rules.skirmish.rolls import adj_dx
from game.rules.terrains import TERRAINS
from tests.rules.skirmish.fight import HIT, MISS, NW, SW, E, Fight, W, at, board, man, troll

CORRIDOR = board(". " * 14)


def cost(fight, to):
    way = movement.routes(fight.skirmish, fight["red"]).get(at(to))
    return way and way.cost


@pytest.mark.parametrize("terrain", TERRAINS)
def test_every_terrain_is_open_rough_or_closed(terrain):
    closed = {"rock", "pillar", "tomb", "water", "chasm", "fissure", "sky", "wall", "tower", "culvert"}
    expected = None if terrain in closed else 3 if terrain in {"woods", "stream", "rubble", "dike"} else 2
    assert cost(Fight(board(f". {terrain} . ."), red=man("0,0")), "2,0") == expected


def test_the_bands_of_a_move():
    fight = Fight(CORRIDOR, red=man("0,0", armour="leather"))
    bands = [way.band for way in movement.routes(fight.skirmish, fight["red"]).values()]
    assert bands == ["still", "one", "two", "half", "half", "full", "full", "full", "full"]


def test_a_figure_moves_once_and_may_still_turn():
    fight = Fight(red=man("0,3"), blue=man("9,3"))
    fight.do(do.Move, "red", "1,3", SW)
    assert "moved already" in fight.why_not(do.Move, "red", "2,3")
    assert fight["red"].facing == SW
    fight.do(do.Turn, "red", NW)
    fight.do(do.EndPhase)
    assert fight["red"].facing == NW


def test_the_obvious_facing_is_towards_the_enemy():
    fight = Fight(red=man("0,0"), red2=man("9,3", E), blue=man("5,3", posture="prone"))
    fight.do(do.Move, "red", "6,3")
    fight.do(do.EndPhase)
    assert fight["red"].facing == fight["red2"].facing == W


def test_bad_moves_are_refused():
    fight = Fight(red=man("0,3"), blue=man("2,3"))
    assert "0 to 5" in fight.why_not(do.Move, "red", "1,3", 6)
    assert "Nobody can stand" in fight.why_not(do.Move, "red", "40,3")
    assert "Another figure" in fight.why_not(do.Move, "red", "2,3")
    assert "its own figures" in fight.why_not(do.Move, "blue", "3,3")
    assert "Action phase" in fight.why_not(do.Strike, "red", "blue")


def test_nobody_passes_an_upright_figure_and_a_body_costs_3():
    fight = Fight(CORRIDOR, red=man("0,0"), red2=man("1,0"))
    assert cost(fight, "2,0") is None
    fight.happen(ev.Fell("red2"))
    assert (cost(fight, "1,0"), cost(fight, "2,0")) == (None, 4)
    fight.happen(ev.Lost("red2", at("1,0"), "dead"))
    assert (cost(fight, "1,0"), cost(fight, "2,0")) == (3, 4)
    fight.do(do.Move, "red", "1,0")
    assert adj_dx(fight.skirmish, fight["red"]) == 10


@pytest.mark.parametrize(
    ("blue", "stops"),
    [
        (man("3,1", NW), True),
        (man("3,1", NW, ""), False),
        (man("3,1", NW, posture="kneeling"), False),
        (man("3,1", 1), False),
    ],
)
def test_the_front_of_an_armed_upright_enemy_ends_a_move(blue, stops):
    fight = Fight(board(". . . . . . .", "# # # . # # #"), red=man("0,0"), blue=blue)
    assert (cost(fight, "3,0"), cost(fight, "6,0")) == (3, None if stops else 6)


def test_a_march_brings_a_column_up_and_charges_where_it_can():
    fight = Fight(CORRIDOR, red=man("0,0"), red2=man("1,0"), blue=man("13,0", W))
    march = (do.March, ("red", "red2"), "13,0")
    fight.do(*march)
    assert (fight.where("red"), fight.where("red2"), fight["red"].option) == ("10,0", "11,0", "a")
    assert "any nearer" in fight.why_not(*march)
    fight = Fight(red=man("3,3"), blue=man("7,3", E))
    fight.do(do.March, ("red",), "12,3")
    assert (distance(fight["red"].hex, fight["blue"].hex), fight["red"].option) == (1, "b")


# Large figures


def test_a_large_figure_is_a_triangle_in_the_open_and_a_file_on_a_bridge():
    land = board(". . . C C C C . .", ". . . = = = = . .", ". . . C C C C . .")
    fight = Fight(land, red=troll("2,1"))
    lead, *tail = fight["red"].hexes
    assert [distance(lead, hex) for hex in tail] == [1, 1] and distance(*tail) == 1
    fight.do(do.Move, "red", "5,1", E)
    assert fight["red"].tail == (at("4,1"), at("3,1"))


def test_a_large_figure_trails_through_a_doorway():
    fight = Fight(board(". . . # # . .", ". . . . . . .", ". . . # # . ."), red=troll("1,1"))
    fight.do(do.Move, "red", "4,1", E)
    assert fight["red"].tail == (at("3,1"), at("2,1"))


def test_it_takes_two_small_foes_or_one_large_to_engage_a_large_figure():
    def of(**foes):
        fight = Fight(red=troll("3,3"), **foes)
        return footing(fight.skirmish, fight["red"])

    assert of(blue=man("4,3", W)) == "disengaged"
    assert of(blue=man("4,3", W), blue2=man("4,2", SW)) == of(blue=troll("4,3", W)) == "engaged"


@pytest.mark.parametrize(("dice", "posture"), [(HIT, "upright"), (MISS, "prone")])
def test_a_large_figure_pushes_a_small_one_aside(dice, posture):
    fight = Fight(red=troll("2,3"), blue=man("4,3", W))
    fight.do(do.Move, "red", "3,3")
    assert fight.odds(do.Shove, "red", "blue").headline == "26% to fall"
    fight.do(do.Shove, "red", "blue", dice=dice)
    assert (fight.where("red"), fight["blue"].posture) == ("4,3", posture)
    assert "no movement left" in fight.why_not(do.Shove, "red", "blue")


def test_a_shove_needs_size_and_room():
    assert "Only a large" in Fight(red=man("3,3"), blue=man("4,3")).why_not(do.Shove, "red", "blue")
    fight = Fight(board(". . . . #"), red=troll("2,0"), blue=man("3,0"))
    assert "no room" in fight.why_not(do.Shove, "red", "blue")
