"""Chooses where a wall is to be stormed, where to feint, and where the engines go."""

from typing import NamedTuple

from game.ai.battle.fields import UNREACHABLE, Edge
from game.ai.battle.goals import Goals, March
from game.ai.battle.situation import Situation
from game.ai.battle.strategy import Mission
from game.ai.battle.values import power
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
