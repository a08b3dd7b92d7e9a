"""The order bar, the marks on siege work, the warning of danger, standing marches and the queue of rolls."""

import json
from functools import partial

import pytest
from pygame import FRect, Vector2

from game import api
from game.content.scenarios import load_scenario
from game.rules.match import Match
from game.rules.registry import rules_for
from game.saves.format import MarchGoal, write_game
from game.ui.battle import highlights
from game.ui.battle.pieces import unit_rects
from game.ui.play import last_turn
from game.ui.widgets.clear_place import clear_place
from tests.rules.battle.field import OPEN, WALL, Field, at, board, put
from tests.ui.battle.test_clicks import FAR, desk_for, no_autosave  # noqa: F401
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")

SLOW = {"orc": put("orcs", "0,1", move=2)}


def pass_the_turn(desk):
    """End this side's turn and the other's."""
    for _ in range(2):
        side = desk.match.decision.side
        while desk.match.decision.side == side:
            desk.key("return" if desk.dialog else "ctrl+return")


def said_at(desk, name):
    desk.point(desk.where(name))
    desk.frame()
    return desk.screen.order_bar().words


def test_the_hexside_itself_is_clicked_to_raise_a_ladder_there():
    desk, field = desk_for(WALL, {"orc": put("orcs", "2,2", has_ladder=True)})
    assert "raise a ladder here" in said_at(desk, "Raise: 2,2 to 1,3")
    desk.click("Raise: 2,2 to 1,3")
    assert [ladder.top for ladder in field.state.ladders] == [at("1,3")]


def test_the_gate_itself_shows_the_odds_and_then_rolls():
    desk, field = desk_for(WALL, {"ram": put("ram", "4,2")}, dice=[5], phase="melee")
    desk.click("Batter: 4,2 to 4,3")
    assert (field.match.history, "Face 6" in [area.name for area in desk.app.canvas.hit_areas]) == ([], True)
    desk.click("Batter: 4,2 to 4,3")
    assert field.state.gates[0].points == 2


def test_the_foot_of_a_wall_warns_of_those_above():
    desk, _ = desk_for(WALL, {"orc": put("orcs", "2,0")}, {"man": put("spearmen", "2,3", move=1)})
    desk.click("2,0")
    assert "The wall can strike down at this hex" in said_at(desk, "2,2")
    threats = highlights.dangers_after(desk.screen.controller, desk.screen.click_result().action)
    assert [danger.enemy.id for danger in threats] == ["man"]
    assert "No enemy can strike or shoot" in said_at(desk, "3,0")


def test_bows_and_a_charge_are_warned_of():
    blue = {"bow": put("archers", "6,2", move=1), "man": put("spearmen", "7,3")}
    desk, _ = desk_for(OPEN, {"orc": put("orcs", "1,2")}, blue)
    desk.click("1,2")
    assert "1 can attack and 1 can shoot" in said_at(desk, "3,2")


def test_a_march_stands_until_it_arrives():
    desk, field = desk_for(OPEN, SLOW)
    desk.click("0,1", "5,1")
    places = [field.where("orc")]
    for _ in range(2):
        pass_the_turn(desk)
        places.append(field.where("orc"))
    assert places == ["2,1", "4,1", "5,1"]
    assert (desk.screen.toast.text, desk.screen.marches.goals) == ("Arrived: Orcs at 5,1.", {})


def test_a_march_halts_where_it_meets_the_enemy():
    desk, _ = desk_for(OPEN, SLOW, {"man": put("spearmen", "5,1")})
    desk.click("0,1", "5,1")
    pass_the_turn(desk)
    assert (desk.screen.toast.text, desk.screen.marches.goals) == (
        "Met the enemy and halted: Orcs at 4,1.",
        {},
    )


def test_undo_takes_back_a_march_and_its_going_on():
    desk, field = desk_for(OPEN, SLOW)
    desk.click("0,1", "7,1", "Undo")
    assert desk.screen.marches.goals == {}
    desk.click("0,1", "7,1")
    pass_the_turn(desk)
    desk.click("Undo")
    assert field.where("orc") == "2,1"
    desk.click("March on")
    assert field.where("orc") == "4,1"


@pytest.mark.parametrize(
    ("clicks", "end"), [(["Halt all"], "2,1"), (["2,1", "Halt"], "2,1"), (["2,1", "0,1"], "0,1")]
)
def test_a_march_is_cancelled_or_replaced(clicks, end):
    desk, field = desk_for(OPEN, SLOW)
    desk.click("0,1", "7,1", *clicks)
    pass_the_turn(desk)
    assert field.where("orc") == end


def test_each_side_sees_only_its_own_marches():
    desk, _ = desk_for(OPEN, SLOW)
    desk.click("0,1", "7,1", "End turn")
    assert (desk.screen.session.viewer, desk.screen.marches.goals) == ("blue", {})


def test_a_march_onto_a_wall_goes_to_its_foot_and_raises_the_ladder():
    desk, field = desk_for(WALL, {"orc": put("orcs", "2,0", has_ladder=True, move=2)})
    desk.click("2,0", "2,3")
    assert field.state.ladders == ()
    pass_the_turn(desk)
    assert ([ladder.top for ladder in field.state.ladders], desk.screen.marches.goals) == ([at("2,3")], {})


