import pytest

from game.rules.battle.advance import Advance
from game.rules.battle.gates import Batter
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.battle.turn import EndPhase
from tests.rules.battle.field import WALL, Field, put

FAR = {"far": put("spearmen", "0,6")}


def test_only_the_side_that_controls_a_gate_enters_by_it():
    assert "controls a gate" in Field(WALL, {"a": put("orcs", "4,2")}, FAR).why_not(Move, "a", "4,3")


@pytest.mark.parametrize("type", ["axemen", "riders", "troll", "horse-archers"])
@pytest.mark.parametrize(("start", "end"), [("4,2", "4,4"), ("4,4", "4,2")])
def test_any_class_of_the_garrison_passes_its_gate_both_ways(type, start, end):
    assert Field(WALL, {"a": put("orcs", "0,0")}, {"x": put(type, start)}, side="blue").may(Move, "x", end)


def test_the_side_last_behind_a_gate_controls_it():
    field = Field(WALL, {"in": put("orcs", "3,3"), "out": put("orcs", "4,2")}, FAR)
    field.do(Move, "in", "4,3")
    field.do(Move, "in", "5,3")
    assert field.state.gates[0].holder == "red"
    assert field.may(Move, "out", "4,4")


def test_defenders_may_advance_out_of_their_own_gate():
    red = {"a": put("archers", "4,2"), "rear": put("orcs", "0,0")}
    field = Field(WALL, red, {"x": put("guards", "4,3")}, side="blue", phase="melee")
    field.do(Melee, "x", "4,2", die=6)
    field.do(Advance, "x")
    assert field.where("x") == "4,2"


@pytest.mark.parametrize(("die", "left"), [(1, 3), (2, 3), (3, 3), (4, 3), (5, 2), (6, 2)])
def test_a_ram_takes_off_one_point_or_two_on_five(die, left):
    field = Field(WALL, {"ram": put("ram", "4,2")}, FAR, phase="melee")
    assert field.odds(Batter, "ram", "4,3").faces[die - 1].words == f"Gate down to {left}"
    field.do(Batter, "ram", "4,3", die=die)
    assert field.state.gates[0].points == left
    assert field.now == (1, "blue", "move")


@pytest.mark.parametrize(
    ("unit", "why"),
    [
        (put("troll", "4,2"), "Only a ram"),
        (put("ram", "4,1"), "in front of the gate"),
        (put("ram", "4,2", disrupted_until=9), "disrupted"),
    ],
)
def test_who_cannot_batter(unit, why):
    assert why in Field(WALL, {"a": unit}, FAR, phase="melee").why_not(Batter, "a", "4,3")


def breached(blue):
    red = {"one": put("ram", "4,2"), "two": put("ram", "4,2"), "t": put("troll", "4,2")}
    field = Field(WALL, red, blue, phase="melee")
    field.do(Batter, "one", "4,3", die=5)
    assert "gate_breached" in [event.kind for event in field.do(Batter, "two", "4,3", die=6)]
    return field


def test_a_breached_gate_lets_anyone_in():
    field = breached(FAR)
    field.skip_to(2, "red")
    assert field.may(Move, "t", "4,4")


def test_a_breached_gate_stops_no_zone_and_gives_no_armour():
    field = breached({"x": put("axemen", "4,3")})
    assert field.odds(Melee, "t", "4,3").detail == "8 against 2"
    assert not field.may(EndPhase)
