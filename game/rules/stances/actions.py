"""The actions of stance combat, public as `api.stances`. Heroes and foes are named by id.

`boost` spends one Hope, or one Hate, for one more success die.
"""

from typing import Literal

from game.rules.rule_set import Action
from game.rules.stances.position import Stance

# What success icons are to buy: whatever does most harm, Heavy Blow, Pierce, Fend Off or Shield Thrust.
Icons = Literal["best", "heavy", "pierce", "fend", "thrust"]


class ChooseCompany(Action, frozen=True):
    name: str


class ChooseWarband(Action, frozen=True):
    name: str


class EndPhase(Action, frozen=True):
    """Keep the stances as they are, make the default engagements, or pass for those not in close combat."""


class FighterAction(Action, frozen=True):
    fighter: str


# Stances and engagement


class TakeStance(FighterAction, frozen=True):
    stance: Stance


class Engage(FighterAction, frozen=True):
    """Set one of the deciding side's fighters against an enemy."""

    target: str


class StandBack(FighterAction, frozen=True):
    """Keep a foe out of close combat for this round."""


# Attacks and their alternatives


class Deed(FighterAction, frozen=True):
    """Uses up one of the fighter's actions, of which a hero has one a round."""


class Attack(Deed, frozen=True):
    """`seize` spends one Hate on a foe's seizing grip."""

    target: str
    ranged: bool = False
    boost: bool = False
    icons: Icons = "best"
    seize: bool = False


class IntimidateFoes(Deed, frozen=True):
    boost: bool = False


class RallyComrades(Deed, frozen=True):
    boost: bool = False


class ProtectCompanion(Deed, frozen=True):
    target: str
    boost: bool = False


class PrepareShot(Deed, frozen=True):
    boost: bool = False


class Flee(Deed, frozen=True):
    boost: bool = False


class Terrify(Deed, frozen=True):
    """Give up an attack, and spend Hate, to make the heroes afraid."""


# Knockback and healing


class GiveGround(FighterAction, frozen=True):
    """Halve the blow just taken, and give up the next action."""


class StandFirm(FighterAction, frozen=True):
    """Take the blow in full."""


class Heal(FighterAction, frozen=True):
    """After the fight, try to save a dying hero."""

    target: str
    boost: bool = False
