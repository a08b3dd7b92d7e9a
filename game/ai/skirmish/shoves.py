"""Chooses whom a large figure shoves at the end of its move, and which way it faces afterwards."""

from msgspec.structs import replace

from game.ai.skirmish import attack_values
from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.values import WHOLE, Choice, best, likelihood
from game.rules.skirmish import action_table, melee, options, shoving
from game.rules.skirmish import actions as do
from game.rules.skirmish.facing import FACINGS
from game.rules.skirmish.figures import Figure

TOPPLED = 150  # percent of its blow, for an enemy knocked off its feet
UNPLUGGING = 200  # for getting out of a narrow place


def shove_or_turn(planner: GoalPlanner, figure: Figure) -> Choice | None:
    if not (figure.is_large and figure.has_moved):
        return None
    if figure.has_shoved:
        return _turn(planner, figure)
    shoves = action_table.possible(planner.skirmish, figure, do.Shove)
    choices = [choice for action in shoves if (choice := _shove(planner, figure, action)).value > 0]
    return best(choices) if choices else None


def _shove(planner: GoalPlanner, figure: Figure, action: do.FigureAction) -> Choice:
    assessment, skirmish, goal = planner.assessment, planner.skirmish, planner.goal_of(figure)
    target = skirmish[action.targets[0]]
    is_spent = options.band(figure, figure.steps, figure.spent) == "full"
    loses_blow = not is_spent and options.band(figure, figure.steps + 1, figure.spent + 1) == "full"
    onward = goal.score(target.hex) - goal.score(figure.hex)
    reason = f"{figure.name} shoulders {target.name} aside, to get through."
    if target.side == figure.side:
        return Choice(0 if assessment.beside(figure.hex) else onward, action, reason)
    if not assessment.weights.is_skilled:
        return Choice(0, action, reason)
    slips = WHOLE - likelihood(shoving.footing_chance(skirmish, figure, target))
    if brink := shoving.brink_beyond(skirmish, figure, target):
        value = assessment.peril(target, brink) * slips // WHOLE
        reason = f"{figure.name} shoves {target.name} towards the brink."
    elif planner.routes.is_narrow(figure.hex) and not skirmish.ground.brinks(target.hex):
        value = UNPLUGGING
    elif figure.is_terror and not target.is_down:
        value = assessment.harm_by(figure, target) * TOPPLED * slips // (100 * WHOLE)
        reason = f"{figure.name} bears down on {target.name}."
    else:
        value = 0
    return Choice(value - loses_blow * assessment.harm_by(figure, target), action, reason)


def _turn(planner: GoalPlanner, figure: Figure) -> Choice | None:
    """A shove leaves it facing straight ahead, where there may be nobody."""
    assessment, skirmish = planner.assessment, planner.skirmish
    if not skirmish.melee_weapon(figure):
        return None
    blows = [
        (attack_values.blow(planner, turned, target), facing)
        for facing in sorted(FACINGS, key=lambda facing: facing != figure.facing)
        for turned in [replace(figure, facing=facing)]
        for target in assessment.beside(figure.hex)
        if melee.blow_path(skirmish, turned, target)
    ]
    choice, facing = max(blows, key=lambda pair: pair[0].value, default=(None, figure.facing))
    if choice is None or facing == figure.facing:
        return None
    return Choice(0, do.Turn(figure.id, facing), f"{figure.name} turns, to strike at whoever is nearest.")
