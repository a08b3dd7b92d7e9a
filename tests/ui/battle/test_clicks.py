"""Each rule of a battle can be reached by mouse."""

import pytest

from game.ai.levels import Advice
from game.rules.battle.advance import Advance
from game.rules.battle.melee_targets import climber
from game.ui.battle.pieces import unit_rects
from tests.rules.battle.field import OPEN, WALL, Field, ScriptedDice, at, put
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")

FAR = {"far": put("spearmen", "9,6")}


def desk_for(land, red, blue=FAR, dice=(), **terms):
    field = Field(land, red, blue, **terms)
    field.match.dice = ScriptedDice(0, 0, tuple(dice))
    return Desk(field.match), field


@pytest.fixture(autouse=True)
def no_autosave(monkeypatch):
    """Scripted dice cannot be saved."""
    monkeypatch.setattr("game.ui.play.session.autosave", lambda game: None)


def test_a_stack_moves_whole_and_undo_takes_it_back():
    desk, field = desk_for(OPEN, {"a": put("orcs", "2,2"), "b": put("orcs", "2,2")})
    desk.click("2,2", "4,2")
    assert (field.where("a"), field.where("b")) == ("4,2", "4,2")
    desk.click("Undo")
    assert (field.where("a"), field.where("b")) == ("2,2", "2,2")
    assert "Undo" not in desk.buttons


def test_part_of_a_stack_is_picked_from_the_panel():
    desk, field = desk_for(OPEN, {"a": put("orcs", "2,2"), "b": put("orcs", "2,2")})
    desk.click("2,2", "Counter: b", "5,2")
    assert (field.where("a"), field.where("b")) == ("2,2", "5,2")


def test_a_second_click_on_a_stack_picks_the_unit_under_the_pointer():
    desk, field = desk_for(OPEN, {"a": put("orcs", "2,2"), "b": put("orcs", "2,2")})
    desk.click("2,2")
    rects = {unit.id: rect for unit, rect in unit_rects(desk.screen.map.view, field.battle, at("2,2"))}
    desk.press(rects["b"].center)
    desk.click("5,2")
    assert (field.where("a"), field.where("b")) == ("2,2", "5,2")


def test_a_click_on_friends_in_reach_joins_them():
    desk, field = desk_for(OPEN, {"a": put("orcs", "2,2"), "b": put("orcs", "4,2")})
    desk.click("2,2", "4,2")
    assert field.where("a") == "4,2"


def test_stacks_in_a_lasso_march_with_one_order_and_one_undo():
    desk, field = desk_for(OPEN, {"a": put("orcs", "1,1"), "b": put("orcs", "1,3"), "c": put("orcs", "1,5")})
    desk.drag(desk.where("0,0"), desk.where("2,4"), button=3)
    desk.click("4,1")
    assert [field.where(id) for id in "abc"] == ["4,1", "4,3", "1,5"]
    desk.key("ctrl+z")
    assert [field.where(id) for id in "abc"] == ["1,1", "1,3", "1,5"]


@pytest.mark.parametrize(
    ("clicks", "rule"),
    [
        (("1,1", "3,1"), "Cavalry cannot stack with spearmen."),
        (("2,2", "2,3"), "A parapet is crossed, up or down, only by ladder."),
        (("4,2", "4,3"), "Only the side that controls a gate"),
        (("0,0",), "A disrupted unit cannot move."),
    ],
)
def test_a_refused_click_names_its_rule_and_changes_nothing(clicks, rule):
    red = {
        "wolf": put("wolf-riders", "1,1"),
        "spear": put("orc-spears", "3,1"),
        "orc": put("orcs", "2,2"),
        "porter": put("orcs", "4,2"),
        "shaken": put("orcs", "0,0", disrupted_until=9),
    }
    desk, field = desk_for(WALL, red)
    desk.click(*clicks)
    assert rule in desk.screen.toast.text
    assert field.match.history == []


def test_raising_is_offered_as_soon_as_a_ladder_reaches_the_wall():
    desk, field = desk_for(WALL, {"orc": put("orcs", "2,1", has_ladder=True)})
    desk.click("2,1", "2,2", "Raise")
    assert [ladder.foot for ladder in field.state.ladders] == [at("2,2")]


