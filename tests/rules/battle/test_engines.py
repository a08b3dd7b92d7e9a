"""Catapults, fire shot, siege towers, oil and shoring."""

import pytest

from game.api import (
    Advance,
    Batter,
    Bombard,
    Climb,
    Dock,
    EndPhase,
    Fire,
    Melee,
    Move,
    Pour,
    Quench,
    Shore,
    ThrowDown,
    ThrowFire,
)
from game.rules.battle.victory import score
from tests.rules.battle.field import OPEN, TOWN, WALL, Field, at, board, firethrower, put

FAR = {"far": put("spearmen", "9,6")}
CATAPULT = {"catapult": put("catapult", "2,0"), "orc": put("orcs", "9,0")}
MAN = {"man": put("spearmen", "2,3")}


def kinds(events):
    return [event.kind for event in events]


# Catapults


def test_three_points_bring_a_wall_down_with_its_ladders_and_shake_those_on_it():
    field = Field(WALL, CATAPULT, MAN | FAR, phase="fire", ladders=["2,2 2,3"])
    field.do(Bombard, "catapult", "2,3", "wall", die=6)
    assert field.battle.ground.is_protected(at("2,3"))
    field.skip_to(2, "red", "fire")
    assert "wall_breached" in kinds(field.do(Bombard, "catapult", "2,3", "wall", die=4))
    assert field.battle.ground.terrain[at("2,3")] == "rubble"
    assert (field.fate("man"), field.state.ladders, field.state.battered) == ("disrupted", (), ())


def test_a_catapult_that_has_shot_does_not_move_that_turn():
    field = Field(WALL, CATAPULT, FAR, phase="fire")
    field.do(Bombard, "catapult", "2,3", "wall", die=1)
    assert field.now == (1, "red", "move")
    assert not field.may(Move, "catapult", "3,0")
    field.skip_to(2, "red", "move")
    assert field.may(Move, "catapult", "3,0")


@pytest.mark.parametrize(
    ("target", "aim", "words"),
    [
        ("1,3", "wall", "No engine can break"),
        ("4,3", "wall", "Aim at the gate"),
        ("8,3", "wall", "not a tower"),
        ("2,3", "gate", "no gate there"),
        ("2,3", "engine", "no engine there"),
        ("2,2", "troops", "Too near"),
        ("2,5", "troops", "No line of sight"),
        ("3,3", "troops", "Only an engine"),
    ],
)
def test_a_bad_shot_is_refused_in_words(target, aim, words):
    blue = MAN | {"near": put("axemen", "2,2"), "hid": put("axemen", "2,5"), "big": put("trebuchet", "3,3")}
    field = Field(WALL, CATAPULT, blue, phase="fire", unbreakable=(at("1,3"),))
    assert words in field.why_not(Bombard, "catapult", target, aim)


def test_a_stone_that_falls_short_shakes_friends():
    field = Field(WALL, CATAPULT | {"under": put("orcs", "2,2")}, MAN, phase="fire")
    assert "your own Orcs" in field.odds(Bombard, "catapult", "2,3").faces[0].words
    field.do(Bombard, "catapult", "2,3", die=1)
    assert (field.fate("under"), field.fate("man")) == ("disrupted", "whole")


def test_an_engine_heeds_no_arrows_and_is_wrecked_by_stones_for_its_price():
    bows = {f"bow{n}": put("orc-archers", "3,1") for n in range(3)}
    field = Field(OPEN, CATAPULT | bows, {"big": put("trebuchet", "3,4")} | FAR, phase="fire")
    assert "joins no volley" in field.why_not(Fire, "catapult", "3,4")
    field.do(Fire, "bow0 bow1 bow2", "3,4", die=6)
    field.do(Bombard, "catapult", "3,4", "engine", die=6)
    assert (field.fate("big"), field["big"].hit_points) == ("whole", 1)
    field.skip_to(2, "red", "fire")
    field.do(Bombard, "catapult", "3,4", "engine", die=4)
    assert (field.fate("big"), score(field.battle, "red").heroes) == ("gone", 4)


def test_a_fixed_engine_stands_on_a_wall_and_never_moves():
    field = Field(WALL, CATAPULT, {"big": put("trebuchet", "2,3")} | FAR, side="blue")
    assert field.match.view().actors() == ["far"]


def test_a_fire_scores_for_three_turns_and_its_ashes_do_not_burn():
    field = Field(TOWN, {"catapult": firethrower("2,0")}, FAR, phase="fire")
    field.do(ThrowFire, "catapult", "1,5", die=3)
    earned = []
    for turn in range(2, 6):
        field.skip_to(turn, "red", "fire")
        earned.append(score(field.battle, "red").earned)
    assert earned == [4, 8, 12, 12]
    assert "burnt" in field.why_not(ThrowFire, "catapult", "1,5")


