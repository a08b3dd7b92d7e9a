"""Where the game's files are, and what is said when one cannot be used."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds the data inside the package; a checkout, beside it.
_DATA = _PACKAGE if (_PACKAGE / "maps").is_dir() else _PACKAGE.parent
ASSETS = _DATA / "assets"
MAPS = _DATA / "maps"


class BadFile(Exception):
    """A file that cannot be read or written. The message names the file, the cause and the cure."""

    def __init__(self, path: Path | str, problem: str) -> None:
        super().__init__(path, problem)
        self.path = path
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.path}: {self.problem}"


def home() -> Path:
    """The folder for saves, settings and the player's own scenarios."""
    return Path(os.environ.get("DEEPING_HOME") or platformdirs.user_data_dir("Deeping", appauthor=False))


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadFile(path, f"cannot be read ({error.strerror}). Check the name and the folder.") from error


def read_text(path: Path) -> str:
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadFile(path, f"is not UTF-8 text (byte {error.start}). Save it again as UTF-8.") from error
