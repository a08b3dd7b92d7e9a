"""The enemy's last turn on the map and in the panel, and the camera's return."""

from functools import cache

import pytest
from pygame import Rect, Vector2

from game import api
from game.rules.battle.fire import Fire
from game.rules.battle.ladders import LadderClimbed
from game.rules.battle.melee import Melee
from game.rules.battle.turn import EndPhase, TurnBegan
from game.rules.hexes import Hex
from game.rules.registry import find
from game.rules.skirmish import events as ev
from game.saves.format import SavedGame, read_game, write_game
from game.ui.play.turn_marks import TurnMarks
from game.ui.play.turn_report import Deed, TurnReport, merged_trails
from tests.rules.battle.field import WALL, Field, at, put
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def report_of(match, side):
    seen = [event for step in match.history for event in match.events_seen_by(step, side)]
    reporter = find("ui", match.rules.name, "last_turn:report")
    return reporter(match.opening, seen, match.view(side).position, side)


@cache
def _opening_of(scenario, side, turn):
    match, player = api.new_game(scenario, seed=2), api.computer("captain", 2)
    while match.whose_turn != (turn, side):
        match.play(player.choose(match.view()))
    return match


def third_turn():
    return _opening_of("deeping-wall", "isengard", 3).copy()


def end_turn(desk):
    session, turn = desk.screen.session, desk.match.whose_turn
    player = api.computer("captain", 1)
    while desk.match.whose_turn == turn:
        session.play(player.choose(desk.match.view()))
    desk.settle()
    for _ in range(4):
        desk.frame(2)


def test_a_loss_leads_the_report_with_who_did_it_and_where():
    red = {"uruk": put("uruk-hai", "2,2", attack=40), "orc": put("orcs", "8,1")}
    blue = {"man": put("spearmen", "2,3"), "far": put("spearmen", "9,6")}
    field = Field(WALL, red, blue, phase="melee", ladders=["2,2 2,3"])
    field.do(Melee, "uruk", "2,3", die=6)
    match = field.match
    events = [TurnBegan(1, "red"), *(event for step in match.history for event in step)]
    report = find("ui", "battle", "last_turn:report")(match.opening, events, match.position, "blue")
    first = report.deeds[0]
    assert (first.text, first.hexes, first.is_grave) == ("Spearmen destroyed", (at("2,3"),), True)
    assert first.detail.startswith("Attacked with ladders by Uruk-hai")
    assert report.blows == [(at("2,2"), at("2,3"), False)]


def reported(*events):
    """The lines for Blue, after these events on a wall with one man on it."""
    red = {"a": put("orcs", "1,2"), "b": put("uruk-hai", "3,2"), "c": put("orcs", "5,2")}
    match = Field(WALL, red, {"man": put("spearmen", "2,3")}).match
    report = find("ui", "battle", "last_turn:report")(match.opening, [*events], match.position, "blue")
    return [(deed.text, deed.is_grave, len(deed.hexes)) for deed in report.deeds if deed.label]


def climb(unit, column):
    return LadderClimbed((unit,), (at(f"{column},2"), at(f"{column},3")))


def test_all_who_climb_share_a_line_which_is_grave_only_for_the_first_footing():
    first = [TurnBegan(1, "red"), climb("a", 1), climb("b", 3)]
    assert reported(*first) == [("Orcs and Uruk-hai climbed onto the wall", True, 2)]
    later = [*first, TurnBegan(1, "blue"), TurnBegan(2, "red"), climb("c", 5)]
    assert reported(*later) == [("Orcs climbed onto the wall", False, 1)]


def test_those_disrupted_and_then_destroyed_are_told_of_once():
    red = {"bow": put("orc-archers", "2,1"), "uruk": put("uruk-hai", "2,2", attack=40)}
    blue = {"man": put("spearmen", "2,3"), "far": put("spearmen", "9,6")}
    field = Field(WALL, red, blue, phase="fire", ladders=["2,2 2,3"])
    events = [TurnBegan(1, "red"), *field.do(Fire, "bow", "2,3", die=6)]
    reporter = find("ui", "battle", "last_turn:report")

    def lines():
        return [
            deed.text for deed in reporter(field.match.opening, events, field.match.position, "blue").deeds
        ]

    assert lines() == ["Spearmen disrupted"]
    while field.match.position.state.phase != "melee":
        field.do(EndPhase)
    events += field.do(Melee, "uruk", "2,3", die=6)
    assert lines() == ["Spearmen destroyed"]


