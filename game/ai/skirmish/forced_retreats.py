"""Scores the ways to push back an enemy who was hit."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.values import WHOLE, Choice, likelihood
from game.rules.skirmish import action_table, brinks, wounds
from game.rules.skirmish import actions as do
from game.rules.skirmish.facing import engagers
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.rolls import adj_dx, against_dx

BREATHING_ROOM = 60  # for freeing an archer, a wizard or a fugitive
BAD_FOOTING = 25  # for leaving an enemy on a body, in a stream or at a brink
_TOWARDS = {"chasm": "towards the chasm", "drop": "towards the drop", "water": "towards the deep water"}


def pushes(planner: GoalPlanner, figure: Figure) -> Iterator[Choice]:
    assessment, skirmish = planner.assessment, planner.skirmish
    goal = planner.goal_of(figure)
    for action in action_table.possible(skirmish, figure, do.Push):
        assert isinstance(action, do.Push)
        target, ground = skirmish[action.target], skirmish.ground
        held = [friend for friend in assessment.vulnerable if target in engagers(skirmish, friend)]
        if brink := brinks.brink_at(skirmish, target, action.to):
            slips = WHOLE - likelihood(against_dx(skirmish, target))
            value, where = assessment.peril(target, action.to) * slips // WHOLE, _TOWARDS[brink]
        elif action.to in skirmish.fires:
            value, where = assessment.burn(target, wounds.FIRE_IN_STAYING), "into the fire"
        elif action.to in skirmish.scenario.exits[target.side]:
            continue
        elif any(not ground.touches(action.to, friend.hex) for friend in held):
            value, where = BREATHING_ROOM, "off" if held[0].id == figure.id else f"away from {held[0].name}"
        elif goal.is_flight and not action.follow:
            value, where = BREATHING_ROOM, "back, to be free to run"
        else:
            pushed = replace(target, hex=action.to)
            is_bad = adj_dx(skirmish, pushed) < adj_dx(skirmish, target) or bool(assessment.fall(pushed))
            value, where = BAD_FOOTING * is_bad, "onto bad footing" if is_bad else "back, and gains ground"
        if action.follow:
            is_placed = planner.plan.tactic not in ("attack", "hunt")
            value += goal.score(target.hex) - goal.score(figure.hex) if is_placed else 0
            is_gain = not is_placed and planner.routes.is_narrow(figure.hex) and planner.routes.is_locked
            value += BREATHING_ROOM if is_gain else -1
            value -= assessment.burn(figure, wounds.FIRE_IN_STAYING) * (target.hex in skirmish.fires)
        yield Choice(value, action, f"{figure.name} drives {target.name} {where}.")
