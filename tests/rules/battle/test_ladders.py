import pytest

from game.rules.battle.advance import Advance
from game.rules.battle.ladders import Climb, ManLadder, RaiseLadder, TakeLadder, ThrowDown
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from tests.rules.battle.field import WALL, Field, at, put

FAR = {"far": put("spearmen", "0,6")}
REAR = {"rear": put("orcs", "0,0")}
UP = ["2,2 2,3"]


def standing(field):
    return [(ladder.foot, ladder.top) for ladder in field.state.ladders]


def test_raising_costs_two_points_and_the_ladder_stays():
    field = Field(WALL, {"a": put("orcs", "2,1", has_ladder=True)}, FAR)
    field.do(Move, "a", "2,2")
    field.do(RaiseLadder, "a", "2,3")
    assert (field["a"].spent, field["a"].has_ladder) == (3, False)
    field.do(Move, "a", "2,1")
    assert standing(field) == [(at("2,2"), at("2,3"))]


@pytest.mark.parametrize(
    ("unit", "top", "why"),
    [
        (put("orcs", "8,2", has_ladder=True), "8,3", None),
        (put("orcs", "7,3", has_ladder=True), "8,3", None),
        (put("orcs", "3,2"), "2,3", "no ladder"),
        (put("orcs", "3,2", has_ladder=True, spent=3), "2,3", "2 movement points"),
        (put("orcs", "3,2", has_ladder=True, disrupted_until=9), "2,3", "disrupted"),
        (put("orcs", "2,2", has_ladder=True), "2,3", "already stands"),
        (put("orcs", "2,1", has_ladder=True), "2,3", "adjacent parapet"),
        (put("orcs", "2,4", has_ladder=True), "2,3", "adjacent parapet"),
        (put("orcs", "4,2", has_ladder=True), "4,3", "adjacent parapet"),
        (put("troll", "3,2", has_ladder=True), "2,3", "Only foot"),
    ],
)
def test_where_a_ladder_may_be_raised(unit, top, why):
    refusal = Field(WALL, {"a": unit}, FAR, ladders=UP).why_not(RaiseLadder, "a", top)
    assert why in refusal if why else refusal is None


@pytest.mark.parametrize(("start", "end"), [("2,2", "2,3"), ("2,3", "2,2")])
def test_climbing_up_or_down_takes_the_whole_move(start, end):
    field = Field(WALL, {"a": put("orcs", start), "boss": put("leader", start)}, FAR, ladders=UP)
    field.do(Climb, "a boss", end)
    assert field.where("a") == field.where("boss") == end
    assert field.match.view().actors() == []


def test_who_cannot_climb():
    red = {"a": put("orcs", "2,1"), "t": put("troll", "2,2"), "boss": put("leader", "2,2")}
    field = Field(WALL, red, FAR, ladders=UP)
    field.do(Move, "a", "2,2")
    assert "whole move" in field.why_not(Climb, "a", "2,3")
    assert "Only foot" in field.why_not(Climb, "t", "2,3")
    assert "one foot unit" in field.why_not(Climb, "boss", "2,3")


def test_nobody_climbs_into_the_enemy_or_without_a_ladder():
    field = Field(WALL, {"a": put("orcs", "2,2")}, {"x": put("axemen", "2,3")}, ladders=UP)
    assert "enemy holds" in field.why_not(Climb, "a", "2,3")
    assert "No ladder" in field.why_not(Climb, "a", "1,3")


def test_one_unit_climbs_a_ladder_each_turn():
    field = Field(WALL, {"a": put("orcs", "2,2"), "b": put("orcs", "2,2")}, FAR, ladders=UP)
    assert not field.may(Climb, "a b", "2,3")
    field.do(Climb, "b", "2,3")
    assert "Only one" in field.why_not(Climb, "a", "2,3")
    field.skip_to(2, "red")
    assert field.may(Climb, "a", "2,3")


def test_the_player_chooses_the_one_unit_that_fights_from_a_ladder():
    red = {"weak": put("orcs", "2,2"), "strong": put("uruk-hai", "2,2")}
    field = Field(WALL, red, {"x": put("axemen", "2,3")}, ladders=UP)
    field.do(ManLadder, "weak", "2,3")
    field.skip_to(1, "red", "melee")
    assert [ids for ids in ("weak", "strong", "weak strong") if field.may(Melee, ids, "2,3")] == ["weak"]


