"""The computer's plans in a save."""

import json

import pytest

from game import api
from game.content.scenarios import load_scenario
from game.files import BadFile
from game.rules.hexes import Hex
from game.rules.intention import Intention, Thrust
from game.saves import play_by_file
from game.saves.format import ELSEWHERE, SavedGame, read_game, write_game
from game.saves.intentions import LONGEST_SENTENCE, MOST_SENTENCES, MOST_THRUSTS, recorded
from game.simulation import Series, report
from tests.saves.test_format import edit, plain_json, play_on

PLAN = Intention(("Take the {gate} %s.", "The end is in doubt."), (Thrust("feint", Hex(1, 1), Hex(3, 4)),))


@pytest.fixture(scope="module")
def game():
    return SavedGame(play_on(api.new_game("deeping-wall"), 5), intentions=(recorded(2, 1, PLAN),))


@pytest.fixture
def save(game, tmp_path):
    write_game(path := tmp_path / "game.json", game)
    return path


def test_plans_are_kept_and_a_game_without_any_has_no_key(game, save):
    assert read_game(save).intentions == game.intentions
    write_game(save, game._replace(intentions=()))
    assert "intentions" not in plain_json(save)
    assert read_game(save).intentions == ()


def test_no_save_of_a_game_by_file_holds_them(game, save):
    by_file = game._replace(players=("human", ELSEWHERE))
    write_game(save, by_file)
    assert "intentions" not in {*plain_json(save), *plain_json(play_by_file.send(by_file))}


@pytest.mark.parametrize(
    "change",
    [
        {"step": -1},
        {"seat": 2},
        {"intention": None},
        {"intention": {"sentences": [7]}},
        {"intention": {"sentences": [], "thrusts": [{"kind": "dance", "start": [0, 0], "end": [0, 0]}]}},
    ],
    ids=json.dumps,
)
def test_a_plan_of_the_wrong_shape_is_refused_in_words(save, change):
    edit(save, lambda file: file["intentions"][0].update(change))
    with pytest.raises(BadFile, match="intentions"):
        read_game(save)


def test_a_long_plan_is_cut_short_and_one_beyond_the_history_is_dropped(game, save):
    long = Intention(("x" * 20_000,) * 50, PLAN.thrusts * 500)
    write_game(save, game._replace(intentions=(recorded(4, 0, long), recorded(5, 0, PLAN))))
    cut = Intention(("x" * LONGEST_SENTENCE,) * MOST_SENTENCES, PLAN.thrusts * MOST_THRUSTS)
    assert read_game(save).intentions == (recorded(4, 0, cut),)


def test_a_simulated_game_keeps_each_plan_at_its_sides_move(tmp_path):
    report(Series(load_scenario("deeping-wall"), ("recruit", "recruit"), 80, tmp_path), 1)
    game = read_game(tmp_path / "deeping-wall-1.json")
    moments = [(entry.seat, game.match.rewound(entry.step).position.state) for entry in game.intentions]
    assert {(seat, state.side, state.phase) for seat, state in moments} == {
        (0, "isengard", "move"),
        (1, "rohan", "move"),
    }
