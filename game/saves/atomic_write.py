"""Writes a file atomically, so that a failure leaves the old one whole."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from game.files import BadFile

# A temporary file older than this many seconds is not being written by another copy of the game.
ABANDONED_AFTER = 60
_LOCK_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3)  # seconds between tries


def write_atomically(path: Path, content: bytes) -> None:
    temp_file = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with temp_file.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        retry_while_locked(lambda: temp_file.replace(path))
    except OSError as error:
        with suppress(OSError):
            temp_file.unlink()
        cure = "Make room, or check that the folder can be written to."
        raise BadFile(path, f"cannot be written ({error.strerror}). {cure}") from error


def retry_while_locked(change: Callable[[], object]) -> None:
    """Rename or delete, trying for a second: Windows refuses while a virus scanner has the file open."""
    for wait in _LOCK_WAITS:
        with suppress(PermissionError):
            change()
            return
        time.sleep(wait)
    change()


def clear_temp_files(folder: Path) -> None:
    """Delete what a killed game left half written. `folder` must be one of the game's own."""
    with suppress(OSError):
        for temp_file in folder.glob(".*.json.*.part"):
            if time.time() - temp_file.stat().st_mtime > ABANDONED_AFTER:
                temp_file.unlink()
