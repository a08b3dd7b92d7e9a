"""Damage, knockback, wounds, and healing the dying."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.odds import Odds
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.stances import events as ev
from game.rules.stances import foe_abilities, hero_abilities
from game.rules.stances.actions import GiveGround, Heal, StandFirm
from game.rules.stances.fighters import DYING_WOUNDS, Foe, Hero, Weapon
from game.rules.stances.position import Blow, Fight
from game.rules.stances.rolls import HOPE, PendingRoll, Pool, odds_of, roll, skill_test

PIERCING_BLOWS = RuleId("stance-piercing-blows")
KNOCKBACK = RuleId("stance-knockback")
HEALING = RuleId("stance-healing")
# A hero is always offered knockback against this much damage.
HEAVY = 9


def armour(fight: Fight, target: Hero | Foe, weapon: Weapon) -> Pool:
    """The roll against a piercing blow."""
    if isinstance(target, Hero):
        return Pool(target.protection, weapon.injury, 0, target.is_weary, target.is_miserable)
    dice = target.protection + foe_abilities.HIDE_DICE * foe_abilities.uses_hide(target)
    return Pool(dice, weapon.injury, 0, fight.footing(target.id).is_weary, False, True)


def wounds_left(fighter: Hero | Foe) -> int:
    """How many more wounds would put a fighter out of the fight."""
    return (DYING_WOUNDS if isinstance(fighter, Hero) else fighter.might) - fighter.wounds


def halved(damage: int) -> int:
    return (damage + 1) // 2


def land_hit(fight: Fight, id: str, damage: int) -> Iterator[Event]:
    """A hit lands, or waits for its hero's choice if giving ground could matter."""
    hero = fight.state.heroes.get(id)
    if hero and wounds_left(hero) and not fight.footing(id).gave_ground and _is_worth_asking(hero, damage):
        yield ev.BlowPending(Blow(id, damage, fight.state.phase))
        yield ev.PlayPassed("knockback", fight.scenario.players)
    else:
        yield from _hurt(fight, id, damage)


def hero_hit(fight: Fight) -> list[str]:
    return [fight.state.blow.hero] if fight.state.blow else []


def knockback_fault(fight: Fight, action: GiveGround | StandFirm) -> Reason | None:
    is_hit = action.fighter in hero_hit(fight)
    return None if is_hit else Reason(f"It was not {fight[action.fighter].name} who was hit.", KNOCKBACK)


def take_blow(fight: Fight, action: GiveGround | StandFirm, _: Dice) -> Iterator[Event]:
    blow, gives_ground = fight.state.blow, isinstance(action, GiveGround)
    assert blow
    if gives_ground:
        yield ev.GaveGround(blow.hero)
    yield from _hurt(fight, blow.hero, halved(blow.damage) if gives_ground else blow.damage)
    yield ev.PlayPassed(blow.phase, fight.scenario.loremaster)


def dying(fight: Fight) -> list[str]:
    return [hero.id for hero in fight.state.heroes.values() if hero.fate == "dying"]


def healers(fight: Fight) -> list[str]:
    return [hero.id for hero in fight.heroes]


def heal_candidates(fight: Fight, healer: str) -> list[Heal]:
    return [Heal(healer, target, boost) for target in dying(fight) for boost in (False, True)]


def heal_fault(fight: Fight, action: Heal) -> Reason | None:
    return None if action.target in dying(fight) else Reason("Only a dying hero needs tending.", HEALING)


def heal_odds(fight: Fight, action: Heal) -> Odds:
    healer, name = fight[action.fighter].name, fight[action.target].name
    return odds_of(healing(fight, action), f"{healer} tends {name}", f"{name} dies", f"{name} lives")


def heal(fight: Fight, action: Heal, dice: Dice) -> Iterator[Event]:
    rolled = roll(healing(fight, action).pool, dice)
    yield ev.Tended(fighter=action.fighter, target=action.target, roll=rolled, spent=int(action.boost))
    if not rolled.is_success:
        yield ev.Fell(action.target, "dead")


def healing(fight: Fight, action: Heal) -> PendingRoll:
    healer, modifiers = fight.state.heroes[action.fighter], [HOPE] if action.boost else []
    if hero_abilities.has(healer, "healer"):
        modifiers.insert(0, hero_abilities.modifier("healer", hero_abilities.HEALER_DICE))
    return skill_test(healer, "healing", *modifiers)


def _is_worth_asking(hero: Hero, damage: int) -> bool:
    """Whether half the blow would leave the hero standing, and spare it a fall, Weariness or a heavy loss."""
    full, half = hero.endurance - damage, hero.endurance - halved(damage)
    return half > 0 and (full <= 0 or full <= hero.load < half or damage >= HEAVY)


def _hurt(fight: Fight, id: str, damage: int) -> Iterator[Event]:
    yield ev.Hurt(id, damage)
    fighter = fight[id]
    if not wounds_left(fighter) or not fighter.endurance:
        yield ev.Fell(id, "dead" if isinstance(fighter, Foe) else "down" if wounds_left(fighter) else "dying")
        yield from hero_abilities.despair(fight, fighter)
