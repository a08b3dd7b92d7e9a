"""Smoke test of a packaged game, unzipped to an awkward path and started from another folder."""

import json
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tools import ROOT, TIMEOUT, VERSION, Program, output_of

AWKWARD_NAME = "Khazad-dûm & Мория"
_BAD_INPUT = 2
_PACK = "Amon Sûl.zip"
_RULE_SETS = ("battle", "skirmish", "stances", "expedition", "campaign")
_DATA = ("assets/**/*", "maps/**/*", "docs/*.md")


def smoke_test(folder: Path, console: Program, windowed: Program, scratch: Path) -> None:
    """`folder` holds the programs. `windowed` is the one to double-click, and `console` can print."""
    cwd = scratch / f"Work in {AWKWARD_NAME}"
    cwd.mkdir()
    # No system has a sound driver of this name.
    settings = {"DEEPING_HOME": f"{cwd}/home", "DEEPING_CACHE": f"{cwd}/cache", "SDL_AUDIODRIVER": "absent"}
    console, windowed = console.using(**settings), windowed.using(**settings)
    check_data(next(folder.glob("**/game/maps")).parent)
    with _read_only(folder):
        scenarios = try_commands(console, cwd)
        _try_authoring(console, cwd)
        if sys.platform != "linux" or os.environ.get("DISPLAY"):
            save = _with_computer_players(cwd / AWKWARD_NAME / f"{scenarios[0]}-0.json")
            _try_window(windowed, cwd / "with a save", save)
            _try_window(windowed, cwd / "with a pack", "play", cwd / _PACK, "--players", "recruit,recruit")
        else:
            print("There is no display, so the window was not tried.")


def check_data(package: Path) -> None:
    """The installed `game` folder must hold all that is read at run time."""
    wanted = (path.relative_to(ROOT) for pattern in _DATA for path in ROOT.glob(pattern))
    missing = [str(path) for path in wanted if not (package / path).exists()]
    _require(not missing, f"{package} lacks {missing}")


def try_commands(game: Program, cwd: Path) -> list[str]:
    """Play a little of every scenario and draw one of each rule set. Return the scenarios' ids."""
    _require(VERSION in game.run("--version", cwd=cwd), "--version gives another version")
    listed = json.loads(game.run("list", "--json", cwd=cwd))
    ids = [scenario["id"] for scenario in listed]
    missing = {path.stem for path in (ROOT / "maps").glob("*.toml")} - set(ids)
    _require(not missing, f"list leaves out {missing}")
    _require(ids[0] in game.run("list", cwd=cwd), "list prints no table")

    for id in ids:
        games = "2" if id == ids[0] else "1"
        result = _simulate(game, cwd, id, "--games", games, "--jobs", games)
        _require(result["games"] == int(games), f"{id} was not played {games} times")
    saves = [f"{AWKWARD_NAME}/{id}-0.json" for id in ids]
    _require(saves[0] in game.run("check", *saves, cwd=cwd), "check garbles a file's name")
    game.run("check", "absent.json", cwd=cwd, status=_BAD_INPUT)

    for rules, id in {scenario["rules"]: scenario["id"] for scenario in listed}.items():
        _render(game, cwd, f"{AWKWARD_NAME}/{id}-0.json", f"{rules}.png")
    _render(game, cwd, "minas-tirith", "city.png")
    print(f"Played and saved {', '.join(ids)}")
    return ids


