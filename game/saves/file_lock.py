"""A lock between copies of the game. The system frees it if its holder dies."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from game.files import BadFile

_PATIENCE, _PAUSE = 3.0, 0.01  # seconds

if sys.platform == "win32":
    import msvcrt

    def _lock(file: BinaryIO) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(file: BinaryIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other copies from changing a file. Writing replaces it, so the lock is on one beside it."""
    with ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            file = stack.enter_context(path.with_name(f".{path.name}.lock").open("ab"))
        except OSError as error:
            cure = "Make room, or check that the folder can be written to."
            raise BadFile(path, f"cannot be written ({error.strerror}). {cure}") from error
        deadline = time.monotonic() + _PATIENCE
        while not _try_lock(file):
            if time.monotonic() > deadline:
                raise BadFile(
                    path, "is being written by another copy of the game. Close that, and try again."
                )
            time.sleep(_PAUSE)
        yield


def _try_lock(file: BinaryIO) -> bool:
    try:
        _lock(file)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # some network drives have no locks, and a record is better kept without one than not at all
    return True
