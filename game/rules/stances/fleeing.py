"""Fleeing: freely from the rear, or by a roll from Defensive."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.odds import Odds
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.stances import attacks
from game.rules.stances import events as ev
from game.rules.stances.actions import Attack, Flee
from game.rules.stances.foe_abilities import GRIP
from game.rules.stances.position import Fight
from game.rules.stances.rolls import PendingRoll, odds_of, roll

FLEEING = RuleId("stance-fleeing")


def candidates(_: Fight, id: str) -> list[Flee]:
    return [Flee(id), Flee(id, boost=True)]


def fault(fight: Fight, flee: Flee) -> Reason | None:
    id, footing = flee.fighter, fight.footing(flee.fighter)
    if id in fight.state.foes and not footing.stands_back:
        return Reason("Only a foe that stood back can flee.", FLEEING)
    if id in fight.state.heroes and footing.stance not in ("defensive", "rearward"):
        return Reason("A hero can flee only from Defensive or Rearward.", FLEEING)
    if footing.held_by:
        words = f"{fight[id].name} is seized, and cannot flee before landing a blow on the holder."
        return Reason(words, GRIP)
    is_wasted = flee.boost and not trial(fight, flee)
    return Reason("Leaving from the rear takes no roll.", FLEEING) if is_wasted else None


def trial(fight: Fight, flee: Flee) -> PendingRoll | None:
    """A Defensive hero's attack roll, against whichever foe in reach is easiest. Others need no roll."""
    id = flee.fighter
    if fight.stance(id) != "defensive":
        return None
    easiest = min(attacks.targets(fight, id, False), key=lambda foe: fight[foe].parry)
    return attacks.trial(fight, Attack(id, easiest, boost=flee.boost))


def odds(fight: Fight, flee: Flee) -> Odds | None:
    test, name = trial(fight, flee), fight[flee.fighter].name
    return test and odds_of(test, f"{name} tries to flee", "Stays in the fight", "Gets away")


def resolve(fight: Fight, flee: Flee, dice: Dice) -> Iterator[Event]:
    if test := trial(fight, flee):
        rolled = roll(test.pool, dice)
        yield ev.FlightTried(fighter=flee.fighter, roll=rolled, spent=int(flee.boost))
        if not rolled.is_success:
            return
    yield ev.Fled(flee.fighter)
