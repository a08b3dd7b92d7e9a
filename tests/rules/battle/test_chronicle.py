from game.rules.battle.fire import Fire
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.battle.turn import EndPhase
from game.rules.rule_set import Concede
from tests.rules.battle.field import OPEN, WALL, Field, at, put


def story(field):
    return [(entry.text, entry.detail) for entry in field.match.chronicle("red")]


def test_an_attack_is_told_with_its_odds_die_and_consequences():
    blue = {"x": put("axemen", "2,3")}
    field = Field(WALL, {"a": put("orcs", "2,2")}, blue, phase="melee", ladders=["2,2 2,3"])
    field.do(Melee, "a", "2,3", die=1)
    detail = "1-1, rolled 1: no effect. Repulsed. The ladder fell. Orcs disrupted."
    assert story(field) == [("Orcs attacked Axemen by ladder at 2,3.", detail), ("Turn 1 · Blue", "")]
    assert [(entry.hex, entry.is_heading) for entry in field.match.chronicle("red")] == [
        (at("2,3"), False),
        (None, True),
    ]


def test_a_run_of_moves_is_one_line_and_an_undone_move_is_forgotten():
    field = Field(OPEN, {"a": put("orcs", "0,0"), "b": put("orcs", "0,1")}, {"x": put("axemen", "9,6")})
    field.do(Move, "a", "2,0")
    field.do(Move, "b", "2,1")
    assert story(field) == [("Red moved 2 units.", "")]
    field.match.undo()
    assert story(field) == [("Orcs moved to 2,0.", "")]


def test_a_second_disruption_says_why_it_destroys():
    blue = {"x": put("axemen", "3,2", disrupted_until=9), "far": put("axemen", "9,6")}
    field = Field(OPEN, {"a": put("orcs", "2,2")}, blue, phase="melee")
    field.do(Melee, "a", "3,2", die=3)
    assert story(field)[0][1] == "2-1, rolled 3 + 1: D. Axemen, already disrupted, destroyed."


def test_a_volley_that_a_leader_shrugs_off_says_so():
    red = {"a": put("orc-archers", "2,1"), "b": put("orc-archers", "2,3")}
    blue = {"x": put("axemen", "4,1"), "boss": put("leader", "4,1"), "y": put("axemen", "4,3")}
    field = Field(OPEN, red, blue, phase="fire")
    field.do(Fire, "a", "4,1", die=5)
    field.do(Fire, "b", "4,3", die=5)
    assert [detail for _, detail in story(field)] == [
        "1-1, rolled 5: D. They stood firm.",
        "1-1, rolled 5: D. Axemen disrupted.",
    ]


def test_entering_the_tunnel_is_one_line():
    field = Field(WALL, {"a": put("orcs", "6,2")}, {"x": put("axemen", "9,6")}, cunning=1)
    field.do(Move, "a", "6,3,below")
    assert story(field) == [("Orcs crept into the culvert.", "Orc Cunning left: 0.")]


def test_arrivals_and_the_end_are_told():
    field = Field(OPEN, {"a": put("orcs", "0,0")}, {"x": put("riders", "9,6", arrives=1)})
    field.do(EndPhase)
    field.do(Concede, "red")
    assert story(field)[1:] == [("Fresh troops came for Blue.", "Riders."), ("Blue won.", "Red conceded.")]


def test_a_leader_ridden_down_with_no_stack_to_join_is_told_of():
    blue = {"boss": put("leader", "2,0"), "late": put("axemen", "9,6", arrives=5)}
    field = Field(OPEN, {"a": put("orcs", "0,0")}, blue)
    field.do(Move, "a", "1,0")
    field.do(Move, "a", "2,0")
    assert "Leader fell." in [words for entry in story(field) for words in entry]
