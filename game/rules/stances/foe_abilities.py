"""What the greater foes can do with their Hate, and the weakness of the lesser."""

from game.rules.stances.actions import Attack
from game.rules.stances.fighters import Ability, Fighter, Foe
from game.rules.stances.position import Fight
from game.rules.stances.rolls import Modifier

HIDE_DICE = 2
FEAR_COST = 2
FEAR = Modifier("Afraid", favour=-1)
HELD = Modifier("Target is seized", favour=1)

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


def hardens(fighter: Fighter) -> bool:
    """Whether it would spend Hate on its hide against a piercing blow."""
    return isinstance(fighter, Foe) and "hide" in fighter.abilities and fighter.hate > 0


def is_cowed(foe: Foe) -> bool:
    """Whether it would lose Hate by being intimidated."""
    return "craven" in foe.abilities and foe.hate > 0


def grip_fault(fight: Fight, attack: Attack) -> str | None:
    foe = fight[attack.fighter]
    if not isinstance(foe, Foe) or "grip" not in foe.abilities or attack.ranged:
        return "Only a foe with a seizing grip can seize, and only in close combat."
    if foe.hate < 1 + attack.boost:
        return f"{foe.name} has too little Hate left."
    if fight.footing(attack.target).held_by:
        return f"{fight[attack.target].name} is seized already."
    return None


def fear_fault(fight: Fight, id: str) -> str | None:
    foe = fight[id]
    if not isinstance(foe, Foe) or "fear" not in foe.abilities:
        return f"{foe.name} strikes no fear."
    if fight.state.is_afraid:
        return "The heroes are afraid already."
    return f"It takes {FEAR_COST} Hate to strike fear." if foe.hate < FEAR_COST else None
