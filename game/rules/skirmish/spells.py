"""The spells that a wizard may know."""

from typing import Literal, NamedTuple

from game.rules.refusals import RuleId
from game.rules.skirmish.weapons import Damage

CASTING = RuleId("skirmish-casting")

# A missile is shot at a figure, a charm is thrown on anyone and a curse on an enemy, a work fills a
# hex, and a creature appears in one.
SpellKind = Literal["missile", "charm", "curse", "flash", "work", "creature"]

MOST_POWER = 3
CREATION_RANGE = 4
CREATION_TURNS = 12
BRIDGE_COST = 5
# All that an opponent is told of the spell behind a conjured creature.
UNKNOWN = "unknown"


class Spell(NamedTuple):
    id: str
    name: str
    kind: SpellKind
    iq: int
    cost: int  # of a missile, for each point of power
    text: str
    upkeep: int = 0
    damage: Damage = Damage(0)  # for each point of power


SPELLS = {
    spell.id: spell
    for spell in (
        Spell("fist", "Fist", "missile", 8, 1, "An unseen blow: 1d-2 for each ST.", damage=Damage(1, -2)),
        Spell("fireball", "Fireball", "missile", 12, 1, "Flame: 1d-1 for each ST.", damage=Damage(1, -1)),
        Spell("lightning", "Lightning", "missile", 14, 1, "A bolt: 1d for each ST.", damage=Damage(1)),
        Spell("blur", "Blur", "charm", 8, 1, "Attacks on the subject are at -4.", upkeep=1),
        Spell("drop-weapon", "Drop weapon", "curse", 8, 1, "A weapon, or else a shield, is let fall."),
        Spell("trip", "Trip", "curse", 10, 2, "The victim falls, perhaps over a brink. Double from ST 30."),
        Spell("dazzle", "Dazzle", "flash", 10, 3, "Everyone else is at -3 DX for three turns."),
        Spell("stone-flesh", "Stone flesh", "charm", 13, 2, "The subject stops 4 more damage.", upkeep=1),
        Spell("fire", "Fire", "work", 9, 1, "A hex burns: 2 damage in passing, 4 to whoever stays."),
        Spell("wall", "Wall", "work", 11, 2, "An empty hex turns solid."),
        Spell("summon-wolf", "Summon wolf", "creature", 9, 2, "A wolf of flesh and blood.", upkeep=1),
        Spell("image", "Image", "creature", 8, 1, "The mere look of a wolf, which any touch dispels."),
        Spell("illusion", "Illusion", "creature", 11, 2, "A wolf that kills, unless it is disbelieved."),
    )
}  # fmt: skip
