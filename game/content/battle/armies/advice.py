"""What is unwise about an army that may take the field."""

from collections.abc import Iterator, Sequence

from game.content.battle.armies.allowance import Allowance
from game.content.battle.armies.lists import Purchase
from game.rules.battle.units import Unit
from game.rules.text import counted

FEW_LADDERS = 3


def doubts(allowed: Allowance, army: Purchase, units: Sequence[Unit]) -> Iterator[str]:
    """The gravest first. `units` are the army's counters."""
    people, task, everyone = allowed.people, allowed.task, [*units, *allowed.kept]
    troops = [unit for unit in everyone if unit.attack and not unit.arrives_by]
    if task.role == "besieger":
        yield from _siege_doubts(allowed, everyone)
    if task.role != "field" and 2 * sum(unit.is_foot for unit in troops) < len(troops):
        yield "Only foot can go on a wall, and most of this army is not foot."
    for id, item in people.items.items():
        if army.get(id) and (reason := task.why_useless(item)):
            yield f"{item.name}: wasted. {reason}"
    if troops and all(unit.is_archer for unit in troops):
        yield "Nobody stands in front of the archers."
    if not any(unit.is_leader for unit in everyone):
        yield "No leader. Troops who have one are never disrupted."
    left = allowed.points - people.cost(army)
    if left >= min(recruit.cost for recruit in people.recruits.values() if recruit.unit.attack):
        yield f"{counted(left, 'point')} unspent. They count for nothing in the battle."


def _siege_doubts(allowed: Allowance, units: Sequence[Unit]) -> Iterator[str]:
    ladders, task = sum(unit.has_ladder for unit in units), allowed.task
    other_ways = sum(
        (unit.is_ram and task.has_gate)
        or (unit.has_blasting_fire and task.has_culvert)
        or bool({"siege-tower", "catapult"} & {*unit.abilities})
        for unit in units
    )
    if not ladders + other_ways:
        yield "No way over the wall. Buy ladders, or an engine."
    elif ladders + other_ways < FEW_LADDERS:
        yield "Few ways over the wall, and the garrison can watch them all. Buy more ladders."
