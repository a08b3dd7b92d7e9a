"""An author's own emblems, which a scenario holds whole. A piece names one by its contents."""

from hashlib import sha256

MOST_EMBLEMS = 32
MOST_EMBLEM_BYTES = 300_000


def emblem_name(picture: bytes) -> str:
    """No two pictures share one, so the emblems of different scenarios cannot be confused."""
    return "own-" + sha256(picture).hexdigest()[:24]
