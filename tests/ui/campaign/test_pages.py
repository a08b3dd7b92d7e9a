"""Across the joins of the campaign, by mouse."""

import pytest

from game import api
from game.saves import save_folder
from game.saves.format import read_game
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def opened(players=("human", "recruit")):
    return Desk(api.new_game("balins-expedition", seed=4), players)


def screen_of(desk):
    return type(desk.screen).__name__


def test_a_counsel_must_be_chosen_and_then_shapes_the_part():
    desk = opened()
    assert "Go on" not in desk.buttons
    desk.click("Attack at once", "Go on")
    assert (screen_of(desk), desk.dialog) == ("BattleScreen", "Winning the Gate")
    assert "Dáin's volunteers" not in {unit.name for unit in desk.match.scenario.units}


def test_the_second_side_reads_the_page_too():
    desk = opened(("recruit", "human"))
    assert screen_of(desk) == "CampaignScreen" and desk.match.position.choices["dwarves"]
    desk.click("Go on", "Play it")
    assert desk.screen.session.players == {"dwarves": "recruit", "orcs": "human"}


def test_a_save_inside_a_part_is_the_whole_campaign_and_reopens_there():
    desk = opened()
    desk.click("Attack at once", "Go on", "Play it", "Accept set-up")
    desk.key("f5")
    game = read_game(
        next(slot.path for slot in save_folder.slots() if slot.about.name == save_folder.QUICK_SAVE)
    )
    again = Desk(game.match, game.players)
    assert game.match.rules.name == "campaign" and screen_of(again) == "BattleScreen"
    assert again.match.position.state == desk.match.position.state and again.dialog is None


def test_each_part_can_be_left_to_the_computer_up_to_an_ending():
    desk, screens = opened(), []
    whole = desk.screen.session.root_match
    while not whole.outcome:
        screens.append(screen_of(desk))
        counsels = [name for name in ("Attack at once", "Stand by the tomb") if name in desk.buttons]
        desk.click(*counsels, "Go on")
        screens.append(screen_of(desk))
        desk.click("Leave it to the computer")
        desk.click("Go on")
    assert screens[::2] == ["CampaignScreen"] * 4 and screen_of(desk) == "CampaignScreen"
    assert screens[1::2] == ["BattleScreen", "ExpeditionScreen", "BattleScreen", "SkirmishScreen"]
    desk.click("See the result")
    assert "Title screen" in desk.buttons and len(whole.position.state.results) == 4
