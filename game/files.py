"""The game's folders, reading a file within limits, and `BadFile`, the error for an unusable file."""

import os
import stat
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds the data inside the package; a checkout, beside it.
_DATA = _PACKAGE if (_PACKAGE / "maps").is_dir() else _PACKAGE.parent
ASSETS = _DATA / "assets"
MAPS = _DATA / "maps"
DOCS = _DATA / "docs"

MOST_MEGABYTES = 50


class BadFile(Exception):
    """A file that cannot be read or written. Each line names the file, a cause and its cure."""

    def __init__(self, path: Path | str, problem: str, *more: str) -> None:
        super().__init__(path, problem, *more)
        self.path = path
        self.problem = problem
        self.problems = (problem, *more)

    def __str__(self) -> str:
        return "\n".join(f"{self.path}: {problem}" for problem in self.problems)


def home() -> Path:
    """The folder for saves, settings and the player's own scenarios."""
    return Path(os.environ.get("DEEPING_HOME") or platformdirs.user_data_dir("Deeping", appauthor=False))


def cache_folder() -> Path:
    """The folder for what only saves time, and may be deleted."""
    return Path(os.environ.get("DEEPING_CACHE") or platformdirs.user_cache_dir("Deeping", appauthor=False))


def read_bytes(path: Path) -> bytes:
    """The whole of an ordinary file of no more than `MOST_MEGABYTES`."""
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise BadFile(path, "cannot be read (it is a folder or a device, not a file). Check the name.")
        if found.st_size > MOST_MEGABYTES * 1_000_000:
            cure = "Check that it is the right file."
            raise BadFile(path, f"is larger than {MOST_MEGABYTES} MB, the limit. {cure}")
        return path.read_bytes()
    except ValueError as error:
        raise BadFile(path, "cannot be read (no file can have such a name). Check the name.") from error
    except OSError as error:
        raise BadFile(path, f"cannot be read ({error.strerror}). Check the name and the folder.") from error


def read_text(path: Path) -> str:
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadFile(path, f"is not UTF-8 text (byte {error.start}). Save it again as UTF-8.") from error
