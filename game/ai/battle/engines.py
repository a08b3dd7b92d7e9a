"""Sends each engine to its work: rams to gates, fire to culverts, towers to walls, catapults into range."""

from collections.abc import Iterable

from game.ai.battle.fields import UNREACHABLE, Edge, keeping_off, leading_away
from game.ai.battle.goals import Goals, March, Post
from game.ai.battle.situation import Situation
from game.ai.battle.threats import docking_sites
from game.ai.battle.values import POINT, power
from game.ai.player import Advice
from game.rules.battle import action_table, breaches, siege_towers, tables
from game.rules.battle.gates import blow, enemy_gates
from game.rules.battle.units import Unit
from game.rules.dice import draw
from game.rules.hexes import Hex, distance

ESCORT, RAM_WAITS = 3, 4  # units, and the movement points from the gate at which a ram waits for them
UNDER_THE_WALLS = 2  # movement points that an engine will go round a cell next to the enemy
TOWERS_APART = 2  # hexes
ESCORT_WITHIN = 8  # movement points
PER_DEFENDER = 16  # the power on a wall hex for which a tower goes a movement point further
STAND_OFF = 4  # the fewest hexes from a catapult to the wall


def send_rams_and_fire(goals: Goals, situation: Situation) -> None:
    """Rams make for a shut gate and blasting fire for a culvert, by a way that keeps from under the walls."""
    battle, grid, weights = situation.battle, situation.grid, situation.weights
    engines = [unit for unit in situation.ours if unit.is_ram or unit.has_blasting_fire]
    if not (engines and situation.values.turns_left):
        return
    tolls = {side.start: UNDER_THE_WALLS for cell in situation.enemy_stacks for side in grid.sides[cell]}
    own_gates = dict.fromkeys(situation.gates(situation.side), 0)
    # The outer cell of each gate, and how much less it appeals for the points that it has left.
    gates = {grid.cell[gate.outer]: gate.points for gate in enemy_gates(battle)}
    tunnels = [
        grid.cell[hex] for hex in battle.ground.tunnels if grid.cell[hex] not in situation.enemy_stacks
    ]
    uses, is_fire_early = battle.state.cunning[situation.side], []
    for unit in engines:
        if unit.is_ram:
            post = Post(weights.battering * blow(unit, 1), "Bring the ram up to the gate.")
            work = dict.fromkeys(gates, post)
            field = grid.field(gates, own_gates, tolls, False)
            reason = "Bring the ram up towards the gate."
            if gates and situation.cell(unit) not in gates and _lacks_escort(situation, gates):
                waiting = min(gates.values()) + RAM_WAITS
                work, field = {}, keeping_off(field, waiting)
                reason = "Keep the ram back from the gate until it has an escort."
        elif unit.hex.level or uses:
            uses -= not unit.hex.level
            post = Post(
                weights.blasting - POINT * unit.worth // 2,
                "Into the culvert: next turn the blasting fire can breach the wall.",
            )
            work = dict.fromkeys(tunnels, post)
            mouths = {side.start: 1 for tunnel in tunnels for side in grid.sides[tunnel]}
            field = grid.field(mouths | dict.fromkeys(tunnels, 0), own_gates, {})
            reason = "Carry the blasting fire towards the culvert."
        else:
            continue
        if field[situation.cell(unit)] < UNREACHABLE:
            goals.marches[unit.id] = March(field, weights.engine_pull, reason)
            goals.duties[unit.id] = work
            if not unit.is_ram:
                is_fire_early.append(field[situation.cell(unit)] > unit.move)
        elif unit.is_ram:
            clear = leading_away(situation.enemy_distance(), 2 * unit.move)
            goals.marches[unit.id] = March(
                clear, weights.hold_pull, "Draw the ram back: it has no gate left to break."
            )
    # Until the fire can get into a culvert, nobody should give the defenders a try at collapsing it.
    for tunnel in tunnels if is_fire_early and all(is_fire_early) else ():
        goals.avoided |= dict.fromkeys(
            grid.within(grid.cell[grid.hexes[tunnel].surface], tables.COLLAPSE_WITHIN), weights.alarm
        )