def test_volleys_come_one_after_another_and_one_passed_over_brings_no_reminder():
    red = {"a": put("orc-archers", "0,1"), "b": put("orc-archers", "8,1")}
    desk, field = desk_for(
        OPEN, red, {"x": put("archers", "0,3"), "y": put("archers", "8,3")}, [1], phase="fire"
    )
    desk.click("Volleys (2)")
    first = desk.screen.controller.proposal
    assert field.match.history == []
    desk.key("return")
    assert desk.screen.controller.proposal.target != first.target
    desk.click("Pass", "To Move")
    assert (desk.dialog, field.state.phase, field["a"].has_fired != field["b"].has_fired) == (
        None,
        "move",
        True,
    )


def test_a_box_moves_no_further_than_it_must_to_hide_nothing():
    room, piece = FRect(0, 0, 100, 100), FRect(0, 0, 60, 20)
    assert clear_place(FRect(0, 0, 30, 30), room, [piece]) == FRect(0, 22, 30, 30)
    assert clear_place(FRect(0, 0, 90, 90), room, [piece]) is None


def test_the_first_turns_of_helms_deep_take_few_presses(monkeypatch):
    scenario = load_scenario("helms-deep")
    desk = Desk(Match.begin(rules_for(scenario), scenario, 1), ("human", "recruit"), size=(1366, 768))
    desk.click("Accept set-up")
    presses, send = [], desk.send
    monkeypatch.setattr(desk, "send", lambda type, **fields: presses.append(fields) or send(type, **fields))
    desk.click("Select all", "19,11")
    while desk.match.position.state.turn < 4:
        if "Newcomers" in desk.buttons:
            desk.click("Newcomers", "17,11")
        keys = desk.app.canvas.keys
        desk.key(next(key for key in ("return", "space", "ctrl+return") if key in keys))
    count = sum("key" in press for press in presses) + sum("button" in press for press in presses) / 2
    happened = {type(event).__name__ for step in desk.match.history for event in step}
    assert {"LadderRaised", "Fired", "Fought"} <= happened
    assert count / 3 <= 20


def test_the_marches_of_several_stacks_are_taken_back_together():
    desk, field = desk_for(OPEN, SLOW | {"other": put("orcs", "0,3", move=2)})
    desk.click("Select all", "7,1")
    pass_the_turn(desk)
    assert (field.where("orc"), field.where("other")) == ("4,1", "4,3")
    desk.click("Take back")
    assert (field.where("orc"), field.where("other"), len(desk.screen.marches.goals)) == ("2,1", "2,3", 2)


def test_the_hover_card_hides_no_piece(monkeypatch):
    crowd = {f"orc {col},{row}": put("orcs", f"{col},{row}") for col in range(6) for row in range(4)}
    desk, _ = desk_for(OPEN, crowd)
    desk.screen.map.camera.zoom(4, Vector2())
    desk.screen.map.camera.look_at(desk.screen.map.point(at("6,4")))
    drawn = []
    monkeypatch.setattr("game.ui.play.hover_card._draw_note", lambda canvas, cell, note: drawn.append(cell))
    desk.frame()
    said_at(desk, "5,3")
    view = desk.screen.map.view
    pieces = [
        rect for hex in desk.screen.shown.occupied for _, rect in unit_rects(view, desk.screen.shown, hex)
    ]
    assert drawn[-1].move_to(x=view.rect.x + 18, y=view.rect.y + 14).collidelist(desk.app.canvas.pieces) >= 0
    assert drawn[-1].collidelist(pieces) < 0


def test_the_map_keeps_still_under_a_persons_own_marches():
    scenario = load_scenario("helms-deep")
    desk = Desk(Match.begin(rules_for(scenario), scenario, 1), ("human", "recruit"), size=(1366, 768))
    desk.click("Accept set-up")
    centre, steps = desk.screen.map.camera.centre.copy(), len(desk.match.history)
    desk.click("Select all")
    desk.press(desk.where("19,9"))
    while not desk.screen.session.playback.is_idle:
        desk.frame(0.25)
    assert len(desk.match.history) > steps
    assert desk.screen.map.camera.centre == centre


def test_climb_all_sends_a_unit_up_each_ladder_of_one_hex():
    red = {"a": put("orcs", "2,2"), "b": put("orcs", "2,2")}
    desk, field = desk_for(WALL, red, ladders=["2,2 1,3", "2,2 2,3"])
    desk.click("Climb all")
    assert {field.where("a"), field.where("b")} == {"1,3", "2,3"}


def test_climb_all_gives_the_last_place_on_the_wall_to_the_strongest():
    red = {"bow": put("orc-archers", "2,2"), "orc": put("orcs", "3,2"), "up": put("orcs", "2,3")}
    desk, field = desk_for(WALL, red, ladders=["2,2 2,3", "3,2 2,3"], stack=2)
    desk.click("Climb all")
    assert (field.where("bow"), field.where("orc")) == ("2,2", "2,3")