def _try_authoring(game: Program, cwd: Path) -> None:
    """One player makes scenarios and packs one. Another installs it, and plays it with bought armies."""
    author = game.using(DEEPING_HOME=cwd / "author")
    for rules in _RULE_SETS:
        author.run("new", f"my-{rules}", "--rules", rules, cwd=cwd)
    for name, kind in (("Amon Sûl", "fortress"), ("my-hold", "hold"), ("my-field", "field")):
        author.run("new", name, "--random", "--seed", "3", "--kind", kind, "--size", "small", cwd=cwd)
    author.run("check", *(f"my-{name}" for name in (*_RULE_SETS, "hold", "field")), cwd=cwd)
    author.run("pack", "amon-sûl", "--out", _PACK, cwd=cwd)

    game.run("install", _PACK, cwd=cwd)
    listed = {scenario["id"]: scenario for scenario in json.loads(game.run("list", "--json", cwd=cwd))}
    _require("amon-sûl" in listed, "list leaves out an installed pack")
    armies = [word for side in listed["amon-sûl"]["sides"] for word in ("--army", f"{side}=computer")]
    _simulate(game, cwd, "amon-sûl", *armies, players="general,captain")
    save = cwd / AWKWARD_NAME / "amon-sûl-0.json"
    sides = json.loads(save.read_bytes())["scenario"]["sides"]
    _require(all(side.get("army_name") for side in sides), "the armies were not bought")
    _render(game, cwd, f"{AWKWARD_NAME}/{save.name}", "generated.png")
    print("Made, generated, packed, installed and played scenarios")


def _simulate(game: Program, cwd: Path, id: str, *more: str, players: str = "captain,random") -> Any:
    options = ("--players", players, "--stop-after", "20", "--save", AWKWARD_NAME, "--json")
    result = json.loads(game.run("simulate", id, *options, *more, cwd=cwd))
    _require(result["actions"], f"{id} was not played")
    return result


def _render(game: Program, cwd: Path, source: str, picture: str) -> None:
    game.run("render", source, "--out", picture, "--size", "1280x720", cwd=cwd)
    _require((cwd / picture).stat().st_size > 50_000, f"the picture of {source} is blank")


def _with_computer_players(save: Path) -> Path:
    players = {"players": ["recruit", "recruit"]}
    save.write_text(json.dumps(json.loads(save.read_bytes()) | players), encoding="utf-8")
    return save


def _try_window(game: Program, cwd: Path, *arguments: str | Path) -> None:
    """With a player's folder and a cache of its own. An autosave shows that the computer has played."""
    cwd.mkdir()
    process = game.using(DEEPING_HOME=cwd / "home", DEEPING_CACHE=cwd / "cache").start(*arguments, cwd=cwd)
    deadline = time.monotonic() + TIMEOUT
    try:
        while process.poll() is None and time.monotonic() < deadline:
            if any(cwd.glob("home/saves/**/*.json")) and any(cwd.glob("cache/**/*.chunk")):
                time.sleep(2)  # the game also saves as it crashes
                break
            time.sleep(0.1)
        is_playing = process.poll() is None and any(cwd.glob("home/saves/**/*.json"))
    finally:
        process.kill()
        process.wait()
    logs = "".join(path.read_text("utf-8") for path in cwd.glob("home/logs/*"))
    if logs or not is_playing:
        output = "".join(output_of(process))
        _require(False, f"the game did not play in a window.\n{output}{logs}")
    _require(any(cwd.glob("cache/**/*.chunk")), "no map was painted into the cache")
    print(f"Played in a window, {cwd.name}")


@contextmanager
def _read_only(folder: Path) -> Iterator[None]:
    """Neither root nor Windows is stopped by a folder's mode, so this also looks for anything written."""

    def contents() -> dict[Path, tuple[int, int]]:
        paths = (path for path in (folder, *folder.rglob("*")) if not path.is_symlink())
        return {path: (path.stat().st_mode, path.stat().st_mtime_ns) for path in paths}

    before = contents()
    for path, (mode, _) in before.items():
        path.chmod(mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    try:
        yield
    finally:
        for path, (mode, _) in before.items():
            path.chmod(mode)
    written = [str(path) for path, details in contents().items() if before.get(path) != details]
    _require(not written, f"the game wrote in its own folder: {written}")


def _require(condition: object, fault: str) -> None:
    if not condition:
        sys.exit(f"The smoke test failed: {fault}")
