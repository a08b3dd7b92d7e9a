"""Shares out the units of a Fire or Melee phase among the targets that they can reach."""

from game.ai.battle.values import column_of
from game.rules.battle.tables import shifted

_PASSES = 3
_WASTE = 1  # for each unit used, so that none is sent for nothing


class Blow:
    """What one unit could add to the attack on one target."""

    def __init__(
        self, unit: str, strength: int, is_sheltered: bool, inspired: int = 0, is_daunted: bool = False
    ) -> None:
        self.unit, self.strength, self.is_sheltered = unit, strength, is_sheltered
        self.inspired, self.is_daunted = inspired, is_daunted


class Aim:
    """A target: its armour, what each column would gain, and who could strike it."""

    def __init__(self, armour: int, sheltered_armour: int, gains: list[int], most_units: int) -> None:
        self.armour, self.sheltered_armour, self.gains, self.most_units = (
            armour,
            sheltered_armour,
            gains,
            most_units,
        )
        self.possible: list[Blow] = []
        self.blows: list[Blow] = []

    def value(self) -> int:
        strength, armour = 0, self.sheltered_armour
        inspired, is_daunted = 0, False
        for blow in self.blows:
            strength += blow.strength
            inspired, is_daunted = max(inspired, blow.inspired), is_daunted or blow.is_daunted
            if not blow.is_sheltered:
                armour = self.armour
        column = column_of(strength, armour)
        return (self.gains[shifted(column, inspired - is_daunted)] if column >= 0 else 0) - _WASTE * len(
            self.blows
        )


def allocate(aims: list[Aim]) -> None:
    """Fill in the `blows` of each aim. Each in turn takes units from the others, while the whole gains."""
    options: dict[str, int] = {}
    for aim in aims:
        for blow in aim.possible:
            options[blow.unit] = options.get(blow.unit, 0) + 1
    taken: dict[str, Aim] = {}
    for _ in range(_PASSES):
        has_changed = False
        for aim in sorted(aims, key=lambda aim: -aim.gains[-1] // aim.armour):
            has_changed |= _reinforce(aim, taken, options)
            _release_spare(aim, taken, options)
        if not has_changed:
            break


def _reinforce(aim: Aim, taken: dict[str, Aim], options: dict[str, int]) -> bool:
    others = [blow for blow in aim.possible if taken.get(blow.unit) is not aim]
    others.sort(key=lambda blow: (blow.unit in taken, options[blow.unit], -blow.strength))
    moved: list[tuple[Blow, Aim | None, list[Blow]]] = []
    gain = best = kept = 0
    for blow in others[: aim.most_units - len(aim.blows)]:
        source = taken.get(blow.unit)
        moved.append((blow, source, source.blows if source else []))
        gain -= aim.value() + (source.value() if source else 0)
        aim.blows.append(blow)
        if source:
            source.blows = [other for other in source.blows if other.unit != blow.unit]
        gain += aim.value() + (source.value() if source else 0)
        if gain > best:
            best, kept = gain, len(moved)
    for _, source, before in reversed(moved[kept:]):
        aim.blows.pop()
        if source:
            source.blows = before
    for blow, _, _ in moved[:kept]:
        taken[blow.unit] = aim
    return kept > 0


def _release_spare(aim: Aim, taken: dict[str, Aim], options: dict[str, int]) -> None:
    for blow in sorted(aim.blows, key=lambda blow: (-options[blow.unit], -blow.strength)):
        before, blows = aim.value(), aim.blows
        aim.blows = [other for other in blows if other is not blow]
        if aim.value() >= before:
            del taken[blow.unit]
        else:
            aim.blows = blows
