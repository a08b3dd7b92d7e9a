"""The charge, high ground, terror, rallying, deeds, uncertain help and the choice of forces."""

from fractions import Fraction

import pytest

from game.api import ChooseForces, EndPhase, Fire, Melee, Move, Rally, UseDeed
from game.rules.battle.scenario import ForceChoice
from game.rules.battle.uncertain_help import chances
from game.rules.battle.victory import score
from tests.rules.battle.field import OPEN, WALL, Field, at, board, hero, put

FAR = {"far": put("spearmen", "9,6")}
ORC = {"orc": put("orcs", "2,2")}


@pytest.mark.parametrize(
    ("start", "ground", "enemy", "attack"),
    [
        ("0,0", ". . . . .", put("axemen", "4,0"), 7),
        ("2,0", ". . . . .", put("axemen", "4,0"), 5),
        ("0,0", ". . s . .", put("axemen", "4,0"), 5),
        ("0,0", ". . . . s", put("axemen", "4,0"), 5),
        ("0,0", ". . . . .", put("spearmen", "4,0"), 5),
        ("0,0", ". . . . .", put("spearmen", "4,0", disrupted_until=9), 7),
    ],
    ids=["open", "too short", "rough", "uphill", "spears", "shaken spears"],
)
def test_when_a_charge_adds_to_the_attack(start, ground, enemy, attack):
    field = Field(board(ground), {"horse": put("swan-knights", start)}, {"foe": enemy})
    field.do(Move, "horse", "3,0")
    field.do(EndPhase)
    assert field.odds(Melee, "horse", "4,0").detail == f"{attack} against 2"


def test_a_charge_lasts_one_turn():
    field = Field(OPEN, {"horse": put("swan-knights", "0,2")}, {"foe": put("ram", "4,2")})
    field.do(Move, "horse", "3,2")
    field.do(EndPhase)
    field.do(Melee, "horse", "4,2", die=2)
    field.skip_to(2, "red", "melee")
    assert field.odds(Melee, "horse", "4,2").detail == "5 against 2"


@pytest.mark.parametrize(
    ("ground", "abilities", "is_in_range"),
    [
        ("s . . . .", ("high-ground",), True),
        ("s . . . s", ("high-ground",), False),
        (". . . . .", ("high-ground",), False),
        ("s . . . .", (), False),
    ],
)
def test_high_ground_reaches_a_hex_further_at_lower_ground(ground, abilities, is_in_range):
    field = Field(
        board(ground),
        {"bow": put("archers", "0,0", abilities=abilities)},
        {"foe": put("axemen", "4,0")},
        phase="fire",
    )
    assert field.may(Fire, "bow", "4,0") == is_in_range


@pytest.mark.parametrize(
    ("friends", "changes", "odds"),
    [({}, {}, "1-1"), ({"chief": put("leader", "2,2")}, {}, "2-1"), ({}, {"disrupted_until": 9}, "2-1")],
    ids=["terror", "led", "disrupted"],
)
def test_terror_takes_a_column_from_troops_with_no_leader(friends, changes, odds):
    red = {"troll": put("troll", "2,2")} | friends
    field = Field(OPEN, red, {"beast": put("mumak", "3,2", **changes)}, phase="melee")
    assert field.odds(Melee, "troll", "3,2").headline == odds


@pytest.mark.parametrize(("die", "fate"), [(3, "disrupted"), (4, "whole")])
def test_a_leader_rallies_on_six_with_his_grade_and_then_leads_no_attack(die, fate):
    red = ORC | {
        "chief": put("leader", "2,2", grade=2, abilities=("rally",)),
        "shaken": put("orcs", "1,2", disrupted_until=9),
    }
    field = Field(OPEN, red, {"foe": put("axemen", "3,2")}, phase="melee")
    field.do(Rally, "chief", "1,2", die=die)
    assert field.fate("shaken") == fate
    assert field.odds(Melee, "orc", "3,2").detail == "4 against 2"
    assert "one try" in field.why_not(Rally, "chief", "1,2")


# Deeds


def test_a_deed_rallies_all_in_its_reach_once():
    red = {id: put("orcs", where, disrupted_until=9) for id, where in (("near", "4,2"), ("beyond", "5,2"))}
    field = Field(OPEN, ORC | red | {"hero": hero("2,2", "rally", reach=2)}, FAR, phase="fire")
    field.do(UseDeed, "hero", "2,2")
    assert (field.fate("near"), field.fate("beyond")) == ("whole", "disrupted")
    assert "only once" in field.why_not(UseDeed, "hero", "2,2")