def test_ladders_that_march_to_the_wall_are_offered_and_not_forgotten():
    red = {"a": put("orcs", "1,1", has_ladder=True), "b": put("orcs", "2,1", has_ladder=True)}
    desk, field = desk_for(WALL, red)
    desk.click("Select all", "1,2", "End turn")
    assert desk.dialog == "End the turn?"
    desk.click("Go back", "Raise all")
    assert len(field.state.ladders) == 2


def test_the_largest_attack_fits_the_smallest_window():
    ring, kinds = ("3,2", "5,2", "3,1", "4,1", "3,3", "4,3"), ("orcs", "uruk-hai", "dunlendings", "leader")
    red = {f"{kind} {hex}": put(kind, hex) for hex in ring for kind in kinds}
    blue = {"man": put("axemen", "4,2", armour=18, disrupted_until=9), "chief": put("leader", "4,2")}
    desk, _ = desk_for(OPEN, red, blue | FAR, phase="melee")
    desk.click("4,2")
    rects = {hit_area.name: hit_area.rect for hit_area in desk.app.canvas.hit_areas}
    assert rects["Attack"].bottom < rects["End turn"].top
    assert sum(name.startswith("Counter: ") for name in rects) == 18


def test_a_leader_climbs_with_the_unit_on_the_ladder():
    desk, field = desk_for(
        WALL, {"orc": put("orcs", "2,2"), "chief": put("leader", "2,2")}, ladders=["2,2 2,3"]
    )
    desk.click("Climb")
    assert (field.where("orc"), field.where("chief")) == ("2,3", "2,3")


def test_another_unit_can_be_put_on_the_ladder():
    red = {"uruk": put("uruk-hai", "2,2"), "orc": put("orcs", "2,2")}
    desk, field = desk_for(WALL, red, {"man": put("spearmen", "2,3")}, ladders=["2,2 2,3"])
    desk.click("2,2", "Man")
    assert climber(field.battle, field.state.ladders[0]).id == "orc"


def test_a_felled_ladder_is_picked_up():
    field = Field(WALL, {"orc": put("orcs", "2,2")}, FAR)
    field.state.fallen_ladders = (at("2,2"),)
    Desk(field.match).click("2,2", "Pick up")
    assert field["orc"].has_ladder


def test_an_assault_shows_its_odds_then_rolls_then_offers_the_advance():
    red, blue = {"uruk": put("uruk-hai", "2,2", attack=12)}, {"man": put("spearmen", "2,3")} | FAR
    desk, field = desk_for(WALL, red, blue, dice=[6], ladders=["2,2 2,3"], phase="melee")
    desk.click("2,3")
    assert desk.tip("Face 6") == "On a 6: Destroyed."
    assert desk.tip("Face 1") == "On a 1: Disrupted."
    assert field.match.history == []
    desk.click("Attack")
    assert field.fate("man") == "gone"
    assert "die has been rolled" in desk.tip("Undo")
    desk.click("0,0")
    assert "whether to advance" in desk.screen.toast.text
    desk.click("Advance")
    assert field.where("uruk") == "2,3"


def test_enter_does_not_take_a_defender_down_the_ladder():
    red, blue = (
        {"orc": put("orcs", "2,2"), "far": put("orcs", "9,0")},
        {"man": put("axemen", "2,3", attack=16)},
    )
    desk, field = desk_for(WALL, red, blue, [6], ladders=["2,2 2,3"], phase="melee", side="blue")
    desk.click("2,2", "Attack")
    assert "Advance" in desk.buttons
    desk.key("return")
    assert (field.where("man"), field.state.opening) == ("2,3", None)


@pytest.mark.parametrize(("advancing", "end"), [((), "2,3"), (("man",), "2,2")])
def test_enter_follows_a_hint_to_stand_fast_or_to_leave_the_wall(advancing, end):
    red = {"orc": put("orcs", "2,2"), "far": put("orcs", "9,0")}
    blue = {"man": put("axemen", "2,3", attack=16)}
    desk, field = desk_for(WALL, red, blue, [6], ladders=["2,2 2,3"], phase="melee", side="blue")
    desk.click("2,2", "Attack")
    desk.screen.show_advice(Advice(Advance(advancing), "Because."))
    desk.settle()
    desk.key("return")
    assert (field.where("man"), field.state.opening) == (end, None)


