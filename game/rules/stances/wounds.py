"""Endurance, knockback, wounds, and the saving of the dying."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.odds import Odds
from game.rules.rule_set import Event
from game.rules.stances import events as ev
from game.rules.stances import foe_abilities
from game.rules.stances.actions import Heal
from game.rules.stances.fighters import DYING_WOUNDS, Foe, Hero, Weapon
from game.rules.stances.position import Blow, Fight
from game.rules.stances.rolls import HOPE, Pool, Trial, odds_of, roll, skill_test

# A blow as heavy as this is always worth a question.
HEAVY = 9


def armour(fight: Fight, target: Hero | Foe, weapon: Weapon) -> Pool:
    """The roll against a piercing blow."""
    if isinstance(target, Hero):
        return Pool(target.protection, weapon.injury, 0, target.is_weary, target.is_miserable)
    dice = target.protection + foe_abilities.HIDE_DICE * foe_abilities.hardens(target)
    return Pool(dice, weapon.injury, 0, fight.footing(target.id).is_weary, False, True)


def to_go(fighter: Hero | Foe) -> int:
    """How many more wounds would put someone out of the fight."""
    return (DYING_WOUNDS if isinstance(fighter, Hero) else fighter.might) - fighter.wounds


def halved(damage: int) -> int:
    return (damage + 1) // 2


def strike(fight: Fight, id: str, damage: int) -> Iterator[Event]:
    """A hit lands, or waits for its hero's choice if giving ground could matter."""
    hero = fight.state.heroes.get(id)
    if hero and to_go(hero) and not fight.footing(id).gave_ground and _is_worth_asking(hero, damage):
        yield ev.BlowHung(Blow(id, damage, fight.state.phase))
        yield ev.PlayPassed("knockback", fight.scenario.players)
    else:
        yield from _hurt(fight, id, damage)


def take(fight: Fight, blow: Blow, gives_ground: bool) -> Iterator[Event]:
    if gives_ground:
        yield ev.GaveGround(blow.hero)
    yield from _hurt(fight, blow.hero, halved(blow.damage) if gives_ground else blow.damage)
    yield ev.PlayPassed(blow.phase, fight.scenario.loremaster)


def dying(fight: Fight) -> list[str]:
    return [hero.id for hero in fight.state.heroes.values() if hero.fate == "dying"]


def healing_fault(fight: Fight, heal: Heal) -> str | None:
    return None if heal.target in dying(fight) else "Only a dying hero needs tending."


def healing_odds(fight: Fight, heal: Heal) -> Odds:
    name = fight[heal.target].name
    return odds_of(
        _healing(fight, heal), f"{fight[heal.fighter].name} tends {name}", f"{name} dies", f"{name} lives"
    )


def tend(fight: Fight, heal: Heal, dice: Dice) -> Iterator[Event]:
    fallen = roll(_healing(fight, heal).pool, dice)
    yield ev.Tended(fighter=heal.fighter, target=heal.target, roll=fallen, spent=int(heal.boost))
    if not fallen.is_success:
        yield ev.Fell(heal.target, "dead")


def _healing(fight: Fight, heal: Heal) -> Trial:
    return skill_test(fight.state.heroes[heal.fighter], "healing", *[HOPE] * heal.boost)


def _is_worth_asking(hero: Hero, damage: int) -> bool:
    """Whether half the blow would leave the hero standing, and spare it a fall, Weariness or a heavy loss."""
    full, half = hero.endurance - damage, hero.endurance - halved(damage)
    return half > 0 and (full <= 0 or full <= hero.load < half or damage >= HEAVY)


def _hurt(fight: Fight, id: str, damage: int) -> Iterator[Event]:
    yield ev.Hurt(id, damage)
    fighter = fight[id]
    if not to_go(fighter) or not fighter.endurance:
        yield ev.Fell(id, "dead" if isinstance(fighter, Foe) else "down" if to_go(fighter) else "dying")
