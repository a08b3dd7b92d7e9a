"""The manual's dialog, worked by mouse and keys."""

import pytest

from game.ui.manual.diagrams import diagrams, picture, size_of
from tests.rules.battle.field import WALL, Field, put
from tests.rules.skirmish.fight import E, Fight, W, man
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def reader(desk):
    assert desk.dialog == "Rules"
    return desk.app.dialogs[-1]


def place(desk):
    page = reader(desk).page
    return page.location.chapter, page.heading


def assault(phase):
    red, blue = {"orc": put("uruk-hai", "2,2"), "far": put("orcs", "5,2")}, {"man": put("spearmen", "2,3")}
    return Desk(Field(WALL, red, blue, phase=phase, ladders=["2,2 2,3"]).match)


def test_the_title_opens_the_manual_where_links_and_back_work():
    desk = Desk()
    desk.click("Rules", "Read A battle", "battle rules")
    assert place(desk) == ("battle", "Battle rules")
    desk.click("Read Ladders", "Back", "Back")
    assert place(desk) == ("playing", "A battle")
    desk.key("f1")
    assert desk.dialog is None


def test_f1_opens_at_the_decision_in_hand_and_leads_to_the_controls():
    desk = assault("move")
    desk.key("f1")
    assert place(desk) == ("battle", "Movement")
    desk.click("Controls")
    assert desk.dialog == "Controls"


@pytest.mark.parametrize("open_rule", [lambda desk: desk.click("Refusal"), lambda desk: desk.key("f1")])
def test_a_refusal_opens_its_rule(open_rule):
    desk = assault("move")
    desk.click("5,2", "5,3")
    assert "parapet" in desk.screen.toast.text
    open_rule(desk)
    location = reader(desk).page.location
    assert location[:2] == ("battle", "Fortifications") and "parapet" in location.quote.lower()


def test_a_refusal_stays_while_it_is_pointed_at():
    desk = assault("move")
    desk.click("5,2", "5,3")
    desk.point(desk.where("Refusal"))
    desk.frame()
    desk.frame(seconds=60)
    assert desk.screen.toast.text
    desk.point(desk.where("1,1"))
    desk.frame()
    desk.frame(seconds=60)
    assert not desk.screen.toast.text


def test_a_line_of_the_odds_opens_its_rule_and_leaves_the_attack_proposed():
    desk = assault("melee")
    desk.click("2,3", "Behind the parapet")
    assert place(desk) == ("battle", "Fortifications")
    desk.key("escape")
    assert "Attack" in desk.buttons and not desk.match.history


def test_a_greyed_button_opens_its_rule():
    desk = assault("move")
    desk.click("Undo")
    assert place(desk) == ("playing", "Turns and undoing")


def test_one_click_too_many_on_undo_opens_nothing():
    desk = assault("move")
    desk.click("5,2", "5,1", "Undo", "Undo")
    assert desk.dialog is None and not desk.match.history


def test_a_closed_option_card_opens_its_rule():
    desk = Desk(Fight(red=man("2,3", E), blue=man("6,3", W)).match)
    desk.click("2,3")
    desk.point(desk.where("Option f"))
    desk.key("f1")
    assert place(desk) == ("skirmish", "Missiles")


def test_search_follows_the_typing_and_back_skips_what_it_passed():
    desk = assault("move")
    desk.key("f1")
    for letter in "culvert":
        desk.type(letter)
    assert place(desk) == ("battle", "The culvert")
    desk.key("return")
    assert place(desk) == reader(desk).hits[1].location[:2]
    desk.click("Clear the search", "Back", "Back")
    assert place(desk) == ("battle", "Movement")


@pytest.mark.parametrize("name", diagrams())
def test_a_diagram_is_a_position_that_the_rules_allow(name):
    assert picture(name, 350).size == (350, round(size_of(name, 350)[1]))
