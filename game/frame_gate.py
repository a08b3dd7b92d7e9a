"""Lets a frame have the interpreter to itself, while other threads paint or think.

A frame that shared it would wait for its turn after every call into SDL that lets go of it.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

# Seconds after which a frame loses its hold, in case it is waiting for something that a stopped thread has.
_LONGEST_HOLD = 0.25

_between_frames = threading.Event()
_between_frames.set()
_this_thread = threading.local()


@contextmanager
def drawing_frame() -> Iterator[None]:
    """Meanwhile each background thread stops at its next `give_way`."""
    is_outermost = _between_frames.is_set()
    _between_frames.clear()
    try:
        yield
    finally:
        if is_outermost:
            _between_frames.set()


def become_background() -> None:
    """Make this thread one that gives way."""
    _this_thread.gives_way = True


def give_way() -> None:
    """In a background thread, wait for any frame to end. Call it often, and never while holding a lock."""
    must_wait = not _between_frames.is_set() and getattr(_this_thread, "gives_way", False)
    if must_wait and not _between_frames.wait(_LONGEST_HOLD):
        _between_frames.set()
