"""Scores the actions open to a figure on its turn, and picks the option that it holds until then."""

from collections.abc import Iterator
from heapq import nlargest

from msgspec.structs import replace

from game.ai.skirmish import attack_values, door_values
from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.exchange import Exchange, blow_of
from game.ai.skirmish.goals import Goal
from game.ai.skirmish.spell_values import SpellValues
from game.ai.skirmish.values import WHOLE, Choice, likelihood
from game.rules.skirmish import abilities, action_table, departures, melee, options, wounds
from game.rules.skirmish import actions as do
from game.rules.skirmish.facing import engagers, fronts
from game.rules.skirmish.figures import Figure, Letter
from game.rules.skirmish.rolls import against_dx

# Percentages of the harm that a parry or a step back averts. It is only put off, unless friends use the time.
PARRY_WHEN_HURT, PARRY_WHEN_FRESH = 120, 35
DISENGAGING = 60
FREEDOM = 120  # for an archer or a wizard who gets clear of the enemy
FLIGHT_HEXES = 4  # how many hexes of flight it is worth to get clear
FORECASTS = 4  # how many of its likeliest actions the general forecasts
PARRY = 100  # percent of what a forecast finds that Defend saves
RISING = 500
KNIFE_TURNS = 2  # how many turns of the dagger's better blows are counted for drawing it


def best_action(planner: GoalPlanner, figure: Figure) -> Choice:
    assessment = planner.assessment

    def score(choice: Choice) -> int:
        return choice.value + (choice.value > 0) * assessment.noise(figure.id, choice.action)

    idle = Choice(0, do.Pass(figure.id), f"{figure.name} has nothing useful to do.")
    choices = [idle, *action_choices(planner, figure)]
    return max(
        _with_forecasts(planner, figure, choices) if assessment.weights.forecasts else choices, key=score
    )


