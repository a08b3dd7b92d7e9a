"""What the window does about bad files, failing disks and its own errors, and with what is dropped on it."""

import os
import sys

import pygame
import pytest

from game import api
from game.files import MAPS
from game.saves import save_folder
from game.saves.format import SavedGame, read_game
from game.saves.settings import SETTINGS, Settings
from game.ui import app as app_module
from game.ui.app import App
from game.ui.battle.screen import BattleScreen
from game.ui.menus.title import Title
from game.ui.play import session
from game.ui.widgets.keys import local_keys, names_of
from game.ui.window import main_loop
from tests.saves.mutants import play
from tests.saves.test_format import edit
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def wall(name="", actions=3, players=("human", "human")):
    match = api.new_game("deeping-wall")
    play(match, actions, 0)
    return SavedGame(match, name, players)


def fail(*args, **options):
    raise ZeroDivisionError("a slip")


def run_until_told(monkeypatch, game):
    """The real main loop, as a program without a console runs it, until it shows a dialog."""
    seen, draw = [], App.draw

    def watching(app, surface):
        draw(app, surface)
        if app.dialogs:
            seen.append(app)
            app.is_running = False
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(0, 0)))

    monkeypatch.setattr(App, "draw", watching)
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    with monkeypatch.context() as windowed:
        windowed.setattr(sys, "stdout", None)
        windowed.setattr(sys, "stderr", None)
        main_loop.run(game)
    return seen[0]


@pytest.mark.parametrize(
    ("owner", "name", "player"),
    [(BattleScreen, "draw_map", "human"), (App, "handle", "human"), (session, "play_turn", "recruit")],
    ids=["drawing", "answering", "thinking"],
)
def test_an_unexpected_error_leaves_a_rescue_save_and_a_log_and_says_where(
    monkeypatch, home, owner, name, player
):
    monkeypatch.setattr(owner, name, fail)
    game = wall(players=(player, player))
    app = run_until_told(monkeypatch, game)
    (log,), slot, text = (home / "logs").iterdir(), save_folder.latest(), app.dialogs[0].text
    assert isinstance(app.screen, Title)
    assert "ZeroDivisionError: a slip" in log.read_text(encoding="utf-8")
    assert read_game(slot.path).match.history == game.match.history
    assert all(str(detail) in text for detail in (slot.about.name, slot.path.parent, log.name, log.parent))


def test_an_error_is_told_even_if_nothing_can_be_written(monkeypatch, home):
    home.write_text("a file where the folder should be", encoding="utf-8")
    monkeypatch.setattr(BattleScreen, "draw_map", fail)
    text = run_until_told(monkeypatch, wall()).dialogs[0].text
    assert "could not be saved" in text
    assert "a slip" in text


def test_if_the_title_screen_fails_too_the_system_tells(monkeypatch):
    told = []
    monkeypatch.setattr(Title, "draw", fail)
    monkeypatch.setattr(pygame.display, "message_box", lambda title, text, kind: told.append(text))
    with pytest.raises(SystemExit):
        run_until_told(monkeypatch, None)
    assert "logs" in told[0]


def test_broken_settings_are_told_and_the_defaults_used(monkeypatch, home):
    home.mkdir()
    SETTINGS.path.write_text('{"sped": 4}', encoding="utf-8")
    app = run_until_told(monkeypatch, wall())
    assert "Did you mean `speed`?" in app.dialogs[0].text
    assert (app.settings, SETTINGS.path.read_text(encoding="utf-8")) == (Settings(), '{"sped": 4}')


def test_a_full_disk_is_told_at_once_and_not_at_every_turn(monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    desk = Desk(wall().match)
    desk.click("Accept set-up")
    assert "No space left" in desk.app.dialogs[0].text
    desk.click("OK", "Accept set-up")
    assert (desk.dialog, desk.match.position.state.turn) == (None, 1)
    desk.key("f5")
    assert desk.dialog == "Trouble with a file"
    desk.click("OK")

    monkeypatch.setattr(app_module, "monotonic", lambda: float("inf"))
    turn = desk.match.whose_turn
    while desk.match.whose_turn == turn:
        desk.screen.session.play(desk.match.view().actions()[-1])
    desk.settle()
    assert desk.dialog == "Trouble with a file"


def test_bad_saves_are_shown_as_bad_and_the_rest_open():
    for name in ("good", "false"):
        save_folder.save(wall(name))
    edit(save_folder.path_for("false"), lambda file: file["state"].update(side="mordor"))
    (save_folder.folder() / "torn.json").write_text("{", encoding="utf-8")
    desk = Desk()
    desk.click("Load")
    assert [bool(slot.problem) for slot in desk.screen.slots] == [True, False, True]
    assert "Open" not in desk.buttons
    desk.key("down")
    assert len(desk.screen.card.dots) > 10
    desk.click("Open")
    assert len(desk.match.history) == 3


@pytest.mark.parametrize("people", [(True, False), (False, True), (True, True)])
def test_the_picture_of_a_save_does_not_show_an_unseen_company_whoever_plays(people):
    match = api.new_game("long-dark")
    play(match, 10, 0)
    assert match.position.state.horde.quarry is None, "the Company must be out of the Shadow's sight"
    scenario = match.scenario
    plays = dict(zip((scenario.company, scenario.shadow), people, strict=True))
    players = tuple("human" if plays[side.id] else "captain" for side in scenario.sides)
    save_folder.save(SavedGame(match, "Dark", players))
    desk = Desk()
    desk.click("Load")
    shown = [hex for hex, side in desk.screen.card.dots if side.id == scenario.company]
    assert shown == [] and desk.screen.card.board == scenario.board


def test_a_dropped_save_or_scenario_opens_and_the_game_that_it_displaces_is_kept(tmp_path):
    desk = Desk(wall().match)
    desk.screen.session.play(desk.match.view().actions()[0])
    for path, title in ((MAPS / "arena.tmx", "Trouble with a file"), (MAPS / "arena.toml", None)):
        desk.send(pygame.DROPFILE, file=str(path))
        assert desk.dialog == title
    assert desk.match.scenario.id == "arena"
    desk.send(pygame.DROPFILE, file=str(save_folder.latest().path.rename(tmp_path / "Théoden’s.JSON")))
    assert len(desk.match.history) == 4


def test_on_a_dense_display_things_keep_their_size_and_clicks_land():
    plain, dense = Desk(), Desk(size=(2560, 1440))
    dense.app.pointer.density = 2
    dense.frame()
    assert dense.app.canvas.rect == plain.app.canvas.rect
    dense.press(plain.where("Quit"))
    assert not dense.app.is_running


def test_a_mac_has_cmd_for_ctrl(monkeypatch):
    assert names_of(pygame.Event(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_LGUI)) == ["ctrl+z"]
    for platform, words in (("darwin", "Cmd+S; F5"), ("win32", "Ctrl+S; F5")):
        monkeypatch.setattr(sys, "platform", platform)
        assert local_keys("Ctrl+S; F5") == words
