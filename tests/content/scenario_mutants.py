"""Spoils our own scenario files at random. Each must be refused clearly, or else open, play and save.

`python -m tests.content.scenario_mutants SECONDS [FIRST_SEED [ID...]]` goes on for longer than the test.
"""

import re
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

from game.content.new_scenario import _template_texts, templates
from game.content.scenarios import read_scenario
from game.content.tiled import load_map
from game.content.warnings import warnings_for
from game.files import MAPS, BadFile
from game.saves.format import SavedGame, decode, encode
from game.simulation import Series, play_out

VALUE = re.compile(r'"[^"\n]*"|\b\d+\b|true|false')
KEY = re.compile(r"[\w-]+(?= =)")
ODD_VALUES = [
    "0", "1", "-1", "2", "7", "30", "200", "100000", "9" * 30, "1.5", "nan", "true", "false", "1979-05-27",
    '""', '" "', '"?"', '"0,0"', '"999,999"', '"../x"', '"\\u0000"', '"{0}%s"', '"雪\\n"',
    f'"{"x" * 20_000}"', "[]", "[[]]", "{}", '["1,1"]', "{ a = 1 }",
]  # fmt: skip
ACTIONS = 12


def copy_bundled(folder):
    """The bundled scenarios and the templates, in a folder where they may be spoilt."""
    shutil.copytree(MAPS, folder)
    for rules in templates():
        for name, text in _template_texts(rules, rules, "New").items():
            (folder / name).write_text(text, encoding="utf-8")
    return sorted(path for path in folder.glob("*.toml") if "\nrules = " in path.read_text(encoding="utf-8"))


def mutate(text, random):
    lines = text.split("\n")
    at = random.choice([n for n, line in enumerate(lines) if line.strip() and line[0] != "#"])

    def swap(pattern, others):
        spans = [found.span() for found in pattern.finditer(lines[at])]
        if spans:
            start, end = random.choice(spans)
            lines[at] = lines[at][:start] + random.choice(others) + lines[at][end:]

    key = lines[at].partition("=")[0]
    match random.randrange(10):
        case 0:
            del lines[at]
        case 1:
            end = next((n for n in range(at, len(lines)) if not lines[n]), len(lines))
            start = next((n for n in range(at, 0, -1) if not lines[n]), 0)
            lines[start:end] = lines[start:end] * random.choice((0, 2))
        case 2:
            lines.insert(at, random.choice(lines))
        case 3:
            swap(KEY, KEY.findall(text))
        case 4:
            cut = random.randrange(len(lines[at]))
            lines[at] = lines[at][:cut] + random.choice(["", *"\"'[]{}.=,\\"]) + lines[at][cut + 1 :]
        case 5 | 6:
            swap(VALUE, ODD_VALUES)
        case 7:
            swap(re.compile(r"\d+"), [str(n) for n in (*range(16), 30, 200)])
        case _:
            swap(VALUE, VALUE.findall("\n".join(line for line in lines if line.startswith(key))) or ["0"])
    return "\n".join(lines)


def files_of(path):
    """A scenario's file, and the others that it names."""
    names = re.findall(r'"([^"\n]+\.toml)"', path.read_text(encoding="utf-8"))
    return [path, *(path.parent / name for name in names if (path.parent / name).is_file())]


def trial(path, seed, load_map=cache(load_map)):  # noqa: B008
    """Whether one mutant was "refused" or "played". Anything else is an exception."""
    random = Random(f"{path.name} {seed}")
    victim = random.choice([path, random.choice(files_of(path))])
    whole = text = victim.read_text(encoding="utf-8")
    for _ in range(random.choice((1, 1, 2, 3))):
        text = mutate(text, random)
    victim.write_text(text, encoding="utf-8")
    try:
        with patch("game.content.scenario_source.load_map", load_map):
            loaded = read_scenario(path)
        warnings_for(path, loaded)
    except BadFile as fault:
        assert all(problem.endswith((".", "?", '"')) and len(problem) < 1500 for problem in fault.problems), (
            fault
        )
        return "refused"
    finally:
        victim.write_text(whole, encoding="utf-8")
    players = random.choice([("random", "random"), ("recruit", "random"), ("random", "recruit")])
    match, _ = play_out(Series(loaded.scenario, players, stop_after=ACTIONS), seed)
    assert decode(encode(SavedGame(match)).decode(), path).match.position.state == match.position.state
    return "played"


def main(seconds, first_seed=1000, *ids):
    results, seed = Counter(), int(first_seed)
    with tempfile.TemporaryDirectory() as folder:
        paths = [path for path in copy_bundled(Path(folder) / "maps") if path.stem in ids or not ids]
        while time.process_time() < int(seconds):
            for path in paths:
                try:
                    results[trial(path, seed)] += 1
                except Exception:
                    results["failed"] += 1
                    print(f"{path.name}, seed {seed}:\n{traceback.format_exc(-3)[-1500:]}", flush=True)
            seed += 1
    print(dict(results))
    return bool(results["failed"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