def test_a_deed_that_would_do_nothing_is_refused():
    field = Field(OPEN, ORC | {"hero": hero("2,2", "dismay")}, FAR, phase="melee")
    assert "needs enemy troops" in field.why_not(UseDeed, "hero", "2,2")


@pytest.mark.parametrize(
    ("other", "victim"),
    [
        (put("archers", "5,2"), "guard"),
        (put("leader", "5,2", price=9), "other"),
        (put("archers", "5,2", has_blasting_fire=True), "other"),
    ],
)
def test_whom_a_sure_shot_fells(other, victim):
    blue = {"guard": put("guards", "5,2"), "other": other}
    field = Field(OPEN, ORC | {"hero": hero("2,2", "sure-shot", reach=3)}, blue, phase="fire")
    field.do(UseDeed, "hero", "5,2")
    assert field.state.lost == (victim,)
    assert score(field.battle, "red").heroes == other.price


def test_inspiring_shifts_the_column():
    field = Field(
        OPEN, ORC | {"hero": hero("2,2", "inspire", 2)}, {"foe": put("guards", "3,2")}, phase="melee"
    )
    assert field.odds(Melee, "orc", "3,2").headline == "1-1"
    field.do(UseDeed, "hero", "2,2")
    assert field.odds(Melee, "orc", "3,2").headline == "3-1"


def test_a_second_strike_may_fall_on_the_same_hex():
    field = Field(
        OPEN, ORC | {"hero": hero("2,2", "second-strike")}, {"foe": put("axemen", "3,2")} | FAR, phase="melee"
    )
    field.do(Melee, "orc", "3,2", die=4)
    field.do(UseDeed, "hero", "2,2")
    field.do(Melee, "orc", "3,2", die=4)
    assert field.fate("foe") == "gone"


def test_dismay_spares_the_led():
    blue = {"alone": put("axemen", "3,2"), "led": put("axemen", "1,2"), "chief": put("leader", "1,2")}
    field = Field(OPEN, ORC | {"hero": hero("2,2", "dismay")}, blue, phase="melee")
    field.do(UseDeed, "hero", "2,2")
    assert (field.fate("alone"), field.fate("led")) == ("disrupted", "whole")


def test_a_deed_breaks_a_gate():
    field = Field(
        WALL, {"orc": put("orcs", "4,1"), "hero": hero("4,1", "break-gate", 4, 2)}, FAR, phase="melee"
    )
    assert "gate_breached" in [event.kind for event in field.do(UseDeed, "hero", "4,3")]


# Forces to come


@pytest.mark.parametrize(("dice", "turn"), [((5,), 2), ((4, 6), 3), ((1, 4, None), 4)])
def test_uncertain_help_comes_on_its_roll_or_else_on_its_last_turn(dice, turn):
    late = put("riders", "0,0", arrives=2, arrives_by=4, arrival_roll=5)
    field = Field(OPEN, ORC | {"late": late}, FAR)
    odds = chances(field.battle, field.battle.scenario.roster["late"])
    assert odds == {2: Fraction(1, 3), 3: Fraction(2, 9), 4: Fraction(4, 9)}
    for die in dice:
        field.do(EndPhase)
        assert "late" not in field.state.units
        field.do(EndPhase, die=die)
    assert (field.state.turn, field.where("late")) == (turn, "0,0")


def test_a_side_has_its_first_choice_unless_it_picks_another():
    red = ORC | {"one": put("orcs", "3,2", choice="Orcs"), "two": put("troll", "3,2", choice="A troll")}
    field = Field(
        OPEN, red, FAR, phase="setup", choices=(ForceChoice("red", "Orcs"), ForceChoice("red", "A troll"))
    )
    assert field.now == (0, "red", "setup")
    assert [unit.id for unit in field.battle.stack(at("3,2"))] == ["one"]
    assert "The choices are" in field.why_not(ChooseForces, "Wolves")
    field.do(ChooseForces, "A troll")
    assert [unit.id for unit in field.battle.stack(at("3,2"))] == ["two"]
    assert (field.state.lost, field.state.waiting) == ((), ())
    field.do(EndPhase)
    assert not field.may(ChooseForces, "Orcs")
