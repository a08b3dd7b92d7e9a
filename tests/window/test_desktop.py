"""The real program among keyboard layouts, small screens and signals."""

import os
import signal

import pytest
from pygame import Rect

from game.saves import save_folder
from game.saves.format import SavedGame, read_game
from tests.rules.battle.field import OPEN, Field, put

# X's key codes for places on the keyboard, named as on a US one.
PLACES = {"ctrl": 37, "q": 24, "w": 25, "s": 39, "6": 15, "=": 21}


def press(window, *places):
    return window.key("+".join(str(PLACES[place]) for place in places))


def begin_a_turn(window, **streams):
    """Leaves an order played that no autosave holds."""
    field = Field(OPEN, {"near": put("orcs", "3,3")}, {"far": put("spearmen", "9,6")})
    save_folder.save(SavedGame(field.match, "Start"))
    window.launch(save_folder.path_for("Start"), **streams)
    steps = window.click("3,3")["steps"]
    assert window.click("4,3")["steps"] > steps
    return window.seen["steps"]


def saved_steps():
    return len(read_game(save_folder.latest().path).match.history)


def test_a_russian_keyboard_has_the_shortcuts_and_types_only_in_a_text_field(window):
    window.use_layout("ru")
    begin_a_turn(window)
    assert press(window, "q")["text"] == ""
    assert press(window, "ctrl", "s")["dialog"].startswith("Save")
    assert press(window, "q")["text"] == "й"
    window.key("Escape")
    assert press(window, "q")["text"] == "й"


def test_a_french_keyboard_pans_by_place_undoes_by_letter_and_zooms_by_its_minus(window):
    window.use_layout("fr")
    steps = begin_a_turn(window)
    assert press(window, "ctrl", "w")["steps"] < steps
    before = press(window, "=")
    window.xdotool("keydown", PLACES["w"])
    window.wait(lambda seen: seen["centre"][1] < before["centre"][1])
    window.send("keyup", PLACES["w"])
    assert press(window, "6")["radius"] < before["radius"]


def test_the_window_fits_a_small_screen_and_opens_again_where_it_was_left(window):
    window.launch()
    assert Rect(0, 32, 1280, 720 - 32 - 48).contains(window.rect)  # under a title bar, over a task bar
    window.xdotool("windowmove", window.id, 70, 50, "windowsize", window.id, 1100, 640)
    window.wait(lambda seen: seen["size"] == [1100, 640])
    assert window.quit_by("Quit") == 0
    window.launch()
    assert window.rect == (70, 50, 1100, 640)


@pytest.mark.parametrize("names", ["SIGINT", "SIGHUP SIGTERM SIGHUP"])
def test_a_signal_saves_the_turn_in_progress_even_with_the_terminal_gone(window, names):
    terminal, line = os.openpty()
    steps = begin_a_turn(window, stdin=line, stdout=line, stderr=line)
    os.close(line)
    os.close(terminal)
    assert saved_steps() < steps
    assert window.quit_by_signal(*(signal.Signals[name] for name in names.split())) == 0
    assert saved_steps() == steps


def test_if_the_save_fails_a_signal_asks_and_a_second_one_leaves(window, home):
    begin_a_turn(window)
    home.rename(home.with_name("moved"))
    home.write_text("a file where the folder should be", encoding="utf-8")
    window.process.send_signal(signal.SIGINT)
    window.wait(lambda seen: seen["dialog"] == "The game is not saved")
    assert window.quit_by_signal(signal.SIGINT) == 0
