"""A rule set that `game/` has never heard of is listed, played by mouse, saved and replayed."""

import json
import shutil

import pygame
import pytest
from click.testing import CliRunner

from game import api
from game.cli import deeping
from game.files import MAPS
from game.saves import save_folder
from tests.ui.desk import Desk

SCENARIO = 'rules = "hill"\ntitle = "The Hill"\nmap = "arena.tmx"\nhill = "7,6"\nstarts = ["5,6", "9,6"]\n'


@pytest.fixture(autouse=True)
def scenario(toy_installed, home):
    pygame.display.init()
    (folder := home / "scenarios").mkdir(parents=True)
    for name in ("arena.tmx", "terrain.tsx", "terrain.png"):
        shutil.copy(MAPS / name, folder)
    (folder / "the-hill.toml").write_text(SCENARIO, encoding="utf-8")


def test_it_is_listed_checked_and_simulated():
    def run(*arguments):
        return CliRunner().invoke(deeping, arguments, catch_exceptions=False).stdout

    assert json.loads(run("list", "--json"))[-1]["rules"] == "hill"
    assert run("check", "the-hill") == "the-hill: OK\n"
    played = json.loads(run("simulate", "the-hill", "--players", "captain,captain", "--jobs", "1", "--json"))
    assert sum(played["wins"]) == 1 and played["counts"]["acted"] > 3


def test_it_is_played_by_mouse_saved_and_replayed():
    desk = Desk()
    desk.click("New game")
    while desk.screen.list.chosen.listed.title != "The Hill":
        desk.key("down")
    desk.click("Grey: Person", "Begin", "7,6")
    assert desk.screen.toast.text == "Only a neighbouring hex is in reach."
    desk.click("Refusal")
    assert desk.app.dialog.page.heading == "King of the hill"

    desk.click("Close", "6,6", "8,6", "7,6", "Shove…")
    desk.key("return")
    assert (len(desk.match.history), desk.match.dice.rolled) == (4, 1)
    desk.dismiss()
    desk.frame()
    desk.click("Menu", "Title screen")
    saved = api.load(save_folder.slots()[0].path)
    assert saved.position.state.turn == 5

    desk.click("Load", "Replay", "Step →", "Step →")
    shown = desk.screen.replay_player.game_screen.shown
    assert [*map(shown.scenario.board.name, shown.state.hexes.values())] == ["8,6", "6,6"]


def test_its_story_can_turn_on_turns_alone(home):
    path, story = home / "scenarios" / "the-hill.toml", '[[story]]\nid = "wind"\ntitle = "The wind rises"\n'
    path.write_text(f"{SCENARIO}{story}turn = 2\n", encoding="utf-8")
    match = api.new_game(path)
    match.play(match.view().actions()[0])
    assert [entry.text for entry in match.chronicle("red")] == ["Red acted.", "The wind rises"]

    path.write_text(f'{SCENARIO}{story}falls = "Red"\n', encoding="utf-8")
    refusal = CliRunner().invoke(deeping, ["check", "the-hill"]).output
    assert "line 9: the hill rules have no trigger `falls`. Use one of: turn." in refusal
