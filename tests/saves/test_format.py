import json
import os
import shutil
from pathlib import Path

import pytest

from game import api
from game.files import MAPS, BadFile
from game.saves.format import FORMAT, SavedGame, read_game, write_game

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures" / "saves").glob("format-*/*.json"))


def play_on(match, actions, seed=0):
    player = api.computer("random", seed)
    for _ in range(actions):
        if match.decision:
            match.play(player.choose(match.view()))
    return match


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "game.json"
    api.save(play_on(api.new_game("deeping-wall", seed=4), 120), path)
    return path


def edit(path, change):
    file = json.loads(path.read_text(encoding="utf-8"))
    change(file)
    path.write_text(json.dumps(file), encoding="utf-8")


def test_there_are_fixtures_of_every_format():
    assert {path.parent.name for path in FIXTURES} == {f"format-{n}" for n in range(1, FORMAT + 1)}


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_released_save_opens_whole_and_plays_on(path, tmp_path):
    game, stored = read_game(path), json.loads(path.read_text(encoding="utf-8"))
    assert game.match.decision.name == path.stem.rpartition("-at-")[2]
    assert bool(game.match.chronicle(game.match.decision.side)) == (game.match.decision.name != "setup")

    write_game(tmp_path / "again.json", game)
    again = json.loads((tmp_path / "again.json").read_text(encoding="utf-8"))
    for key in ("players", "dice", "undoable", "scenario", "opening", "state", "history"):
        assert again[key] == stored[key]
    assert len(play_on(game.match, 30).history) > len(stored["history"])


def test_a_save_opens_when_its_map_and_scenario_are_gone(tmp_path):
    folder = shutil.copytree(MAPS, tmp_path / "mine")
    match = play_on(api.new_game(folder / "deeping-wall.toml"), 50)
    api.save(match, tmp_path / "game.json")
    shutil.rmtree(folder)
    assert api.load(tmp_path / "game.json").scenario == match.scenario


def test_undo_stays_open_across_a_save(tmp_path):
    match = api.new_game("deeping-wall")
    view = match.view()
    match.play(view.actions(view.actors()[0])[0])
    api.save(match, tmp_path / "game.json")
    loaded = api.load(tmp_path / "game.json")
    loaded.undo()
    assert loaded.view().state == view.state


def test_a_save_that_has_been_through_notepad_is_the_same_game(save):
    clean = api.load(save)
    save.write_bytes(b"\xef\xbb\xbf" + save.read_bytes().replace(b"\n", b"\r\n"))
    assert api.load(save).history == clean.history


def first_unit(file):
    return next(iter(file["state"]["units"].values()))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            lambda file: file.update(format=FORMAT + 1),
            f"format {FORMAT + 1}, and this game reads up to {FORMAT}",
        ),
        (lambda file: file.pop("format"), "format"),
        (lambda file: file.update(rules="chess"), "chess"),
        (lambda file: file.update(cheat=True), "Unknown key `cheat`"),
        (lambda file: file.update(players=["human", "wizard"]), "players"),
        (lambda file: file["dice"].update(seed="lucky"), "dice.seed"),
        (lambda file: file["state"].update(side="mordor"), "no side called 'mordor'"),
        (lambda file: first_unit(file).update(hex=[900, 900, 0]), "off the map"),
        (lambda file: first_unit(file).update(id="nobody"), "no unit"),
        (lambda file: first_unit(file).update(side="mordor"), "no side called 'mordor'"),
        (lambda file: file["scenario"]["sides"][0].update(colour="mauvish"), "colour"),
        (lambda file: file["history"].pop(), "does not lead to its present state"),
        (
            lambda file: file["history"].append([{"event": "destroyed", "units": ["x"]}]),
            "cannot have happened",
        ),
        (
            lambda file: file["history"].append(
                [{"event": "repulsed", "units": ["x"]}, {"event": "recovered", "units": ["x"]}]
            ),
            "cannot have happened",
        ),
    ],
)
def test_a_bad_save_is_refused_with_its_name_and_the_cause(save, change, cause):
    edit(save, change)
    with pytest.raises(BadFile) as refused:
        api.load(save)
    assert str(save) in str(refused.value)
    assert cause in str(refused.value)


@pytest.mark.parametrize("content", [b"", b"[]", b"{", b"\xff\xfe{\x00", b"[" * 100_000])
def test_what_is_not_a_save_is_refused(save, content):
    save.write_bytes(content)
    with pytest.raises(BadFile, match=r"game\.json"):
        api.load(save)


def test_a_failed_save_leaves_the_old_file_whole(save, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    before = save.read_bytes()
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(BadFile, match="No space left"):
        write_game(save, SavedGame(api.new_game("deeping-wall")))
    assert save.read_bytes() == before
    assert list(save.parent.iterdir()) == [save]
