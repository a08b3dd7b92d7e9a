"""Scores the actions open to a figure on its turn, and picks the option that it holds until then."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.ai.skirmish import attack_values, door_values
from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.forecast_values import with_forecasts
from game.ai.skirmish.guard_values import guards, is_open, withdrawals
from game.ai.skirmish.spell_values import SpellValues
from game.ai.skirmish.values import WHOLE, Choice, likelihood
from game.frame_gate import give_way
from game.rules.skirmish import action_table, departures, melee, options
from game.rules.skirmish import actions as do
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.rolls import against_dx

RISING = 500
KNIFE_TURNS = 2  # how many turns of the dagger's better blows are counted for drawing it


def best_action(planner: GoalPlanner, figure: Figure) -> Choice:
    give_way()
    assessment = planner.assessment

    def score(choice: Choice) -> int:
        return choice.value + (choice.value > 0) * assessment.noise(figure.id, choice.action)

    idle = Choice(0, do.Pass(figure.id), f"{figure.name} has nothing useful to do.")
    choices = [idle, *action_choices(planner, figure)]
    return max(
        with_forecasts(planner, figure, choices) if assessment.weights.forecasts else choices, key=score
    )


def action_choices(planner: GoalPlanner, figure: Figure) -> Iterator[Choice]:
    assessment, skirmish = planner.assessment, planner.skirmish
    attacks = do.Strike, do.Shoot, do.Throw, do.Grapple, do.Disbelieve
    for action in action_table.possible(skirmish, figure, *attacks):
        match action:
            case do.Strike(target=id):
                yield attack_values.blow(planner, figure, skirmish[id])
            case do.Shoot(target=id, posture=None):
                yield attack_values.shot(planner, figure, skirmish[id])
            case do.Throw(target=id):
                yield attack_values.throw(assessment, figure, skirmish[id])
            case do.Grapple(target=id) if choice := attack_values.grapple(assessment, figure, skirmish[id]):
                yield choice
            case do.Disbelieve(target=id) if assessment.weights.is_skilled:
                yield attack_values.disbelief(planner, figure, skirmish[id])
    if figure.has_acted:
        return
    if skirmish.is_grappling(figure):
        yield from _grappling_choices(planner, figure)
        return
    for action in action_table.possible(skirmish, figure, do.Stand):
        yield Choice(RISING, action, f"{figure.name} gets up, to fight or run next turn.")
    goal = planner.goal_of(figure)
    if not goal.is_flight or not figure.weapon:
        yield from attack_values.weapon_changes(assessment, figure)
    if is_open(planner, figure, do.WorkDoor):
        can_batter = is_open(planner, figure, do.Batter)
        found = door_values.door_choices(planner, figure, goal)
        yield from (choice for choice in found if can_batter or isinstance(choice.action, do.WorkDoor))
    if figure.is_wizard and is_open(planner, figure, do.Cast):
        yield from SpellValues(planner, figure).choices()
        yield from door_values.bridge_choices(planner, figure)
    yield from guards(planner, figure)
    yield from withdrawals(planner, figure, goal)


def _grappling_choices(planner: GoalPlanner, figure: Figure) -> Iterator[Choice]:
    assessment, skirmish = planner.assessment, planner.skirmish
    foes = [other for other in skirmish.at(figure.hex) if other.side != figure.side]
    ours = assessment.harm(melee.hth_blow(skirmish, figure, foes[0]))
    if action_table.can(skirmish, figure, do.DrawDagger):
        armed = replace(figure, weapon=options.spare_dagger(skirmish, figure) or "")
        gain = assessment.harm(melee.hth_blow(skirmish, armed, foes[0])) - ours
        value = KNIFE_TURNS * gain * likelihood(against_dx(skirmish, figure)) // WHOLE
        yield Choice(value, do.DrawDagger(figure.id), f"{figure.name} goes for a dagger: fists do little.")
    theirs = sum(assessment.harm(melee.hth_blow(skirmish, foe, figure)) for foe in foes)
    chance, goal = likelihood(against_dx(skirmish, figure, dice=4)), planner.goal_of(figure)
    for action in action_table.possible(skirmish, figure, do.BreakFree):
        assert isinstance(action, do.BreakFree)
        gain = KNIFE_TURNS * (theirs - ours) + goal.score(action.to) - goal.score(figure.hex)
        way_out = departures.way_out_by(skirmish, figure, action.to)
        if action.to not in skirmish.fires and way_out in (None, goal.leaves_by):
            reason = f"{figure.name} is losing on the floor, and breaks free."
            yield Choice(gain * chance // WHOLE, action, reason)


def option_to_hold(planner: GoalPlanner, figure: Figure) -> Choice | None:
    """Defend protects only once it is held, and a figure that holds Dodge is not asked to change weapons.

    The Ring works only if its bearer's option was chosen, even when it is the one held already.
    """
    skirmish = planner.skirmish
    if figure.is_chosen or figure.has_acted or figure.is_down:
        return None
    if figure.option in ("a", "b", "c") and "ring" not in figure.abilities:
        is_fleeing = planner.goal_of(figure).is_flight
        wanted = [] if is_fleeing else list(attack_values.weapon_changes(planner.assessment, figure))
    else:
        wanted = [choice for choice in guards(planner, figure) if choice.value > 1]
    if not wanted or (choice := best_action(planner, figure)).action not in (one.action for one in wanted):
        return None
    letter = action_table.option_of(skirmish, choice.action)
    if letter is None or (letter == figure.option and "ring" not in figure.abilities):
        return None
    return choice._replace(action=do.Hold(figure.id, letter))
