"""What events of several kinds share."""

from typing import Self

from game.rules.rule_set import Event


class Secretive(Event, frozen=True):
    """An event of which a side may see only part, or nothing."""

    def seen_by(self, side: str) -> Self | None:
        raise NotImplementedError


def without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    """Less one of that item."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]
