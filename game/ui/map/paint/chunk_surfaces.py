"""Surfaces of a chunk's size, whose memory is used again once nothing refers to them.

Fresh memory is slow to touch, and what one thread frees another seldom gets.
"""

import weakref
from collections import deque
from contextlib import suppress

from pygame import Surface

from game.ui.map.paint.chunks import CHUNK

_free: deque[Surface] = deque(maxlen=80)


def blank_chunk() -> Surface:
    """It may hold any old picture."""
    memory = None
    with suppress(IndexError):
        memory = _free.pop()
    # SDL blits to an unaligned place by a slow routine of its own if rows are a multiple of 8 bytes apart.
    memory = memory or Surface((CHUNK + 1, CHUNK), depth=32)
    chunk = memory.subsurface(0, 0, CHUNK, CHUNK)
    weakref.finalize(chunk, _free.append, memory)
    return chunk


def copy_of(picture: Surface) -> Surface:
    chunk = blank_chunk()
    chunk.blit(picture)
    return chunk
