"""Saves whose present state is valid, but whose history or undo steps are impossible."""

import json
from pathlib import Path
from unittest.mock import Mock

import pytest

from game import api
from game.files import BadFile
from game.rules.battle import validation
from game.saves.format import SavedGame, decode, encode
from tests.saves.mutants import original

PATH = Path("forged.json")


def in_the_first_battle(scenario):
    """A save as JSON, one of its units, and a way to write a step of that battle."""
    match, player = api.new_game(scenario), api.computer("random", 1)
    while scenario == "balins-expedition" and not match.position.inner:
        match.play(player.choose(match.view()))
    file = json.loads(encode(SavedGame(match)))
    scene = file["state"].get("scene")
    unit = next(iter((scene or file)["state"]["units"].values()))
    return file, unit, lambda event: [{"event": "in_battle", "events": [event]}] if scene else [event]


@pytest.mark.parametrize("scenario", ["deeping-wall", "balins-expedition"])
@pytest.mark.parametrize("stray", [0, 1, 2])
def test_undo_may_not_lead_to_a_unit_off_the_map(scenario, stray):
    file, unit, step = in_the_first_battle(scenario)
    way = [[90, 90, 0] if number == stray else unit["hex"] for number in range(4)]
    file["history"] += [step({"event": "deployed", "units": [unit["id"]], "path": [hex] * 2}) for hex in way]
    assert decode(json.dumps(file | {"undoable": 2 - stray}), PATH).match.undoable == 2 - stray
    with pytest.raises(BadFile, match=r"cannot be undone.*off the map"):
        decode(json.dumps(file | {"undoable": 3 - stray}), PATH)


def test_steps_open_to_undo_do_not_each_check_the_whole_army(monkeypatch):
    file, unit, step = in_the_first_battle("deeping-wall")
    file["history"] = [step({"event": "deployed", "units": [unit["id"]], "path": [unit["hex"]] * 2})] * 100
    monkeypatch.setattr(validation, "faults", whole := Mock(wraps=validation.faults))
    assert decode(json.dumps(file | {"undoable": 100}), PATH).match.undoable == 100
    assert whole.call_count == 3


def test_a_game_may_not_begin_with_another_open_within_it():
    file, *_ = in_the_first_battle("balins-expedition")
    with pytest.raises(BadFile, match="open within it before it began"):
        decode(json.dumps(file | {"opening": file["state"], "history": []}), PATH)


@pytest.mark.parametrize("scenario", ["deeping-wall", "balins-expedition"])
def test_a_chronicle_may_not_name_a_unit_that_never_was(scenario):
    text = original(scenario, 160).decode()
    assert '"defenders":["' in text
    with pytest.raises(BadFile, match="names 'no-"):
        decode(text.replace('"defenders":["', '"defenders":["no-', 1), PATH)


def test_a_history_of_too_many_turns_is_refused():
    file, unit, step = in_the_first_battle("deeping-wall")
    file["history"] = [step({"event": "turn_began", "turn": 1, "side": unit["side"]})] * 10_001
    with pytest.raises(BadFile, match="more than 10,000 turns"):
        decode(json.dumps(file), PATH)


def test_the_feat_die_that_is_kept_must_have_been_rolled():
    text = original("second-hall", 40).decode()
    with pytest.raises(BadFile, match="not one that was rolled"):
        decode(text.replace('"feat":', '"feat":-', 1).replace("- ", "-"), PATH)
