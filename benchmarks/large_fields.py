"""What a small game costs on 400x400 hexes, against the same game on its own map. It needs Linux.

Each figure is processor time in a fresh process: the least of some tries, on the two maps by turns.
"""

import re
import shutil
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from reporting import Options, Table, checked, main

from game.ai.levels import advise, computer
from game.content.scenarios import load_scenario
from game.files import MAPS
from game.rules.match import Match
from game.rules.registry import find, rules_for
from game.rules.rule_set import Action
from game.rules.view import View

ACROSS = 400
TRIES = 3
MOST_TIMES, MOST_MB = 3, 300
TURNS = {"captain": 6, "general": 2, "hint": 2}
CLEAR, ROCK, FLOOR = "1", "8", "10"  # tiles of the bundled tileset


class Field(NamedTuple):
    name: str
    scenario: str
    map: str
    fill: str
    shift: int = 0  # the columns and rows before the old map; even, to keep its stagger
    sent_away: str = ""  # a side that begins near the map's first corner, wherever the old map lies
    is_cleared: bool = False  # whether the old map's rock becomes the fill, in the small game too


FIELDS = (
    Field("The Deeping Wall in the middle of a plain", "deeping-wall", "deeping-wall", CLEAR, 190),
    Field("the same, the armies 570 hexes apart", "deeping-wall", "deeping-wall", CLEAR, 380, "isengard"),
    Field("The Arena without its walls", "arena", "arena", FLOOR, 190, is_cleared=True),
    Field("The Long Dark in a corner of a hall", "long-dark", "moria", FLOOR),
)


def write_field(folder: Path, field: Field, is_large: bool) -> Path:
    shutil.copytree(MAPS, folder)
    tree = ElementTree.parse(map_path := folder / f"{field.map}.tmx")
    root, shift = tree.getroot(), field.shift * is_large
    for data in root.iter("data"):
        rows = [row.strip(",").split(",") for row in (data.text or "").split()]
        rows = [[field.fill if field.is_cleared and tile == ROCK else tile for tile in row] for row in rows]
        if is_large:
            rows = [*[[]] * shift, *rows, *[[]] * ACROSS][:ACROSS]
            rows = [[*[field.fill] * shift, *row, *[field.fill] * ACROSS][:ACROSS] for row in rows]
        data.text = ",".join(tile for row in rows for tile in row)
    for element in (root, *root.iter("layer")) if is_large else ():
        element.attrib |= {"width": str(ACROSS), "height": str(ACROSS)}
    steps = {"x": int(root.attrib["tilewidth"]), "y": int(root.attrib["tileheight"]) * 3 // 4}
    for shape in root.iter("object"):
        shape.attrib |= {axis: str(float(shape.attrib[axis]) + shift * step) for axis, step in steps.items()}
    tree.write(map_path)

    def moved(table: str) -> str:
        if is_large and table.startswith("forces]]") and f'side = "{field.sent_away}"' in table:
            return re.sub(r"area = .*\n", "", table)
        return re.sub(r'"(\d+),(\d+)"', lambda at: f'"{int(at[1]) + shift},{int(at[2]) + shift}"', table)

    path = folder / f"{field.scenario}.toml"
    path.write_text("[[".join(map(moved, path.read_text("utf-8").split("[["))), "utf-8")
    return path


def play(path: Path, level: str, seed: int) -> dict[str, float]:
    """One level plays both sides. With "hint", each action is a hint."""
    started = time.process_time()
    scenario = load_scenario(path)
    loading = time.process_time() - started
    find("ai", scenario.rules, "levels:player")  # so that importing it is not counted
    choosers: dict[str, Callable[[View[Any]], Action]] = {
        side.id: (lambda view: advise(view, seed).action) if level == "hint" else computer(level, seed).choose
        for side in scenario.sides
    }

    def play_until(turn: int) -> float:
        nonlocal started
        while (view := match.view()).decision and match.position.state.turn < turn:
            match.play(choosers[view.side](view))
        before, started = started, time.process_time()
        return 1000 * (started - before)

    started = time.process_time()
    match = Match.begin(rules_for(scenario), scenario, seed)
    setting_up, turns = play_until(1), play_until(1 + TURNS[level])
    peak = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
    if level == "hint":
        return {"a hint, ms": (setting_up + turns) / len(match.history), "memory, MB": peak}
    played = match.position.state.turn - (match.outcome is None)
    figures = {"loading, ms": 1000 * loading} if level == "captain" else {}
    if scenario.rules == "battle":
        figures[f"set-up by both {level}s, ms"] = setting_up
    else:
        turns += setting_up  # these have no turn for setting up
    return figures | {f"a turn of both {level}s, ms": turns / played, "memory, MB": peak}


def small_armies(options: Options) -> Table:
    yield "game", "work", "its own map", f"{ACROSS}×{ACROSS}", "ratio"
    for field in FIELDS:
        if options.scenarios and field.scenario not in options.scenarios:
            continue
        small, large = _measure(field, options)
        for number, work in enumerate(sorted(small, key=lambda work: work.startswith("memory"))):
            size, ratio = f"{large[work]:,.0f}", f"{large[work] / small[work]:.1f}"
            if work.startswith("memory"):
                size = checked(size, large[work] < MOST_MB)
            elif not work.startswith("loading"):
                ratio = checked(ratio, large[work] <= MOST_TIMES * small[work])
            yield "" if number else field.name, work, f"{small[work]:,.0f}", size, ratio


def _measure(field: Field, options: Options) -> list[dict[str, float]]:
    """For the small map and the large: the least of each time, and the most memory."""
    results: list[dict[str, float]] = [{}, {}]
    fresh = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as folder, fresh:
        paths = [write_field(Path(folder, str(is_large)), field, is_large) for is_large in (False, True)]
        for level in [*TURNS] * (options.games or TRIES):
            for path, best in zip(paths, results, strict=True):
                for work, figure in fresh.submit(play, path, level, options.seed).result().items():
                    best[work] = (max if work.startswith("memory") else min)(figure, best.get(work, figure))
    return results


if __name__ == "__main__":
    main(__doc__, small_armies)
