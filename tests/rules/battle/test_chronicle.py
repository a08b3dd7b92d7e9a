from game.rules.battle.fire import Fire
from game.rules.battle.ladders import RaiseLadder
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.battle.turn import EndPhase
from game.rules.rule_set import Concede
from tests.rules.battle.field import OPEN, WALL, Field, at, put


def story(field):
    return [(entry.text, entry.detail) for entry in field.match.chronicle("red")]


def test_an_attack_is_told_by_its_result_and_then_its_odds_and_die():
    blue = {"x": put("axemen", "2,3")}
    field = Field(WALL, {"a": put("orcs", "2,2")}, blue, phase="melee", ladders=["2,2 2,3"])
    field.do(Melee, "a", "2,3", die=1)
    detail = "Orcs attacked Axemen by ladder at 2,3. 1-1, rolled 1."
    result = "The attack was thrown back. A ladder fell. Orcs disrupted."
    assert story(field) == [(result, detail), ("Turn 1 · Blue", "")]
    assert [(entry.hex, entry.is_heading) for entry in field.match.chronicle("red")] == [
        (at("2,3"), False),
        (None, True),
    ]


def test_a_run_of_moves_is_one_line_and_an_undone_move_is_forgotten():
    field = Field(OPEN, {"a": put("orcs", "0,0"), "b": put("orcs", "0,1")}, {"x": put("axemen", "9,6")})
    field.do(Move, "a", "2,0")
    field.do(Move, "b", "2,1")
    assert story(field) == [("Orcs ×2 moved.", "")]
    field.match.undo()
    assert story(field) == [("Orcs moved to 2,0.", "")]


def test_a_second_disruption_says_why_it_destroys():
    blue = {"x": put("axemen", "3,2", disrupted_until=9), "far": put("axemen", "9,6")}
    field = Field(OPEN, {"a": put("orcs", "2,2")}, blue, phase="melee")
    field.do(Melee, "a", "3,2", die=3)
    assert story(field)[0] == (
        "Axemen destroyed.",
        "Orcs attacked Axemen at 3,2. 2-1, rolled 3 + 1: D. They were disrupted already.",
    )


def test_a_volley_that_a_leader_shrugs_off_says_so():
    red = {"a": put("orc-archers", "2,1"), "b": put("orc-archers", "2,3")}
    blue = {"x": put("axemen", "4,1"), "boss": put("leader", "4,1"), "y": put("axemen", "4,3")}
    field = Field(OPEN, red, blue, phase="fire")
    field.do(Fire, "a", "4,1", die=5)
    field.do(Fire, "b", "4,3", die=5)
    assert story(field) == [
        ("Orc archers fired on Axemen and Leader at 4,1: they stood firm.", "1-1, rolled 5: D."),
        ("Axemen disrupted.", "Orc archers fired on Axemen at 4,3. 1-1, rolled 5: D."),
    ]


def test_entering_the_tunnel_is_one_line():
    field = Field(WALL, {"a": put("orcs", "6,2")}, {"x": put("axemen", "9,6")}, cunning=1)
    field.do(Move, "a", "6,3,below")
    assert story(field) == [("Orcs crept into the culvert.", "Orc Cunning left: 0.")]


def test_arrivals_and_the_end_are_told():
    field = Field(OPEN, {"a": put("orcs", "0,0")}, {"x": put("riders", "9,6", arrives=1)})
    field.do(EndPhase)
    field.do(Concede, "red")
    assert story(field)[1:] == [("Riders came for Blue.", ""), ("Blue won.", "Red conceded.")]


def test_a_leader_ridden_down_with_no_stack_to_join_is_told_of():
    blue = {"boss": put("leader", "2,0"), "late": put("axemen", "9,6", arrives=5)}
    field = Field(OPEN, {"a": put("orcs", "0,0")}, blue)
    field.do(Move, "a", "1,0")
    field.do(Move, "a", "2,0")
    assert "Leader fell at 2,0." in [words for entry in story(field) for words in entry]


def test_ladders_that_fall_together_are_counted():
    red = {"a": put("orcs", "2,2"), "b": put("orcs", "3,2")}
    blue = {"x": put("axemen", "2,3"), "y": put("axemen", "2,3")}
    field = Field(WALL, red, blue, phase="melee", ladders=["2,2 2,3", "3,2 2,3"])
    field.do(Melee, "a b", "2,3", die=1)
    assert story(field)[0][0] == "The attack was thrown back. 2 ladders fell. Orcs ×2 disrupted."


def test_a_leader_who_comes_is_named_and_stands_out():
    blue = {"x": put("riders", "9,6", arrives=1), "boss": put("leader", "9,6", arrives=1)}
    field = Field(OPEN, {"a": put("orcs", "0,0")}, blue)
    field.do(EndPhase)
    entry = field.match.chronicle("red")[1]
    assert (entry.text, entry.detail, entry.weight) == ("Leader came for Blue.", "With Riders.", "great")


def test_rolls_in_a_row_that_do_nothing_are_one_routine_line_that_keeps_their_dice():
    red = {"a": put("orc-archers", "2,1"), "b": put("orc-archers", "2,3")}
    field = Field(OPEN, red, {"x": put("axemen", "4,1"), "y": put("axemen", "4,3")}, phase="fire")
    field.do(Fire, "a", "4,1", die=1)
    field.do(Fire, "b", "4,3", die=2)
    (entry,) = field.match.chronicle("red")
    assert (entry.text, entry.weight) == ("2 attempts came to nothing.", "routine")
    assert [line[-9:] for line in entry.detail.splitlines()] == ["rolled 1.", "rolled 2."]


def test_moves_and_ladders_by_turns_make_one_line_each():
    red = {"a": put("orcs", "2,1", has_ladder=True), "b": put("orcs", "3,1", has_ladder=True)}
    field = Field(WALL, red, {"x": put("axemen", "9,6")})
    for id, column in (("a", 2), ("b", 3)):
        field.do(Move, id, f"{column},2")
        field.do(RaiseLadder, id, f"{column},3")
    assert [text for text, _ in story(field)][:2] == ["Orcs ×2 moved.", "Orcs ×2 raised 2 ladders."]
