"""Redo, by button and keys, in each rule set, inside another game and in a lesson."""

import pygame
import pytest

from game import api
from game.rules.inner_match import innermost
from game.rules.match import Match
from game.rules.refusals import Refusal
from game.ui.lessons.screen import LessonScreen
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def with_orders_to_undo(scenario, count):
    match, player = api.new_game(scenario, seed=3), api.computer("captain", 3)
    while match.undoable < count:
        match.play(player.choose(match.view()))
    return match


def press_ctrl_shift_z(desk):
    desk.send(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_CTRL | pygame.KMOD_SHIFT)
    desk.settle()


@pytest.mark.parametrize(
    "scenario", ["deeping-wall", "mazarbul", "second-hall", "long-dark", "balins-expedition"]
)
def test_redo_puts_back_what_was_undone_in_the_whole_game(scenario):
    whole = with_orders_to_undo(scenario, 2)
    before, match = whole.copy(), innermost(whole)[0]
    for command in (match.undo, match.undo, match.redo, match.redo):
        command()
    assert (whole.history, whole.position.state) == (before.history, before.position.state)
    assert (whole.undoable, whole.view().step, whole.dice) == (2, before.view().step, before.dice)
    with pytest.raises(Refusal, match="Nothing to redo"):
        match.redo()


def test_the_button_and_both_keys_redo_and_ctrl_shift_z_never_undoes():
    played = with_orders_to_undo("deeping-wall", 3)
    match = Match.resume(played.rules, played.opening, played.dice, played.history, 3)
    desk = Desk(match)
    press_ctrl_shift_z(desk)
    assert match.history == played.history
    assert "Redo" not in desk.buttons
    desk.click("Undo", "Undo", "Undo", "Redo")
    desk.key("ctrl+y")
    press_ctrl_shift_z(desk)
    assert match.history == played.history
    assert desk.screen.shown.state == played.position.state


def test_a_new_order_leaves_nothing_to_redo():
    match = with_orders_to_undo("deeping-wall", 2)
    desk = Desk(match)
    desk.click("Undo", "Undo")
    assert "Redo" in desk.buttons
    view = match.view()
    desk.screen.session.play(view.actions(view.actors()[-1])[-1])
    desk.settle()
    assert "Redo" not in desk.buttons


def test_in_a_lesson_the_coach_follows_a_redo_and_turns_down_one_off_the_script():
    desk = Desk()
    desk.app.go(LessonScreen)
    desk.settle()
    session = desk.screen.session
    while not session.step.undo:
        desk.click("Lesson: Skip")
    desk.click("Undo")
    number = session.number
    desk.click("Redo")
    assert (session.number, session.match.undoable) == (number, 0)
    desk.click("Lesson: Skip")
    reached = session.number, list(session.match.history)
    desk.click("Undo", "Redo")
    assert (session.number, session.match.history) == reached
