import pytest

from game.rules.battle.deployment import Deploy
from game.rules.battle.fire import Fire
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.battle.scenario import Objective
from game.rules.battle.turn import EndPhase
from game.rules.hexes import distance
from game.rules.refusals import Refusal
from game.rules.rule_set import Action
from tests.rules.battle.field import OPEN, WALL, Field, at, board, put

RED, BLUE = {"a": put("orcs", "0,0")}, {"x": put("axemen", "9,6")}


def test_each_player_has_fire_move_and_melee():
    field = Field(WALL, {"a": put("archers", "4,2")}, {"x": put("archers", "4,3")}, phase="fire")
    seen = []
    for _ in range(7):
        seen.append(field.now)
        field.do(EndPhase)
    phases = [(1, side, phase) for side in ("red", "blue") for phase in ("fire", "move", "melee")]
    assert seen == [*phases, (2, "red", "fire")]


def test_a_phase_with_nothing_to_do_passes_by_itself():
    field = Field(OPEN, RED, BLUE)
    field.do(EndPhase)
    assert field.now == (1, "blue", "move")


def test_fire_ends_with_the_last_shot_but_moving_only_when_asked():
    field = Field(OPEN, {"a": put("archers", "0,0")}, {"x": put("axemen", "0,3")}, phase="fire")
    field.do(Fire, "a", "0,3", die=1)
    field.do(Move, "a", "4,0")
    assert (field.now, field.match.view().actors()) == ((1, "red", "move"), [])


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ((Melee, "a", "1,0"), "That belongs to the Melee phase, and this is the Move phase."),
        ((Move, "x", "8,6"), "Only the side whose turn it is may give orders."),
        ((Move, "nobody", "1,0"), "There is no unit 'nobody' on the map."),
        ((Move, "a a", "1,0"), "An order names each unit once."),
        ((Move, "", "1,0"), "An order needs at least one unit."),
        ((Move, "a", "0,0"), "They are there already."),
        ((Move, "a", "-1,0"), "That is off the map."),
        ((Action,), "That is not something that can be done in a battle."),
    ],
)
def test_a_refusal_names_its_rule_and_changes_nothing(order, why):
    field = Field(OPEN, RED, BLUE)
    with pytest.raises(Refusal) as refusal:
        field.do(*order)
    assert str(refusal.value) == why
    assert (field.state, field.match.history) == (Field(OPEN, RED, BLUE).state, [])


def test_undo_takes_back_a_move_and_the_objective_it_took():
    field = Field(OPEN, RED, BLUE, objectives=(Objective("Hill", at("1,0"), 5, "blue"),))
    field.do(Move, "a", "2,0")
    assert field.state.holders == {"Hill": "red"}
    field.match.undo()
    assert (field["a"].spent, field.where("a"), field.state.holders) == (0, "0,0", {"Hill": "blue"})


def test_undo_reaches_back_across_a_phase_but_not_a_roll():
    field = Field(OPEN, {"a": put("archers", "0,0")}, {"x": put("axemen", "0,3")}, phase="fire")
    field.do(EndPhase)
    field.match.undo()
    field.do(Fire, "a", "0,3", die=1)
    with pytest.raises(Refusal, match="A die has been rolled"):
        field.match.undo()


def test_undo_closes_when_the_turn_passes_even_if_it_comes_straight_back():
    field = Field(OPEN, RED, {"x": put("axemen", "9,6", disrupted_until=9)})
    field.do(EndPhase)
    assert field.now == (2, "red", "move")
    with pytest.raises(Refusal, match="The turn has passed"):
        field.match.undo()


CAMPS = board(". . # .", ". . . .", ". . . .", areas={"north": "0,0 1,0 2,0 3,0", "south": "0,2 1,2 1,0"})


def test_the_garrison_sets_up_first_and_the_first_side_plays_first():
    red = {"a": put("orcs", "0,0", area="north")}
    field = Field(CAMPS, red, {"x": put("axemen", "0,2", area="south")}, phase="setup")
    assert field.now == (0, "blue", "setup")
    field.do(Deploy, "x", "1,0")
    field.do(EndPhase)
    assert field.now == (0, "red", "setup")
    assert "enemy has set up" in field.why_not(Deploy, "a", "1,0")
    field.do(Deploy, "a", "3,0")
    field.do(EndPhase)
    assert (field.now, field.where("x")) == ((1, "red", "move"), "1,0")


def test_set_up_keeps_to_the_area_the_terrain_and_stacking():
    red = {"a": put("orcs", "0,0", area="north"), "c": put("riders", "1,0")}
    field = Field(CAMPS, red, {"x": put("axemen", "3,2")}, phase="setup")
    assert "inside the area" in field.why_not(Deploy, "a", "0,1")
    assert "rock" in field.why_not(Deploy, "a", "2,0")
    assert "cannot stack" in field.why_not(Deploy, "a", "1,0")
    assert "where the scenario says" in field.why_not(Deploy, "c", "0,1")


def test_reinforcements_come_on_their_turn_and_may_act():
    field = Field(OPEN, RED | {"late": put("orcs", "5,0", arrives=2)}, BLUE)
    field.skip_to(1, "blue")
    assert "late" not in field.state.units
    field.skip_to(2, "red")
    assert field.where("late") == "5,0" and field.may(Move, "late", "5,4")


def test_reinforcements_whose_entry_is_blocked_wait():
    field = Field(OPEN, RED | {"late": put("orcs", "9,6", arrives=2)}, BLUE)
    field.skip_to(2, "blue")
    assert field.state.waiting == ("late",)
    field.do(Move, "x", "6,6")
    field.skip_to(3, "red")
    assert field.where("late") == "9,6"


def test_reinforcements_that_have_waited_a_turn_come_round_those_who_bar_the_way():
    field = Field(OPEN, RED | {"late": put("orcs", "9,6", arrives=2)}, BLUE)
    field.skip_to(2, "blue")
    assert field.state.waiting == ("late",)
    field.skip_to(3, "red")
    assert distance(field["late"].hex, at("9,6")) == 1


def test_reinforcements_with_an_area_take_its_nearest_free_hex():
    red = {"c": put("riders", "0,0"), "late": put("orcs", "0,0", arrives=2, area="north")}
    field = Field(CAMPS, red, {"x": put("axemen", "3,2")})
    field.skip_to(2, "red")
    assert field.where("late") == "1,0"
