"""Writing a file so that a failure leaves the old one whole."""

import os
import time
from contextlib import suppress
from pathlib import Path

from game.files import BadFile

# A draft older than this many seconds is not being written by another copy of the game.
ABANDONED_AFTER = 60


def write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        problem = (
            f"cannot be written ({error.strerror}). Make room, or check that the folder can be written to."
        )
        raise BadFile(path, problem) from error


def clear_drafts(folder: Path) -> None:
    """Delete what a killed game left half written. `folder` must be one of the game's own."""
    with suppress(OSError):
        for draft in folder.glob(".*.json.*.part"):
            if time.time() - draft.stat().st_mtime > ABANDONED_AFTER:
                draft.unlink()
