"""Seeded choices and smooth noise, the same on every system."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from game.rules.dice import draw

T = TypeVar("T")


class Chance:
    """A stream of draws that depends only on its key."""

    def __init__(self, *key: object) -> None:
        self._key, self._drawn = key, 0

    def between(self, least: int, most: int) -> int:
        self._drawn += 1
        return least + draw(most - least + 1, *self._key, self._drawn)

    def one_in(self, times: int) -> bool:
        return self.between(1, times) == 1

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return sorted(options, key=lambda _: self.between(0, 1_000_000))


class Noise:
    """Rolling values from -100 to 100, drawn at the corners of squares and blended between them."""

    def __init__(self, chance: Chance, square: int) -> None:
        salt, self._square = chance.between(0, 1_000_000_000), square
        self._corner = cache(lambda col, row: draw(201, salt, col, row) - 100)

    def at(self, x: int, y: int) -> int:
        square, corner = self._square, self._corner
        (col, right), (row, down) = divmod(x, square), divmod(y, square)
        above = corner(col, row) * (square - right) + corner(col + 1, row) * right
        below = corner(col, row + 1) * (square - right) + corner(col + 1, row + 1) * right
        return (above * (square - down) + below * down) // square**2
