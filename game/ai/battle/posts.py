"""Values the cells that are worth holding or winning this turn: objectives, walls, gaps and footholds."""

from collections.abc import Iterable

from game.ai.battle.goals import Goals, Post
from game.ai.battle.regions import Region
from game.ai.battle.situation import Situation
from game.ai.battle.threats import Threats
from game.ai.battle.values import power
from game.rules.battle.position import Battle
from game.rules.board import mid_sentence
from game.rules.hexes import distance

WATCH_WITHIN = 20  # movement points of the enemy
GUARD_WITHIN = 10
MOST_WATCHED = 16  # hexes of one wall


def ground_goals(situation: Situation, threats: Threats, defended: Iterable[Region]) -> Goals:
    goals = Goals()
    goals.prizes = prizes(situation)
    _add_objectives(goals, situation)
    for region in defended if situation.values.replies else ():
        _add_line(goals, situation, threats, region)
    return goals


def prizes(situation: Situation) -> dict[int, int]:
    """What it is worth to clear each of the enemy's cells, besides the harm done."""
    values, weights = situation.values, situation.weights
    found = dict.fromkeys(situation.enemy_stacks, 0)
    for region, is_held in zip(situation.regions.all, situation.holds, strict=True):
        if values.replies and is_held and region.entries:
            found |= {cell: weights.foothold_crushed for cell in found if cell in region.cells}
        elif values.turns_left:
            ways_in = (edge for edge in region.entries if edge[1] in found and _can_pass(situation, *edge))
            found |= {cell: weights.wall_won for _, cell in ways_in}
    for cell, stack in situation.enemy_stacks.items():
        if stack[0].hex.level and any(unit.has_blasting_fire for unit in stack):
            found[cell] = weights.blasting
    for objective in situation.battle.scenario.objectives:
        if (cell := situation.grid.cell[objective.hex]) in found:
            found[cell] += values.objective(objective)
    return found


def _can_pass(situation: Situation, outside: int, inside: int) -> bool:
    """Whether our troops could advance by a side, if they cleared the cell behind it."""
    has_ladders = (
        situation.ladders or situation.fallen_ladders or any(unit.has_ladder for unit in situation.ours)
    )
    return any(
        side.start == outside and not side.is_gate and (has_ladders or not side.needs_ladder)
        for side in situation.grid.sides[inside]
    )


def fears_for_culvert(battle: Battle) -> bool:
    """Whether the enemy still has both the fire and the cunning to blast a tunnel."""
    state = battle.state
    army = (*battle.army(battle.enemy), *(battle.scenario.roster[id] for id in state.waiting))
    bearers = [unit for unit in army if unit.has_blasting_fire and unit.side == battle.enemy]
    return any(unit.hex.level or state.cunning[battle.enemy] for unit in bearers)


def _add_objectives(goals: Goals, situation: Situation) -> None:
    values = situation.values
    for objective in situation.battle.scenario.objectives:
        cell, value = situation.grid.cell[objective.hex], values.objective(objective)
        name = mid_sentence(objective.name)
        if not situation.is_ours(objective):
            points = objective.points + objective.points_per_turn * values.turns_left
            is_decisive = values.final_points(objective) > objective.points
            why = "the battle turns on it" if is_decisive else f"it is worth {points} points"
            goals.add_post(cell, value, f"Take {name}: {why}.")
        elif values.replies:
            goals.stakes[cell] = value
            nearness = GUARD_WITHIN - situation.enemy_distance()[cell] if values.turns_left else 0
            guard = value * situation.weights.guard * nearness // (100 * GUARD_WITHIN)
            goals.add_post(cell, max(1, guard), f"Guard {name}: the enemy is drawing near.")


