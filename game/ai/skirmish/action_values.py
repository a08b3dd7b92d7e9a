"""What a figure does when its turn to act comes, and the option that it holds until then."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.ai.skirmish import attack_values, door_values
from game.ai.skirmish.destinations import Aims, Course
from game.ai.skirmish.spell_values import SpellValues
from game.ai.skirmish.values import WHOLE, Choice, best, likelihood
from game.rules.skirmish import action_table, melee, options, wounds
from game.rules.skirmish import actions as do
from game.rules.skirmish.facing import engagers, fronts
from game.rules.skirmish.figures import Figure, Letter
from game.rules.skirmish.rolls import against_dx

# Percentages of the harm that a parry or a step back averts. It is only put off, unless friends use the time.
PARRY_WHEN_HURT, PARRY_WHEN_FRESH = 120, 35
SLIPPING = 60
FREEDOM = 120  # for an archer or a wizard who gets clear of the enemy
FLIGHT_HEXES = 4  # how many hexes of flight it is worth to get clear
RISING = 500
KNIFE_TURNS = 2  # how many turns of the dagger's better blows are counted for drawing it


def deed(aims: Aims, figure: Figure) -> Choice:
    situation = aims.situation
    choices = [
        Choice(0, do.Pass(figure.id), f"{figure.name} has nothing useful to do."),
        *deeds(aims, figure),
    ]
    return max(choices, key=lambda it: it.value + (it.value > 0) * situation.whim(figure.id, it.action))


def deeds(aims: Aims, figure: Figure) -> Iterator[Choice]:
    situation, skirmish = aims.situation, aims.skirmish
    for action in action_table.possible(
        skirmish, figure, do.Strike, do.Shoot, do.Throw, do.Grapple, do.Disbelieve
    ):
        match action:
            case do.Strike(target=id):
                yield attack_values.blow(situation, figure, skirmish[id])
            case do.Shoot(target=id, posture=None):
                yield attack_values.shot(situation, figure, skirmish[id])
            case do.Throw(target=id):
                yield attack_values.throw(situation, figure, skirmish[id])
            case do.Grapple(target=id) if choice := attack_values.grapple(situation, figure, skirmish[id]):
                yield choice
            case do.Disbelieve(target=id) if situation.doctrine.is_schooled:
                yield attack_values.doubt(situation, figure, skirmish[id])
    if figure.has_acted:
        return
    if skirmish.is_grappling(figure):
        yield from _on_the_floor(aims, figure)
        return
    for action in action_table.possible(skirmish, figure, do.Stand):
        yield Choice(RISING, action, f"{figure.name} gets up, to fight or run next turn.")
    course = aims.course(figure)
    if not course.is_flight or not figure.weapon:
        yield from attack_values.rearmings(situation, figure)
    if _is_open(aims, figure, do.WorkDoor):
        can_batter = _is_open(aims, figure, do.Batter)
        found = door_values.door_deeds(aims, figure, course)
        yield from (it for it in found if can_batter or isinstance(it.action, do.WorkDoor))
    if figure.is_wizard and _is_open(aims, figure, do.Cast):
        yield from SpellValues(aims, figure).choices()
        yield from door_values.breakings(aims, figure)
    yield from _guards(aims, figure)
    yield from _withdrawals(aims, figure, course)


def _is_open(aims: Aims, figure: Figure, kind: type[do.FigureAction]) -> bool:
    letter = action_table.option_for(aims.skirmish, figure, kind)
    return letter is not None and not options.fault(aims.skirmish, figure, letter)


def is_hurt(figure: Figure) -> bool:
    return 2 * figure.st_left <= figure.st


def _blows_to_come(aims: Aims, figure: Figure, option: Letter) -> int:
    """What the enemies who have yet to act would take from a figure that held an option."""
    skirmish, holding = aims.skirmish, replace(figure, option=option)
    return sum(
        aims.situation.harm(melee.blow(skirmish, it, holding))
        for it in engagers(skirmish, figure)
        if not (it.has_acted or it.option == "k")
        and skirmish.melee_weapon(it)
        and options.band(it, it.steps, it.spent) != "full"
    )


def _guards(aims: Aims, figure: Figure) -> Iterator[Choice]:
    if not _is_open(aims, figure, do.Guard):
        return
    guard = do.Guard(figure.id)
    if options.footing(aims.skirmish, figure) == "disengaged":
        yield Choice(1, guard, f"{figure.name} has no one to strike, and dodges.")
    elif aims.situation.doctrine.is_schooled and not _must_break_through(aims, figure):
        averted = _blows_to_come(aims, figure, "j") - _blows_to_come(aims, figure, "k")
        percent = PARRY_WHEN_HURT if is_hurt(figure) else PARRY_WHEN_FRESH
        why = "it is badly hurt" if is_hurt(figure) else "it stands to take more than it gives"
        yield Choice(
            averted * percent * aims.situation.caution // 100**2, guard, f"{figure.name} defends: {why}."
        )


def _must_break_through(aims: Aims, figure: Figure) -> bool:
    """A parry or a step back only wastes the time of fugitives who are held up by that very enemy."""
    is_racing = aims.situation.must_flee and not aims.land.is_locked
    return is_racing and any(it in aims.blockers for it in engagers(aims.skirmish, figure))


def _withdrawals(aims: Aims, figure: Figure, course: Course) -> Iterator[Choice]:
    situation, skirmish = aims.situation, aims.skirmish
    is_ward = not situation.is_fighter(figure) and situation.doctrine.is_schooled
    if not (course.is_flight or is_ward or (is_hurt(figure) and situation.must_flee)):
        return
    threatened = fronts(skirmish, figure.side)
    averted = _blows_to_come(aims, figure, "n") * SLIPPING * situation.caution // 100**2
    for action in action_table.possible(skirmish, figure, do.Disengage):
        assert isinstance(action, do.Disengage)
        value = averted + course.merit(action.to) - course.merit(figure.hex)
        if action.to not in threatened and not _must_break_through(aims, figure):
            value += course.pull * FLIGHT_HEXES if course.is_flight else FREEDOM * is_ward
        if action.to in skirmish.fires:
            value -= situation.burn(figure, wounds.FIRE_IN_STAYING)
        why = "to run for the way out" if course.is_flight else "to get out of reach"
        yield Choice(value, action, f"{figure.name} breaks off, {why}.")


def _on_the_floor(aims: Aims, figure: Figure) -> Iterator[Choice]:
    situation, skirmish = aims.situation, aims.skirmish
    foes = [it for it in skirmish.at(figure.hex) if it.side != figure.side]
    ours = situation.harm(melee.close_blow(skirmish, figure, foes[0]))
    if action_table.can(skirmish, figure, do.DrawDagger):
        armed = replace(figure, weapon=options.spare_dagger(skirmish, figure) or "")
        gain = situation.harm(melee.close_blow(skirmish, armed, foes[0])) - ours
        value = KNIFE_TURNS * gain * likelihood(against_dx(skirmish, figure)) // WHOLE
        yield Choice(value, do.DrawDagger(figure.id), f"{figure.name} goes for its dagger: fists do little.")
    theirs = sum(situation.harm(melee.close_blow(skirmish, it, figure)) for it in foes)
    chance, course = likelihood(against_dx(skirmish, figure, dice=4)), aims.course(figure)
    for action in action_table.possible(skirmish, figure, do.BreakFree):
        assert isinstance(action, do.BreakFree)
        gain = KNIFE_TURNS * (theirs - ours) + course.merit(action.to) - course.merit(figure.hex)
        if action.to not in skirmish.fires:
            yield Choice(
                gain * chance // WHOLE, action, f"{figure.name} is losing on the floor, and breaks free."
            )


def option_to_hold(aims: Aims, figure: Figure) -> Choice | None:
    """Defend protects only once it is held, and a figure that holds Dodge is not asked to change its arms."""
    skirmish = aims.skirmish
    if figure.is_chosen or figure.has_acted or figure.is_down:
        return None
    if figure.option in ("a", "b", "c"):
        wanted = (
            [] if aims.course(figure).is_flight else list(attack_values.rearmings(aims.situation, figure))
        )
    else:
        wanted = [it for it in _guards(aims, figure) if it.value > 1]
    if not wanted or (choice := best(list(deeds(aims, figure)))) not in wanted:
        return None
    letter = action_table.option_of(skirmish, choice.action)
    if letter is None or letter == figure.option:
        return None
    return choice._replace(action=do.Hold(figure.id, letter))
