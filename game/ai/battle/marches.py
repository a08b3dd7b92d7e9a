"""Turns a plan into this turn's goals, by giving each unit a way to march."""

from game.ai.battle.assault import choose_assault, climbing_costs, fetch_ladders, ladder_sites
from game.ai.battle.duties import add_duties
from game.ai.battle.engines import send_catapults, send_rams_and_fire, send_towers
from game.ai.battle.fields import Edge, Field, adjusted, at_least
from game.ai.battle.goals import Goals, March
from game.ai.battle.kings import guard_kings
from game.ai.battle.posts import ground_goals
from game.ai.battle.situation import Situation
from game.ai.battle.strategy import Mission, Plan
from game.ai.battle.threats import Threats
from game.ai.battle.values import POINT
from game.rules.battle.units import Unit
from game.rules.board import mid_sentence

# In movement points
RESERVE_WITHIN = 2  # of the post that it supports
LEAST_NEED = 10  # how much further off a post seems when it needs nobody
RICHEST = 8  # how much further off an objective of no points seems
SHUT_GATE = 12
WAITING = 40  # how much further off a gate seems to those who can only wait for it to open
NEED_PER_STEP = 100
DETACH_VALUE, DETACH_TURNS = 240, 3  # a unit is sent to a post of this value, within so many turns' march
STAND_OFF, MOST_FORWARD = 4, 5  # hexes from the enemy, and from what is held
SURE_LEAD = 15  # points, besides 2 for each turn left


def goals_for(situation: Situation, plan: Plan, threats: Threats) -> Goals:
    defended = [mission.region for mission in plan.missions if mission.is_holding]
    goals = ground_goals(situation, threats, defended)
    sure = POINT * (SURE_LEAD + 2 * situation.values.turns_left)
    goals.caution += situation.weights.protects_lead * max(-sure, min(sure, plan.lead)) // sure
    if plan.missions and not plan.missions[0].is_holding:
        goals.caution = goals.caution * situation.weights.assault_caution // 100
    for_towers = Goals()
    crossings = send_towers(for_towers, situation)
    for mission in plan.missions if situation.values.turns_left else ():
        if mission.is_holding:
            _hold(goals, situation, mission, threats)
        else:
            _attack(goals, situation, mission, crossings)
        _detach(goals, situation, mission)
    goals.marches |= for_towers.marches
    goals.duties |= for_towers.duties
    send_rams_and_fire(goals, situation)
    send_catapults(goals, situation)
    add_duties(goals, situation)
    guard_kings(goals, situation)
    return goals


def name_of(situation: Situation, mission: Mission) -> str:
    """A region goes by the name of its richest objective, and by one behind its wall if it can."""
    region, cell = mission.region, situation.grid.cell
    line = {inside for _, inside in region.entries if region.is_walled}
    if region.objectives:
        goal = max(region.objectives, key=lambda goal: (cell[goal.hex] not in line, goal.points))
        return mid_sentence(goal.name)
    return "the stronghold" if region.entries else "the enemy"