def _lacks_escort(situation: Situation, gates: Iterable[int]) -> bool:
    """Whether too few troops could stand by a ram this turn. A small army waits for fewer."""
    field = situation.grid.field(dict.fromkeys(gates, 0), {}, {})
    troops = [unit for unit in situation.ours if unit.attack and not unit.fire]
    near = [unit for unit in troops if unit.is_foot and field[situation.cell(unit)] <= unit.move + 1]
    return len(near) < min(ESCORT, len(troops) // 3)


def send_towers(goals: Goals, situation: Situation) -> dict[Edge, int]:
    """Each makes for a near and thinly held stretch of its own. Returns the cost of crossing at each."""
    grid, weights = situation.grid, situation.weights
    crossings = dict.fromkeys(situation.bridges, weights.bridge // 10)
    towers = [unit for unit in situation.ours if "siege-tower" in unit.abilities and not unit.is_docked]
    feet = sorted({foot for region in situation.regions.all for foot, _ in region.entries}) if towers else []
    gates = [grid.hexes[outer] for outer, _ in situation.gates(situation.enemy)]
    sites = [
        site
        for foot in feet
        if not grid.is_rough(foot)
        and foot not in situation.enemy_stacks
        and all(distance(grid.hexes[foot], gate) > 1 for gate in gates)
        for site in docking_sites(situation, foot)
    ]
    for tower in towers:
        way = grid.field({situation.cell(tower): 0}, {}, grid.rough, False)
        taken = [grid.hexes[top] for _, top in crossings]
        costs = {
            (foot, top): way[foot] + sum(map(power, situation.enemy_stacks.get(top, ()))) // PER_DEFENDER
            for foot, top in sites
            if way[foot] < UNREACHABLE
            and all(distance(grid.hexes[top], hex) >= TOWERS_APART for hex in taken)
        }
        if costs:
            foot, top = min(costs, key=lambda site: (costs[site], draw(100, "dock", situation.seed, site[1])))
            field = grid.field({foot: 0}, {}, grid.rough, False)
            reason = "Roll the siege tower up to the wall."
            goals.marches[tower.id] = March(field, weights.engine_pull * 2, reason)
            goals.duties[tower.id] = {foot: Post(weights.battering, reason)}
            crossings[foot, top] = weights.bridge // 10 + way[foot]
            stops = [cell for cell in grid.way_down(field, situation.cell(tower)) if way[cell] <= tower.move]
            _escort(goals, situation, tower, stops[-1])
    return crossings


def _escort(goals: Goals, situation: Situation, tower: Unit, stop: int) -> None:
    """The strongest foot near a tower keep with it, to guard it and then to cross by it."""
    grid, weights, reason = situation.grid, situation.weights, "Keep with the siege tower, to cross by it."
    field = grid.walk_to(stop, ())
    free = [
        unit
        for unit in situation.ours
        if unit.is_foot
        and not (unit.fire or unit.has_ladder or unit.is_disrupted or unit.id in goals.marches)
    ]
    near = [unit for unit in free if field[situation.cell(unit)] <= ESCORT_WITHIN]
    near.sort(key=lambda unit: field[situation.cell(unit)] - 2 * unit.attack)
    post = Post(weights.escort, reason)
    goals.duties[tower.id].setdefault(stop, post)
    for unit in near[: situation.battle.scenario.side(tower.side).stack - 1]:
        goals.marches[unit.id] = March(field, weights.urgent_pull, reason)
        goals.duties[unit.id] = {stop: post}


def choose_docking(situation: Situation) -> Advice | None:
    """A tower docks as soon as it can, at the weakest hex."""
    battle = situation.battle
    docks = [
        dock for unit in situation.ours if unit.abilities for dock in siege_towers.candidates(battle, unit)
    ]
    docks = [dock for dock in docks if action_table.is_legal(battle, dock)]
    if not docks:
        return None
    best = min(
        docks,
        key=lambda dock: sum(
            [unit.armour for unit in battle.stack(dock.top) if unit.side == situation.enemy]
        ),
    )
    return Advice(best, "Dock the siege tower here: a whole stack can then fight and cross.")


def send_catapults(goals: Goals, situation: Situation) -> None:
    """Each goes within a night's range of the nearest thing to break or burn, and keeps out of bowshot."""
    grid = situation.grid
    for unit in situation.ours:
        if "catapult" not in unit.abilities or not unit.move or situation.is_held(situation.cell(unit)):
            continue
        marks = _marks_for(situation, unit)
        if not marks:
            continue
        mark = grid.cell[min(marks, key=lambda hex: distance(hex, unit.hex))]
        walls = {inside for region in situation.regions.all for _, inside in region.entries} | {mark}
        near = {
            cell
            for wall in walls
            if distance(grid.hexes[wall], unit.hex) <= 2 * unit.range
            for cell in grid.within(wall, STAND_OFF - 1)
        }
        stands = grid.within(mark, unit.range - 1) - near or grid.within(mark, unit.range) - near
        field = grid.field(dict.fromkeys(sorted(stands), 0), {}, {}, False)
        goals.marches[unit.id] = March(field, situation.weights.engine_pull, "Bring the catapult into range.")


def _marks_for(situation: Situation, catapult: Unit) -> list[Hex]:
    """Houses if it can burn them, since a wall is then in range too. Otherwise walls, or else the enemy."""
    battle, grid = situation.battle, situation.grid
    burnt = {blaze.hex for blaze in battle.state.fires}
    houses = [grid.hexes[cell] for cell in grid.cells_of("village") if "fire-shot" in catapult.abilities]
    walls = (grid.hexes[cell] for cell in grid.cells_of("wall"))
    return (
        [hex for hex in houses if hex not in burnt]
        or [hex for hex in walls if not breaches.wall_fault(battle, hex)]
        or [grid.hexes[cell] for cell in situation.enemy_stacks]
    )
