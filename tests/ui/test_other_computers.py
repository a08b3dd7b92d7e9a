"""What differs between computers: keyboards, monitors, file managers, locks and consoles."""

import signal
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import click
import pygame
import pytest
from pygame import Rect

from game import api
from game.files import BadFile
from game.saves import atomic_write
from game.ui.widgets import keys
from game.ui.widgets.canvas import LEAST_LAYOUT
from game.ui.widgets.file_manager import reveal
from game.ui.window import placement
from game.ui.window.crash_recovery import rescue
from game.ui.window.main_loop import switch_interval
from game.ui.window.placement import PLACEMENT, Placement, least_size, opening_rect
from game.ui.window.signals import QuitRequest, catching_signals, console_handler
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")

# Each place's key code, as SDL gives it under X11. A · is a dead key.
LAYOUTS = {
    "us": "1234567890-= qwertyuiop[] asdfghjkl;' zxcvbnm,./",
    "ru": "1234567890-= йцукенгшщзхъ фывапролджэ ячсмитьбю.",
    "fr": "1234567890)= azertyuiop·$ qsdfghjklmù wxcvbn,;:!",
    "de": "1234567890ß· qwertzuiopü+ asdfghjklöä yxcvbnm,.-",
    "gr": "1234567890-= ;ςερτυθιοπ[] ασδφγηξκλ·' ζχψωβνμ,./",
    "dvorak": "1234567890[] ',.pyfgcrl/= aoeuidhtns- ;qjkxbmwvz",
}
SIGNS = {"-": "MINUS", "=": "EQUALS", "[": "LEFTBRACKET", "]": "RIGHTBRACKET", ";": "SEMICOLON",
         "'": "APOSTROPHE", ",": "COMMA", ".": "PERIOD", "/": "SLASH", " ": "SPACE"}  # fmt: skip
SCANCODES = [getattr(pygame, f"KSCAN_{SIGNS.get(place, place.upper())}") for place in LAYOUTS["us"]]
CTRL, SHIFT, ALT_GR = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT, pygame.KMOD_RALT


@pytest.mark.parametrize(
    ("layout", "character", "mod", "names"),
    [
        ("us", "6", 0, "6"), ("us", ";", 0, ";"), ("us", "=", SHIFT, "shift+= ="),
        ("ru", "ы", CTRL, "ctrl+s"), ("ru", "р", 0, "h"), ("ru", "ю", 0, "."), ("ru", "х", 0, "["),  # noqa: RUF001
        ("fr", "z", CTRL, "ctrl+z"), ("fr", "w", CTRL, "ctrl+w"), ("fr", ",", 0, ","),
        ("fr", ";", SHIFT, "shift+; ; shift+. ."), ("fr", "6", 0, "6 -"), ("fr", ")", 0, ") -"),
        ("fr", "5", ALT_GR, "alt+[ ["), ("fr", ")", ALT_GR, "alt+] ]"), ("fr", "·", 0, "["),
        ("de", "z", CTRL, "ctrl+z"), ("de", "ü", 0, "["), ("de", "-", 0, "-"), ("de", "+", 0, "+ ]"),
        ("de", "8", ALT_GR | CTRL, "alt+[ ["), ("de", "9", pygame.KMOD_MODE, "alt+] ]"),
        ("de", "s", ALT_GR | CTRL, "alt+s s"),
        ("gr", ";", 0, "; q"), ("dvorak", "w", 0, "w"), ("dvorak", ".", 0, "."),
    ],
)  # fmt: skip
def test_a_key_is_named_by_what_is_printed_on_it_and_then_by_its_place(
    monkeypatch, layout, character, mod, names
):
    scancodes = defaultdict(int, zip(map(ord, LAYOUTS[layout]), SCANCODES, strict=True))
    monkeypatch.setattr(keys, "_SCANCODES", scancodes)
    press = pygame.Event(pygame.KEYDOWN, key=ord(character), scancode=scancodes[ord(character)], mod=mod)
    assert keys.names_of(press) == names.split()


@pytest.mark.parametrize(("is_pressed", "zooms"), [(False, True), (True, False)])
def test_a_pinch_zooms_a_mac_unless_a_finger_holds_the_button(monkeypatch, is_pressed, zooms):
    desk = Desk(api.new_game("deeping-wall"))
    monkeypatch.setattr(sys, "platform", "darwin")
    camera = desk.screen.map.camera
    desk.point(camera.viewport.center)
    radius = camera.radius
    if is_pressed:
        desk.send(pygame.MOUSEBUTTONDOWN, pos=camera.viewport.center, button=1)
    desk.send(pygame.MULTIGESTURE, pinched=0.05)
    assert (camera.radius > radius) == zooms


MAIN, LEFT = Rect(0, 0, 1920, 1080), Rect(-2560, -200, 2560, 1440)


