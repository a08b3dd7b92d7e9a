"""The command line's contract."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from game import api
from game.cli import main
from game.files import MAPS

EXAMPLE = str(Path(__file__).parent / "fixtures" / "wall-example.tmx")


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["deeping", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run


def as_json(result):
    code, out, _ = result
    assert code == 0
    return json.loads(out)


def test_list(run):
    rows = as_json(run("list", "--json"))
    assert {
        "id": "helms-deep",
        "title": "Helm's Deep",
        "rules": "battle",
        "sides": ["isengard", "rohan"],
    } in rows
    table = run("list")[1]
    assert all(row["id"] in table for row in rows)


def test_inspect_prints_the_board(run):
    board = as_json(run("inspect", EXAMPLE))
    assert len(board["hexes"]) == 48
    assert board["hexes"]["2,3"] == {"terrain": "tower"}
    assert {"between": ["2,2", "1,3"], "kind": "parapet"} in board["hexsides"]
    assert "The Keep" in [place["name"] for place in as_json(run("inspect", "helms-deep"))["places"]]


def test_inspect_from_a_hex_adds_sight_cover_and_zone(run):
    hexes = as_json(run("inspect", EXAMPLE, "--from", "5,1"))["hexes"]
    assert hexes["5,1"] == {"terrain": "clear"}
    assert hexes["4,3"] == {"terrain": "wall", "sight": True, "cover": True, "zone": False}
    assert hexes["5,2"] == {"terrain": "clear", "sight": True, "cover": False, "zone": True}
    assert not hexes["4,4"]["sight"]


def test_simulate_counts_and_saves_games_that_check(run, tmp_path):
    folder = tmp_path / "games"
    arguments = (
        "simulate",
        "deeping-wall",
        "--players",
        "random,random",
        "--games",
        3,
        "--jobs",
        1,
        "--json",
    )
    result = as_json(run(*arguments, "--save", folder))
    saves = sorted(folder.iterdir())
    assert sum(result["wins"]) + result["draws"] == result["games"] == len(saves) == 3
    assert result["actions"] == sum(len(api.load(path).history) for path in saves)
    assert result["counts"]["ended"] == 3
    assert {"ladder_raised", "ladder_climbed", "ladder_thrown_down"} < set(result["counts"])
    assert {"gate_breached", "culvert_breached", "culvert_collapsed"} < set(result["counts"])
    assert run("check", EXAMPLE, "helms-deep", *saves)[0] == 0

    stopped = as_json(run(*arguments, "--stop-after", 7))
    assert (stopped["actions"], stopped["unfinished"]) == (21, 3)


def test_more_processes_change_no_result():
    def simulate(jobs):
        command = [sys.executable, "-m", "game", "simulate", "deeping-wall", "--players", "recruit,random"]
        result = json.loads(subprocess.check_output([*command, "--games", "3", "--json", "--jobs", jobs]))
        return {key: value for key, value in result.items() if not key.endswith("seconds")}

    assert simulate("1") == simulate("2")


@pytest.mark.parametrize("source", [str(MAPS / "deeping-wall.tmx"), "deeping-wall", "save"])
def test_render(run, tmp_path, source):
    if source == "save":
        api.save(api.new_game("deeping-wall"), source := tmp_path / "game.json")
    assert run("render", source, "--out", tmp_path / "out.png", "--size", "480x270")[0] == 0
    picture = pygame.image.load(tmp_path / "out.png")
    assert picture.size == (480, 270)
    assert len({tuple(picture.get_at((x, x // 2))) for x in range(480)}) > 100


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "lost.tmx"], ["lost.tmx", "cannot be read"]),
        (["check", "lost.toml"], ["lost.toml", "cannot be read"]),
        (["check", "notes.txt"], ["notes.txt", "a scenario (.toml)"]),
        (["check", "a" * 5000], ["no scenario called"]),
        (["check", str(MAPS)], ["is a folder"]),
        (["simulate", "game.json", "--players", "random,random"], ["game.json", "is not a scenario"]),
        (["play", "lost.json"], ["lost.json", "cannot be read"]),
        (["play", "helms-dep"], ["Did you mean 'helms-deep'?"]),
        (["play", EXAMPLE], ["wall-example.tmx", "is a map"]),
        (["play", "helms-deep", "--players", "human"], ["--players", "two of"]),
        (["inspect", EXAMPLE, "--from", "99,0"], ["99,0", "off the map"]),
        (["render", EXAMPLE, "--out", "x.png", "--size", "99999x1"], ["--size"]),
        (["render", EXAMPLE, "--out", f"{EXAMPLE}/x.png", "--size", "64x64"], ["x.png", "cannot be written"]),
        (["simulate", "helms-deep", "--players", "human,random"], ["--players"]),
    ],
)
def test_bad_input_exits_2_with_one_message(run, arguments, words):
    code, out, err = run(*arguments)
    assert (code, out) == (2, "")
    assert all(word in err for word in words), err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_game_says_so():
    env = {
        k: v
        for k, v in os.environ.items()
        if k not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    }
    done = subprocess.run([sys.executable, "-m", "game"], env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "Cannot open a window" in done.stderr) == (2, True)


@pytest.mark.parametrize("command", ["check", "inspect", "play"])
@pytest.mark.parametrize("content", [b"", b" \r\n", b"\xef\xbb\xbf"])
def test_an_empty_json_file_is_called_empty(run, tmp_path, command, content):
    (path := tmp_path / "wall.json").write_bytes(content)
    code, _, error = run(command, path)
    assert code == 2
    assert error == f"Error: {path}: is empty. Use another file, or restore this one from a copy.\n"
