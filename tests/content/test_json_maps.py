"""A Tiled map or tileset saved as .json is read as the .tmj or .tsj is."""

import json
import shutil

import pytest
from click.testing import CliRunner

from game.cli import deeping
from game.content.file_kinds import is_map, is_save, refuse_map
from game.content.scenarios import load_scenario
from game.content.tiled import load_board
from game.files import BadFile
from tests.content.tiled.tmx import SAMPLES, change, copy_samples
from tests.saves.released import RELEASED

SCENARIO = """
rules = "battle"
title = "A wall"
map = "wall.json"
turns = 3
sides = [{id = "red", name = "Red", break_point = 1}, {id = "blue", name = "Blue", break_point = 1}]
forces = [{type = "orcs", side = "red", at = ["0,0"]}, {type = "spearmen", side = "blue", at = ["1,0"]}]
"""


@pytest.fixture
def wall(tmp_path):
    copy_samples(tmp_path)
    shutil.copy(tmp_path / "ground.tsj", tmp_path / "ground.json")
    shutil.copy(tmp_path / "wall.tmj", tmp_path / "wall.json")
    change(tmp_path / "wall.json", "ground.tsj", "ground.json")
    return tmp_path / "wall.json"


def said(command, path, *options):
    """A command's exit code and words, without the file's name."""
    result = CliRunner().invoke(deeping, [command, str(path), *map(str, options)])
    return result.exit_code, result.output.replace(path.name, ""), getattr(result.exception, "problems", ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("command", ["check", "inspect"])
def test_it_is_checked_and_inspected(wall, command, encoding):
    wall.write_text(wall.read_text("utf-8"), encoding)
    assert said(command, wall) == said(command, wall.with_suffix(".tmj"))
    assert said(command, wall)[0] == 0


def test_it_is_rendered(wall):
    pictures = wall.with_name("json.png"), wall.with_name("tmj.png")
    for path, picture in zip((wall, wall.with_suffix(".tmj")), pictures, strict=True):
        assert said("render", path, "--out", picture, "--size", "200x150")[0] == 0
    assert pictures[0].read_bytes() == pictures[1].read_bytes()


@pytest.mark.parametrize("options", [(), ("--seed", 1)])
def test_playing_it_says_that_it_is_a_map(wall, options):
    assert "is a map, with no forces" in said("play", wall, *options)[2][0]


@pytest.mark.parametrize("suffix", [".json", ".tmj"])
def test_it_is_refused_where_a_game_is_wanted(wall, suffix):
    with pytest.raises(BadFile, match="is a map, with no forces"):
        refuse_map(wall.with_suffix(suffix))


def test_a_scenario_may_name_it(wall):
    change(wall.with_name("guard.tj"), '"type":"unit"', '"type":"note"')
    wall.with_suffix(".toml").write_text(SCENARIO, "utf-8")
    assert load_scenario(wall.with_suffix(".toml")).board == load_board(wall.with_suffix(".tmj"))


def test_the_order_of_its_keys_means_nothing(wall):
    for path in (wall, wall.with_name("ground.json")):
        table = json.loads(path.read_bytes(), object_pairs_hook=lambda pairs: dict(reversed(pairs)))
        path.write_text(json.dumps(table), "utf-8")
    assert load_board(wall) == load_board(SAMPLES / "wall.tmj")


def test_a_cut_map_and_a_tileset_are_not_called_saves(wall):
    wall.write_bytes(wall.read_bytes()[:400])
    assert "is not Tiled's JSON" in said("check", wall)[1]
    assert "holds a <tileset>, not a Tiled map" in said("check", wall.with_name("ground.json"))[1]


def test_a_save_that_speaks_of_tiled_is_still_a_save(tmp_path):
    save = json.loads(RELEASED[0].read_bytes())
    save["about"]["name"] = '"tilewidth": 56'
    (path := tmp_path / "save.json").write_text(json.dumps(save), "utf-8")
    assert (is_save(path), is_map(path), said("check", path)[0]) == (True, False, 0)