@pytest.mark.parametrize("size", [(1024, 600), (1280, 720), (1366, 768), (1920, 1080)])
def test_a_first_window_leaves_room_for_its_title_and_a_task_bar(size):
    monitor = Rect((0, 0), size)
    rect = opening_rect(Placement(), [monitor])
    assert monitor.inflate(0, -96).contains(rect)
    assert rect.contains(rect.topleft, least_size([monitor]))
    assert least_size([monitor]) == LEAST_LAYOUT or size == (1024, 600)


def test_a_window_goes_back_to_a_second_monitor_only_while_that_is_there():
    left = Placement(rect=(-2400, -100, 2200, 1200))
    assert opening_rect(left, [MAIN, LEFT]) == left.rect
    assert MAIN.contains(opening_rect(left, [MAIN]))
    assert MAIN.contains(opening_rect(left, [MAIN, LEFT.move_to(left=MAIN.right)]))


@pytest.mark.parametrize("rect", [(1910, 1070, 1280, 720), (0, -500, 1280, 720), (50, 50, 1, -1)])
def test_a_window_that_was_left_almost_out_of_sight_comes_back_whole(rect):
    opened = opening_rect(Placement(rect=rect), [MAIN])
    assert MAIN.contains(opened)
    assert opened.top > 0
    assert opened.contains(opened.topleft, LEAST_LAYOUT)


@pytest.mark.parametrize("text", ["{", '{"rect": [0, 0, 99999999999, 1]}'])
def test_a_broken_record_of_the_window_is_passed_over(home, text):
    home.mkdir()
    PLACEMENT.path.write_text(text, encoding="utf-8")
    assert placement.recall() == Placement()


@pytest.mark.parametrize(
    ("platform", "status", "is_open"),
    [
        ("win32", 1, True),
        ("win32", 127, False),
        ("linux", 0, True),
        ("linux", 1, False),
        ("darwin", 1, False),
    ],
)
def test_only_explorer_may_exit_with_1_and_have_opened_the_folder(monkeypatch, platform, status, is_open):
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(click, "launch", lambda path, locate: status)
    assert reveal(Path("turn.json")) is is_open


def test_windows_is_given_a_switch_interval_that_it_does_not_round_to_nothing():
    assert int(switch_interval("win32") * 1e6) // 1000 == 1


@pytest.fixture
def lock(monkeypatch):
    """Makes renaming fail so many times, and takes no time over the waits."""

    def refuse(times):
        replace, tries = Path.replace, iter(range(times))

        def locked(draft, path):
            if next(tries, None) is not None:
                raise PermissionError(13, "Access is denied")
            return replace(draft, path)

        monkeypatch.setattr(Path, "replace", locked)
        monkeypatch.setattr(atomic_write.time, "sleep", lambda seconds: None)

    return refuse


def test_a_save_outlasts_a_brief_lock(lock, home):
    lock(3)
    atomic_write.write_atomically(home / "a.json", b"new")
    assert (home / "a.json").read_bytes() == b"new"


def test_a_lasting_lock_is_told_and_leaves_the_old_file_alone(lock, home):
    atomic_write.write_atomically(home / "a.json", b"old")
    lock(1000)
    with pytest.raises(BadFile, match="Access is denied"):
        atomic_write.write_atomically(home / "a.json", b"new")
    assert [path.read_bytes() for path in home.iterdir()] == [b"old"]


def test_closing_a_windows_console_asks_to_quit_and_waits_for_the_save():
    request, finished = QuitRequest(), Event()
    handle = console_handler(request, finished)
    assert not handle(0)  # Ctrl+C, which Python makes a signal
    assert not request.is_pending
    with ThreadPoolExecutor() as pool:
        closing = pool.submit(handle, 2)
        while not (request.is_pending or closing.done()):
            pass
        was_waiting = not closing.done()
        finished.set()
    assert (request.is_pending, was_waiting, closing.result()) == (True, True, True)


def test_an_ignored_signal_stays_ignored_and_a_caught_one_is_given_back():
    before = signal.signal(signal.SIGINT, signal.SIG_IGN), signal.getsignal(signal.SIGTERM)
    try:
        with catching_signals() as request:
            signal.raise_signal(signal.SIGINT)
            assert not request.is_pending
            signal.raise_signal(signal.SIGTERM)
            assert request.is_pending
    finally:
        signal.signal(signal.SIGINT, before[0])
    assert signal.getsignal(signal.SIGTERM) == before[1]


def test_an_error_is_still_told_when_the_terminal_is_gone(monkeypatch):
    class Dead:
        def write(self, text):
            raise OSError(5, "Input/output error")

    monkeypatch.setattr(sys, "stderr", Dead())
    assert "please send" in rescue(None, ZeroDivisionError())