def _hold(goals: Goals, situation: Situation, mission: Mission, threats: Threats) -> None:
    """Make for intruders, and for the posts that most need help. The rest wait close behind."""
    region, weights = mission.region, situation.weights
    costs = {
        situation.grid.cell[objective.hex]: LEAST_NEED + RESERVE_WITHIN for objective in region.objectives
    }
    for cell, post in goals.posts.items():
        if cell in region.cells:
            armour = sum([unit.armour for unit in situation.battle.stack(situation.grid.hexes[cell])])
            attack = sum([approach.force for approach in threats.exposure(cell).approaches]) // 100
            need = post.value * min(6, attack // armour) // 6 if armour else post.value
            costs[cell] = max(0, LEAST_NEED - need // NEED_PER_STEP)
    if not region.entries:
        costs = {_forward_of(situation, cell): 0 for cell in sorted(region.cells)}
    costs |= {cell: 0 for cell in situation.enemy_stacks if cell in region.cells}
    costs = costs or dict.fromkeys(sorted(region.cells), 0)
    floor = min(costs.values()) + RESERVE_WITHIN
    name = name_of(situation, mission)
    fields: dict[bool, Field] = {}
    for unit in mission.units:
        on_foot, cell = unit.goes_on_walls, situation.cell(unit)
        if on_foot not in fields:
            field = situation.grid.field(costs, _barriers(situation), _enemy_tolls(situation), on_foot)
            fields[on_foot] = at_least(field, floor)
        if cell in region.cells and region.entries:
            reason = "Wait in reserve, close behind the place where the enemy presses hardest."
            goals.marches[unit.id] = March(fields[on_foot], weights.hold_pull, reason, region.cells)
        else:
            pull = weights.urgent_pull if region.entries else weights.gather_pull
            goals.marches[unit.id] = March(fields[on_foot], pull, f"Gather at {name}, to hold it.")


def _forward_of(situation: Situation, cell: int) -> int:
    """Open ground is held from in front, where its defenders can help their neighbours."""
    away = situation.enemy_distance()
    way = situation.grid.way_down(away, cell)
    return way[min(MOST_FORWARD, max(0, len(way) - STAND_OFF) * min(100, situation.weights.forward) // 100)]


def _attack(goals: Goals, situation: Situation, mission: Mission, crossings: dict[Edge, int]) -> None:
    """`crossings` has the cost of each way over the wall by a siege tower."""
    grid, weights, values, region = situation.grid, situation.weights, situation.values, mission.region
    wanted = [objective for objective in region.objectives if not situation.is_ours(objective)]
    costs = {grid.cell[goal.hex]: max(0, RICHEST - values.objective(goal) // (2 * POINT)) for goal in wanted}
    costs = costs or {cell: 0 for cell in situation.enemy_stacks if cell in region.cells}
    costs = costs or dict.fromkeys(sorted(region.cells), 0)
    barriers, tolls = _barriers(situation) | crossings, _enemy_tolls(situation) | _crowding(situation)
    has_ram = any(unit.is_ram for unit in situation.ours)
    barriers |= dict.fromkeys(situation.gates(situation.enemy) if has_ram else (), SHUT_GATE)
    name = name_of(situation, mission)

    def send(units: list[Unit], field: Field, reason: str) -> None:
        for unit in units:
            spare_turns = values.turns_left - field[situation.cell(unit)] // max(1, unit.move)
            pull = weights.attack_pull + weights.haste * 2 // (2 + max(0, spare_turns))
            goals.marches[unit.id] = March(field, pull, reason)

    foot = [unit for unit in mission.units if unit.goes_on_walls]
    if assault := choose_assault(situation, mission):
        goals.ladder_tops |= {top: weights.ladder_raised for _, top in ladder_sites(situation, mission)}
        ways = climbing_costs(situation, mission, assault.main) | barriers
        send(foot, grid.field(costs, ways, tolls), f"Close up for the assault on {name}.")
        if assault.feint is not None:
            ways = {edge: 0 for edge in ladder_sites(situation, mission) if edge[1] == assault.feint}
            field = grid.field({assault.feint: 0}, ways, {})
            send(assault.feinters, field, "Feint with ladders here, to draw defenders from the main assault.")
        fetch_ladders(goals, situation, mission)
    elif foot:
        send(foot, grid.field(costs, barriers, tolls), f"Press on towards {name}.")
    if mounted := [unit for unit in mission.units if not unit.goes_on_walls]:
        # Horses and monsters with no way in wait near a gate.
        gates = {outer: WAITING for outer, _ in situation.gates(situation.enemy)}
        field = grid.field(gates | costs, _barriers(situation), tolls, False)
        near = range(WAITING, WAITING + RESERVE_WITHIN + 1)
        waiting = adjusted(field, lambda cost: near.stop if cost in near else cost)
        send(mounted, waiting, f"Press on towards {name}.")


def _detach(goals: Goals, situation: Situation, mission: Mission) -> None:
    """Send the nearest spare unit to each valuable post that is empty."""
    battle, grid = situation.battle, situation.grid
    turns = min(DETACH_TURNS, situation.values.turns_left + 1)
    spare = [unit for unit in mission.units if unit.attack and not (unit.fire or unit.is_disrupted)]
    for cell, post in sorted(goals.posts.items(), key=lambda entry: -entry[1].value):
        if post.value < DETACH_VALUE or cell not in mission.region.cells or battle.troops(grid.hexes[cell]):
            continue
        if not (mission.is_holding and mission.region.entries):
            continue
        field = grid.walk_to(cell, tuple(situation.gates(situation.side)))
        able = [
            unit
            for unit in spare
            if unit.goes_on_walls
            and field[situation.cell(unit)] <= turns * unit.move
            and not _is_needed(goals, situation, unit, post.value)
        ]
        if able:
            unit = min(able, key=lambda unit: field[situation.cell(unit)])
            spare.remove(unit)
            goals.marches[unit.id] = March(
                field, situation.weights.urgent_pull, post.reason, goals.marches[unit.id].keeps_to
            )


def _is_needed(goals: Goals, situation: Situation, unit: Unit, elsewhere: int) -> bool:
    here = goals.posts.get(situation.cell(unit))
    return here is not None and 2 * here.value > elsewhere * len(situation.battle.troops(unit.hex))


def _barriers(situation: Situation) -> dict[Edge, int]:
    """Our own gates, and the ladders that stand."""
    climb = situation.weights.climbing // 10
    return dict.fromkeys(situation.ladders, climb) | dict.fromkeys(situation.gates(situation.side), 0)


def _enemy_tolls(situation: Situation) -> dict[int, int]:
    toll = situation.weights.toll
    return {
        cell: toll * sum([unit.armour + unit.grade for unit in stack if not unit.is_disrupted]) // 10
        for cell, stack in situation.enemy_stacks.items()
    }


def _crowding(situation: Situation) -> dict[int, int]:
    """Friends who are held up by the enemy or a ladder send those behind them another way."""
    battle, grid = situation.battle, situation.grid
    fronts = {side.start for cell in situation.enemy_stacks for side in grid.sides[cell]}
    fronts.update(foot for foot, _ in situation.ladders)
    fronts.difference_update(situation.enemy_stacks)
    return {cell: situation.weights.crowding * len(battle.troops(grid.hexes[cell])) // 10 for cell in fronts}
