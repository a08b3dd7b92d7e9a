"""While the wrong person may be looking, nothing secret is drawn."""

import pygame
import pytest

from game import api
from game.files import BadFile
from game.saves import save_folder
from game.saves.format import SavedGame, write_game
from game.ui.play.game_screen import GameScreen
from game.ui.play.minimap_dots import public_dots
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")
CAPTAIN = api.computer("captain", 1)


@pytest.fixture
def drawn(monkeypatch):
    """The side whose chronicle was drawn, for each frame in which a game or its replay was."""
    viewers = []
    for screen in ("game.ui.play.game_screen.GameScreen", "game.ui.play.replay.screen.ReplayScreen"):
        monkeypatch.setattr(f"{screen}.draw", lambda screen, canvas: viewers.append(viewer_of(screen)))
    return viewers


def viewer_of(screen):
    return (screen if isinstance(screen, GameScreen) else screen.replay_player.game_screen).session.viewer


def until_the_shadow():
    match = api.new_game("long-dark", 5)
    while match.decision.name != "hunt":
        match.play(CAPTAIN.choose(match.view()))
    return match


def test_nothing_is_drawn_behind_whatever_is_opened_over_the_curtain(drawn):
    desk = Desk(until_the_shadow())
    for key in ("f1", "f2", "escape", "escape"):
        desk.key(key)
    assert (desk.dialog, drawn) == ("The Shadow to play", [])
    desk.key("return")
    assert set(drawn) == {"shadow"}


def test_nothing_is_drawn_behind_a_notice_that_comes_before_the_game(drawn):
    desk = Desk()
    desk.app.show_file_error(BadFile("settings.json", "is broken."))
    desk.app.play(SavedGame(until_the_shadow()))
    desk.settle()
    desk.click("OK")
    assert (desk.dialog, drawn) == ("The Shadow to play", [])


def test_a_dropped_file_does_not_lift_the_curtain_of_a_game_that_cannot_be_left(drawn, monkeypatch, home):
    def fail():
        raise BadFile("autosave.json", "cannot be written.")

    desk = Desk(until_the_shadow())
    api.save(api.new_game("arena"), home / "other.json")
    monkeypatch.setattr(desk.screen, "save_changes", fail)
    desk.send(pygame.DROPFILE, file=str(home / "other.json"))
    desk.settle()
    desk.click("Stay")
    assert (desk.dialog, drawn) == ("The Shadow to play", [])


@pytest.mark.parametrize("scenario", ["long-dark", "mazarbul"])
def test_handing_ones_own_side_to_the_computer_does_not_show_the_others_secrets(drawn, scenario):
    desk = Desk(api.new_game(scenario, 5))
    desk.screen.dismiss_privacy_dialog()
    session = desk.screen.session
    drawn.clear()
    session.set_player(session.viewer, "captain")
    desk.settle()
    assert (desk.dialog, drawn) == (f"{desk.match.scenario.side(session.viewer).name} to play", [])


@pytest.mark.parametrize("other", ["elsewhere", "captain", "human"])
def test_a_save_with_secrets_says_whose_it_is_before_it_shows_them(drawn, other, home):
    game = SavedGame(until_the_shadow(), players=(other, "human"))
    write_game(home / "sent-by-mistake.json", game)
    desk = Desk()
    desk.send(pygame.DROPFILE, file=str(home / "sent-by-mistake.json"))
    desk.settle()
    assert (desk.dialog, drawn) == ("For the Shadow", [])
    desk.click("Not mine")

    save_folder.save(game._replace(name="Theirs"))
    assert public_dots(game)[1] == []
    desk.click("Load", "Replay")
    assert (desk.dialog, drawn) == ("For the Shadow", [])
    desk.click("Not mine", "Open", "Lift the curtain")
    assert set(drawn) == {"shadow"}


@pytest.mark.parametrize(("scenario", "players"), [("deeping-wall", "captain"), ("mazarbul", "human")])
def test_a_save_that_shows_no_secret_opens_at_once(scenario, players):
    save_folder.save(SavedGame(api.new_game(scenario), "Mine", ("human", players)))
    desk = Desk()
    desk.click("Continue")
    assert desk.dialog is None and "Menu" in desk.buttons
