"""The foes' abilities: Thick hide, Fear, Seizing grip and Craven."""

from game.rules.cast_abilities import FoeAbility
from game.rules.dice import Dice
from game.rules.refusals import Reason, RuleId
from game.rules.stances import hero_abilities
from game.rules.stances.actions import Attack, Terrify
from game.rules.stances.events import Terrified
from game.rules.stances.fighters import Fighter, Foe
from game.rules.stances.position import Fight
from game.rules.stances.rolls import Modifier

FEAR = RuleId("stance-fear")
GRIP = RuleId("stance-seizing-grip")
HIDE_DICE = 2
FEAR_COST = 2
AFRAID = Modifier("Afraid", FEAR, favour=-1)
HELD = Modifier("Target is seized", GRIP, favour=1)

WORDS: dict[FoeAbility, str] = {
    "hide": f"When pierced, it spends 1 Hate for +{HIDE_DICE}d of armour.",
    "fear": f"For {FEAR_COST} Hate and an attack, the heroes’ next attacks are ill-favoured, unless rallied.",
    "grip": "For 1 Hate, a hit seizes the hero, who cannot change stance or flee before landing a blow on it."
    " Attacks on a seized hero are favoured.",
    "craven": "It loses 1 Hate whenever it is intimidated.",
}


def is_afraid(fight: Fight, hero: str) -> bool:
    return fight.state.is_afraid and not hero_abilities.has(fight[hero], "flame")


def uses_hide(fighter: Fighter) -> bool:
    """Whether it would spend Hate on its hide against a piercing blow."""
    return isinstance(fighter, Foe) and "hide" in fighter.abilities and fighter.hate > 0


def grip_fault(fight: Fight, attack: Attack) -> Reason | None:
    foe = fight[attack.fighter]
    if not isinstance(foe, Foe) or "grip" not in foe.abilities or attack.ranged:
        return Reason("Only a foe with a seizing grip can seize, and only in close combat.", GRIP)
    if foe.hate < 1 + attack.boost:
        return Reason(f"{foe.name} has too little Hate left.", GRIP)
    if fight.footing(attack.target).held_by:
        return Reason(f"{fight[attack.target].name} is seized already.", GRIP)
    if hero_abilities.has(hero := fight[attack.target], "hold-fast"):
        return Reason(f"{hero.name} holds fast, and cannot be seized.", hero_abilities.RULES["hold-fast"])
    return None


def fear_fault(fight: Fight, action: Terrify) -> Reason | None:
    foe = fight[action.fighter]
    if not isinstance(foe, Foe) or "fear" not in foe.abilities:
        return Reason(f"{foe.name} strikes no fear.", FEAR)
    if fight.state.is_afraid:
        return Reason("The heroes are afraid already.", FEAR)
    if hero := hero_abilities.bars_the_way(fight, foe.id):
        return Reason(
            f"{hero.name} bars its way, and it cannot strike fear.", hero_abilities.RULES["secret-fire"]
        )
    return Reason(f"It takes {FEAR_COST} Hate to strike fear.", FEAR) if foe.hate < FEAR_COST else None


def terrify(_: Fight, action: Terrify, _dice: Dice) -> list[Terrified]:
    return [Terrified(action.fighter, FEAR_COST)]
