"""A double click, or a key pressed twice, answers one question."""

import pygame
import pytest

from game import api
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def twice(desk, press, seconds_between=0.1):
    for _ in range(2):
        press()
        for _ in range(4):
            desk.frame(seconds_between / 4)
    desk.settle()


def pressing(desk, key):
    return lambda: desk.send(pygame.KEYDOWN, key=key, mod=0)


def at_the_shadows_curtain():
    desk = Desk(api.new_game("long-dark", 5))
    desk.key("return")
    desk.key("5")
    desk.until(lambda: desk.dialog)
    desk.frame()
    assert desk.dialog == "The Shadow to play"
    return desk


def test_enter_twice_only_lifts_the_curtain():
    desk = at_the_shadows_curtain()
    twice(desk, pressing(desk, pygame.K_RETURN))
    assert (desk.dialog, desk.match.decision.name) == (None, "hunt")


def test_a_watch_in_which_the_shadow_did_nothing_is_asked_about():
    desk = at_the_shadows_curtain()
    twice(desk, pressing(desk, pygame.K_RETURN), seconds_between=1)
    assert (desk.dialog, desk.match.decision.name) == ("End the watch?", "hunt")
    desk.click("End watch")
    assert desk.match.position.state.turn == 2


def test_a_double_click_on_accept_set_up_accepts_one_set_up():
    once, doubled = (Desk(api.new_game("deeping-wall", 1)) for _ in range(2))
    for desk in (once, doubled):
        desk.app.change_settings(animation=False)
    once.click("Accept set-up")
    at = doubled.where("Accept set-up")
    twice(doubled, lambda: doubled.press(at))
    assert (doubled.dialog, doubled.match.history) == (None, once.match.history)


@pytest.mark.parametrize("scenario", ["mazarbul", "second-hall", "balins-expedition"])
def test_enter_twice_gives_one_order_in_every_other_rule_set(scenario):
    match = api.new_game(scenario, 1)
    while match.decision.name in ("company", "warband", "counsel"):
        match.play(api.computer("captain").choose(match.view()))
    desk = Desk(match)
    desk.app.change_settings(animation=False)
    played = len(match.history)
    twice(desk, pressing(desk, pygame.K_RETURN))
    assert len(match.history) == played + 1
    assert desk.screen.session.is_nested == (desk.dialog is not None)  # a part's greeting is not dismissed


def test_a_second_click_still_counts_while_nothing_has_changed(home):
    desk = Desk()
    desk.click("Settings")
    at = desk.where("Colour-blind palette")
    twice(desk, lambda: desk.press(at))
    assert (home / "settings.json").exists() and not desk.app.settings.colour_blind


def test_ending_a_turn_with_the_whole_army_unmoved_is_asked_about():
    desk = Desk(api.new_game("azanulbizar", 1))
    while desk.match.decision.name == "setup":
        desk.click("Accept set-up")
    turn = desk.match.whose_turn
    desk.click("End turn")
    assert (desk.dialog, desk.match.whose_turn) == ("End the turn?", turn)
    assert "No unit has moved" in desk.app.dialog.text


def test_ending_a_skirmishs_move_with_every_figure_unmoved_is_asked_about():
    match = api.new_game("arena", 1)
    while match.decision.name != "move":
        match.play(match.view().actions()[0])
    desk = Desk(match)
    desk.click("End moving")
    assert desk.dialog == "End moving?"
