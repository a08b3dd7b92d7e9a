"""Weapons, armour and shields. A scenario holds the ones that it uses, and figures name them by id."""

from typing import Literal

from game.rules.hexes import Record
from game.rules.refusals import RuleId

WEAPON_ST = RuleId("skirmish-weapon-st")
HANDS = RuleId("skirmish-hands")
MELEE_WEAPONS = RuleId("skirmish-melee-weapons")

MOST_REACH = MOST_BLOWS = 4

# A natural weapon is part of a beast or monster, which has no hands for any other.
WeaponKind = Literal["hand", "dagger", "staff", "pole", "natural", "sling", "bow", "crossbow"]
_MISSILES = frozenset({"sling", "bow", "crossbow"})


def definite(name: str) -> str:
    """An item's name with its article, which a proper name does without.

    >>> definite("spear"), definite("Sting")
    ('the spear', 'Sting')
    """
    return name if name[:1].isupper() else f"the {name}"


class Damage(Record, frozen=True):
    """So many dice, plus or minus a number.

    >>> print(Damage(2, -1), Damage(3))
    2d-1 3d
    """

    dice: int
    plus: int = 0

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        return f"{self.dice}d{self.plus:+}" if self.plus else f"{self.dice}d"


class Weapon(Record, frozen=True, kw_only=True):
    id: str
    name: str
    kind: WeaponKind = "hand"
    damage: Damage
    st: int = 0  # the least starting ST that can wield it
    hands: int = 1
    can_be_thrown: bool = False
    reload: int = 0  # turns between shots
    quick_dx: int = 0  # from this adjDX it reloads a turn sooner or, if it needs no turn, shoots twice
    reach: int = 1  # in hexes
    blows: int = 1  # how many enemies one attack strikes at
    is_cast_only: bool = False  # points cannot buy it

    @property
    def is_missile(self) -> bool:
        return self.kind in _MISSILES


class Protection(Record, frozen=True, kw_only=True):
    id: str
    name: str
    is_shield: bool = False
    stops: int
    dx: int = 0
    ma: int | None = None  # the most that its wearer can have
    is_cast_only: bool = False  # points cannot buy it
