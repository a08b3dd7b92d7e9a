"""Chooses where a wall is to be stormed, where to feint, and where the engines go."""

from collections.abc import Iterable
from typing import NamedTuple

from game.ai.battle.goals import Goals, March, Post
from game.ai.battle.grid import UNREACHABLE, Edge
from game.ai.battle.situation import Situation
from game.ai.battle.strategy import Mission
from game.ai.battle.values import POINT, power
from game.rules.battle import tables
from game.rules.battle.units import Unit
from game.rules.dice import draw
from game.rules.hexes import distance

STRETCH = 2  # hexes each way from the middle of a stretch of wall
FEINT_APART = 4  # hexes at least from the main assault
FEINT_WITHIN = 4  # movement points further than the nearest wall
FEINT_NEEDS = 5  # ladders
# In choosing a stretch, against each point of the defenders' power:
PER_HEX_OF_MARCH, PER_LADDER_SITE, PER_FOOTING, MOST_LIKING = 3, 2, 8, 12
LADDERS_WANTED, FETCH_WITHIN = 3, 8  # with fewer, felled ones are fetched from so many movement points
ESCORT, RAM_WAITS = 3, 4  # units, and the movement points from the gate at which a ram waits for them
UNDER_THE_WALLS = 2  # movement points that an engine will go round a cell next to the enemy


class Assault(NamedTuple):
    main: int  # the cell in the middle of the stretch
    feint: int | None
    feinters: list[Unit]


def ladder_sites(situation: Situation, mission: Mission) -> list[Edge]:
    grid = situation.grid
    return [
        edge
        for edge in mission.region.entries
        if grid.ground.takes_ladder(*map(grid.hexes.__getitem__, edge))
    ]


def choose_assault(situation: Situation, mission: Mission) -> Assault | None:
    """The stretch that is near, wide, thinly held and begun upon. A stack with ladders feints far from it."""
    grid, region = situation.grid, mission.region
    outside = [unit for unit in mission.units if unit.is_foot and situation.cell(unit) not in region.cells]
    carriers = [unit for unit in outside if unit.has_ladder]
    sites = ladder_sites(situation, mission)
    standing = situation.ladders.intersection(sites)
    if not (outside and sites and (carriers or standing or situation.fallen_ladders)):
        return None
    walk = grid.field(dict.fromkeys(map(situation.cell, outside), 0), {}, {})
    sites = [(foot, top) for foot, top in sites if walk[foot] < UNREACHABLE]

    prizes = [goal.hex for goal in sorted(region.objectives, key=situation.values.objective)[-1:]]

    def cost(middle: int) -> int:
        hex = grid.hexes[middle]
        near = [(foot, top) for foot, top in sites if distance(grid.hexes[top], hex) <= STRETCH]
        march = sum([distance(unit.hex, hex) for unit in outside]) // len(outside) + min(
            [walk[foot] for foot, _ in near]
        )
        defenders = sum([power(unit) for unit in situation.theirs if distance(unit.hex, hex) <= STRETCH])
        footings = sum([edge in situation.ladders for edge in near])
        liking = draw(MOST_LIKING, "stretch", situation.seed, hex.q // 3, hex.r // 3)
        return (
            defenders // 2
            + PER_HEX_OF_MARCH * march
            + situation.weights.to_the_prize * sum([distance(prize, hex) for prize in prizes]) // 10
            - PER_LADDER_SITE * len(near)
            - PER_FOOTING * footings
            - liking
        )

    tops = sorted({top for _, top in sites}, key=lambda top: (cost(top), top))
    if not tops:
        return None
    soonest = min([walk[foot] for foot, _ in sites])
    in_reach = {top for foot, top in sites if walk[foot] <= soonest + FEINT_WITHIN}
    far = [
        top
        for top in tops
        if top in in_reach and distance(grid.hexes[top], grid.hexes[tops[0]]) >= FEINT_APART
    ]
    if not far or len(carriers) + len(standing) < FEINT_NEEDS or not carriers:
        return Assault(tops[0], None, [])
    nearest = min(carriers, key=lambda unit: distance(unit.hex, grid.hexes[far[0]]))
    return Assault(tops[0], far[0], [unit for unit in outside if unit.hex == nearest.hex and not unit.fire])


def climbing_costs(situation: Situation, mission: Mission, middle: int) -> dict[Edge, int]:
    """In movement points, the more the further from the middle of the stretch."""
    hexes, weights = situation.grid.hexes, situation.weights
    return {
        (foot, top): (weights.climbing + weights.spread * max(0, distance(hexes[top], hexes[middle]) - 1))
        // 10
        for foot, top in ladder_sites(situation, mission)
    }


def fetch_ladders(goals: Goals, situation: Situation, mission: Mission) -> None:
    """An assault that is short of ladders sends for those that lie at another wall."""
    grid, sites = situation.grid, ladder_sites(situation, mission)
    feet = {foot for foot, _ in sites}
    wanted = LADDERS_WANTED - len(situation.ladders.intersection(sites))
    wanted -= sum([unit.has_ladder for unit in mission.units])
    free = [unit for unit in mission.units if unit.is_foot and not (unit.has_ladder or unit.fire)]
    for cell in situation.fallen_ladders if situation.values.turns_left > 2 else ():
        if wanted <= 0 or not free:
            return
        field = grid.walk_to(cell, tuple(situation.gates(situation.side)))
        _, number = min((field[situation.cell(unit)], number) for number, unit in enumerate(free))
        away = field[situation.cell(free[number])]
        if cell not in feet and away <= FETCH_WITHIN:
            unit, reason = free.pop(number), "Fetch the felled ladder: there is another wall to climb."
            if away:
                goals.marches[unit.id] = March(field, situation.weights.engine_pull, reason)
        wanted -= cell in feet or away <= FETCH_WITHIN


def send_engines(goals: Goals, situation: Situation) -> None:
    """Rams make for a shut gate and blasting fire for a culvert, by a way that keeps from under the walls."""
    battle, grid, weights = situation.battle, situation.grid, situation.weights
    engines = [unit for unit in situation.ours if unit.is_ram or unit.has_blasting_fire]
    if not (engines and situation.values.turns_left):
        return
    tolls = {side.start: UNDER_THE_WALLS for cell in situation.enemy_stacks for side in grid.sides[cell]}
    own_gates = dict.fromkeys(situation.gates(situation.side), 0)
    # The outer cell of each gate, and how much less it appeals for the points that it has left.
    gates = {
        grid.cell[gate.outer]: gate.points
        for gate in battle.state.gates
        if gate.points and gate.holder != situation.side
    }
    tunnels = [
        grid.cell[hex] for hex in battle.ground.tunnels if grid.cell[hex] not in situation.enemy_stacks
    ]
    uses, is_fire_early = battle.state.cunning[situation.side], []
    for unit in engines:
        if unit.is_ram:
            work = dict.fromkeys(gates, Post(weights.battering, "Bring the ram up to the gate."))
            field = grid.field(gates, own_gates, tolls, False)
            reason = "Bring the ram up towards the gate."
            if gates and situation.cell(unit) not in gates and _lacks_escort(situation, gates):
                waiting = min(gates.values()) + RAM_WAITS
                work, field = {}, [max(cost, 2 * waiting - cost) for cost in field]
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
            clear = [max(0, 2 * unit.move - away) for away in situation.enemy_distance()]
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
