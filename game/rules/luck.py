"""What the dice gave, against what their exact odds promised."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

# A total less likely than this is dropped while the chances are added up.
_NEGLIGIBLE = 1e-10


class Measure(NamedTuple):
    """Something that dice give, of which more is better for the side that rolls."""

    name: str
    meaning: str


HITS = Measure("Attacks that hit", "Each blow, shot and missile spell, against its chance to hit.")
FEATS = Measure("Other rolls made", "Every other roll that either succeeds or fails.")


class RollResult(NamedTuple):
    """One roll: what it gave, and the ways in which it could have given each amount."""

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


def trial(side: str, measure: Measure, is_success: bool, chance: Fraction) -> RollResult:
    """A roll that gives one success or none."""
    return RollResult(
        side, measure, is_success, {1: chance.numerator, 0: chance.denominator - chance.numerator}
    )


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


def luck(throws: Iterable[RollResult]) -> Luck:
    """The chance of every total is worked out, so that it holds for three rolls as for three hundred.

    >>> luck([trial("red", HITS, True, Fraction(1, 2))] * 3).rarity
    0.125
    """
    made, totals = list(throws), {0.0: 1.0}
    for throw in made:
        after: dict[float, float] = defaultdict(float)
        for amount, chance in throw.chances:
            for total, so_far in totals.items():
                after[total + amount] += so_far * chance
        totals = {total: chance for total, chance in after.items() if chance > _NEGLIGIBLE}
    return Luck(len(made), sum(it.gave for it in made), sum(it.expected for it in made), totals)