@pytest.mark.parametrize(("die", "points"), [(3, 4), (4, 0)])
def test_a_fire_that_is_quenched_scores_nothing(die, points):
    field = Field(TOWN, {"catapult": firethrower("2,0")}, {"man": put("axemen", "2,5")} | FAR, phase="fire")
    field.do(ThrowFire, "catapult", "1,5", die=6)
    field.skip_to(1, "blue", "melee")
    assert "its own hex or the next" in field.why_not(Quench, "far", "1,5")
    field.do(Quench, "man", "1,5", die=die)
    assert (field.state.turn, score(field.battle, "red").earned) == (2, points)


# Siege towers

TOWER = {"tower": put("siege-tower", "2,2"), "a": put("uruk-hai", "2,2"), "b": put("uruk-hai", "2,2")}


def test_a_tower_keeps_to_open_ground_and_docks_with_its_whole_move():
    rough = board(". . s .", ". . . .", ". . . .", "W W W T", ". . . .")
    field = Field(
        rough,
        {"tower": put("siege-tower", "1,0"), "other": put("siege-tower", "3,2")},
        {"man": put("axemen", "0,4")},
    )
    assert "open, level ground" in field.why_not(Move, "tower", "2,0")
    assert "too high" in field.why_not(Dock, "other", "3,3")
    field.do(Move, "tower", "1,2")
    assert "whole move" in field.why_not(Dock, "tower", "1,3")
    field.skip_to(2, "red")
    field.do(Dock, "tower", "1,3")
    field.skip_to(3, "red")
    assert "stays where it is" in field.why_not(Move, "tower", "1,1")


def test_a_whole_stack_fights_from_a_tower_with_no_parapet_and_crosses_by_it():
    field = Field(WALL, TOWER, MAN | FAR)
    field.do(Dock, "tower", "2,3")
    field.do(EndPhase)
    assert field.odds(Melee, "a b", "2,3").detail == "10 against 2"
    field.do(Melee, "a b", "2,3", die=5)
    field.do(Advance, "a b")
    assert [field.where(id) for id in ("a", "b", "tower")] == ["2,3", "2,3", "2,2"]


def test_a_bridge_outlasts_a_repulse_and_cannot_be_thrown_down():
    field = Field(WALL, TOWER, {id: put("guards", "2,3") for id in "xy"})
    field.do(Dock, "tower", "2,3")
    field.do(EndPhase)
    assert "repulsed" in kinds(field.do(Melee, "a b", "2,3", die=1))
    field.skip_to(1, "blue", "melee")
    assert "Nobody can throw down" in field.why_not(ThrowDown, "x", "2,2")


def test_a_bridge_goes_with_its_tower():
    field = Field(WALL, TOWER, {"giant": put("guards", "1,3", attack=99)})
    field.do(Dock, "tower", "2,3")
    field.skip_to(1, "blue", "melee")
    field.do(Melee, "giant", "2,2", die=6)
    assert (field.fate("tower"), field.state.ladders, field.state.fallen_ladders) == ("gone", (), ())


def test_a_whole_stack_climbs_a_tower():
    field = Field(WALL, TOWER, FAR)
    field.do(Dock, "tower", "2,3")
    field.do(Climb, "a b", "2,3")
    assert field.where("a") == field.where("b") == "2,3"


# Oil and shoring


def test_oil_heeds_no_armour_burns_ladders_and_is_poured_once():
    red = {"troll": put("troll", "2,2"), "orc": put("orcs", "2,2"), "tower": put("siege-tower", "2,2")}
    blue = {"man": put("spearmen", "2,3", abilities=("oil",)), "other": put("axemen", "1,3")}
    field = Field(WALL, red, blue, phase="melee", side="blue", ladders=["2,2 2,3"])
    field.do(Pour, "man", "2,2", die=4)
    assert [field.fate(id) for id in red] == ["disrupted", "gone", "whole"]
    assert (field["tower"].hit_points, field.state.ladders, field.state.fallen_ladders) == (3, (), ())
    field.skip_to(2, "blue", "melee")
    assert "no oil" in field.why_not(Pour, "man", "2,2")


def test_oil_is_poured_only_from_above():
    field = Field(
        WALL,
        {"orc": put("orcs", "2,4")},
        {"man": put("spearmen", "3,4", abilities=("oil",))},
        phase="melee",
        side="blue",
    )
    assert "from a wall" in field.why_not(Pour, "man", "2,4")


def test_a_great_gate_is_battered_harder_by_a_great_ram_and_shored_up_to_its_own_points():
    blue = {id: put("guards", "4,3", abilities=("shoring",)) for id in "xyz"}
    field = Field(WALL, {"grond": put("grond", "4,2")}, blue, phase="melee", gate_points=((at("4,3"), 9),))
    field.do(Batter, "grond", "4,3", die=1)
    points = [field.state.gates[0].points]
    field.skip_to(1, "blue", "melee")
    for id in "xy":
        field.do(Shore, id, "4,2", die=4)
        points.append(field.state.gates[0].points)
    assert points == [7, 8, 9]
    assert "whole" in field.why_not(Shore, "z", "4,2")
