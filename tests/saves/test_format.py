import json
import os
import pickle
import shutil

import pytest

from game import api
from game.files import MAPS, BadFile
from game.rules.registry import rule_set_names
from game.saves import save_folder
from game.saves.autosaves import autosave
from game.saves.format import FORMAT, SavedGame, plain_text, read_game, read_summary, write_game
from tests.saves.released import RELEASED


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


def plain_json(path):
    return json.loads(plain_text(path.read_text(encoding="utf-8"), path))


def edit(path, change):
    file = json.loads(path.read_text(encoding="utf-8"))
    change(file)
    path.write_text(json.dumps(file), encoding="utf-8")


def test_there_are_fixtures_of_every_format_and_the_latest_has_every_rule_set():
    assert {path.parent.name for path in RELEASED} == {f"format-{n}" for n in range(1, FORMAT + 1)}
    latest = (path for path in RELEASED if path.parent.name == f"format-{FORMAT}")
    assert {json.loads(path.read_bytes())["rules"] for path in latest} == set(rule_set_names())


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_released_save_opens_whole_and_plays_on(path, tmp_path):
    game, stored = read_game(path), plain_json(path)
    assert game.match.decision.name == path.stem.rpartition("-at-")[2]
    has_begun = game.match.decision.name not in ("setup", "start")
    assert bool(game.match.chronicle(game.match.decision.side)) == has_begun

    write_game(tmp_path / "again.json", game)
    again = plain_json(tmp_path / "again.json")
    for key in ("players", "dice", "undoable", "scenario", "opening", "state", "history"):
        assert again[key] == stored[key]
    assert (again.get("post"), again.get("id")) == (stored.get("post"), stored.get("id"))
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


def board(file):
    return file["scenario"]["board"]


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
        (lambda file: file["state"].update(trun=2), "Unknown key `trun` - at `state`. Did you mean `turn`?"),
        (lambda file: first_unit(file).update(Armor=2), "Did you mean `armour`?"),
        (lambda file: file["history"][0][0].update(unit=[]), "Did you mean `units`?"),
        (lambda file: first_unit(file).update(hex=[90, 90, 0]), "off the map"),
        (lambda file: first_unit(file).update(area="Mordor"), "no area called 'Mordor'"),
        (lambda file: first_unit(file).update(move=10**30), "a number beyond"),
        (lambda file: file["about"].update(saved="0001-01-01T00:00:00Z"), "year"),
        (lambda file: file["scenario"].update(title="x" * 10_001), "more than 10,000 letters"),
        (lambda file: file["scenario"]["sides"][0].update(id="rohan"), "an id of their own"),
        (lambda file: board(file)["rows"].append("clear"), "not all of one length"),
        (lambda file: board(file).update(rows=["lava"]), "no terrain called 'lava'"),
        (lambda file: board(file).update(rows=["clear"] * 401), "more than 400 hexes across"),
        (lambda file: board(file)["hexsides"][0].update(between=[[1, 1], [5, 5]]), "do not touch"),
        (lambda file: board(file)["places"][0].update(hex=[-9, -9]), "is off the map"),
        (lambda file: board(file)["places"][0].update(light=13), "`light`, which runs from 0 to 12"),
        (lambda file: board(file)["areas"][0].update(height=-1), "`height`, which runs from 0 to 9"),
        (lambda file: file["history"].append([{"event": "turn_began", "turn": 1, "side": "x"}]), "no side"),
        (lambda file: file["history"].extend([[]] * 200_000), "more than 200,000 events"),
        (lambda file: file.update(history=[0] * 2_000_000), "more than 2,000,000 values"),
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


@pytest.mark.parametrize(
    "change",
    [
        lambda file: file.update(weather="rain"),
        lambda file: file["about"].update(picture=""),
        lambda file: first_unit(file).update(morale=3),
        lambda file: file["history"].append([{"event": "dragon_flew"}]),
        lambda file: file["state"].update(phase="bombard"),
        lambda file: file.update(players=["human", "marshal"]),
    ],
)
def test_a_save_from_a_later_release_asks_for_an_update(save, change):
    edit(save, change)
    with pytest.raises(BadFile, match=r"may be from a later release: .* Update the game"):
        api.load(save)


@pytest.mark.parametrize("content", [b"", b"[]", b"{", b"\xff\xfe{\x00", b"[" * 100_000])
def test_what_is_not_a_save_is_refused(save, content):
    save.write_bytes(content)
    with pytest.raises(BadFile, match=r"game\.json"):
        api.load(save)


def test_what_is_too_large_or_is_no_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(50_000_001)
    for path, cause in ((tmp_path / "huge.json", "larger than 50 MB"), (tmp_path, "not a file")):
        with pytest.raises(BadFile, match=cause):
            api.load(path)


def test_a_bad_file_has_a_line_for_each_problem_even_from_another_process():
    fault = pickle.loads(pickle.dumps(BadFile("a.toml", "one.", "two.")))
    assert (fault.problem, str(fault)) == ("one.", "a.toml: one.\na.toml: two.")


@pytest.mark.parametrize("name", ["../../out", "/out", "C:\\out", "CON"])
def test_a_strangers_save_is_kept_only_in_the_folder_of_saves(save, tmp_path, name):
    edit(save, lambda file: (file["scenario"].update(id=name), file["about"].update(name=name)))
    game = read_game(save)
    autosave(game)
    save_folder.save(game)
    assert [path.parent for path in tmp_path.rglob("*.json") if path != save] == [save_folder.folder()] * 2


def test_a_failed_save_leaves_the_old_file_whole(save, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    before = save.read_bytes()
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(BadFile, match="No space left"):
        write_game(save, SavedGame(api.new_game("deeping-wall")))
    assert save.read_bytes() == before
    assert list(save.parent.iterdir()) == [save]


@pytest.mark.parametrize("limit", ["format.MOST_MEGABYTES", "format.MOST_VALUES", "rebuild.MOST_EVENTS"])
def test_a_save_that_would_not_open_does_not_replace_one_that_does(save, monkeypatch, limit):
    game, before = read_game(save), save.read_bytes()
    monkeypatch.setattr(f"game.saves.{limit}", 0)
    with pytest.raises(BadFile, match="grown past the limits"):
        write_game(save, game)
    assert save.read_bytes() == before


@pytest.mark.parametrize(("scenario", "when"), [("long-dark", "Watch 1"), ("balins-expedition", "Part 1")])
def test_the_status_calls_a_turn_what_its_rules_do(scenario, when, tmp_path):
    api.save(api.new_game(scenario), tmp_path / "game.json")
    assert read_summary(tmp_path / "game.json").status.startswith(f"{when}, ")