def test_a_hex_has_one_label_unless_more_are_grave():
    view = Desk(third_turn(), ("human", "captain")).screen.map.view
    deeds = [Deed(70, "skull", str(n), "", (Hex(5, 5),), "words", n < 2) for n in range(4)]
    for some, count in ((deeds, 2), (deeds[2:], 1)):
        marks = TurnMarks(view, TurnReport("", some, [], [], 0), (0, 0, 0), [], is_faded=False)
        assert len(marks.labels) == count


def test_thirty_like_moves_make_few_arrows_and_opposite_ones_stay_apart():
    paths = {f"{q} {r}": (Hex(q, r), Hex(q, r + 3)) for q in range(10) for r in range(3)}
    trails = merged_trails(
        paths | {"back": (Hex(4, 3), Hex(4, 1)), "round": (Hex(0, 0), Hex(1, 0), Hex(0, 0))}
    )
    assert len(trails) <= 9
    assert sorted(id for trail in trails for id in trail.pieces) == sorted([*paths, "back"])
    assert ("back",) in [trail.pieces for trail in trails]


def test_a_skirmish_reports_each_enemy_move_and_each_loss_since_the_side_last_moved():
    match, player = api.new_game("mazarbul", seed=2), api.computer("captain", 2)
    side, since, checked = match.scenario.sides[0].id, [], 0
    while match.decision and match.position.state.turn < 8:
        is_moving = (match.decision.side, match.position.state.phase) == (side, "move")
        if is_moving and since:
            report, roster = report_of(match, side), match.scenario.roster
            lost = [
                event for event in since if isinstance(event, ev.Lost) and roster[event.figure].side == side
            ]
            assert {deed.hexes[0] for deed in report.deeds if deed.emblem == "skull"} == {e.hex for e in lost}
            moved = {event.figure for event in since if isinstance(event, ev.Moved | ev.Stepped)}
            assert {id for trail in report.trails for id in trail.pieces} <= moved
            checked += len(lost) + len(report.trails)
        step = match.play(player.choose(match.view()))
        since = [*step] if is_moving and match.position.state.phase != "move" else [*since, *step]
    assert checked


def test_a_loaded_save_shows_it_an_order_puts_it_away_and_the_key_brings_it_back(tmp_path):
    write_game(tmp_path / "save.json", SavedGame(third_turn(), players=("human", "captain")))
    desk = Desk()
    desk.app.play(read_game(tmp_path / "save.json"))
    desk.settle()
    first = desk.screen.last_turn.report.deeds[0]
    desk.click(first.text)
    assert desk.screen.map.cursor.hex == first.hexes[0].surface
    desk.screen.session.play(EndPhase())
    desk.settle()
    assert first.text not in desk.buttons
    desk.key("e")
    assert first.text in desk.buttons
    desk.click("Last turn")
    assert first.text not in desk.buttons


def test_no_label_lies_on_a_piece_or_on_another():
    desk = Desk(third_turn(), ("human", "captain"))
    view = desk.screen.map.view
    areas = [area.move(view.offset) for _, _, area in desk.screen.last_turn.marks[view.radius].labels]
    size = Vector2(1.6 * view.radius)
    pieces = [Rect((0, 0), size).move_to(center=view.centre(hex)) for hex in desk.screen.shown.occupied]
    assert len(areas) > 2
    assert [area for area in areas if len(area.collidelistall(areas + pieces)) > 1] == []


def look(desk, hex, zoom):
    camera = desk.screen.map.camera
    camera.zoom(zoom, Vector2(camera.viewport.center))
    camera.look_at(desk.screen.map.point(hex))
    desk.frame()
    return camera.origin, camera.radius


def test_the_camera_comes_back_after_the_computers_turn():
    desk = Desk(third_turn(), ("human", "captain"))
    left = look(desk, Hex(0, 0), 3)
    end_turn(desk)
    camera = desk.screen.map.camera
    assert (desk.match.whose_turn, (camera.origin, camera.radius)) == ((4, "isengard"), left)


def test_two_people_each_have_their_own_camera_and_report():
    desk = Desk(third_turn())
    camera = desk.screen.map.camera
    first = look(desk, Hex(0, 0), 3)
    end_turn(desk)
    assert desk.screen.last_turn.report.title == "Isengard: last turn"
    second = look(desk, Hex(8, 12), -1)
    end_turn(desk)
    assert desk.screen.last_turn.is_open
    assert (desk.screen.last_turn.report.title, (camera.origin, camera.radius)) == ("Rohan: last turn", first)
    end_turn(desk)
    assert (camera.origin, camera.radius) == second
