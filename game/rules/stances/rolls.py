"""Rolls and their exact odds: a feat die and a success die for each rank, against a target number."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from game.rules.dice import Dice
from game.rules.hexes import Record
from game.rules.odds import Face, Factor, Odds, Tone, percent
from game.rules.refusals import RuleId
from game.rules.stances.fighters import Hero, Skill
from game.rules.text import signed

ROLL = RuleId("stance-roll")
TARGET_NUMBER = RuleId("stance-target-number")
HOPE_AND_HATE = RuleId("stance-hope-and-hate")
WEARY = RuleId("stance-weary")
MISERABLE = RuleId("stance-miserable")
# The two faces of the feat die that bear no number.
EYE, RUNE = 11, 12
# What the better of them is worth: more than any number, and a success whatever the total.
BEST = 11
ICON = 6
BASE_TN = 20
_SYMBOLS = {EYE: "the Eye", RUNE: "the rune"}
WEARY_FACES = 3


class Pool(NamedTuple):
    """All that decides a roll. `favour` is 1 if it is favoured and -1 if ill-favoured."""

    dice: int
    tn: int
    favour: int = 0
    is_weary: bool = False
    is_miserable: bool = False
    is_foe: bool = False

    def worth(self, face: int) -> int:
        """A face of the feat die, from 0 for the worst to BEST. Heroes and foes swap the two symbols."""
        if face < EYE:
            return face
        return BEST if (face == EYE) == self.is_foe else 0

    def kept(self, faces: Iterable[int]) -> int:
        return (min if self.favour < 0 else max)(faces, key=self.worth)

    def counted(self, die: int) -> int:
        return 0 if self.is_weary and die <= WEARY_FACES else die

    def succeeds(self, worth: int, pips: int) -> bool:
        if worth == 0 and self.is_miserable:
            return False
        return worth == BEST or worth + pips >= self.tn


class Roll(Record, frozen=True, kw_only=True):
    """The result of a roll. `feat` is the one of `feats` that was kept."""

    feats: tuple[int, ...]
    feat: int
    dice: tuple[int, ...]
    total: int
    tn: int
    is_success: bool
    is_weary: bool = False

    def __post_init__(self) -> None:
        if self.feat not in self.feats:
            raise ValueError("The feat die that was kept is not one that was rolled")

    @property
    def icons(self) -> int:
        return self.dice.count(ICON) if self.is_success else 0

    @property
    def is_eye(self) -> bool:
        return self.feat == EYE

    @property
    def summary(self) -> str:
        """Why it succeeded or failed: by its total, or by a symbol in spite of that."""
        if self.is_success == (self.total >= self.tn):
            return f"{self.total} against {self.tn}"
        return f"decided by {_SYMBOLS.get(self.feat, 'the feat die')}"

    @property
    def words(self) -> str:
        """The roll in a line, such as "7 + 6 + 2 = 15 against 14"."""
        feat = _SYMBOLS.get(self.feat, str(self.feat))
        dice = (f"({die})" if self.is_weary and die <= WEARY_FACES else str(die) for die in self.dice)
        is_plain = self.is_success == (self.total >= self.tn)
        return f"{' + '.join((feat, *dice))}{' = ' if is_plain else ', '}{self.summary}"


class Modifier(NamedTuple):
    """Success dice gained or lost, or the feat die favoured (1) or ill-favoured (-1), and why."""

    cause: str
    rule: RuleId
    dice: int = 0
    favour: int = 0

    @property
    def factor(self) -> Factor:
        if self.favour:
            return Factor(self.cause, "favoured" if self.favour > 0 else "ill-favoured", self.rule)
        return Factor(self.cause, f"{signed(self.dice)}d", self.rule)


HOPE = Modifier("Hope spent", HOPE_AND_HATE, 1)
HATE = Modifier("Hate spent", HOPE_AND_HATE, 1)


class PendingRoll(NamedTuple):
    """A roll about to be made: the unmodified pool, the factors that explain it, and the modifiers."""

    plain: Pool
    figures: tuple[Factor, ...]
    modifiers: tuple[Modifier, ...] = ()

    @property
    def pool(self) -> Pool:
        """Dice net out, to no fewer than none. Any mix of favoured and ill-favoured cancels."""
        dice = max(0, self.plain.dice + sum(modifier.dice for modifier in self.modifiers))
        favour = sum({modifier.favour for modifier in self.modifiers})
        return Pool(dice, self.plain.tn, favour, *self.plain[3:])

    @property
    def factors(self) -> tuple[Factor, ...]:
        weary = [Factor("Weary", "1 to 3 count 0", WEARY)] if self.plain.is_weary else []
        miserable = [Factor("Miserable", "the Eye fails", MISERABLE)] if self.plain.is_miserable else []
        return (*self.figures, *(modifier.factor for modifier in self.modifiers), *weary, *miserable)

    @property
    def headline(self) -> str:
        return f"{self.pool.dice}d against {self.plain.tn}"


def roll(pool: Pool, dice: Dice) -> Roll:
    feats = tuple(dice.roll(12) for _ in range(1 + abs(pool.favour)))
    rolled = tuple(dice.roll() for _ in range(pool.dice))
    feat, pips = pool.kept(feats), sum(map(pool.counted, rolled))
    return Roll(
        feats=feats,
        feat=feat,
        dice=rolled,
        total=pips + min(pool.worth(feat), 10),
        tn=pool.tn,
        is_success=pool.succeeds(pool.worth(feat), pips),
        is_weary=pool.is_weary,
    )


def ways(pool: Pool) -> int:
    """How many ways the dice can fall."""
    return int(12 ** (1 + abs(pool.favour)) * 6**pool.dice)


@cache
def successes(pool: Pool) -> dict[tuple[int, int], int]:
    """The ways to succeed, by the worth of the feat die and the number of icons."""
    throws = product(range(1, 13), repeat=1 + abs(pool.favour))
    feats = Counter(pool.worth(pool.kept(faces)) for faces in throws)
    found: Counter[tuple[int, int]] = Counter()
    for worth, feat_ways in feats.items():
        for (pips, icons), dice_ways in _throws(pool.dice, pool.is_weary).items():
            if pool.succeeds(worth, pips):
                found[worth, icons] += feat_ways * dice_ways
    return found


def chance(pool: Pool) -> Fraction:
    """The exact chance of success.

    >>> chance(Pool(dice=1, tn=14))
    Fraction(1, 6)
    """
    return Fraction(sum(successes(pool).values()), ways(pool))


def by_icons(pool: Pool) -> tuple[int, int, int, int]:
    """The ways to fail, and to succeed with no icon, with one, and with two or more."""
    found = [0, 0, 0]
    for (_, icons), count in successes(pool).items():
        found[min(icons, 2)] += count
    return ways(pool) - sum(found), found[0], found[1], found[2]


@cache
def _throws(dice: int, is_weary: bool) -> dict[tuple[int, int], int]:
    """The ways for so many success dice to fall, by their total and their icons."""
    if dice == 0:
        return {(0, 0): 1}
    pool = Pool(dice, 0, is_weary=is_weary)
    found: Counter[tuple[int, int]] = Counter()
    for ((pips, icons), count), die in product(_throws(dice - 1, is_weary).items(), range(1, 7)):
        found[pips + pool.counted(die), icons + (die == ICON)] += count
    return found


def skill_test(hero: Hero, skill: Skill, *modifiers: Modifier) -> PendingRoll:
    name, score = hero.attribute(skill)
    pool = Pool(hero.skill(skill), BASE_TN - score, 0, hero.is_weary, hero.is_miserable)
    rank = Factor(skill.capitalize(), f"{pool.dice}d", ROLL)
    return PendingRoll(pool, (rank, Factor(f"{name} {score}", f"TN {pool.tn}", TARGET_NUMBER)), modifiers)


def odds_of(test: PendingRoll, title: str, failure: str = "Failure", *results: str, detail: str = "") -> Odds:
    """The odds of a test. `results` tell of success with no icon, one, and more; the last covers the rest."""
    fails, *counts = by_icons(test.pool)
    results = results or ("Success",)
    counts[len(results) - 1 :] = [sum(counts[len(results) - 1 :])]
    captions = ("Pass", "1 icon", "2 icons")
    faces = [Face(0, "-", failure, "bad", fails, caption="Fail")]
    for icons, (words, count) in enumerate(zip(results, counts, strict=True)):
        tone: Tone = "best" if icons else "good"
        faces.append(Face(icons + 1, "+" * (icons + 1), words, tone, count, caption=captions[icons]))
    detail = detail or f"{percent(chance(test.pool))} to succeed"
    return Odds(title, test.headline, detail, test.factors, tuple(face for face in faces if face.ways))
