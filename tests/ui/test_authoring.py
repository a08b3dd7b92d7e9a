"""Making, fixing and reloading a scenario from the New game screen and during play."""

import shutil

import pygame
import pytest

from game import api
from game.content.new_scenario import write_scenario
from game.saves import save_folder
from game.saves.format import read_game
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def change(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def picker():
    desk = Desk()
    desk.app.go(desk.app.routes.picker)
    desk.settle()
    return desk


def test_the_picker_makes_a_scenario_and_reloads_it_through_a_mistake():
    desk = picker()
    desk.click("Make one…", "A fortress")
    desk.type("Amon Sûl")
    desk.key("return")
    path = desk.screen.list.chosen.listed.path
    assert (path.name, desk.screen.list.chosen.group) == ("amon-sûl.toml", "Your own")

    change(path, "ladder =", "lader =")
    desk.key("ctrl+r")
    assert "Begin" not in desk.buttons and len(desk.screen.list.chosen.fault.problems) == 2

    change(path, "lader =", "ladder =")
    change(path, "turns = 8", "turns = 3")
    desk.click("Reload", "1 warning")
    assert "nightfall" in desk.app.dialogs[-1].list.problems[0]
    desk.click("OK", "Begin")
    assert (desk.match.scenario.title, desk.match.scenario.turns) == ("Amon Sûl", 3)


def test_a_long_list_is_grouped_and_keeps_the_chosen_row_in_sight(home):
    (home / "scenarios").mkdir(parents=True)
    for number in range(10, 30):
        (home / "scenarios" / f"{number}.toml").write_text("rules = ", encoding="utf-8")
    desk = picker()
    items = desk.screen.list.items
    assert [entry.listed.title for entry in items if entry.scenario] == ["The Deeping Wall"]
    assert [items[0].group, items[7].group, items[-1].group] == ["Battles", "Skirmishes", "Your own"]
    for _ in items:
        desk.send(pygame.KEYDOWN, key=pygame.K_DOWN, mod=0)
    desk.frame()
    [row] = [hit_area for hit_area in desk.app.canvas.hit_areas if hit_area.name == "29.toml"]
    assert desk.screen.list.chosen is items[-1] and row.rect.h > 20


def test_a_game_opened_by_path_is_reloaded_with_its_players_and_dice_and_the_old_one_is_kept(tmp_path):
    folder = shutil.move(write_scenario("Fort", "battle").parent, tmp_path / "elsewhere")
    path = folder / "fort.toml"
    desk = Desk(api.new_game(path, seed=7), players=("recruit", "human"))
    desk.click("Accept set-up")
    old = desk.match

    change(path, "turns = 8", "turns = nine")
    desk.key("ctrl+r")
    assert desk.dialog == "fort.toml has 1 problem"
    desk.click("Play on")
    assert desk.match is old

    change(path, "nine", "9")
    desk.click("Menu", "Reload")
    assert desk.match is old
    desk.click("Begin afresh")
    game = desk.screen.session.game
    assert (game.match.scenario.turns, game.match.dice.seed, game.players) == (9, 7, ("recruit", "human"))
    assert not game.match.history
    [kept] = [slot for slot in save_folder.slots() if slot.is_resumable]
    assert read_game(kept.path).match.history == old.history
