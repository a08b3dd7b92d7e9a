"""Each action that the screen has its own control for is played by clicking."""

import pytest

from game.rules.expedition import actions as do
from game.ui.expedition.screen import ExpeditionScreen
from tests.rules.expedition.positions import whole_long_dark
from tests.ui.desk import Desk
from tests.ui.expedition.positions import game, hunt, meeting, soldiers

pytestmark = pytest.mark.usefixtures("unpainted")


def opening(position):
    pass


def choosing(position):
    position.scenario = whole_long_dark()


def hazard(position):
    position.change_party(tests=position.scenario.hazards[:1])


def prowling(position):
    hunt(position)
    position.change_horde(bands=(soldiers(position, "13,15"),), raised=1)


CLICKS = {
    do.Creep: (opening, ["Card: Creep", "12,15"]),
    do.Hasten: (opening, ["Card: March", "12,15"]),
    do.Grope: (opening, ["Card: Grope", "12,15"]),
    do.Search: (opening, ["Card: Search"]),
    do.Rest: (opening, ["Card: Rest"]),
    do.ChooseCompany: (choosing, ["Card: Company", "Gimli", "Sam", "Take these"]),
    do.Attempt: (hazard, ["Card: Roll"]),
    do.GiveBattle: (meeting, ["Card: Fight"]),
    do.SlipAway: (meeting, ["Card: Slip away", "11,15"]),
    do.Muster: (hunt, ["Card: Goblin scouts", "Lair: Lair 3"]),
    do.Prowl: (prowling, ["12,15"]),
    do.EndWatch: (hunt, ["End watch", "End watch"]),  # it asks, since nothing was done
}


def test_the_table_has_exactly_the_screens_own_actions():
    assert set(CLICKS) == set(ExpeditionScreen.own_actions)


@pytest.mark.parametrize("kind", CLICKS, ids=lambda kind: kind.__name__)
def test_the_clicks_play_the_action(kind, monkeypatch):
    arrange, clicks = CLICKS[kind]
    match, played = game(arrange), []
    desk = Desk(match, ("human", "captain") if match.decision.side == "company" else ("captain", "human"))
    monkeypatch.setattr(desk.screen.session, "play", played.append)
    desk.click(*clicks)
    assert [type(action) for action in played] == [kind]
    assert match.view().why_not(played[0]) is None