def _with_forecasts(planner: GoalPlanner, figure: Figure, choices: list[Choice]) -> list[Choice]:
    """The likeliest choices, each with what it does to the attacks that are still to come."""
    assessment, skirmish = planner.assessment, planner.skirmish
    likely = nlargest(
        FORECASTS, (choice for choice in choices if choice.value > 1), key=lambda choice: choice.value
    )
    likely += (
        choice
        for choice in choices
        if isinstance(choice.action, do.Guard) and choice.value > 1 and choice not in likely
    )
    if len(likely) < 2:
        return choices
    exchange = Exchange(assessment, skirmish)
    idle = exchange.balance({figure.id: []})

    def revised(choice: Choice) -> Choice:
        if isinstance(choice.action, do.Guard):
            guarded = exchange.with_figure(replace(figure, option="k", is_chosen=True))
            return choice._replace(value=(guarded.balance({figure.id: []}) - idle) * PARRY // 100)
        if attack := attack_values.attack_of(skirmish, choice.action):
            blow = blow_of(attack)
            alone = assessment.worth(attack.target) * blow.gains[0] * blow.reaches // WHOLE**2
            return choice._replace(value=choice.value + exchange.balance({figure.id: [blow]}) - idle - alone)
        return choice

    return list(map(revised, likely))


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
    if _is_open(planner, figure, do.WorkDoor):
        can_batter = _is_open(planner, figure, do.Batter)
        found = door_values.door_choices(planner, figure, goal)
        yield from (choice for choice in found if can_batter or isinstance(choice.action, do.WorkDoor))
    if figure.is_wizard and _is_open(planner, figure, do.Cast):
        yield from SpellValues(planner, figure).choices()
        yield from door_values.bridge_choices(planner, figure)
    yield from _guards(planner, figure)
    yield from _withdrawals(planner, figure, goal)


def _is_open(planner: GoalPlanner, figure: Figure, kind: type[do.FigureAction]) -> bool:
    letter = action_table.option_for(planner.skirmish, figure, kind)
    return letter is not None and not options.fault(planner.skirmish, figure, letter)


def is_hurt(figure: Figure) -> bool:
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


def _guards(planner: GoalPlanner, figure: Figure) -> Iterator[Choice]:
    if not _is_open(planner, figure, do.Guard):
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
        percent = PARRY_WHEN_HURT if is_hurt(figure) or is_playing_for_time else PARRY_WHEN_FRESH
        why = "it is badly hurt" if is_hurt(figure) else "it stands to take more than it gives"
        value = averted * percent * planner.assessment.caution // 100**2
        yield Choice(value, guard, f"{figure.name} defends: {why}.")


def _hiding(planner: GoalPlanner, bearer: Figure) -> int:
    """What the Ring would spare its bearer from the enemies who can get at him, less its price."""
    assessment, hidden = planner.assessment, replace(bearer, option="c", is_chosen=True)
    if not assessment.weights.is_skilled:
        return 0
    walk, averted = planner.skirmish.ground.distances((bearer.hex,)), 0
    for enemy in assessment.enemies:
        reach = 1 + enemy.ma // 2 * (assessment.enemy_moves_next and not engagers(planner.skirmish, enemy))
        if not assessment.is_archer(enemy) and (
            walk.get(enemy.hex, reach + 1) <= reach or enemy in assessment.within_reach(bearer, bearer.hex)
        ):
            averted += assessment.harm_by(enemy, bearer) - assessment.harm_from(enemy, hidden)
    return max(0, averted - assessment.wound(bearer, abilities.RING_COST))


def _must_break_through(planner: GoalPlanner, figure: Figure) -> bool:
    """A parry or a step back only wastes the time of fugitives who are held up by that very enemy."""
    is_racing = planner.plan.tactic == "run"
    return is_racing and any(enemy in planner.escape.blockers for enemy in engagers(planner.skirmish, figure))


def _withdrawals(planner: GoalPlanner, figure: Figure, goal: Goal) -> Iterator[Choice]:
    assessment, skirmish = planner.assessment, planner.skirmish
    is_vulnerable = not assessment.is_fighter(figure) and assessment.weights.is_skilled
    if figure.is_aquatic or (
        figure is planner.escape.keeping.keeper and planner.escape.keeping.must_be_faced
    ):
        return
    if not (goal.is_flight or is_vulnerable or (is_hurt(figure) and assessment.must_flee)):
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


def _grappling_choices(planner: GoalPlanner, figure: Figure) -> Iterator[Choice]:
    assessment, skirmish = planner.assessment, planner.skirmish
    foes = [other for other in skirmish.at(figure.hex) if other.side != figure.side]
    ours = assessment.harm(melee.hth_blow(skirmish, figure, foes[0]))
    if action_table.can(skirmish, figure, do.DrawDagger):
        armed = replace(figure, weapon=options.spare_dagger(skirmish, figure) or "")
        gain = assessment.harm(melee.hth_blow(skirmish, armed, foes[0])) - ours
        value = KNIFE_TURNS * gain * likelihood(against_dx(skirmish, figure)) // WHOLE
        yield Choice(value, do.DrawDagger(figure.id), f"{figure.name} goes for its dagger: fists do little.")
    theirs = sum(assessment.harm(melee.hth_blow(skirmish, foe, figure)) for foe in foes)
    chance, goal = likelihood(against_dx(skirmish, figure, dice=4)), planner.goal_of(figure)
    for action in action_table.possible(skirmish, figure, do.BreakFree):
        assert isinstance(action, do.BreakFree)
        gain = KNIFE_TURNS * (theirs - ours) + goal.score(action.to) - goal.score(figure.hex)
        if action.to not in skirmish.fires and departures.way_out_by(skirmish, figure, action.to) in (
            None,
            goal.leaves_by,
        ):
            reason = f"{figure.name} is losing on the floor, and breaks free."
            yield Choice(gain * chance // WHOLE, action, reason)


def option_to_hold(planner: GoalPlanner, figure: Figure) -> Choice | None:
    """Defend protects only once it is held, and a figure that holds Dodge is not asked to change weapons."""
    skirmish = planner.skirmish
    if figure.is_chosen or figure.has_acted or figure.is_down:
        return None
    if figure.option in ("a", "b", "c") and "ring" not in figure.abilities:
        is_fleeing = planner.goal_of(figure).is_flight
        wanted = [] if is_fleeing else list(attack_values.weapon_changes(planner.assessment, figure))
    else:
        wanted = [choice for choice in _guards(planner, figure) if choice.value > 1]
    if not wanted or (choice := best_action(planner, figure)).action not in (one.action for one in wanted):
        return None
    letter = action_table.option_of(skirmish, choice.action)
    if letter is None or (letter == figure.option and "ring" not in figure.abilities):
        return None
    return choice._replace(action=do.Hold(figure.id, letter))