def test_a_volley_takes_every_bow_and_one_can_be_left_out():
    red = {"a": put("orc-archers", "2,1"), "b": put("orc-archers", "3,1")}
    desk, field = desk_for(
        OPEN, red, {"man": put("spearmen", "3,3"), "other": put("spearmen", "1,3")}, [1], phase="fire"
    )
    desk.click("3,3")
    assert desk.screen.controller.proposal.units == ("a", "b")
    desk.click("2,1", "3,3")
    assert (field["a"].has_fired, field["b"].has_fired) == (False, True)


def test_a_compulsory_attack_is_marked_and_keeps_the_turn_from_ending():
    desk, field = desk_for(OPEN, {"orc": put("orcs", "2,2")}, {"man": put("spearmen", "3,2")})
    desk.click("End turn")
    assert field.now == (1, "red", "melee")
    assert "must melee" in desk.screen.toast.text
    assert "must attack" in desk.screen.prompt()


def test_ending_a_turn_asks_only_when_something_is_left_undone():
    desk, field = desk_for(
        OPEN, {"bow": put("orc-archers", "2,2")}, {"man": put("spearmen", "4,2")}, phase="fire"
    )
    desk.click("End turn")
    assert desk.dialog == "End the turn?"
    desk.click("End turn")
    assert field.now == (1, "blue", "move")
    desk.click("4,2", "5,2", "End turn")
    assert (desk.dialog, field.now) == (None, (2, "red", "fire"))


def test_space_never_ends_a_turn():
    desk, field = desk_for(OPEN, {"orc": put("orcs", "2,2")})
    desk.key("space")
    assert field.now == (1, "red", "move")


def test_a_ladder_is_thrown_down():
    red, blue = {"orc": put("orcs", "2,2")}, {"man": put("spearmen", "2,3")}
    desk, field = desk_for(WALL, red, blue, [5], ladders=["2,2 2,3"], phase="melee", side="blue")
    desk.click("Throw down", "Roll")
    assert (field.state.ladders, field.state.fallen_ladders) == ((), (at("2,2"),))


def test_a_gate_is_battered():
    desk, field = desk_for(WALL, {"ram": put("ram", "4,2")}, dice=[5], phase="melee")
    desk.click("Batter", "Roll")
    assert field.state.gates[0].points == 2


def test_the_fire_bearer_of_a_stack_enters_the_tunnel_and_blasts_it():
    red = {"orc": put("orcs", "6,2"), "bearer": put("uruk-hai", "6,2", has_blasting_fire=True)}
    desk, field = desk_for(WALL, red, dice=[1], cunning=1)
    desk.click("6,2", "Tunnel")
    assert field.where("bearer") == "6,3,below"
    desk.click("End turn", "End turn", "End turn", "Blast", "Roll")
    assert desk.screen.map.board.terrain[at("6,3")] == "rubble"


def test_the_culvert_is_collapsed():
    desk, field = desk_for(
        WALL, {"orc": put("orcs", "6,1")}, {"man": put("axemen", "6,4")}, [6], phase="melee", side="blue"
    )
    desk.click("Collapse", "Roll")
    assert field.state.collapsed == (at("6,3"),)


def test_a_hint_says_why_and_can_be_followed():
    desk, field = desk_for(WALL, {"ram": put("ram", "4,2")}, dice=[1], phase="melee")
    desk.click("Hint")
    desk.until(lambda: desk.screen.advice)
    assert "gate" in desk.screen.advice.reason
    desk.settle()
    desk.click("Roll")
    assert field.state.gates[0].points == 3


def test_a_ladder_carrier_is_told_what_raising_costs():
    desk, _ = desk_for(WALL, {"orc": put("orcs", "2,0", has_ladder=True)})
    desk.click("2,0")
    assert "takes 2 MP more" in desk.screen.prompt()


def test_ending_a_turn_from_melee_asks_if_the_move_phase_was_skipped():
    desk, field = desk_for(WALL, {"ram": put("ram", "4,2")})
    desk.key("space")
    assert (desk.dialog, field.now) == (None, (1, "red", "melee"))
    desk.click("End turn")
    assert "No unit has moved" in desk.app.dialog.text
