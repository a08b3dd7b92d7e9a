"""Buying and keeping an army by mouse."""

import pytest

from game.saves.kept_armies import ARMIES
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def picker():
    desk = Desk()
    desk.click("New game")
    return desk


def names(desk, side):
    return sorted(unit.name for unit in desk.match.scenario.units if unit.side == side)


def test_each_side_buys_in_turn_and_the_game_begins_with_both():
    desk = picker()
    desk.click("Rohan: army", "Clear")
    assert "Take this army" not in desk.buttons and "no troops" in desk.tip("Take this army")
    desk.click("More: Spearmen", button=3)
    desk.click("Fewer: Spearmen", "List: Heroes", "More: Gimli")
    assert not {"More: Gimli", "More: Gamling"} & {*desk.buttons}
    desk.click("Take this army", "Isengard: army", "Let the computer buy")
    doctrine = desk.screen.order.name
    desk.click("Take this army", "Rohan: army")
    assert desk.screen.order.army == {"spearmen": 4, "gimli": 1}
    desk.click("Back", "Begin")
    assert names(desk, "rohan") == ["Gamling", "Gimli", *["Spearmen"] * 4]
    assert desk.match.scenario.side("isengard").army_name == doctrine


def test_a_kept_army_is_used_again_and_a_broken_file_is_set_aside(home):
    home.mkdir()
    ARMIES.path.write_text("{broken")
    desk = picker()
    desk.click("Rohan: army")
    assert desk.dialog == "Trouble with a file"
    desk.click("OK", "More: Guards", "Keep…")
    desk.type("Too proud")
    desk.click("Keep", "Usual force", "Kept (1)…", "Use Too proud")
    assert [path.read_text() for path in home.glob("armies.broken*")] == ["{broken"]
    assert ARMIES.read().armies[0].items == {"spearmen": 4, "axemen": 3, "guards": 1, "archers": 3}
    assert desk.screen.order.name == "Too proud" and desk.screen.review.points_left >= 0
    desk.click("Back")
    assert desk.dialog == "Leave this army?"
    desk.click("Stay", "Kept (1)…", "Delete Too proud", "Delete")
    assert ARMIES.read().armies == ()
