"""Heroes, foes and their war gear. Each holds all its own statistics, to pass from fight to fight."""

from typing import Literal, NamedTuple, get_args

from game.rules.cast_abilities import FoeAbility, HeroAbility
from game.rules.hexes import Record

Culture = Literal["man", "elf", "dwarf", "hobbit", "wizard"]
Skill = Literal[
    "awe", "athletics", "awareness", "enhearten", "travel", "healing", "scan", "explore", "stealth"
]  # fmt: skip
WeaponKind = Literal["sword", "axe", "spear", "bow", "other"]
# The "down" are out of Endurance, and the "lost" were left down on a field that the foes held.
Fate = Literal["fighting", "down", "dying", "dead", "lost", "fled"]

SKILLS: tuple[Skill, ...] = get_args(Skill)
MOST_RANK = 6
DYING_WOUNDS = 2


class CultureBonus(NamedTuple):
    """What a culture adds to Strength for Endurance, to Heart for Hope, and to Wits for Parry."""

    endurance: int = 20
    hope: int = 8
    parry: int = 12


CULTURE_BONUSES: dict[Culture, CultureBonus] = {
    "man": CultureBonus(),
    "elf": CultureBonus(),
    "wizard": CultureBonus(),
    "dwarf": CultureBonus(endurance=22, parry=10),
    "hobbit": CultureBonus(endurance=18, hope=10),
}


class Weapon(Record, frozen=True):
    name: str
    kind: WeaponKind
    damage: int
    injury: int
    load: int = 0


class Armour(Record, frozen=True):
    """A coat or a helm."""

    name: str
    dice: int
    load: int


class Shield(Record, frozen=True):
    name: str
    parry: int
    load: int


class Skills(Record, frozen=True):
    """Ranks. The first three go by Strength, the next three by Heart and the last three by Wits."""

    awe: int = 1
    athletics: int = 1
    awareness: int = 1
    enhearten: int = 1
    travel: int = 1
    healing: int = 1
    scan: int = 1
    explore: int = 1
    stealth: int = 1


class Fighter(Record, frozen=True, kw_only=True):
    id: str
    name: str
    emblem: str = ""
    weapon: Weapon
    rank: int
    bow: Weapon | None = None
    bow_rank: int = 0
    endurance: int
    wounds: int = 0
    fate: Fate = "fighting"

    @property
    def is_fighting(self) -> bool:
        return self.fate == "fighting"


class Hero(Fighter, frozen=True, kw_only=True):
    culture: Culture
    strength: int
    heart: int
    wits: int
    skills: Skills = Skills()
    armour: Armour | None = None
    helm: Armour | None = None
    shield: Shield | None = None
    hope: int
    shadow: int = 0
    fatigue: int = 0
    abilities: tuple[HeroAbility, ...] = ()

    @property
    def max_endurance(self) -> int:
        return self.strength + CULTURE_BONUSES[self.culture].endurance

    @property
    def max_hope(self) -> int:
        return self.heart + CULTURE_BONUSES[self.culture].hope

    @property
    def parry(self) -> int:
        """The target number of attacks on the hero, shield included."""
        return self.wits + CULTURE_BONUSES[self.culture].parry + (self.shield.parry if self.shield else 0)

    @property
    def protection(self) -> int:
        """The success dice rolled against a piercing blow."""
        return (self.armour.dice if self.armour else 0) + (self.helm.dice if self.helm else 0)

    @property
    def load(self) -> int:
        """War gear and fatigue. A dwarf counts half the Load of armour and helm, rounded up."""
        worn = (self.armour.load if self.armour else 0) + (self.helm.load if self.helm else 0)
        carried = (self.bow.load if self.bow else 0) + (self.shield.load if self.shield else 0)
        if self.culture == "dwarf":
            worn = (worn + 1) // 2
        return worn + carried + self.weapon.load + self.fatigue

    @property
    def is_weary(self) -> bool:
        return self.endurance <= self.load

    @property
    def is_miserable(self) -> bool:
        return self.shadow >= self.hope

    def skill(self, skill: Skill) -> int:
        rank: int = getattr(self.skills, skill)
        return rank

    def attribute(self, skill: Skill) -> tuple[str, int]:
        """The name and score of the attribute that a skill goes by."""
        attributes = (("Strength", self.strength), ("Heart", self.heart), ("Wits", self.wits))
        return attributes[SKILLS.index(skill) // 3]


class Foe(Fighter, frozen=True, kw_only=True):
    """Its Might is both its attacks in a round and the wounds that kill it."""

    kind: str
    level: int
    max_endurance: int
    might: int = 1
    hate: int
    max_hate: int
    parry: int = 0
    protection: int = 0
    is_large: bool = False
    abilities: tuple[FoeAbility, ...] = ()
