"""Long work shows a progress box, can be cancelled where that is safe, and loses no input."""

from threading import Event as Flag

import pygame
import pytest
from pygame import Event

from game import api
from game.files import BadFile
from game.saves import save_folder
from game.saves.format import SavedGame, read_game
from game.ui import app as app_module
from game.ui.menus import load_list
from game.ui.play import session
from game.ui.progress import waiter
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")

ESCAPE = Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0)
TAB = Event(pygame.KEYDOWN, key=pygame.K_TAB, mod=0)
QUIT = Event(pygame.QUIT)


class ScriptedWindow:
    """Gives one batch of events for each frame of the box, and then lets the held-up work go on."""

    def __init__(self, desk, *batches):
        self.surface, self.batches, self.frames, self.may_finish = desk.surface, [*batches], [], Flag()
        desk.app.waiter.display = self

    def get_surface(self):
        return self.surface

    def flip(self):
        self.frames.append(pygame.image.tobytes(self.surface, "RGB"))

    def events(self):
        if not self.batches:
            self.may_finish.set()
        return self.batches.pop(0) if self.batches else []

    def holding_up(self, work):
        def held(*arguments):
            self.may_finish.wait(10)
            return work(*arguments)

        return held


@pytest.fixture(autouse=True)
def no_clock(monkeypatch):
    monkeypatch.setattr(waiter, "QUIET_SECONDS", 0)
    monkeypatch.setattr(waiter, "REACTION_SECONDS", 1000)


@pytest.fixture
def save():
    save_folder.save(SavedGame(api.new_game("deeping-wall", seed=1), "Mine"))
    return save_folder.path_for("Mine")


def test_quick_work_shows_nothing(monkeypatch):
    monkeypatch.setattr(waiter, "QUIET_SECONDS", 1000)
    window = ScriptedWindow(desk := Desk())
    assert desk.app.wait("Counting", lambda: 7) == 7 and not window.frames


def test_long_work_shows_a_box_that_moves_and_then_gives_its_result_and_the_frame_back():
    window = ScriptedWindow(desk := Desk(), [], [], [])
    before = pygame.image.tobytes(desk.surface, "RGB")
    assert desk.app.wait("Counting", window.holding_up(lambda: 7)) == 7
    assert before not in window.frames and len(set(window.frames)) > 1
    assert pygame.image.tobytes(desk.surface, "RGB") == before


def test_an_error_in_long_work_is_shown_as_any_other(monkeypatch, tmp_path):
    window = ScriptedWindow(desk := Desk(), [])
    monkeypatch.setattr(app_module, "read_game", window.holding_up(read_game))
    desk.send(pygame.DROPFILE, file=str(tmp_path / "absent.json"))
    assert window.frames and desk.dialog == "Trouble with a file"


def cancel_click():
    kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    return [Event(kind, pos=(640, 398), button=1) for kind in kinds]


@pytest.mark.parametrize("events", [[ESCAPE], cancel_click(), [QUIT]], ids=["key", "button", "closing"])
def test_opening_a_save_can_be_cancelled(monkeypatch, save, events):
    window = ScriptedWindow(desk := Desk(), events)
    monkeypatch.setattr(app_module, "read_game", window.holding_up(lambda path: None))
    title = desk.screen
    desk.send(pygame.DROPFILE, file=str(save))
    window.may_finish.set()
    held = [event for event in desk.app.waiter.take_held() if event.type != pygame.MOUSEBUTTONUP]
    assert desk.screen is title and not desk.dialog and held == [QUIT] * (QUIT in events)


def test_a_save_that_was_left_unread_is_read_at_the_next_click(monkeypatch, save):
    (desk := Desk()).click("Load")
    window = ScriptedWindow(desk, [ESCAPE])
    monkeypatch.setattr(load_list, "read_game", window.holding_up(read_game))
    desk.key("down")
    assert "Open" not in desk.buttons
    desk.click("1. Mine")
    assert "Open" in desk.buttons


def test_saving_is_not_cancelled_and_the_window_closes_only_after_it(monkeypatch):
    desk = Desk(api.new_game("deeping-wall", seed=1))
    desk.screen.session.mark_unsaved()
    window = ScriptedWindow(desk, [ESCAPE], [QUIT], [])
    monkeypatch.setattr(session, "autosave", window.holding_up(session.autosave))
    desk.screen.save_changes()
    assert save_folder.latest() and desk.app.waiter.take_held() == [ESCAPE, QUIT]


def test_a_failed_save_still_asks_before_leaving(monkeypatch):
    def fail(game):
        raise BadFile("save.json", "cannot be written")

    desk = Desk(api.new_game("deeping-wall", seed=1))
    desk.screen.session.mark_unsaved()
    monkeypatch.setattr(session, "autosave", ScriptedWindow(desk, []).holding_up(fail))
    desk.send(pygame.QUIT)
    assert desk.app.is_running and desk.dialog == "The game is not saved"


@pytest.mark.parametrize(("reaction_seconds", "kept"), [(1000, [TAB]), (0, [])])
def test_a_press_is_kept_only_if_it_came_before_the_box_could_be_seen(monkeypatch, reaction_seconds, kept):
    monkeypatch.setattr(waiter, "REACTION_SECONDS", reaction_seconds)
    release = Event(pygame.MOUSEBUTTONUP, pos=(5, 5), button=1)
    window = ScriptedWindow(desk := Desk(), [TAB, release])
    desk.app.wait("Counting", window.holding_up(lambda: 7))
    assert desk.app.waiter.take_held() == [*kept, release]
