"""adjDX, and rolls against it. The odds and the dice both come from `Chance`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from itertools import groupby
from typing import Literal, NamedTuple

from game.rules.dice import Dice
from game.rules.hexes import Record
from game.rules.odds import Face, Factor, Odds, Tone, percent
from game.rules.refusals import RuleId
from game.rules.skirmish.figure_design import Armoury
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.terrain import SHALLOW

DX_ROLLS = RuleId("skirmish-dx-rolls")
SHAKEN = RuleId("skirmish-shaken")
WEAKNESS = RuleId("skirmish-weakness")
BAD_FOOTING = RuleId("skirmish-bad-footing")
DAZZLE = RuleId("skirmish-dazzle")

WADING = -2

Result = Literal["triple", "double", "hit", "miss", "drop", "break"]
MULTIPLIERS: dict[Result, int] = {"triple": 3, "double": 2, "hit": 1}
# The totals that mean the same whatever the adjDX, for three dice and for four.
_FIXED: dict[int, dict[int, Result]] = {
    3: {3: "triple", 4: "double", 5: "hit", 16: "miss", 17: "drop", 18: "break"},
    4: {4: "triple", 5: "double", 20: "miss", 21: "drop", 22: "drop", 23: "break", 24: "break"},
}

Modifier = tuple[str, int, RuleId]  # a cause, what it adds to DX, and its rule
# A result's mark, words and tone.
Wording = tuple[str, str, Tone]


class Roll(Record, frozen=True):
    dice: tuple[int, ...]
    needed: int
    result: Result

    @property
    def is_success(self) -> bool:
        return self.result in MULTIPLIERS


@cache
def totals(dice: int) -> dict[int, int]:
    """The ways to roll each total.

    >>> totals(2)[7]
    6
    """
    if dice == 0:
        return {0: 1}
    ways: Counter[int] = Counter()
    for total, count in totals(dice - 1).items():
        for face in range(1, 7):
            ways[total + face] += count
    return dict(sorted(ways.items()))


def result(dice: int, total: int, needed: int) -> Result:
    return _FIXED[dice].get(total) or ("hit" if total <= needed else "miss")


@cache
def ways(dice: int, needed: int) -> dict[Result, int]:
    """The ways to roll each result."""
    found: Counter[Result] = Counter()
    for total, count in totals(dice).items():
        found[result(dice, total, needed)] += count
    return dict(found)


def roll_dice(dice: Dice, count: int) -> tuple[int, ...]:
    return tuple(dice.roll() for _ in range(count))


class Chance(NamedTuple):
    """A roll against adjDX, worked out but not yet made."""

    dx: int
    modifiers: tuple[Modifier, ...]
    dice: int = 3
    has_criticals: bool = False  # it can do double or triple damage
    can_fumble: bool = False  # it can drop or break a weapon

    @property
    def needed(self) -> int:
        return self.dx + sum(amount for _, amount, _ in self.modifiers)

    @property
    def success(self) -> Fraction:
        found = ways(self.dice, self.needed)
        return Fraction(sum(found.get(hit, 0) for hit in MULTIPLIERS), 6**self.dice)

    @property
    def factors(self) -> tuple[Factor, ...]:
        changes = (Factor(cause, f"{amount:+}", rule) for cause, amount, rule in self.modifiers)
        return Factor("DX", str(self.dx), DX_ROLLS), *changes

    @property
    def terms(self) -> str:
        terms = f"{self.needed} or less on {'three' if self.dice == 3 else 'four'} dice"
        miss = min(total for total, result in _FIXED[self.dice].items() if result == "miss")
        return f"{terms}, but {miss}+ always fails" if self.needed >= miss else terms

    def result(self, total: int) -> Result:
        found = result(self.dice, total, self.needed)
        if found in MULTIPLIERS:
            return found if self.has_criticals else "hit"
        return found if self.can_fumble else "miss"

    def roll(self, dice: Dice) -> Roll:
        thrown = roll_dice(dice, self.dice)
        return Roll(thrown, self.needed, self.result(sum(thrown)))

    def faces(self, wordings: Mapping[Result, Wording]) -> tuple[Face, ...]:
        rolls = totals(self.dice).items()
        return faces((total, count, wordings[self.result(total)]) for total, count in rolls)

    def odds(self, title: str, success: str, failure: str, *more: Factor) -> Odds:
        """The odds of a roll that either gets what the player wants or does not."""
        both = self.faces({"hit": ("Yes", success, "good"), "miss": ("No", failure, "none")})
        return Odds(title, f"{percent(self.success)} to succeed", self.terms, (*self.factors, *more), both)

    def victim_odds(self, title: str, escape: str, mishap: str) -> Odds:
        """The odds of a roll that somebody else makes to save itself."""
        both = self.faces({"hit": ("Safe", escape, "none"), "miss": ("Falls", mishap, "best")})
        return Odds(title, f"{percent(1 - self.success)} to fall", self.terms, self.factors, both)


def faces(rows: Iterable[tuple[int, int, Wording]]) -> tuple[Face, ...]:
    """Totals with their ways and wordings, with each run of like results made one face."""
    found = []
    for (mark, words, tone), group in groupby(rows, key=lambda row: row[2]):
        run = list(group)
        low, high = run[0][0], run[-1][0]
        found.append(Face(low, mark, words, tone, sum(row[1] for row in run), high if high > low else None))
    return tuple(found)


def kit_modifiers(armoury: Armoury, figure: Figure) -> list[Modifier]:
    """What its armour and its ready shield take from a figure's DX."""
    worn = (armoury.protections[id] for id in (figure.armour, figure.shield) if id)
    return [(item.name.capitalize(), item.dx, DX_ROLLS) for item in worn if item.dx]


def modifiers(skirmish: Skirmish, figure: Figure) -> list[Modifier]:
    """What changes a figure's DX whatever it does."""
    found = kit_modifiers(skirmish.scenario.armoury, figure)
    if figure.is_shaken:
        found.append(("Shaken by wounds", -2, SHAKEN))
    if figure.is_weak:
        found.append(("ST 3 or less", -3, WEAKNESS))
    if figure.hex in skirmish.bodies and not figure.is_down:
        found.append(("Standing on a body", -2, BAD_FOOTING))
    if figure.hex in skirmish.fires and not figure.is_fireproof:
        found.append(("Standing in fire", -2, BAD_FOOTING))
    if skirmish.ground.terrain.get(figure.hex) == SHALLOW and not figure.is_aquatic:
        found.append(("Wading", WADING, BAD_FOOTING))
    for enchantment in skirmish.state.enchantments:
        if enchantment.spell == "dazzle" and enchantment.caster != figure.id:
            found.append(("Dazzled", -3, DAZZLE))
            break
    return found


def adj_dx(skirmish: Skirmish, figure: Figure) -> int:
    return figure.dx + sum(amount for _, amount, _ in modifiers(skirmish, figure))


def against_dx(skirmish: Skirmish, figure: Figure, *more: Modifier, dice: int = 3) -> Chance:
    counted = (modifier for modifier in more if modifier[1])
    return Chance(figure.dx, (*modifiers(skirmish, figure), *counted), dice)
