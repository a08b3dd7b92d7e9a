import pytest

from game.rules.battle.fire import Fire
from game.rules.battle.movement import Move
from game.rules.battle.rules import BattleRules
from game.rules.battle.scenario import Objective
from game.rules.battle.turn import EndPhase
from game.rules.rule_set import Concede
from tests.rules.battle.field import OPEN, Field, at, put, scenario

RED, BLUE = {"a": put("orcs", "0,0")}, {"x": put("axemen", "9,6")}


def after_losing_axemen(blue=BLUE, **terms):
    """Blue has lost a worth of 6, and Red's turn is over."""
    field = Field(
        OPEN, {"a": put("archers", "0,0", fire=16)}, {"y": put("axemen", "2,0")} | blue, phase="fire", **terms
    )
    field.do(Fire, "a", "2,0", die=1)
    field.do(EndPhase)
    return field


def test_a_side_loses_on_reaching_its_break_point():
    assert after_losing_axemen(break_points=(99, 7)).match.outcome is None
    outcome = after_losing_axemen(break_points=(99, 6)).match.outcome
    assert (outcome.winner, outcome.degree) == ("red", "decisive")


def test_a_side_with_no_troops_left_or_to_come_loses():
    assert after_losing_axemen({"boss": put("leader", "9,6")}).match.outcome.winner == "red"
    assert after_losing_axemen({"late": put("axemen", "9,6", arrives=3)}).match.outcome is None


@pytest.mark.parametrize(
    ("points", "winner", "degree"),
    [
        (6, None, "draw"),
        (5, "red", "narrow"),
        (15, "blue", "narrow"),
        (16, "blue", "clear"),
        (30, "blue", "clear"),
        (31, "blue", "decisive"),
    ],
)
def test_the_last_turn_is_decided_by_objectives_and_losses(points, winner, degree):
    field = after_losing_axemen(turns=1, objectives=(Objective("Hill", at("5,5"), points, "blue"),))
    assert field.match.outcome is None
    field.do(EndPhase)
    assert (field.match.outcome.winner, field.match.outcome.degree) == (winner, degree)
    assert field.why_not(EndPhase) == "The game is over."


def test_a_leader_alone_takes_no_objective():
    field = Field(
        OPEN, RED | {"boss": put("leader", "0,0")}, BLUE, objectives=(Objective("Hill", at("1,0"), 5),)
    )
    field.do(Move, "boss", "1,0")
    assert field.state.holders == {}


@pytest.mark.parametrize(("side", "winner"), [("red", "blue"), ("blue", "red")])
def test_either_side_may_concede_at_any_time(side, winner):
    field = Field(OPEN, RED, BLUE)
    field.do(Concede, side)
    assert (field.match.outcome.winner, field.match.decision, field.match.undoable) == (winner, None, 0)


def test_a_handicap_thins_one_army_evenly_and_lowers_its_break_point():
    red = {str(n): put("orcs", f"{n},0") for n in range(10)}
    weaker = BattleRules().with_handicap(scenario(OPEN, red, BLUE, break_points=(40, 30)), "red", 20)
    gone = [n for n in range(10) if str(n) not in weaker.roster]
    assert len(gone) == 2 and gone[0] < 5 <= gone[1]
    assert [side.break_point for side in weaker.sides] == [32, 30] and "x" in weaker.roster


def test_a_handicap_spares_leaders_rams_and_blasting_fire():
    kept = {
        "e": put("leader", "0,0"),
        "r": put("ram", "0,0"),
        "f": put("orcs", "0,0", has_blasting_fire=True),
    }
    whole = scenario(OPEN, RED | kept, BLUE)
    assert set(BattleRules().with_handicap(whole, "red", 90).roster) == {*kept, "x"}
    assert BattleRules().with_handicap(whole, "red", 0) == whole