@pytest.mark.parametrize(("has_ladder", "tops"), [(True, [at("1,3")]), (False, [])])
def test_a_far_breach_does_not_draw_ladders_away_from_an_assault(has_ladder, tops):
    breached = board(*[". . . . . . . . . ."] * 3, "W W W W W W W W W .", ". . . . . . . . . .")
    desk, field = desk_for(
        breached, {"orc": put("orcs", "1,0", has_ladder=has_ladder)}, {"man": put("spearmen", "9,0")}
    )
    desk.click("1,0", "1,3")
    assert [ladder.top for ladder in field.state.ladders] == tops
    assert bool(desk.screen.marches.goals) != has_ladder


def test_a_late_carrier_raises_its_ladder_beside_one_that_stands():
    red = {"orc": put("orcs", "2,0", has_ladder=True, move=2)}
    desk, field = desk_for(WALL, red, ladders=["2,2 1,3", "3,2 3,3"])
    desk.click("2,0", "2,3")
    pass_the_turn(desk)
    assert at("2,3") in [ladder.top for ladder in field.state.ladders]


def test_a_move_onto_a_lone_enemy_leader_is_not_called_joining():
    blue = {"lord": put("spearmen", "3,2", kind="E", grade=1, name="Lord"), **FAR}
    desk, _ = desk_for(OPEN, {"orc": put("orcs", "1,2")}, blue)
    desk.click("1,2")
    assert said_at(desk, "3,2").startswith("Overrun Lord: 2 of 4 MP")


def test_a_climb_warns_of_those_on_the_wall():
    desk, _ = desk_for(
        WALL, {"orc": put("orcs", "2,2")}, {"man": put("spearmen", "0,3")}, ladders=["2,2 2,3"]
    )
    desk.click("2,2")
    assert "1 can attack" in said_at(desk, "Climb: 2,2 to 2,3")


def test_the_prompt_does_not_invite_a_shot_that_can_do_nothing():
    blue = {"man": put("spearmen", "2,2"), "lord": put("spearmen", "2,2", kind="E", grade=1)}
    desk, _ = desk_for(OPEN, {"bow": put("orc-archers", "0,2")}, blue, phase="fire")
    assert desk.screen.controller.targets
    assert desk.screen.prompt() == "Nothing that is left can harm the enemy. End the phase."


def test_an_advance_is_declined_by_key_and_pointing_is_not_scolded():
    blue = {"bow": put("archers", "3,2"), "man": put("spearmen", "6,2")}
    desk, field = desk_for(OPEN, {"orc": put("orcs", "2,2")}, blue, [6], phase="melee")
    desk.click("3,2", "3,2")
    assert said_at(desk, "6,2").startswith("Click the emptied hex")
    desk.key("x")
    assert (field.state.opening, field.where("orc")) == (None, "2,2")


def test_newcomers_has_a_key_of_its_own():
    field = Field(OPEN, {"new": put("orcs", "0,1"), "old": put("orcs", "0,3")}, FAR)
    field.battle.change("new", arrives=1)
    desk = Desk(field.match)
    assert last_turn.KEY not in desk.app.canvas.keys
    desk.key("i")
    assert [unit.id for unit in desk.screen.controller.selected] == ["new"]


def test_a_march_goes_on_after_a_save_and_a_load(tmp_path):
    desk = Desk(match := api.new_game("azanulbizar", 1))
    while match.decision.name != "move":
        desk.screen.session.play(api.EndPhase())
    desk.settle()
    unit = match.position.state.units[match.view().actors()[0]]
    far = max(
        (other.hex for other in match.position.state.units.values()), key=partial(api.distance, unit.hex)
    )
    desk.screen.marches.begin({unit.id: MarchGoal(far)}, None)
    write_game(path := tmp_path / "game.json", desk.screen.session.game)
    again = Desk()
    again.app.open(path)
    again.settle()
    assert again.screen.marches.goals == {unit.id: MarchGoal(far)}

    file = json.loads(path.read_bytes())
    path.write_text(json.dumps(file | {"marches": {unit.id: [[10**9, 0, 0], None]}}), encoding="utf-8")
    with pytest.raises(api.BadFile, match=r"`marches`.*far off the map"):
        api.load(path)


def test_helms_deep_opens_with_the_host_and_the_wall_in_view():
    scenario = load_scenario("helms-deep")
    desk = Desk(Match.begin(rules_for(scenario), scenario, 1), ("human", "recruit"), size=(1366, 768))
    pane, battle = desk.screen.map, desk.screen.shown
    wanted = [scenario.board.layout.hex(18, 11), *(unit.hex for unit in battle.army("isengard"))]
    assert all(pane.camera.seen.collidepoint(pane.point(hex)) for hex in wanted)


def test_volleys_counts_a_bow_once_however_many_it_can_reach():
    blue = {"x": put("archers", "0,3"), "y": put("archers", "2,1")}
    desk, _ = desk_for(OPEN, {"a": put("orc-archers", "0,1")}, blue, phase="fire")
    assert (len(desk.screen.controller.targets), "Volleys (1)" in desk.buttons) == (2, True)
