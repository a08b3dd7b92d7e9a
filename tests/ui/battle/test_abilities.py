"""Aiming catapults, oil and deeds by mouse, marching a siege tower, and what the screen says of abilities."""

import pytest

from game import api
from game.api import Bombard, Pour, ThrowFire
from game.rules.battle.units import Deed
from game.ui.battle import last_turn
from tests.rules.battle.field import OPEN, TOWN, WALL, Field, at, firethrower, hero, put
from tests.ui.battle.test_clicks import FAR, desk_for, no_autosave  # noqa: F401
from tests.ui.battle.test_orders import pass_the_turn, said_at
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")
MAN = {"man": put("spearmen", "2,3")}


def test_a_catapult_says_why_it_cannot_shoot_at_a_hex():
    desk, _ = desk_for(WALL, {"it": put("catapult", "2,0")}, MAN, phase="fire", unbreakable=(at("1,3"),))
    desk.click("2,0", "1,3")
    assert desk.screen.toast.text == "No engine can break this wall."
    desk.click("8,3")
    assert "not a tower" in desk.screen.toast.text


def test_the_queue_asks_about_each_catapult_once_and_never_offers_a_deed():
    red = {
        "one": firethrower("2,0"),
        "two": put("catapult", "3,0"),
        "hero": hero("2,0", "sure-shot", reach=5),
    }
    desk, field = desk_for(TOWN, red, MAN, phase="fire")
    desk.click("Volleys (2)")
    asked = []
    while proposal := desk.screen.controller.proposal:
        asked.append(proposal.unit)
        desk.click("Pass")
    assert asked == ["one", "two"]
    assert not field.match.history


def test_one_button_goes_round_the_deeds():
    red = {"orc": put("orcs", "2,2"), "one": hero("2,2", "dismay")}
    red["two"] = put("leader", "2,2", deed=Deed("Another", "inspire"))
    desk, field = desk_for(OPEN, red, MAN, phase="melee")
    desk.click("Deeds (2)", "Next deed", "Do it")
    assert (field["orc"].inspired, field["two"].deed, field.fate("man")) == (1, None, "whole")


def test_a_tower_ordered_onto_a_wall_rolls_up_and_docks_a_turn_later():
    desk, field = desk_for(WALL, {"it": put("siege-tower", "2,0"), "uruk": put("uruk-hai", "2,0")}, FAR)
    desk.click("2,0", "2,3")
    assert not field.state.ladders
    pass_the_turn(desk)
    desk.settle()
    assert [(ladder.top, ladder.tower) for ladder in desk.match.position.state.ladders] == [(at("2,3"), "it")]


def test_a_stack_climbs_a_tower_by_one_click():
    red = {"it": put("siege-tower", "2,2"), "a": put("orcs", "2,2"), "b": put("orcs", "2,2")}
    desk, field = desk_for(WALL, red, FAR)
    desk.click("Dock", "Climb")
    assert field["a"].hex == field["b"].hex == field.state.ladders[0].top


@pytest.mark.parametrize(
    ("land", "mover", "foe", "hex", "words"),
    [
        (OPEN, put("swan-knights", "0,2"), put("axemen", "4,2"), "3,2", "A charge: attack +2"),
        (OPEN, put("orcs", "0,2"), put("mumak", "4,2"), "3,2", "Terror of"),
        (WALL, put("orcs", "0,2"), put("spearmen", "2,3", abilities=("oil",)), "2,2", "oil above"),
    ],
)
def test_a_move_is_previewed_with_the_abilities_that_bear_on_it(land, mover, foe, hex, words):
    desk, _ = desk_for(land, {"mover": mover}, {"foe": foe})
    desk.click("0,2")
    assert words in said_at(desk, hex)


def test_enter_does_not_take_the_garrison_out_by_its_gate():
    red, blue = (
        {"orc": put("orcs", "4,2"), "far": put("orcs", "9,0")},
        {"man": put("axemen", "4,3", attack=16)},
    )
    desk, field = desk_for(WALL, red, blue, [6], phase="melee", side="blue")
    desk.click("4,2", "Attack")
    desk.key("return")
    assert (field.where("man"), field.fate("orc")) == ("4,3", "gone")


def test_the_top_bar_gives_the_odds_of_help():
    desk = Desk(api.new_game("minas-tirith"))
    assert "with a chance of 33%: Rohirrim" in desk.tip("Turn 8")
    assert "with a chance of 44%: Rohirrim" in desk.tip("Turn 10")


def test_the_last_turn_tells_of_fires_and_oil_and_gathers_the_misses():
    red = {id: firethrower("2,0") for id in "abc"} | {"man": put("spearmen", "2,3", abilities=("oil",))}
    field = Field(TOWN, red, {"foe": put("axemen", "2,2")} | FAR, side="blue")
    field.skip_to(2, "red", "fire")
    field.do(Bombard, "a", "1,3", "wall", die=1)
    field.do(Bombard, "b", "1,3", "wall", die=2)
    field.do(ThrowFire, "c", "1,5", die=6)
    field.skip_to(2, "red", "melee")
    field.do(Pour, "man", "2,2", die=6)
    events = [event for step in field.match.history for event in step]
    lines = [deed.text for deed in last_turn.report(field.match.opening, events, field.battle, "blue").deeds]
    assert lines == ["Axemen destroyed", "Houses caught fire at 1,5", "2 other tries came to nothing"]
