"""Across the joins of the campaign, by mouse."""

import pytest

from game import api
from game.saves import save_folder
from game.saves.format import read_game
from tests.rules.campaign.forced import after, balins_expedition, having, match_at, result, then
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def opened(players=("human", "recruit")):
    return Desk(match_at(after(balins_expedition()), 4), players)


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


def test_a_part_is_given_up_from_the_menu_and_the_next_left_to_the_computer():
    desk = opened()
    whole = desk.screen.session.root_match
    desk.click("Attack at once", "Go on", "Play it", "Menu", "Give up this part", "Fight on")
    assert not whole.position.state.results
    desk.click("Menu", "Give up this part", "Give it up", "Go on")
    assert screen_of(desk) == "CampaignScreen" and whole.position.part.title == "The Dimrill Door"
    desk.click("Turn the page", "Turn the page", "Climb light", "Go on", "Leave it to the computer", "Go on")
    assert screen_of(desk) == "CampaignScreen" and len(whole.position.state.results) == 2


def test_a_hint_turns_to_its_page_and_the_last_page_leads_to_the_result():
    page = after(balins_expedition(), result("orcs"))
    desk = Desk(match_at(having(page, api.Build("Press oil for lamps"))), ("human", "recruit"))
    desk.click("Hint")
    desk.until(lambda: desk.screen.advice)
    desk.frame()
    hinted = desk.screen.advice.action
    desk.click(hinted.gain)
    assert [gain.name for gain in desk.match.position.gains_of(hinted.person)] == [hinted.gain]

    desk = Desk(match_at(then(page, result("orcs"))), ("human", "recruit"))
    desk.click("Company", "Ori", "The end", "See the result")
    assert "Title screen" in desk.buttons
