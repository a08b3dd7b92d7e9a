"""Words for the ways to win that battles and skirmishes share: a piece that falls, and a place taken."""

from collections.abc import Sequence
from typing import Any

from game.rules.board import mid_sentence
from game.rules.text import listed


def sudden_endings(sides: Sequence[Any], pieces: Sequence[Any]) -> str:
    """A sentence for each, with a space before it."""
    words = ""
    for side in sides:
        vital = {mid_sentence(one.name): None for one in pieces if one.must_survive and one.side == side.id}
        if vital:
            words += f" To win, {mid_sentence(side.name)} must keep {listed(vital)} alive."
        if side.wins_by_taking:
            words += f" Taking {mid_sentence(side.wins_by_taking)} wins for {mid_sentence(side.name)}."
    return words
