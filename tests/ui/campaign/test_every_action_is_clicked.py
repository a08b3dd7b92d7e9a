"""Each action that the book has its own control for is played by clicking."""

import pytest

from game import api
from game.ui.campaign.screen import CampaignScreen
from tests.rules.campaign.forced import after, balins_expedition, match_at, result
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")
CLICKS = {
    api.Build("Hold a feast"): ["Hold a feast"],
    api.Award("Frár", "Doorpost"): ["Turn the page", "Frár", "Doorpost"],
    api.Proceed("Go softly"): ["Next part", "Go softly", "Go on"],
}


def test_the_table_has_the_screens_own_actions_but_the_one_in_the_menu():
    assert {*map(type, CLICKS), api.GiveUpPart} == set(CampaignScreen.own_actions)


def test_the_clicks_play_the_actions(monkeypatch):
    match, played = match_at(after(balins_expedition(), result())), []
    desk = Desk(match, ("human", "recruit"))
    monkeypatch.setattr(desk.screen.session, "play", played.append)
    for clicks in CLICKS.values():
        desk.click(*clicks)
    assert played == [*CLICKS] and not any(map(match.view().why_not, played))
