"""Deploying, waiting, and what the screen shows and says of ways out, reinforcements and darkness."""

import pytest
from msgspec.structs import replace

from game.rules.match import Match
from game.rules.skirmish.rules import RULES
from game.ui.skirmish import ground_text, text
from tests.rules.skirmish.fight import E, Fight, W, at, board, man, scenario
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")

LAND = board(*[". . . . . . . . . ."] * 3, areas={"Camp": "0,0 1,0 2,0 1,1", "Back": "0,2"})


def begun(land=LAND, blue=None, **terms):
    figures = {"red": man("0,0", light=1), "red2": man("1,0"), "blue": blue or man("9,1", W)}
    return Desk(Match.begin(RULES, scenario(land, figures, **terms), 1), ("human", "captain"))


def test_figures_are_placed_swapped_and_turned_by_mouse():
    desk = begun(red={"area": "Camp", "deploys": True})
    desk.click("Figure: Red", "1,1", "1,0", "1,1", "1,1", "Face 1")
    red, red2 = desk.match.position["red"], desk.match.position["red2"]
    assert (red.hex, red2.hex, red2.facing) == (at("1,0"), at("1,1"), 1)
    desk.click("1,0", "5,1")
    assert desk.screen.toast.text == "A figure is deployed within Camp."
    desk.click("Roll for initiative")
    assert desk.match.position.state.turn == 1


def test_one_click_waits_until_the_enemy_comes():
    desk = begun(blue=man("9,1", W, arrives=3))
    desk.click("Roll for initiative", "Wait")
    desk.until(lambda: desk.match.position.state.turn == 3)
    desk.settle()
    assert (desk.match.position.state.turn, "Wait" in desk.buttons) == (3, False)


def test_a_pool_of_torchlight_moves_with_its_bearer():
    desk = begun(replace(LAND, is_dark=True), red={"area": "Camp", "deploys": True})

    def is_warm(hex):
        colour = desk.surface.get_at(tuple(map(round, desk.where(hex))))
        return colour.r > colour.b

    assert (is_warm("0,1"), is_warm("3,0")) == (True, False)
    desk.click("0,0", "2,0")
    assert (is_warm("0,1"), is_warm("3,0")) == (False, True)


def test_a_hex_tells_of_the_retreat_and_of_who_comes_in_there():
    fight = Fight(LAND, terms={"red": {"retreat": "Back"}}, red=man("3,0"), blue=man("9,1", arrives=5))
    assert "Coming in here: Blue on turn 5." in text.hex_notes(fight.skirmish, at("9,1"))
    assert [*ground_text.move_warnings(fight.skirmish, fight["red"], at("0,2"))] == [
        "withdraws from the fight"
    ]


def test_a_move_warns_of_water_and_drops():
    land = board(". S . . w W", heights={1: "2,0"})
    fight = Fight(land, red=man("0,0", E), blue=man("9,1", arrives=5))

    def warnings(hex):
        return [*ground_text.move_warnings(fight.skirmish, fight["red"], at(hex))]

    assert warnings("2,0") == ["1 level up", "beside a drop"]
    assert warnings("4,0") == ["wading, −2", "beside deep water"]
