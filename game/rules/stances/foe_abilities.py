"""The foes' abilities: Thick hide, Fear, Seizing grip and Craven."""

from game.rules.dice import Dice
from game.rules.refusals import Reason, RuleId
from game.rules.stances.actions import Attack, Terrify
from game.rules.stances.events import Terrified
from game.rules.stances.fighters import Ability, Fighter, Foe
from game.rules.stances.position import Fight
from game.rules.stances.rolls import Modifier

FEAR = RuleId("stance-fear")
GRIP = RuleId("stance-seizing-grip")
HIDE_DICE = 2
FEAR_COST = 2
AFRAID = Modifier("Afraid", FEAR, favour=-1)
HELD = Modifier("Target is seized", GRIP, favour=1)

WORDS: dict[Ability, tuple[str, str]] = {
    "hide": ("Thick hide", f"When pierced, it spends 1 Hate for +{HIDE_DICE}d of armour."),
    "fear": (
        "Fear",
        f"For {FEAR_COST} Hate and an attack, the heroes’ next attacks are ill-favoured, unless rallied.",
    ),
    "grip": (
        "Seizing grip",
        "For 1 Hate, a hit seizes the hero, who cannot change stance or flee before landing a blow on it."
        " Attacks on a seized hero are favoured.",
    ),
    "craven": ("Craven", "It loses 1 Hate whenever it is intimidated."),
}


def uses_hide(fighter: Fighter) -> bool:
    """Whether it would spend Hate on its hide against a piercing blow."""
    return isinstance(fighter, Foe) and "hide" in fighter.abilities and fighter.hate > 0


def loses_hate(foe: Foe) -> bool:
    """Whether it would lose Hate by being intimidated."""
    return "craven" in foe.abilities and foe.hate > 0


def grip_fault(fight: Fight, attack: Attack) -> Reason | None:
    foe = fight[attack.fighter]
    if not isinstance(foe, Foe) or "grip" not in foe.abilities or attack.ranged:
        return Reason("Only a foe with a seizing grip can seize, and only in close combat.", GRIP)
    if foe.hate < 1 + attack.boost:
        return Reason(f"{foe.name} has too little Hate left.", GRIP)
    if fight.footing(attack.target).held_by:
        return Reason(f"{fight[attack.target].name} is seized already.", GRIP)
    return None


def fear_fault(fight: Fight, action: Terrify) -> Reason | None:
    foe = fight[action.fighter]
    if not isinstance(foe, Foe) or "fear" not in foe.abilities:
        return Reason(f"{foe.name} strikes no fear.", FEAR)
    if fight.state.is_afraid:
        return Reason("The heroes are afraid already.", FEAR)
    return Reason(f"It takes {FEAR_COST} Hate to strike fear.", FEAR) if foe.hate < FEAR_COST else None


def terrify(_: Fight, action: Terrify, _dice: Dice) -> list[Terrified]:
    return [Terrified(action.fighter, FEAR_COST)]
