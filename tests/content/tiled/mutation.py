"""Spoils our own maps at random. Each must load cleanly or be refused clearly.

`python -m tests.content.tiled.mutation COUNT [FIRST_SEED]` makes a longer run.
"""

import re
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import msgspec

from game.content.tiled import load_map
from game.files import MAPS, BadFile
from game.rules.board import Board
from game.rules.terrains import TERRAINS
from game.ui.map.paint.board_painter import BoardPainter
from tests.content.tiled.tmx import copy_samples

VALUES = (
    "", " ", "0", "1", "-1", "2", "3", "7", "0.5", "-0.001", "1e-320", "60", "400", "401", "9000",
    "268435456", "2147483649", "4294967295", "4294967296", "-4e9", "1e999", "nan", "٣", "²", "1_0", "x",
    "Éa", "true", "..", "/", "C:\\\\a", "a" * 400, "0,0", "0,0 0,0", "#80ff0000", "gate", "parapet",
    "area", "place", "label", "unit", "wall", "zstd", "zlib", "csv", "base64", "group", "imagelayer",
    "grid", "center", "ground.tsx", "ground.tsj", "gate.tx", "guard.tj", "tree.png", "wall.tmx",
)  # fmt: skip
JSON_VALUES = ("null", "[]", "{}", "[[]]", "[{}]", "false", "NaN", '"\\ud800"', '"\\u0000"', "9" * 5000)
ATTRIBUTES = (
    "infinite", "offsetx", "rotation", "gid", "template", "visible", "opacity", "tintcolor", "repeatx",
    "repeaty", "x", "y", "width", "height", "margin", "spacing", "source", "class", "tilerendersize",
    "objectalignment",
)  # fmt: skip
# Mostly at a value, since most other damage is caught at once by the parser.
TARGETS = (r'(?<==")[^"]*|(?<=":")[^"]*|(?<=":)[\w.-]+',) * 4 + (r"\d+",) * 2


def spoil(text, random):
    def somewhere(pattern):
        return random.choice([found.span() for found in re.finditer(pattern, text)] or [(0, 0)])

    way = random.randrange(10)
    if way < 5:
        (start, end), new = somewhere(random.choice(TARGETS)), random.choice(VALUES)
    elif way < 7 and text.startswith("{"):
        start, end = somewhere(r'(?<=":)\s*("[^"]*"|[\w.-]+|\[[^\[\]]*\])')
        new = random.choice(JSON_VALUES)
    elif way < 7:
        start = end = somewhere(r"<\w+")[1]
        new = f' {random.choice(ATTRIBUTES)}="{random.choice(VALUES)}"'
    elif way < 9:
        start, end = somewhere(r'<\w[^<>]*/>|<(\w+)[^<>]*>[^<>]*</\1>| \w+="[^"]*"|"\w+":[^,{\[]*,')
        new = text[start:end] * random.choice((0, 0, 2))
    else:
        start = random.randrange(len(text) + 1)
        end, new = start + random.choice((0, 1, 30, len(text))), random.choice(("", "<", '"', "\0", "A"))
    return text[:start] + new + text[end:]


def gather(folder):
    """Our maps and samples, each with the files that it uses."""
    copy_samples(folder)
    for path in (*MAPS.glob("*.tmx"), *MAPS.glob("*.tsx"), *MAPS.glob("*.png")):
        shutil.copy(path, folder)
    return {
        path: [
            folder / name for name in sorted(set(re.findall(r"[\w-]+\.ts?[xj]\b", path.read_text("utf-8"))))
        ]
        for path in sorted(folder.glob("*.tm?"))
    }


def trial(maps, seed):
    """Returns "loaded" or "refused"."""
    random = Random(seed)
    path = random.choice(list(maps))
    victim = random.choice([path, path, *maps[path]])
    original = victim.read_bytes()
    text = original.decode()
    for _ in range(random.choice((1, 1, 2, 4))):
        text = spoil(text, random)
    victim.write_bytes(text.encode())
    try:
        board = load_map(path).board
    except BadFile as error:
        for problem in error.problems:
            assert re.fullmatch(r".{5,600}\. [A-Z].*[.?]", problem), problem
        return "refused"
    finally:
        victim.write_bytes(original)
    assert set(board.terrain.values()) <= set(TERRAINS)
    named = [place.hex for place in board.places] + [hex for area in board.areas for hex in area.hexes]
    assert {*named, *(hex for side in board.hexsides for hex in side.between)} <= board.terrain.keys()
    assert msgspec.json.decode(msgspec.json.encode(board), type=Board) == board
    if board.artwork:
        BoardPainter(board).picture((24, 24))
    return "loaded"


def run(folder, seeds):
    maps, outcomes = gather(folder), Counter()
    for seed in seeds:
        try:
            outcomes[trial(maps, seed)] += 1
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    return outcomes


if __name__ == "__main__":
    count, first = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
    with tempfile.TemporaryDirectory() as scratch:
        print(dict(run(Path(scratch) / "maps", range(first, first + count))))
