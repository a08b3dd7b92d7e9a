"""The game as it was at an earlier commit, for benchmarks that compare with it. Run them in a clone."""

import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from game.ai.levels import computer
from game.content.scenarios import load_scenario
from game.rules.rule_set import Action, Scenario
from game.rules.view import View

FIRST_RELEASE = "29f2aab"
BEFORE_BATTLE_PLANS = "40598e9"
ITS_BATTLES = ("deeping-wall", "helms-deep", "azanulbizar", "dimrill-gate")
BEFORE_OTHER_PLANS = "29e1745"  # those of skirmishes, stance fights and expeditions
BENCHMARKS = Path(__file__).resolve().parent


@contextmanager
def unpacked(commit: str, paths: tuple[str, ...] = ("game", "assets", "maps")) -> Iterator[Path]:
    command = ["git", "archive", commit, *paths]
    archive = subprocess.check_output(command, cwd=BENCHMARKS.parent)
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        yield Path(folder)


def earlier_scenario(checkout: Path, id: str) -> Scenario:
    return load_scenario(checkout / "maps" / f"{id}.toml")


class EarlierPlayer:
    """A computer player of an unpacked commit, in a second process, on one of that commit's scenarios.

    Today's rules judge its actions. A game within the game is left to today's player of the same level.
    """

    def __init__(self, checkout: Path, id: str, level: str, seed: int) -> None:
        self._process, self._seed = _process(checkout, id, level), seed
        self._in_inner_games = computer(level, seed)

    def choose(self, view: View[Any]) -> Action:
        if view.position.inner:
            return self._in_inner_games.choose(view)
        process = self._process
        assert process.stdin and process.stdout
        process.stdin.write(msgspec.json.encode([self._seed, view.step, view.side, view.state]) + b"\n")
        process.stdin.flush()
        name, fields = msgspec.json.decode(process.stdout.readline())
        return msgspec.convert(
            fields, next(kind for kind in view.rules.action_types if kind.__name__ == name)
        )


@cache
def _process(checkout: Path, id: str, level: str) -> subprocess.Popen[bytes]:
    command = [sys.executable, str(BENCHMARKS / "earlier_player.py"), f"maps/{id}.toml", level]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    return subprocess.Popen(
        command, cwd=checkout, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
