"""Reads rolls and losses from a fight's events, for the statistics of luck and losses."""

from collections.abc import Iterator

from game.rules.luck import HITS, OTHER_ROLLS, Measure, RollResult, success_roll
from game.rules.rule_set import Event
from game.rules.stances import attacks, fleeing, special_actions
from game.rules.stances import events as ev
from game.rules.stances.actions import Attack, Flee, IntimidateFoes
from game.rules.stances.fighters import Hero
from game.rules.stances.position import Fight
from game.rules.stances.rolls import Pool, chance
from game.rules.statistics import EventTally, Loss

ARMOUR = Measure("Piercing blows turned", "Each roll of armour against a piercing blow.")


def _read(fight: Fight, event: Event) -> Iterator[RollResult | Loss]:
    match event:
        case ev.Rolled(fighter=id):
            measure = {ev.Attacked: HITS, ev.Pierced: ARMOUR}.get(type(event), OTHER_ROLLS)
            yield success_roll(fight.side_of(id), measure, event.roll.is_success, chance(_pool(fight, event)))
        case ev.Hurt(fighter=id):
            yield Loss(fight.side_of(id), min(event.damage, fight[id].endurance))
        case ev.Fell(fighter=id) if fight[id].is_fighting:
            yield Loss(fight.side_of(id), fight[id].endurance, fight[id].name)


def _pool(fight: Fight, event: ev.Rolled) -> Pool:
    """The pool that was rolled. An event does not say if two feat dice were favoured or ill-favoured."""
    roller, roll, test = fight[event.fighter], event.roll, None
    if isinstance(event, ev.Attacked):
        test = attacks.trial(fight, Attack(roller.id, event.target, ranged=event.is_ranged))
    elif isinstance(event, ev.FlightTried):
        test = fleeing.trial(fight, Flee(roller.id))
    elif isinstance(event, ev.Intimidated):
        test = special_actions.trial(fight, IntimidateFoes(roller.id))
    pool = Pool(len(roll.dice), roll.tn, test.pool.favour if test else 0, roll.is_weary)
    if isinstance(roller, Hero):
        return pool._replace(is_miserable=roller.is_miserable)
    return pool._replace(is_foe=True)


TALLY = EventTally("Endurance lost", (HITS, ARMOUR, OTHER_ROLLS), _read)
