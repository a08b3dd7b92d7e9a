"""Small positions with one right answer, which the captain or the general must find whatever his seed."""

import pytest

from game.ai.levels import advise
from game.rules.battle.culvert import Blast, Collapse
from game.rules.battle.fire import Fire
from game.rules.battle.gates import Batter
from game.rules.battle.ladders import Climb, RaiseLadder, ThrowDown
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.battle.scenario import Objective
from game.rules.hexes import distance
from tests.ai.playing import play_turn
from tests.rules.battle.field import OPEN, WALL, Field, at, put

pytestmark = pytest.mark.parametrize("seed", range(4))
HALL = (Objective("The Hall", at("3,6"), 20, "blue"),)
FAR_OFF = {"sentry": put("spearmen", "9,6")}


def siege(red, blue, **terms):
    return Field(WALL, red, blue, objectives=HALL, **terms)


def only(kind, actions):
    [action] = [action for action in actions if isinstance(action, kind)]
    return action


def test_climbs_to_an_empty_wall_hex(seed):
    field = siege({"orc": put("orcs", "2,2")}, FAR_OFF, ladders=["2,2 2,3"])
    assert only(Climb, play_turn(field, seed)).to == at("2,3")


def test_raises_a_ladder_where_the_wall_is_weak(seed):
    wall = {f"guard{col}": put("guards", f"{col},3", attack=1) for col in (0, 1, 3, 4)}
    field = siege({"uruk": put("uruk-hai", "2,1", has_ladder=True)}, wall | {"bow": put("archers", "2,3")})
    assert only(RaiseLadder, play_turn(field, seed)).top == at("2,3")


def test_brings_two_ladders_against_one_hex(seed):
    red = {id: put("uruk-hai", "2,1", has_ladder=True) for id in ("one", "two")}
    wall = {f"guard{col}{n}": put("guards", f"{col},3", attack=1) for col in (0, 1, 3, 4) for n in (1, 2)}
    actions = play_turn(siege(red, wall | {"man": put("spearmen", "2,3")}), seed)
    assert [action.top for action in actions if isinstance(action, RaiseLadder)] == [at("2,3")] * 2


def test_brings_the_ram_to_the_gate_with_an_escort(seed):
    field = siege({"ram": put("ram", "3,0"), "orc": put("orcs", "2,0")}, FAR_OFF)
    assert only(Batter, play_turn(field, seed)).gate == at("4,3")
    assert field.where("ram") == field.where("orc") == "4,2"


def test_makes_room_at_the_gate_for_the_ram(seed):
    red = {f"orc{n}": put("orcs", "4,2") for n in range(3)} | {"ram": put("ram", "4,0")}
    assert only(Batter, play_turn(siege(red, {"guard": put("guards", "4,3")}), seed))


def test_takes_blasting_fire_into_the_culvert_and_sets_it_off(seed):
    field = siege({"sapper": put("uruk-hai", "6,1", has_blasting_fire=True)}, FAR_OFF, cunning=1)
    play_turn(field, seed)
    assert field.where("sapper") == "6,3,below"
    field.skip_to(2, "red", "fire")
    assert advise(field.match.view(), seed).action == Blast("sapper")


def test_pours_through_a_gap_and_takes_the_objective(seed):
    field = siege({"orc": put("orcs", "4,2")}, FAR_OFF)
    field.battle.change_gate(at("4,2"), at("4,3"), points=0)
    field.battle.rebuild_ground()
    play_turn(field, seed)
    assert field.state.holders["The Hall"] == "red"


def test_shoots_at_the_disrupted(seed):
    blue = {"whole": put("spearmen", "1,3"), "shaken": put("spearmen", "3,3", disrupted_until=9)}
    field = siege({id: put("orc-archers", "2,1") for id in "abc"}, blue, phase="fire")
    assert advise(field.match.view(), seed).action == Fire(("a", "b", "c"), at("3,3"))


@pytest.mark.parametrize("level", ["captain", "general"])
def test_crushes_a_foothold(seed, level):
    blue = {"left": put("axemen", "0,4"), "right": put("axemen", "4,5"), "rear": put("axemen", "2,5")}
    field = siege({"orc": put("orcs", "2,3"), "far": put("orcs", "9,0")}, blue, side="blue")
    melee = only(Melee, play_turn(field, seed, level))
    assert (melee.target, set(melee.units)) == (at("2,3"), set(blue))


def test_mans_the_wall_at_a_ladder_and_throws_it_down(seed):
    red = {f"uruk{n}": put("uruk-hai", "2,2") for n in range(3)}
    field = siege(red, {"man": put("spearmen", "3,5")}, side="blue", ladders=["2,2 2,3"])
    assert only(ThrowDown, play_turn(field, seed)).foot == at("2,2")


def test_blocks_the_culvert(seed):
    red = {"sapper": put("uruk-hai", "6,1", has_blasting_fire=True)}
    field = siege(red, {"man": put("spearmen", "4,5")}, side="blue", cunning=1)
    assert only(Collapse, play_turn(field, seed)).culvert == at("6,3")


def test_sallies_against_a_ram_with_no_escort(seed):
    blue = {id: put("riders", "4,4") for id in ("one", "two")}
    field = siege({"ram": put("ram", "4,1"), "far": put("orcs", "9,0")}, blue, side="blue")
    assert only(Melee, play_turn(field, seed)).target == at("4,1")


def test_keeps_away_from_a_hopeless_fight(seed):
    blue = {f"guard{n}": put("guards", "5,3") for n in range(3)}
    field = Field(OPEN, {"bow": put("archers", "1,3")}, blue)
    play_turn(field, seed)
    assert field["bow"].hex not in field.battle.zones("blue")


def test_stays_put_when_there_is_nothing_to_gain(seed):
    field = siege(
        {"orc": put("orcs", "2,2")}, {"man": put("spearmen", "2,3")}, side="blue", ladders=["2,2 2,3"]
    )
    assert not any(isinstance(action, Move) for action in play_turn(field, seed))


def test_the_general_splits_his_units_between_targets(seed):
    red = {id: put("troll", "4,3") for id in ("one", "two")}
    field = Field(OPEN, red, {"left": put("spearmen", "3,3"), "right": put("axemen", "5,3")}, phase="melee")
    melees = [action for action in play_turn(field, seed, "general") if isinstance(action, Melee)]
    assert [len(melee.units) for melee in melees] == [1, 1]


def test_the_general_sends_a_leader_across_the_field_to_a_fight(seed):
    rear = {"rear": put("orcs", "7,3", move=0), "chief": put("leader", "7,3", grade=3)}
    field = Field(OPEN, {"uruk": put("uruk-hai", "2,3", move=0)} | rear, {"guard": put("guards", "1,3")})
    assert Move(("chief",), at("2,3")) in play_turn(field, seed, "general")


def test_the_general_foresees_the_last_reply_and_gets_out_of_its_reach(seed):
    terms = {"objectives": (Objective("The Hill", at("9,5"), 20, "red"),), "turns": 1}
    field = Field(OPEN, {"bow": put("archers", "1,4")}, {"axe": put("axemen", "0,6")}, **terms)
    play_turn(field, seed, "general")
    assert distance(field["bow"].hex, field["axe"].hex) > field["axe"].move + 1
