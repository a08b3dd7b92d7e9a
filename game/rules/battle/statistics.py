"""Reads a battle's rolls and losses from its events, for the luck and loss statistics."""

from collections.abc import Iterator, Sequence
from functools import partial

from game.rules.battle import (
    burning,
    catapults,
    combat_results,
    culvert,
    fire,
    gates,
    ladders,
    melee_targets,
    oil,
    rally,
    shoring,
    tables,
    uncertain_help,
)
from game.rules.battle.combat_results import DIE, Attack, Harm, without_leader
from game.rules.battle.culvert import Blast
from game.rules.battle.events import Attacked
from game.rules.battle.position import Battle
from game.rules.battle.units import Unit
from game.rules.luck import Measure, RollResult, one_die
from game.rules.rule_set import Event
from game.rules.statistics import EventTally, Loss

HARM = Measure(
    "Harm done, in points",
    "By fire, melee, stones, oil and blasting fire. A unit destroyed counts its worth, and one disrupted "
    "half of it. Harm to one’s own, as in a repulse, is taken off.",
)
SIEGE_ROLLS = Measure(
    "Siege rolls made",
    "Good rolls at ladders, gates, walls, engines, fires and culverts, to rally, and for help.",
)


def _read(battle: Battle, event: Event) -> Iterator[RollResult | Loss]:
    side, units = battle.state.side, battle.state.units
    match event:
        case Attacked():
            troops = [units[id] for id in event.units if not units[id].is_leader]
            reckon = fire.build_attack if isinstance(event, fire.Fired) else melee_targets.build_attack
            gain = partial(_gain, battle, troops, reckon(battle, troops, event.target))
            yield one_die(side, HARM, event.die, [*map(gain, DIE)])
        case culvert.CulvertBreached():
            harms = (culvert.blast_harm(battle, Blast(event.unit), die) for die in DIE)
            gains = [_points(side, inside) + _points(side, on_top) for inside, on_top in harms]
            yield one_die(side, HARM, event.die, gains)
        case catapults.CatapultShot(aim="troops"):
            shot = catapults.Bombard(event.unit, event.target)
            gains = [_points(side, catapults.troop_harm(battle, shot, die)) for die in DIE]
            yield one_die(side, HARM, event.die, gains)
        case catapults.CatapultShot(aim="roofs"):
            yield one_die(side, SIEGE_ROLLS, event.die, [die >= tables.IGNITE_ON for die in DIE])
        case catapults.CatapultShot():
            yield one_die(side, SIEGE_ROLLS, event.die, [points > 0 for points in tables.STONE_DAMAGE])
        case oil.OilPoured():
            gains = [_points(side, oil.effect(battle, event.target, die)[1]) for die in DIE]
            yield one_die(side, HARM, event.die, gains)
        case (
            ladders.LadderPushed()
            | culvert.CulvertUndermined()
            | shoring.ShoringTried()
            | burning.FireFought()
            | rally.RallyTried()
            | uncertain_help.HelpAwaited()
        ):
            yield one_die(side, SIEGE_ROLLS, event.die, [die >= event.needed for die in DIE])
        case gates.GateBattered() if (gate := battle.gate(event.outer, event.inner)) and gate.points > 1:
            yield one_die(side, SIEGE_ROLLS, event.die, [die >= tables.HEAVY_BLOW_ON for die in DIE])
        case combat_results.Destroyed():
            lost = (battle.scenario.roster[id] for id in event.units)
            yield from (Loss(unit.side, unit.worth, unit.name) for unit in lost)


def _gain(battle: Battle, troops: Sequence[Unit], attack: Attack, die: int) -> float:
    done = (
        Harm(disrupted=tuple(without_leader(battle, troops))) if attack.is_repulse(die) else attack.harm(die)
    )
    return _points(battle.state.side, done)


def _points(side: str, done: Harm) -> float:
    """What some harm is worth to a side."""
    costs = [
        *((unit, unit.worth) for unit in done.destroyed),
        *((unit, unit.worth / 2) for unit in done.disrupted),
        *((unit, tables.WORTH_OF_A_GRADE) for unit in done.reduced),
    ]
    return sum(-cost if unit.side == side else cost for unit, cost in costs)


TALLY = EventTally("Worth of units lost", (HARM, SIEGE_ROLLS), _read, lambda army: army.break_point)
