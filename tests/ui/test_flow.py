"""From the title screen to an ending, with saves, handovers and the computer on the way."""

import os
import random

import pygame
import pytest

from game import api
from game.ai.player import Advice
from game.content.scenario_files import scenario_files
from game.saves import save_folder
from game.saves.format import read_game
from game.saves.settings import SETTINGS
from game.ui.map.camera import ZOOMS
from game.ui.play.map_screen import MapScreen
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def wall(**options):
    return Desk(api.new_game("deeping-wall", seed=1), **options)


def saved_names():
    return [slot.about.name for slot in save_folder.slots()]


def test_the_picker_sets_players_and_a_handicap():
    desk = Desk()
    assert "Continue" not in desk.buttons
    desk.click("New game", "The Deeping Wall", "Rohan: Recruit", "Isengard: −30%", "Begin")
    whole = api.new_game("deeping-wall").scenario
    assert desk.screen.session.players == {"isengard": "human", "rohan": "recruit"}
    assert len(desk.match.scenario.units) < len(whole.units)
    assert desk.match.decision[:2] == ("isengard", "setup")


def test_a_broken_scenario_of_the_players_own_is_shown_and_the_rest_open(home):
    (home / "scenarios").mkdir(parents=True)
    (home / "scenarios" / "mine.toml").write_text("rules = ", encoding="utf-8")
    desk = Desk()
    desk.click("New game")
    assert [entry.fault.path.name for entry in desk.screen.list.items if entry.fault] == ["mine.toml"]
    desk.click("Begin")
    assert desk.match.scenario.id == "deeping-wall"


def test_the_handover_comes_between_people_until_it_is_turned_off():
    desk = wall(handover=True)
    desk.click("Accept set-up")
    assert desk.dialog == "Isengard to play"
    desk.click("Pause between two people’s turns", "Ready", "Accept set-up")
    assert not SETTINGS.read().handover
    desk.key("ctrl+return")
    if desk.dialog == "End the turn?":
        desk.key("return")
    assert (desk.dialog, desk.screen.session.viewer) == (None, "rohan")


def test_conceding_ends_the_game_and_says_why():
    desk = wall()
    desk.click("Menu", "Concede", "Concede")
    assert desk.dialog == "Victory for Isengard"
    assert desk.match.outcome.reason == "Rohan conceded."
    desk.click("Title screen")
    assert "Continue" not in desk.buttons


def test_each_turn_is_saved_and_closing_the_window_saves_the_rest():
    desk = wall()
    desk.click("Accept set-up")
    assert saved_names() == ["Autosave"]
    match = desk.match
    view = match.view()
    desk.screen.session.play(view.actions(view.actors()[0])[0])
    desk.send(pygame.QUIT)
    assert not desk.app.is_running

    again = Desk()
    again.click("Continue")
    assert again.match.position.state == match.position.state
    assert "Undo" in again.buttons


def test_saves_are_named_replaced_renamed_and_deleted():
    desk, name = wall(), 'Théoden: "last" stand? ../ <b>'
    desk.key("f5")
    for _ in range(2):
        desk.key("ctrl+s")
        desk.type(name)
        desk.click("Save")
    assert desk.dialog == "Replace it?"
    desk.click("Replace", "Menu", "Load…")
    assert saved_names() == [name, "Quick save"]
    desk.click("Rename")
    desk.type("Dawn")
    desk.click("Rename")
    assert saved_names() == ["Dawn", "Quick save"]
    desk.click("Delete", "Delete")
    assert saved_names() == ["Quick save"]
    desk.click("Open")
    assert desk.match.decision[:2] == ("rohan", "setup")


def test_a_failed_save_is_told_at_once_and_play_goes_on(home):
    home.mkdir()
    (home / "saves").write_text("a file where the folder should be", encoding="utf-8")
    desk = wall()
    desk.click("Accept set-up")
    assert desk.dialog == "Trouble with a file"
    desk.click("OK")
    assert "Accept set-up" in desk.buttons
    desk.send(pygame.QUIT)
    assert (desk.dialog, desk.app.is_running) == ("The game is not saved", True)


def test_a_side_is_handed_to_the_computer_and_taken_back():
    desk = wall()
    desk.click("Menu", "Rohan: Captain", "Resume")
    assert desk.match.decision[:2] == ("isengard", "setup")
    desk.click("Menu", "Rohan: Person", "Resume", "Accept set-up")
    desk.key("ctrl+return")
    if desk.dialog == "End the turn?":
        desk.key("return")
    assert desk.match.decision.side == "rohan"
    assert desk.screen.session.can_act


def test_quitting_in_the_computers_turn_loses_nothing_and_changes_nothing():
    players = ("captain", "recruit")
    unbroken = wall(players=players).match

    desk = Desk()
    desk.app.play(read_game(save_folder.slots()[0].path)._replace(match=api.new_game("deeping-wall", seed=1)))
    desk.until(lambda: desk.match.position.state.turn == 2 and not desk.screen.session.playback.is_idle)
    desk.send(pygame.QUIT)
    resumed = Desk()
    resumed.click("Continue")
    assert resumed.match.outcome
    assert resumed.match.history == unbroken.history


