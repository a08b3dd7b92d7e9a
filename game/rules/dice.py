"""Seeded dice that roll the same on every platform."""

from hashlib import blake2b

from msgspec import Struct


def draw(sides: int, *key: object) -> int:
    """A number from 0 to `sides` - 1 that depends only on `key`.

    >>> draw(100, "seed", 7) == draw(100, "seed", 7)
    True
    """
    digest = blake2b(":".join(map(str, key)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") % sides


class Dice(Struct, forbid_unknown_fields=True, dict=True):
    """Each die is a hash of the seed, the roll's number and its purpose. Two numbers are its whole state."""

    seed: int
    rolled: int = 0

    # What is being rolled for. It is set for each action, and is neither copied nor saved.
    purpose = ""

    def roll(self, sides: int = 6) -> int:
        self.rolled += 1
        return 1 + draw(sides, self.seed, self.rolled, self.purpose)
