"""Scores the ways in which a figure looks to its own safety: Dodge, Defend, the Ring and Disengage."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.goals import Goal
from game.ai.skirmish.values import Choice
from game.rules.skirmish import abilities, action_table, departures, melee, options, wounds
from game.rules.skirmish import actions as do
from game.rules.skirmish.facing import engagers, fronts
from game.rules.skirmish.figures import Figure, Letter

# Percentages of the harm that a parry or a step back averts. It is only put off, unless friends use the time.
PARRY_WHEN_HURT, PARRY_WHEN_FRESH = 120, 35
DISENGAGING = 60
FREEDOM = 120  # for an archer or a wizard who gets clear of the enemy
FLIGHT_HEXES = 4  # how many hexes of flight it is worth to get clear


def is_open(planner: GoalPlanner, figure: Figure, kind: type[do.FigureAction]) -> bool:
    letter = action_table.option_for(planner.skirmish, figure, kind)
    return letter is not None and not options.fault(planner.skirmish, figure, letter)


def _is_hurt(figure: Figure) -> bool:
    return 2 * figure.st_left <= figure.st


def _blows_to_come(planner: GoalPlanner, figure: Figure, option: Letter) -> int:
    """What the enemies who have yet to act would take from a figure that held an option."""
    skirmish, holding = planner.skirmish, replace(figure, option=option, is_chosen=True)
    return sum(
        planner.assessment.harm(melee.blow(skirmish, enemy, holding))
        for enemy in engagers(skirmish, figure)
        if not (enemy.has_acted or enemy.option == "k")
        and skirmish.melee_weapon(enemy)
        and options.band(enemy, enemy.steps, enemy.spent) != "full"
    )


def guards(planner: GoalPlanner, figure: Figure) -> Iterator[Choice]:
    if not is_open(planner, figure, do.Guard):
        return
    guard = do.Guard(figure.id)
    if options.footing(planner.skirmish, figure) == "disengaged":
        hiding = _hiding(planner, figure) if "ring" in figure.abilities else 0
        why = "puts on the Ring" if hiding else "has no one to strike, and dodges"
        yield Choice(1 + hiding, guard, f"{figure.name} {why}.")
    elif planner.assessment.weights.is_skilled and not _must_break_through(planner, figure):
        averted = _blows_to_come(planner, figure, "j") - _blows_to_come(planner, figure, "k")
        is_playing_for_time = (
            planner.assessment.is_precious(figure) or figure is planner.escape.keeping.keeper
        )
        percent = PARRY_WHEN_HURT if _is_hurt(figure) or is_playing_for_time else PARRY_WHEN_FRESH
        why = "being badly hurt" if _is_hurt(figure) else "with more to lose than to gain by a blow"
        value = averted * percent * planner.assessment.caution // 100**2
        yield Choice(value, guard, f"{figure.name} defends, {why}.")


def _hiding(planner: GoalPlanner, bearer: Figure) -> int:
    """What the Ring would spare its bearer from the enemies who can get at him, less its price."""
    assessment, hidden = planner.assessment, replace(bearer, option="c", is_chosen=True)
    if not assessment.weights.is_skilled:
        return 0
    walk, averted = planner.skirmish.ground.rough_distances((bearer.hex,)), 0
    for enemy in assessment.enemies:
        reach = 1 + enemy.ma // 2 * (assessment.enemy_moves_next and not engagers(planner.skirmish, enemy))
        if not assessment.is_archer(enemy) and (
            walk.get(enemy.hex, reach + 1) <= reach or enemy in assessment.within_reach(bearer, bearer.hex)
        ):
            averted += assessment.harm_by(enemy, bearer) - assessment.harm_from(enemy, hidden)
    return max(0, averted - assessment.wound(bearer, abilities.RING_COST))


def _must_break_through(planner: GoalPlanner, figure: Figure) -> bool:
    """A parry or a step back only wastes the time of fugitives who are held up by that very enemy."""
    return any(enemy.id in planner.in_the_way for enemy in engagers(planner.skirmish, figure))


def withdrawals(planner: GoalPlanner, figure: Figure, goal: Goal) -> Iterator[Choice]:
    assessment, skirmish = planner.assessment, planner.skirmish
    is_vulnerable = not assessment.is_fighter(figure) and assessment.weights.is_skilled
    if figure.is_aquatic or (
        figure is planner.escape.keeping.keeper and planner.escape.keeping.must_be_faced
    ):
        return
    if not (goal.is_flight or is_vulnerable or (_is_hurt(figure) and assessment.must_flee)):
        return
    threatened = fronts(skirmish, figure.side)
    averted = _blows_to_come(planner, figure, "n") * DISENGAGING * assessment.caution // 100**2
    for action in action_table.possible(skirmish, figure, do.Disengage):
        assert isinstance(action, do.Disengage)
        if departures.way_out_by(skirmish, figure, action.to) not in (None, goal.leaves_by):
            continue
        value = averted + goal.score(action.to) - goal.score(figure.hex)
        if action.to not in threatened and not _must_break_through(planner, figure):
            value += goal.pull * FLIGHT_HEXES if goal.is_flight else FREEDOM * is_vulnerable
        if action.to in skirmish.fires:
            value -= assessment.burn(figure, wounds.FIRE_IN_STAYING)
        why = "to run for the way out" if goal.is_flight else "to get out of reach"
        yield Choice(value, action, f"{figure.name} breaks off, {why}.")