def test_a_click_skips_the_computers_moves():
    desk = wall(players=("captain", "human"))
    desk.press(desk.where("Accept set-up"))
    session = desk.screen.session
    desk.until(lambda: not session.playback.is_idle and desk.match.position.state.turn == 1)
    desk.frame(0)
    assert "Skip" in desk.buttons
    desk.press(desk.where("Map"))
    assert session.playback.position.state == desk.match.position.state


def test_the_map_pans_by_drag_and_minimap_and_zooms_at_the_pointer():
    desk = Desk(api.new_game("helms-deep"))
    camera = desk.screen.map.camera
    grabbed = camera.to_map(pygame.Vector2(500, 400))
    desk.drag((500, 400), (440, 330))
    assert camera.to_screen(grabbed).distance_to((440, 330)) < 1.5

    radius = camera.radius
    desk.send(pygame.MOUSEWHEEL, precise_y=1.0)
    assert camera.radius == ZOOMS[ZOOMS.index(radius) + 1]
    assert camera.to_screen(grabbed).distance_to((440, 330)) < 1.5

    desk.click("Minimap")
    assert camera.centre.distance_to(camera.bounds.center) < 0.5


@pytest.mark.parametrize("scenario", sorted(scenario_files()))
def test_no_run_of_clicks_breaks_a_game(scenario):
    rng = random.Random(scenario)
    desk = Desk(api.new_game(scenario, seed=1))
    shunned = {"Concede", "Quit", "Title screen", "Load…", "New game", "Hint", "Menu"}
    furthest = 0
    clicks = int(os.environ.get("DEEPING_CLICKS", 150))
    for count in range(4 * clicks):  # the rest are for one that is slow to get past setting up
        if furthest and count >= clicks:
            break
        if desk.dialog == "Rules" and rng.random() < 0.5:
            desk.click("Close")  # or its many links would take most of the clicks
        elif desk.dialog or not isinstance(desk.screen, MapScreen) or rng.random() < 0.3:
            desk.click(rng.choice([name for name in desk.buttons if name not in shunned]))
        else:
            pane = desk.screen.map
            near = pane.camera.to_screen(pane.point(some_piece(desk.screen, rng)))
            away = pygame.Vector2(rng.choice((0, 0, 1.7, 3)) * pane.camera.radius, 0)
            near += away.rotate(rng.randrange(360))
            if pane.camera.viewport.collidepoint(near):
                desk.press(tuple(near), rng.choice((1,) * 9 + (3,)))
                desk.frame(0.3)
                desk.settle()
        furthest = max(furthest, desk.match.position.state.turn)
    assert desk.screen.session.playback.position.state.turn == desk.match.position.state.turn
    assert furthest > 0


def some_piece(screen, rng):
    """The Shadow may have none, and then any place will do."""
    return rng.choice([hex for hex, _ in screen.dots()] or [place.hex for place in screen.map.board.places])


@pytest.mark.parametrize("scenario", sorted(scenario_files()))
def test_every_decision_of_a_real_game_can_be_shown_and_pointed_at(scenario):
    """Random clicks seldom get far, so here the captain's hints lead the way through a game."""
    rng = random.Random(scenario)
    desk = Desk(whole := api.new_game(scenario, seed=2))
    captain, furthest = api.computer("captain"), 0
    looks = int(os.environ.get("DEEPING_CLICKS", 150)) // 2
    while whole.decision and len(whole.history) < 4 * looks:
        if desk.match.outcome:
            desk.settle()
            desk.click("Go on")
        desk.dismiss()
        desk.app.update(0)
        screen, action = desk.screen, captain.choose(desk.match.view())
        if rng.random() < 0.25:
            screen.show_advice(Advice(action, "Because."))
            desk.settle()
            if desk.dialog:
                desk.key("return")
            if isinstance(screen, MapScreen):
                desk.point(tuple(screen.map.camera.to_screen(screen.map.point(some_piece(screen, rng)))))
            screen.flow.lift_curtain()
            desk.dismiss()
        screen.session.play(action)
        while not screen.session.playback.is_idle:
            desk.dismiss()
            (desk.frame if rng.random() < 0.2 else desk.app.update)(0.7)
        desk.app.update(0)
        assert screen.shown.state.turn == screen.session.match.position.state.turn
        furthest = max(furthest, screen.shown.state.turn)
    assert furthest > 2


def test_looking_at_the_load_list_between_moves_keeps_the_autosaves_of_earlier_turns():
    desk = Desk(match := api.new_game("deeping-wall", seed=1))
    player = api.computer("random", 1)
    while match.position.state.turn < 2 or match.decision.name != "move":
        desk.screen.session.play(player.choose(match.view()))
        desk.app.update(100)
    desk.settle()
    for _ in range(3):
        view = match.view()
        desk.screen.session.play(view.actions(view.actors()[0])[0])
        desk.click("Menu", "Load…", "Back")
    assert len({slot.about.status for slot in save_folder.slots()}) == 2
    assert len(api.load(save_folder.latest().path).history) == len(match.history)
