"""Seeded dice that roll the same on every platform."""

from hashlib import blake2b
from typing import Protocol, cast

from msgspec import Struct

_EMPTY_HASH = blake2b(digest_size=8)  # quicker to copy than to make
_from_bytes = int.from_bytes


def draw(sides: int, *key: object) -> int:
    """A number from 0 to `sides` - 1 that depends only on `key`.

    >>> draw(100, "seed", 7) == draw(100, "seed", 7)
    True
    """
    return draw_by_text(sides, ":".join(map(str, key)))


def draw_by_text(sides: int, key: str) -> int:
    """`draw`, for a key whose parts are joined already.

    >>> draw_by_text(100, "seed:7") == draw(100, "seed", 7)
    True
    """
    hashed = _EMPTY_HASH.copy()
    hashed.update(key.encode())
    return _from_bytes(hashed.digest(), "big") % sides


class Purpose(Protocol):
    @property
    def dice_key(self) -> str: ...


class Dice(Struct, forbid_unknown_fields=True, dict=True):
    """Each die is a hash of the seed, the roll's number and its purpose. Two numbers are its whole state."""

    seed: int
    rolled: int = 0

    # What is being rolled for. They are set for each action, and are neither copied nor saved.
    salt = ""
    purpose = cast(Purpose | None, None)

    def roll(self, sides: int = 6) -> int:
        self.rolled += 1
        key = self.purpose.dice_key if self.purpose else ""
        return 1 + draw(sides, self.seed, self.rolled, self.salt + key)