def _add_line(goals: Goals, situation: Situation, threats: Threats, region: Region) -> None:
    """Each cell of a region's wall or chokepoint is worth as much as the worst that faces it."""
    grid, weights, away = situation.grid, situation.weights, situation.enemy_distance()
    line: dict[int, Post] = {}
    watched = _watched(situation, region)
    for outside, inside in region.entries:
        side = next((side for side in grid.sides[inside] if side.start == outside), None)
        if side is None or (
            situation.is_held(outside) and outside not in threats.in_reach and region.is_walled
        ):
            continue
        is_threatened, nearness = outside in threats.in_reach, max(0, WATCH_WITHIN - away[outside])
        if not (side.needs_ladder or side.is_gate):
            value = weights.gap if is_threatened else weights.gap * nearness // (2 * WATCH_WITHIN)
            post = Post(value, "Stand in the gap: the enemy could walk straight in.")
        elif (outside, inside) in threats.opposition.bridges and outside in situation.enemy_stacks:
            value = _ladder_post_value(situation, region, inside) * weights.tower_post // 100
            post = Post(value, "Man the wall here: a siege tower is against it.")
        elif (outside, inside) in situation.ladders and outside in situation.enemy_stacks:
            post = Post(
                _ladder_post_value(situation, region, inside),
                "Man the wall here: a ladder stands against it.",
            )
        elif side.needs_ladder and _can_raise_and_climb(situation, outside):
            post = Post(
                _ladder_post_value(situation, region, inside), "Man the wall here: a ladder is at its foot."
            )
        elif side.is_gate and is_threatened:
            post = Post(weights.gate, "Stand behind the gate: the enemy is upon it.")
        elif is_threatened and (outside in threats.ladder_feet or (outside, inside) in situation.ladders):
            post = Post(weights.ladder_coming, "Man the wall here: ladders can reach it next turn.")
        else:
            value = weights.watch * nearness // WATCH_WITHIN * (inside in watched)
            post = Post(value, "Man this stretch of wall: the enemy is coming.")
        line[inside] = max(post, line.get(inside, post))
    for cell, post in line.items():
        goals.add_post(cell, *post)
    for tunnel in grid.ground.tunnels if fears_for_culvert(situation.battle) else ():
        for mouth in map(grid.cell.__getitem__, grid.ground.inner_mouths(tunnel)):
            if mouth in region.cells and situation.values.replies > 1:
                goals.add_post(
                    mouth,
                    weights.culvert_mouth,
                    "Stand at the culvert’s mouth, to block it before it is blasted.",
                )


def _watched(situation: Situation, region: Region) -> list[int]:
    """A long wall cannot all be manned. These are its cells with the most of the enemy near them."""
    cells, hexes = sorted({inside for _, inside in region.entries}), situation.grid.hexes
    if len(cells) <= MOST_WATCHED:
        return cells
    masses = [(hexes[cell], sum(map(power, stack))) for cell, stack in situation.enemy_stacks.items()]

    def menace(cell: int) -> int:
        return sum([1000 * mass // (2 + distance(hex, hexes[cell])) ** 2 for hex, mass in masses])

    return sorted(cells, key=menace)[-MOST_WATCHED:]


def _ladder_post_value(situation: Situation, region: Region, top: int) -> int:
    """The worth of stopping a climb: the more if the climber would be one step from an objective."""
    hex, weights = situation.grid.hexes[top], situation.weights
    behind = [goal for goal in region.objectives if distance(goal.hex, hex) == 1 and situation.is_ours(goal)]
    at_stake = [goal for goal in behind if not situation.grid.ground.is_protected(goal.hex)]
    return weights.ladder_up + sum(map(situation.values.objective, at_stake)) * weights.by_the_prize // 100


def _can_raise_and_climb(situation: Situation, foot: int) -> bool:
    """Whether the enemy has a ladder at a wall's foot, one unit to raise it and another to climb."""
    clock, stack = situation.battle.clock, situation.enemy_stacks.get(foot, ())
    ready = [unit for unit in stack if unit.is_foot and unit.disrupted_until <= clock]
    return len(ready) > 1 and (foot in situation.fallen_ladders or any(unit.has_ladder for unit in ready))
