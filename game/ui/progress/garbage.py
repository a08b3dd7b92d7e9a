"""Keeps Python's garbage collector from stopping the window while it searches a very large game."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Objects. No bundled game has so many, and a search of them takes about a twentieth of a second.
_LARGE = 200_000


@contextmanager
def collector_paused() -> Iterator[None]:
    """Whatever loads a large game leaves it out of all later searches, until the next is loaded."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if gc.get_count()[0] > _LARGE:
            if gc.get_freeze_count():
                gc.unfreeze()
                gc.collect()
            gc.freeze()
        if was_enabled:
            gc.enable()
