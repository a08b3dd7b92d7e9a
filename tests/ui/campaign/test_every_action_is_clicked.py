"""Each action that the page has its own control for is played by clicking."""

import pytest

from game import api
from game.rules.campaign.actions import Proceed
from game.ui.campaign.screen import CampaignScreen
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")
CLICKS = {Proceed: ["Attack at once", "Go on"]}


def test_the_table_has_exactly_the_screens_own_actions():
    assert set(CLICKS) == set(CampaignScreen.own_actions)


@pytest.mark.parametrize("kind", CLICKS, ids=lambda kind: kind.__name__)
def test_the_clicks_play_the_action(kind, monkeypatch):
    match, played = api.new_game("balins-expedition", seed=4), []
    desk = Desk(match, ("human", "recruit"))
    monkeypatch.setattr(desk.screen.session, "play", played.append)
    desk.click(*CLICKS[kind])
    assert [type(action) for action in played] == [kind]
    assert match.view().why_not(played[0]) is None
