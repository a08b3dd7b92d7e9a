"""Warns of pieces that are placed outside the area that they are given."""

from collections.abc import Iterable, Iterator
from functools import cache

from game.content.errors import Problem
from game.rules.board import Board
from game.rules.hexes import Hex


def area_warnings(board: Board, pieces: Iterable[tuple[str, Hex, str]]) -> Iterator[Problem]:
    """Each piece is its name, its hex, and the name of its area if it has one."""
    hexes_of = cache(lambda area: frozenset(board.area(area)))
    for name, hex, area in pieces:
        if area and hex not in hexes_of(area):
            at = board.name(hex)
            words = f"{name} at {at} is outside the area {area!r}. Move it inside, or change the `area`."
            yield Problem(words, about=at)
