"""Lists where each unit could end the phase, and what each place is worth to it whatever the others do."""

from functools import lru_cache, partial

from game.ai.battle.fields import UNREACHABLE
from game.ai.battle.goals import Goals
from game.ai.battle.grid import Grid
from game.ai.battle.situation import Situation
from game.ai.battle.values import power
from game.rules.battle import action_table, charge, melee_targets, movement, tables
from game.rules.battle.ladders import Climb
from game.rules.battle.units import Unit
from game.rules.dice import draw
from game.rules.lazy_table import LazyTable

INERTIA = 4  # a unit does not move for less
USUAL_POWER = 7
LEADER_PULL = 25  # percent
AS_GOOD = 24  # each game has its own choice among places whose values differ by less than this


class Choices:
    """One unit's."""

    def __init__(self, unit: Unit, start: int, costs: dict[int, int]) -> None:
        self.unit, self.start = unit, start
        self.costs = costs  # in movement points
        self.merits = dict.fromkeys(costs, 0)
        self.charges: set[int] = set()  # the cells in which it would end a charge
        self.can_fight = bool(unit.attack) and not melee_targets.fighter_fault(unit)

    def can_raise(self, foot: int) -> bool:
        """Whether it would have time to raise a ladder there."""
        unit = self.unit
        return (
            unit.is_foot
            and not unit.is_disrupted
            and self.costs[foot] + tables.RAISE_COST <= unit.points_left
        )


def staying(situation: Situation, unit: Unit) -> Choices:
    return Choices(unit, situation.cell(unit), {situation.cell(unit): 0})


def move_choices(situation: Situation, goals: Goals) -> list[Choices]:
    """A unit that has begun its move is taken to be where it belongs."""
    battle, number = situation.battle, situation.grid.cell
    everyone = {}
    for unit in situation.ours:
        costs = {unit.hex: 0} if unit.has_moved or unit.spent else movement.reach(battle, [unit]).cost
        duties = goals.duties.get(unit.id, {})
        cells = {
            number[hex]: cost
            for hex, cost in costs.items()
            if not (hex.level and cost) or number[hex] in duties
        }
        choices = everyone[unit.id] = Choices(unit, number[unit.hex], cells)
        if unit.is_charging:
            choices.charges.add(choices.start)
        elif "charge" in unit.abilities and len(costs) > 1:
            routes, near = movement.reach(battle, [unit]), battle.beside(situation.enemy)
            choices.charges = {
                number[hex] for hex in costs if hex in near and charge.is_charge(battle, routes.path(hex))
            }
    # A ladder is offered to the leaders and the best unit at its foot, and a siege tower to all.
    climbers: set[str] = set()
    for ladder in battle.state.ladders:
        below = [
            unit
            for unit in battle.stack(ladder.foot)
            if unit.side == situation.side and unit.id not in climbers
        ]
        for unit in sorted(below, key=lambda unit: -unit.worth):
            if unit.is_foot and action_table.is_legal(battle, Climb((unit.id,), ladder.top)):
                climbers.add(unit.id)
                for member in (unit, *(other for other in below if other.is_leader and not other.has_moved)):
                    everyone[member.id].costs.setdefault(number[ladder.top], member.move)
                if not ladder.tower:
                    break
    return _with_merits(situation, goals, list(everyone.values()))


def setup_choices(situation: Situation, goals: Goals) -> list[Choices]:
    """A unit that has left its first hex is taken to be where it belongs."""
    battle, grid = situation.battle, situation.grid
    taken = {situation.cell(unit) for unit in situation.theirs}
    everyone = []
    for unit in situation.ours:
        is_free = unit.area and unit.hex == battle.scenario.roster[unit.id].hex
        area = _room_in_theatre(grid, unit.area, unit.goes_on_walls) if is_free else []
        cells = [situation.cell(unit), *(cell for cell in area if cell not in taken)]
        choices = Choices(unit, cells[0], dict.fromkeys(cells, unit.move))
        choices.can_fight = False
        everyone.append(choices)
    return _with_merits(situation, goals, everyone)


@lru_cache(maxsize=16)
def _room_in_theatre(grid: Grid, area: str, on_foot: bool) -> list[int]:
    theatre = {grid.hexes[cell] for cell in grid.theatre}
    return [grid.cell[hex] for hex in grid.ground.standing_room(area, on_foot) if hex in theatre]


@lru_cache(maxsize=4)
def _likings(seed: int) -> LazyTable[int, int]:
    return LazyTable(partial(draw, AS_GOOD, "place", seed))


def _with_merits(situation: Situation, goals: Goals, everyone: list[Choices]) -> list[Choices]:
    weights, grid = situation.weights, situation.grid
    narrow = {foot for foot, _ in situation.ladders}
    narrow.update(
        side.start
        for cell in situation.enemy_stacks
        for side in grid.sides[cell]
        if not situation.is_held(side.start)
    )
    likings = _likings(situation.seed)
    for choices in everyone:
        unit, start = choices.unit, choices.start
        merits = choices.merits = {
            cell: likings[cell] - INERTIA * (cell != start) - goals.avoided.get(cell, 0)
            for cell in choices.costs
        }
        if len(merits) == 1:
            continue
        if march := goals.marches.get(unit.id):
            share = LEADER_PULL if unit.is_leader else weights.archer_pull if unit.is_archer else 100
            if unit.attack and not (unit.is_ram or unit.fire):
                share = 100 * power(unit) // USUAL_POWER
            pull, field, keeps_to = march.pull * share // 100, march.field, march.keeps_to
            here = field[start]
            for cell in merits if here < UNREACHABLE else ():
                merits[cell] += pull * max(-2 * unit.move, here - field[cell])
            for cell in merits if keeps_to is not None else ():
                if keeps_to is not None and cell not in keeps_to and not situation.is_held(cell):
                    merits[cell] -= weights.sally * situation.values.future // 100
        for cell, duty in goals.duties.get(unit.id, {}).items():
            if cell in merits:
                merits[cell] += duty.value
        if unit.fire and situation.values.turns_left:
            for cell in narrow.intersection(merits):
                merits[cell] -= weights.in_the_way
    return everyone
