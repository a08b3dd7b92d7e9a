"""Scores opening, shutting, wedging or battering a door, and breaking a bridge."""

from collections.abc import Iterator

from game.ai.skirmish import values
from game.ai.skirmish.chokepoints import FAR
from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.goals import Goal
from game.ai.skirmish.values import WHOLE, Choice, likelihood
from game.rules.hexes import Hex, distance
from game.rules.skirmish import actions as do
from game.rules.skirmish import doors, spell_casting
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.rolls import against_dx
from game.rules.skirmish.spells import BRIDGE_COST
from game.rules.skirmish.terrain import Obstacles

OPENING, SHUTTING, WEDGING = 500, 420, 450
BATTERING = 60  # and this percentage of the figure's mean damage, ten times over
CUT_OFF = 60  # percent of its worth, for a pursuer left on the far side
DEFEAT = 100_000


def door_choices(planner: GoalPlanner, figure: Figure, goal: Goal) -> Iterator[Choice]:
    skirmish = planner.skirmish
    for index in doors.doors_beside(skirmish, figure):
        for choice in _choices_at_door(planner, figure, goal, index):
            action = choice.action
            if isinstance(action, do.WorkDoor) and not doors.work_fault(skirmish, figure, action):
                yield choice
            if isinstance(action, do.Batter) and not doors.batter_fault(skirmish, figure, action):
                yield choice


def beyond(planner: GoalPlanner, hex: Hex, door: int) -> Hex:
    """The hex across a door from one beside it."""
    a, b = next(side for side in planner.skirmish.scenario.doorways[door].hexsides if hex in side)
    return b if hex == a else a


def _choices_at_door(planner: GoalPlanner, figure: Figure, goal: Goal, index: int) -> Iterator[Choice]:
    skirmish, assessment, routes = planner.skirmish, planner.assessment, planner.routes
    name, across = figure.name, beyond(planner, figure.hex, index)
    is_waiting = planner.plan.tactic == "hold-door"
    if goal.distances.get(across, FAR) < goal.distances.get(figure.hex, FAR) and not is_waiting:
        # A foe who stands at the door would only shut it again.
        if (
            goal.is_flight
            or assessment.must_flee
            or not any(other.side != figure.side for other in skirmish.at(across))
        ):
            yield Choice(OPENING, do.WorkDoor(figure.id, index, "open"), f"{name} opens the door in the way.")
        force = values.mean_damage(figure, skirmish.melee_weapon(figure)) * BATTERING // 10
        yield Choice(BATTERING + force, do.Batter(figure.id, index), f"{name} batters the door in the way.")
    elif (
        planner.plan.tactic in ("hold-door", "run")
        and assessment.weights.is_skilled
        and figure.hex == routes.threshold(index)[0]
    ):
        others = (other for other in routes.fugitives if other.id != figure.id)
        if not any(routes.is_behind(other, index) for other in others):
            shut, wedge = do.WorkDoor(figure.id, index, "shut"), do.WorkDoor(figure.id, index, "wedged")
            yield Choice(SHUTTING, shut, f"{name} shuts the door on the enemy.")
            yield Choice(WEDGING, wedge, f"{name} wedges the door, so that it must be broken down.")


def bridge_choices(planner: GoalPlanner, figure: Figure) -> Iterator[Choice]:
    """A bridge is broken under a foe, or before pursuers, if enough friends are across."""
    skirmish, assessment, routes = planner.skirmish, planner.assessment, planner.routes
    if not assessment.weights.is_skilled or figure.st_left <= BRIDGE_COST:
        return
    for action in spell_casting.bridge_actions(skirmish, figure):
        if spell_casting.bridge_fault(skirmish, figure, action):
            continue
        hex = action.hex
        under = [other for other in skirmish.at(hex) if other.hex == hex and other.id != figure.id]
        value = sum(assessment.worth(other) * (-1 if other.side == figure.side else 1) for other in under)
        if any(other.is_terror for other in under):
            value -= assessment.fall(figure, 4)
        if routes.exits:
            left = routes.to_exit_past(Obstacles(broken=(*skirmish.state.broken, hex)))
            hexes = {runner.id: runner.hex for runner in routes.fugitives} | {figure.id: figure.hex}
            stuck = [runner for runner in routes.fugitives if hexes[runner.id] not in left]
            lost = [runner for runner in stuck if runner.hex in routes.to_exit]
            is_decisive = len(routes.fugitives) - len(stuck) < routes.needed
            stranded = DEFEAT if is_decisive else sum(map(assessment.worth, lost)) * CUT_OFF // 100
            stranded += DEFEAT * any(runner.must_survive for runner in lost)
            value += -stranded if assessment.must_flee else stranded
            pursuers = (
                enemy for enemy in assessment.enemies if not lost or distance(enemy.hex, hex) <= enemy.ma // 2
            )
            cut_off = (enemy for enemy in pursuers if enemy.hex in routes.to_exit and enemy.hex not in left)
            value += sum(map(assessment.worth, cut_off)) * CUT_OFF // 100 * assessment.must_flee
        where = f"under {under[0].name}" if under else "to cut the enemy off"
        value = value * likelihood(against_dx(skirmish, figure)) // WHOLE
        yield Choice(value, action, f"{figure.name} breaks the bridge {where}.")
