"""What ten Helm's Deeps cost against one, and the cost of maps at and past the limits. It needs Linux."""

import copy
import json
import subprocess
import sys
import tempfile
import time
import tomllib
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from heavy_maps import HEAVY_MAPS
from msgspec.structs import replace
from pygame import Surface, Vector2
from reporting import Options, Table, main

from game.content.battle.warnings import map_warnings, scenario_warnings
from game.content.scenarios import load_scenario
from game.files import MAPS, BadFile
from game.rules.battle.scenario import BattleScenario
from game.saves.format import SavedGame, read_game, write_game
from game.saves.settings import Settings
from game.simulation import Series, play_out
from game.ui.app import App
from game.ui.play.map_screen import MapScreen
from game.ui.routes import ROUTES

TIMES = 10
ACTIONS = 300
FRAMES = 100
TRIES = 3
FORGED = 190_000
_LOAD = """
import pathlib, sys, time
from game.content.tiled import load_map
from game.files import BadFile
started = time.process_time()
try:
    outcome = "opens, with a warning" if load_map(pathlib.Path(sys.argv[1])).warnings else "opens"
except BadFile:
    outcome = "refused"
seconds, status = time.process_time() - started, pathlib.Path("/proc/self/status").read_text()
peak = int(status.partition("VmHWM:")[2].split()[0]) // 1024
print(f"{outcome} | {seconds:.1f} s | {peak} MB")
"""


def write_copies(folder: Path, copies: int) -> Path:
    """Helm's Deep several times side by side, with all its armies."""
    root = ElementTree.parse(MAPS / "helms-deep.tmx").getroot()
    columns, pixels = int(root.attrib["width"]), int(root.attrib["tilewidth"])
    for element in (root, *root.iter("layer")):
        element.set("width", str(columns * copies))
    for tileset in root.iter("tileset"):
        tileset.set("source", str(MAPS / tileset.attrib["source"]))
    for data in root.iter("data"):
        data.text = ",".join(row.strip(",") for row in (data.text or "").split() for _ in range(copies))
    for group in root.iter("objectgroup"):
        for original in list(group):
            for number in range(1, copies):
                group.append(duplicate := copy.deepcopy(original))
                duplicate.set("x", str(float(original.attrib["x"]) + number * columns * pixels))
                if original.get("type") == "place":
                    duplicate.set("name", f"{original.get('name')} {number}")
    ElementTree.ElementTree(root).write(folder / f"{copies}.tmx")

    scenario = tomllib.loads((MAPS / "helms-deep.toml").read_text("utf-8"))
    scenario["map"] = f"{copies}.tmx"
    for side in scenario["sides"]:
        side["break_point"] *= copies
    for force in scenario["forces"]:
        cells = [hex.split(",") for hex in force["at"]]
        force["at"] = [
            f"{int(col) + number * columns},{row}" for number in range(copies) for col, row in cells
        ]
    path = folder / f"{copies}.toml"
    path.write_text("\n".join(f"{key} = {_toml(value)}" for key, value in scenario.items()), "utf-8")
    return path


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def milliseconds(work: Callable[[], object], tries: int = TRIES) -> float:
    """The least processor time of some tries."""
    costs = []
    for _ in range(tries):
        started = time.process_time()
        work()
        costs.append(1000 * (time.process_time() - started))
    return min(costs)


def measure(path: Path) -> dict[str, float]:
    scenario, save = load_scenario(path), path.with_suffix(".json")
    series = Series(scenario, ("random", "random"), ACTIONS)
    game = SavedGame(play_out(series, seed=1)[0])
    app, surface = App(ROUTES, Settings(), in_hurry=False), Surface((1920, 1080), depth=32)

    def show() -> None:
        app.play(game)
        app.draw(surface)

    def pan() -> None:
        assert isinstance(app.screen, MapScreen)
        for frame in range(FRAMES):
            app.screen.map.camera.pan(Vector2(4, 0).rotate(frame * 360 / FRAMES))
            app.draw(surface)

    figures = {
        "loading the scenario, ms": milliseconds(lambda: load_scenario(path)),
        "painting the first view and the minimap, ms": milliseconds(show, tries=1),
        "a frame while panning, ms": milliseconds(pan) / FRAMES,
        "a random action, ms": milliseconds(lambda: play_out(series, seed=1)) / ACTIONS,
        "saving, ms": milliseconds(lambda: write_game(save, game)),
        "opening the save, ms": milliseconds(lambda: read_game(save)),
        "steps in it that are open to undo": game.match.undoable,
        "the save, KB": save.stat().st_size / 1000,
    }
    save.write_text(json.dumps(json.loads(save.read_bytes()) | {"undoable": 0}), encoding="utf-8")
    figures["opening it with nothing to undo, ms"] = milliseconds(lambda: read_game(save))
    tracemalloc.start()
    read_game(save)
    figures["memory to do that, MB"] = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    figures[f"refusing it with {FORGED:,} forged events, ms"] = refusal_milliseconds(save)
    return figures


def refusal_milliseconds(save: Path) -> float:
    """The cost of refusing a history whose fault shows only at its end."""
    file = json.loads(save.read_bytes())
    forged = [{"event": "disrupted", "units": [*file["opening"]["units"]][:1], "until": 9}]
    save.write_text(json.dumps(file | {"history": [forged] * FORGED}), "utf-8")

    def refuse() -> None:
        with suppress(BadFile):
            read_game(save)
            sys.exit("The forged save was opened.")

    return milliseconds(refuse, tries=1)


def warnings_milliseconds(across: int) -> float:
    """The cost of the design warnings for Helm's Deep, in the corner of an open plain."""
    scenario = load_scenario("helms-deep")
    rows = [*scenario.board.rows, *[""] * across][:across]
    plain = tuple(" ".join([*row.split(), *["clear"] * across][:across]) for row in rows)
    wide = replace(scenario, board=replace(scenario.board, rows=plain))
    assert isinstance(wide, BattleScenario)
    return milliseconds(lambda: (map_warnings(wide.board, wide), [*scenario_warnings(wide)]), tries=1)


def ten_times(options: Options) -> Table:
    yield "work", "Helm's Deep", f"{TIMES} times", "ratio"
    with tempfile.TemporaryDirectory() as folder:
        one, many = (measure(write_copies(Path(folder), copies)) for copies in (1, TIMES))
    for name in one:
        yield name, _rounded(one[name]), _rounded(many[name]), f"{many[name] / (one[name] or 1):.1f}"


def heavy_maps(options: Options) -> Table:
    yield "map", "outcome", "time", "peak memory"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "heavy.tmx"
        for name, make in HEAVY_MAPS.items():
            path.write_text(make(path.parent), "utf-8")
            yield name, subprocess.check_output([sys.executable, "-c", _LOAD, path], text=True).strip()
    yield "a battle on 400×400 hexes", "its design warnings", f"{warnings_milliseconds(400) / 1000:.1f} s", ""


def _rounded(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 10 else f"{figure:.2g}"


if __name__ == "__main__":
    main(__doc__, ten_times, heavy_maps)
