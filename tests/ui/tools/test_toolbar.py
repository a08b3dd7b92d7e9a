"""The map toolbar and the Losses and luck dialog, worked by mouse and keys."""

import pygame
import pytest
from msgspec.structs import replace

from game.content.scenarios import load_scenario
from game.rules.battle.melee import Fought
from game.rules.match import Match
from game.rules.registry import rules_for
from game.rules.rule_set import Concede
from game.simulation import Series, play_out
from game.ui.battle.map_tools import BattleTools
from game.ui.play.tools.zone_overlay import ZoneOverlay
from tests.rules.battle.field import OPEN, Field, at, put
from tests.rules.test_statistics import melee
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def table():
    red = {"orc": put("orcs", "1,2"), "late": put("orcs", "0,5", arrives=3)}
    return Desk(Field(OPEN, red, {"man": put("spearmen", "8,2")}).match)


def picture(desk):
    desk.point((0, 0))
    desk.frame()
    return pygame.image.tobytes(desk.surface, "RGB")


def test_while_sighting_a_click_moves_the_eye_and_gives_no_order():
    desk = table()
    desk.click("1,2", "Sight", "2,2")
    assert (desk.screen.toolbar.eye, desk.match.history) == (at("2,2"), [])
    desk.click("2,2", button=3)
    desk.click("2,2")
    assert desk.match.position.state.units["orc"].hex == at("2,2")


def test_a_tool_put_away_leaves_no_trace():
    desk = table()
    plain = picture(desk)
    desk.key("t")
    assert picture(desk) != plain
    desk.click("Enemy reach")
    assert picture(desk) == plain


def test_the_enemys_reach_follows_each_move_and_undo():
    desk = table()
    desk.key("t")

    def reach():
        return set(desk.screen.toolbar.overlay.zones[0].who)

    before = reach()
    desk.click("1,2", "5,2")
    assert reach() < before
    desk.key("ctrl+z")
    assert reach() == before


def test_panning_neither_asks_the_rules_nor_paints_again(monkeypatch):
    desk = table()
    desk.key("t")
    camera = desk.screen.map.camera
    camera.zoom(9, pygame.Vector2(camera.viewport.center))

    def there_and_back():
        for step in (60, 60, -60, -60):
            before = camera.origin
            camera.pan(pygame.Vector2(step, 0))
            desk.frame()
            assert camera.origin != before

    monkeypatch.delattr(BattleTools, "threats")
    desk.until(lambda: desk.frame() or desk.screen.map.is_finished)
    there_and_back()
    monkeypatch.delattr(ZoneOverlay, "_paint")
    there_and_back()


def test_the_order_of_battle_finds_what_is_to_come():
    desk = table()
    desk.key("o")
    desk.click("Show: Yet to come", "Orcs")
    assert (desk.dialog, desk.screen.toolbar.found) == (None, at("0,5"))
    desk.until(lambda: desk.screen.toolbar.found is None)


def test_a_line_of_the_chronicle_pulses_at_its_place():
    desk = Desk(melee(4))
    desk.click("Spearmen destroyed.")
    assert desk.screen.toolbar.found == at("2,3")


def test_next_unit_selects_one():
    desk = table()
    desk.click("Next piece")
    assert [figure.id for figure in desk.screen.controller.selected] == ["orc"]


@pytest.mark.parametrize(("name", "eye"), [("arena", "5,5"), ("long-dark", None)])
def test_every_tool_works_on_the_other_maps(name, eye):
    scenario = load_scenario(name)
    desk = Desk(Match.begin(rules_for(scenario), scenario, 1), ("human", "recruit"))
    plain = picture(desk)
    desk.click("Sight", eye or scenario.board.name(scenario.start))
    assert desk.screen.toolbar.overlay
    desk.key("l")
    assert picture(desk) == plain
    desk.click("Enemy reach", "Order of battle")
    assert {row.side for row in desk.app.dialogs[-1].rows} == {side.id for side in scenario.sides}


@pytest.mark.parametrize("name", ["deeping-wall", "arena", "second-hall", "long-dark", "balins-expedition"])
def test_every_ending_leads_to_losses_and_luck(name):
    match, _ = play_out(Series(load_scenario(name), ("random", "random"), stop_after=25), 1)
    if not match.outcome:
        match.play(Concede(match.scenario.sides[0].id))
    desk = Desk(match)
    if not desk.dialog:
        desk.click("See the result")
    ending = desk.dialog
    desk.click("Losses and luck")
    assert desk.app.dialogs[-1].lucks is not None
    desk.click("Back")
    assert desk.dialog == ending


def test_a_history_with_an_impossible_die_is_told_as_such():
    match = melee(4)
    match.history[0] = tuple(
        replace(event, die=9) if isinstance(event, Fought) else event for event in match.history[0]
    )
    match.play(Concede("blue"))
    desk = Desk(match)
    desk.click("Losses and luck")
    assert "do not fit the rules" in desk.app.dialogs[-1].text
