"""Helpers for the tables that each rule set generates for the manual."""

from collections.abc import Iterable, Sequence

Rows = Iterable[Sequence[object]]  # the first is the heading


def notes(*phrases: tuple[object, str], between: str = ", ") -> str:
    """The phrases whose conditions hold."""
    return between.join(words for holds, words in phrases if holds)
