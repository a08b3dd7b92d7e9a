"""Keeps safe a leader whose death would score for the enemy, or lose the battle."""

from game.ai.battle.fields import UNREACHABLE
from game.ai.battle.goals import Goals, March
from game.ai.battle.situation import Situation
from game.ai.battle.values import KINGS_PRICE, power
from game.rules.battle.units import Unit

KINGS_PULL = 8  # times that of his guard, since leaders heed a march little


def guard_kings(goals: Goals, situation: Situation) -> None:
    """While his side is the weaker, a king in danger goes to an inner stronghold with one unit."""
    kings = [
        unit for unit in situation.ours if unit.is_leader and situation.values.bounty(unit) >= KINGS_PRICE
    ]
    if not kings or sum(map(power, situation.ours)) >= sum(map(power, situation.theirs)):
        return
    refuges = [
        situation.grid.cell[objective.hex]
        for region, is_held in zip(situation.regions.all, situation.holds, strict=True)
        if is_held and region.behind is not None
        for objective in region.objectives
    ]
    gates = tuple(situation.gates(situation.side))
    for king in filter(lambda king: _is_in_danger(situation, king), kings if refuges else ()):
        cell = situation.cell(king)
        field = min((situation.grid.walk_to(refuge, gates) for refuge in refuges), key=lambda way: way[cell])
        troops = [unit for unit in situation.ours if unit.is_foot and not unit.is_disrupted]
        if troops and field[cell] < UNREACHABLE:
            to_king, pull = situation.grid.walk_to(cell, gates), situation.weights.engine_pull
            guard = min(troops, key=lambda unit: (to_king[situation.cell(unit)], -unit.armour))
            reason = f"Take {king.name} to safety: his death would cost too much."
            goals.marches[king.id] = March(field, KINGS_PULL * pull, reason)
            goals.marches[guard.id] = March(field, pull, reason)


def _is_in_danger(situation: Situation, king: Unit) -> bool:
    """Whether he is wounded, or is anywhere but in an outer ward that the enemy has yet to enter."""
    number = situation.regions.of_cell.get(situation.cell(king))
    if number is None or king.grade < situation.battle.scenario.roster[king.id].grade:
        return True
    return situation.regions.all[number].behind is not None or situation.inside[number][1] > 0
