"""Smoke test of a packaged game, unzipped to an awkward path and started from another folder."""

import json
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools import ROOT, TIMEOUT, VERSION, Program, output_of

AWKWARD_NAME = "Khazad-dûm & Мория"
_BAD_INPUT = 2
_DATA = ("assets/**/*", "maps/**/*", "docs/*.md")


def smoke_test(folder: Path, console: Program, windowed: Program, scratch: Path) -> None:
    """`folder` holds the programs. `windowed` is the one to double-click, and `console` can print."""
    cwd = scratch / f"Work in {AWKWARD_NAME}"
    cwd.mkdir()
    # No system has a sound driver of this name.
    settings = {"DEEPING_HOME": str(cwd / "home"), "SDL_AUDIODRIVER": "absent"}
    check_data(next(folder.glob("**/game/maps")).parent)
    with _read_only(folder):
        scenarios = try_commands(console.using(**settings), cwd)
        if sys.platform != "linux" or os.environ.get("DISPLAY"):
            _try_window(windowed.using(**settings), cwd, scenarios[0])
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
        options = ("--games", games, "--jobs", games, "--stop-after", "20", "--save", AWKWARD_NAME, "--json")
        result = json.loads(game.run("simulate", id, "--players", "captain,random", *options, cwd=cwd))
        _require(result["games"] == int(games) and result["actions"], f"{id} was not played")
    saves = [f"{AWKWARD_NAME}/{id}-0.json" for id in ids]
    _require(saves[0] in game.run("check", *saves, cwd=cwd), "check garbles a file's name")
    game.run("check", "absent.json", cwd=cwd, status=_BAD_INPUT)

    for rules, id in {scenario["rules"]: scenario["id"] for scenario in listed}.items():
        picture = cwd / f"{rules}.png"
        game.run(
            "render", f"{AWKWARD_NAME}/{id}-0.json", "--out", picture.name, "--size", "1280x720", cwd=cwd
        )
        _require(picture.stat().st_size > 50_000, f"the picture of {id} is blank")
    print(f"Played and saved {', '.join(ids)}")
    return ids


def _try_window(game: Program, cwd: Path, scenario: str) -> None:
    """Open a save as the only argument. The computer plays on, and its autosave shows that it did."""
    save = cwd / AWKWARD_NAME / f"{scenario}-0.json"
    save.write_text(
        json.dumps(json.loads(save.read_bytes()) | {"players": ["recruit", "recruit"]}), encoding="utf-8"
    )
    process = game.start(save, cwd=cwd)
    deadline = time.monotonic() + TIMEOUT
    try:
        while process.poll() is None and time.monotonic() < deadline:
            if any(cwd.glob("home/saves/**/*.json")):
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
    print("Played in a window")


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
