"""Measures luck: compares the dice that were rolled with their exact odds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

# A total less likely than this is dropped while the chances are added up.
_NEGLIGIBLE = 1e-10


class Measure(NamedTuple):
    """A kind of result, such as hits or damage, of which more is better for the side that rolls."""

    name: str
    meaning: str


HITS = Measure("Attacks that hit", "Each blow, shot and missile spell, against its chance to hit.")
OTHER_ROLLS = Measure("Other rolls made", "Every other roll that either succeeds or fails.")


class RollResult(NamedTuple):
    """One roll. `gave` is its result, and `ways` counts the ways to roll each possible result."""

    side: str
    measure: Measure
    gave: float
    ways: Mapping[float, int]

    @property
    def chances(self) -> list[tuple[float, float]]:
        total = sum(self.ways.values())
        return [(amount, count / total) for amount, count in self.ways.items() if count]

    @property
    def expected(self) -> float:
        return sum(amount * chance for amount, chance in self.chances)


def success_roll(side: str, measure: Measure, is_success: bool, chance: Fraction) -> RollResult:
    """A roll that gives one success or none."""
    ways: dict[float, int] = {1: chance.numerator, 0: chance.denominator - chance.numerator}
    return RollResult(side, measure, is_success, ways)


def one_die(side: str, measure: Measure, die: int, amounts: Sequence[float]) -> RollResult:
    """A roll of a die whose faces give these amounts."""
    return RollResult(side, measure, amounts[die - 1], Counter(amounts))


class Luck(NamedTuple):
    """`totals` has the chance of each total that the same rolls would give if they were made again."""

    rolls: int
    gave: float
    expected: float
    totals: Mapping[float, float]

    @property
    def worse(self) -> float:
        return sum(chance for total, chance in self.totals.items() if total < self.gave)

    @property
    def better(self) -> float:
        return sum(chance for total, chance in self.totals.items() if total > self.gave)

    @property
    def rarity(self) -> float:
        """The chance of luck at least this far from the middle, on the same side of it."""
        return max(_NEGLIGIBLE, 1 - max(self.worse, self.better))


def luck(results: Iterable[RollResult]) -> Luck:
    """Sum some rolls. The distribution of totals is exact, so it holds for few rolls as for many.

    >>> luck([success_roll("red", HITS, True, Fraction(1, 2))] * 3).rarity
    0.125
    """
    rolls, totals = list(results), {0.0: 1.0}
    for roll in rolls:
        after: dict[float, float] = defaultdict(float)
        for amount, chance in roll.chances:
            for total, so_far in totals.items():
                after[total + amount] += so_far * chance
        totals = {total: chance for total, chance in after.items() if chance > _NEGLIGIBLE}
    return Luck(len(rolls), sum(roll.gave for roll in rolls), sum(roll.expected for roll in rolls), totals)
