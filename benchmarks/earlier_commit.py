"""Unpacks the game as it was before the battle player had plans, for benchmarks that compare with it."""

import subprocess
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from game.content.scenarios import load_scenario
from game.rules.rule_set import Scenario

ITS_BATTLES = ("deeping-wall", "helms-deep", "azanulbizar", "dimrill-gate")
COMMIT = "40598e9"
ROOT = Path(__file__).resolve().parent.parent


@contextmanager
def unpacked() -> Iterator[Path]:
    """This needs a clone, with its history."""
    archive = subprocess.check_output(["git", "archive", COMMIT, "game", "assets", "maps"], cwd=ROOT)
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        yield Path(folder)


def earlier_scenario(checkout: Path, id: str) -> Scenario:
    return load_scenario(checkout / "maps" / f"{id}.toml")
