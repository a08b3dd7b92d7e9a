"""The base class of partly hidden events, and a helper for tuples of ids."""

from typing import Self

from game.rules.rule_set import Event


class Secretive(Event, frozen=True):
    """An event of which a side may see only part, or nothing."""

    def seen_by(self, side: str) -> Self | None:
        raise NotImplementedError


def without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    """The items with the first occurrence of one removed."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]