def test_a_unit_between_two_ladders_mans_the_one_with_an_enemy_at_its_top():
    ladders = ["2,2 1,3", "2,2 2,3"]
    field = Field(
        WALL, {"a": put("orcs", "2,2")}, {"x": put("axemen", "2,3")}, phase="melee", ladders=ladders
    )
    assert field.may(Melee, "a", "2,3")


@pytest.mark.parametrize(("die", "going"), [(1, None), (2, None), (6, "a"), (6, "")])
def test_a_fight_on_one_ladder_leaves_the_climber_of_the_next_in_place(die, going):
    red = {"a": put("uruk-hai", "2,2"), "b": put("orcs", "2,2"), "boss": put("leader", "2,2")}
    blue = {"x": put("archers", "1,3"), "y": put("axemen", "2,3")}
    field = Field(WALL, red, blue, phase="melee", ladders=["2,2 1,3", "2,2 2,3"])
    assert field.may(Melee, "b", "2,3")
    field.do(Melee, "a", "1,3", die=die)
    if going is not None:
        field.do(Advance, going)
    assert field.may(Melee, "b", "2,3")


def repulsed():
    red = {"a": put("orcs", "2,2"), "b": put("orcs", "2,1")}
    field = Field(WALL, red, {"x": put("axemen", "2,3")}, phase="melee", ladders=UP)
    field.do(Melee, "a", "2,3", die=1)
    return field


def test_a_repulse_fells_the_ladder():
    field = repulsed()
    assert (standing(field), field.state.fallen_ladders, field.fate("a")) == ([], (at("2,2"),), "disrupted")


def test_any_foot_unit_may_raise_or_carry_a_felled_ladder():
    field = repulsed()
    field.skip_to(2, "red")
    assert "No ladder lies" in field.why_not(TakeLadder, "b")
    field.do(Move, "b", "2,2")
    field.do(TakeLadder, "b")
    assert field["b"].has_ladder and not field.state.fallen_ladders
    field.match.undo()
    field.do(RaiseLadder, "b", "1,3")
    assert standing(field) == [(at("2,2"), at("1,3"))] and not field.state.fallen_ladders


def defence(red):
    blue = {"x": put("axemen", "2,3"), "y": put("axemen", "2,3")}
    return Field(WALL, red | REAR, blue, phase="melee", side="blue", ladders=["2,2 2,3", "3,2 2,3"])


@pytest.mark.parametrize("die", range(1, 7))
@pytest.mark.parametrize(("hex", "needed"), [("2,1", 4), ("2,2", 5)], ids=["empty", "manned"])
def test_throwing_down(hex, needed, die):
    field = defence({"a": put("orcs", hex)})
    face = field.odds(ThrowDown, "x", "2,2").faces[die - 1]
    field.do(ThrowDown, "x", "2,2", die=die)
    falls = die >= needed
    assert bool(field.state.fallen_ladders) == (len(standing(field)) == 1) == (face.mark == "falls") == falls
    assert field["a"].is_disrupted == ("disrupted" in face.words) == (falls and hex == "2,2")


def test_only_the_climber_takes_the_fall_and_misses_one_turn():
    field = defence({"a": put("uruk-hai", "2,2"), "b": put("orcs", "2,2")})
    field.do(ThrowDown, "x", "2,2", die=6)
    field.skip_to(2, "red")
    assert (field.fate("a"), field.fate("b")) == ("disrupted", "whole")
    field.skip_to(2, "blue")
    assert field.fate("a") == "whole"


def test_a_ladder_is_pushed_once_a_turn_in_place_of_a_melee():
    field = defence({"a": put("orcs", "2,2")})
    field.do(ThrowDown, "x", "2,2", die=1)
    assert "once a turn" in field.why_not(ThrowDown, "y", "2,2")
    assert "had its melee" in field.why_not(Melee, "x", "2,2")
    assert "had its melee" in field.why_not(ThrowDown, "x", "3,2")
    assert field.may(ThrowDown, "y", "3,2")


def test_a_defender_who_must_melee_cannot_push_instead():
    assert "must melee" in defence({"a": put("orcs", "3,3")}).why_not(ThrowDown, "x", "2,2")


def test_nobody_pushes_their_own_ladder():
    field = Field(WALL, {"a": put("orcs", "2,3")}, FAR, phase="melee", ladders=UP)
    assert "own side" in field.why_not(ThrowDown, "a", "2,2")
