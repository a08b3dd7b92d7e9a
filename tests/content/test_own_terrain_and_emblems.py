"""A terrain that a map defines, and an emblem that a scenario brings."""

import pytest

from game import api
from game.content.new_scenario import write_scenario
from game.content.scenarios import load_scenario, read_scenario
from game.content.warnings import warnings_for
from game.files import BadFile
from game.inspection import describe
from game.rules.battle.line_of_sight import sight
from game.rules.battle.terrain import Damage, Ground
from game.rules.skirmish.terrain import Obstacles
from game.ui.map.paint.terrain_layout import Land
from game.ui.widgets import own_emblems, sprites
from tests.content.own_files import add_marsh, picture
from tests.content.tiled.tmx import change


def warnings(path):
    return warnings_for(path, read_scenario(path))


def test_a_marsh_has_its_figures_in_a_battle_and_in_its_save(tmp_path):
    path = write_scenario("Fort", "battle")
    add_marsh(path, [(4, 3)], cost=7, blocks_sight="true")
    assert not warnings(path)
    api.save(api.new_game(path), tmp_path / "save.json")
    path.with_suffix(".tmx").unlink()
    board = api.load(tmp_path / "save.json").scenario.board
    ground, at = Ground(board, Damage()), board.layout.hex
    assert (ground.cost(at(4, 3)), ground.cost(at(4, 3), False)) == (7, None)
    assert sight(ground, at(3, 3), at(5, 3)).obstacle == "the marsh at 4,3"
    assert describe(board)["terrains"]["marsh"]["cost"] == 7
    assert (Land(board)[at(4, 3)], Land(board).tints) == ("clear", {at(4, 3): (0x4A, 0x6B, 0x50)})
    assert ground.greatest_cost == 7  # so that any unit may still take one step
    change(tmp_path / "save.json", '"cost":7', '"cost":0')
    with pytest.raises(BadFile, match="has 0 for its cost"):
        api.load(tmp_path / "save.json")


def test_a_figure_sees_into_a_thicket_but_not_through_it():
    path = write_scenario("Room", "skirmish")
    add_marsh(path, [(8, 3)], blocks_sight="true")
    scenario = load_scenario(path)
    ground, at = scenario.ground(Obstacles()), scenario.board.layout.hex
    assert ground.floor[at(8, 3)] == 4
    assert ground.lines(at(6, 3), at(8, 3)) and ground.lines(at(8, 3), at(10, 3))
    assert not ground.lines(at(6, 3), at(10, 3))


@pytest.mark.parametrize("open_to", ["foot", "none"])
def test_an_expedition_walks_what_is_open(open_to):
    path = write_scenario("Mine", "expedition")
    add_marsh(path, [(4, 8)], open_to=open_to, painted_like="rubble")
    scenario = load_scenario(path)
    marsh = scenario.board.layout.hex(4, 8)
    assert (marsh in scenario.ground) == (open_to == "foot")
    assert scenario.battlefield(marsh).id == "cavern"


def test_an_emblem_is_held_in_a_save_and_drawn_from_it(tmp_path):
    path = write_scenario("Fort", "battle")
    file = picture(path.parent / "art" / "warden.png", (40, 20), (10, 200, 30))
    change(path, 'emblem = "hammer"', 'emblem = "art/warden.png"')
    assert not warnings(path)
    api.save(api.new_game(path), tmp_path / "save.json")
    file.unlink()
    scenario = api.load(tmp_path / "save.json").scenario
    own_emblems.add_emblems(scenario.emblems)
    drawn = sprites.emblem(
        next(unit.emblem for unit in scenario.units if "warden" in unit.name), 20, (0, 0, 0)
    )
    assert drawn.get_at((10, 10)).g > 190 and drawn.get_at((10, 1)).a == 0


@pytest.mark.parametrize(
    ("name", "size", "words"), [("../a.png", (8, 8), "outside"), ("a.png", (1025, 1), "1,024 pixels")]
)
def test_an_emblem_that_cannot_be_used_is_a_banner(name, size, words):
    path = write_scenario("Fort", "battle")
    picture(path.parent / name, size)
    change(path, 'emblem = "hammer"', f'emblem = "{name}"')
    [warning] = warnings(path)
    assert words in warning and warning.startswith("line ")
    assert not load_scenario(path).emblems
