"""`Odds`: what a player is shown before a roll, with each modifier and what each die face does."""

from fractions import Fraction
from typing import Literal, NamedTuple, Self

from game.rules.refusals import RuleId

# How a result looks to the one who rolls.
Tone = Literal["bad", "none", "good", "best"]


class _CauseAndEffect(NamedTuple):
    cause: str
    effect: str


class Factor(_CauseAndEffect):
    """One figure or modifier: ("Behind the parapet", "armour +1"). It unpacks as a pair, without `rule`."""

    rule: RuleId

    def __new__(cls, cause: str, effect: str, rule: RuleId) -> Self:
        factor = super().__new__(cls, cause, effect)
        factor.rule = rule
        return factor

    def __getnewargs__(self) -> tuple[str, str, RuleId]:
        return self.cause, self.effect, self.rule


class Face(NamedTuple):
    """One way for the dice to fall. `mark` is the result in a letter or two, `words` in full."""

    roll: int
    mark: str
    words: str
    tone: Tone
    ways: int = 1
    up_to: int | None = None  # the last of a run of totals that begins with `roll`
    caption: str = ""  # in place of the roll, for a result that no one total stands for

    @property
    def label(self) -> str:
        """The roll or rolls, such as "6–11"."""
        return self.caption or (str(self.roll) if self.up_to is None else f"{self.roll}–{self.up_to}")


class Odds(NamedTuple):
    title: str
    headline: str
    detail: str
    factors: tuple[Factor, ...]
    faces: tuple[Face, ...]

    @property
    def chances(self) -> dict[str, Fraction]:
        """The exact chance of each distinct result, in the order of the faces."""
        total = sum(face.ways for face in self.faces)
        chances: dict[str, Fraction] = {}
        for face in self.faces:
            chances[face.words] = chances.get(face.words, 0) + Fraction(face.ways, total)
        return chances


def percent(chance: Fraction) -> str:
    """Only what is certain rounds to 0% or 100%.

    >>> [percent(Fraction(ways, 216)) for ways in (0, 1, 108, 215, 216)]
    ['0%', '1%', '50%', '99%', '100%']
    """
    rounded = round(chance * 100)
    return f"{min(max(rounded, 1), 99) if 0 < chance < 1 else rounded}%"
