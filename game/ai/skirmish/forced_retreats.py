"""Which forced retreats are worth forcing."""

from collections.abc import Iterator

from game.ai.skirmish.destinations import Aims
from game.ai.skirmish.values import Choice
from game.rules.skirmish import action_table, wounds
from game.rules.skirmish import actions as do
from game.rules.skirmish.facing import engagers
from game.rules.skirmish.figures import Figure

BREATHING_ROOM = 60  # for freeing an archer, a wizard or a fugitive
BAD_FOOTING = 25  # for leaving an enemy on a body or beside a chasm


def pushes(aims: Aims, figure: Figure) -> Iterator[Choice]:
    situation, skirmish = aims.situation, aims.skirmish
    course = aims.course(figure)
    for action in action_table.possible(skirmish, figure, do.Push):
        assert isinstance(action, do.Push)
        target, ground = skirmish[action.target], skirmish.ground
        held = [it for it in situation.wards if target in engagers(skirmish, it)]
        if ground.is_chasm(action.to):
            value, where = situation.fall(target), "towards the chasm"
        elif action.to in skirmish.fires:
            value, where = situation.burn(target, wounds.FIRE_IN_STAYING), "into the fire"
        elif action.to in skirmish.scenario.exits[target.side]:
            continue
        elif any(not ground.touches(action.to, it.hex) for it in held):
            value, where = BREATHING_ROOM, f"away from {held[0].name}"
        elif course.is_flight and not action.follow:
            value, where = BREATHING_ROOM, "back, to be free to run"
        else:
            is_bad = action.to in skirmish.bodies or bool(ground.brinks(action.to))
            value, where = BAD_FOOTING * is_bad, "onto bad footing" if is_bad else "back, and gains ground"
        if action.follow:
            is_onward = situation.must_flee or aims.land.is_narrow(figure.hex)
            value += course.merit(target.hex) - course.merit(figure.hex) if situation.must_flee else 0
            value += BREATHING_ROOM if is_onward and not situation.must_flee and aims.land.is_locked else -1
            value -= situation.burn(figure, wounds.FIRE_IN_STAYING) * (target.hex in skirmish.fires)
        yield Choice(value, action, f"{figure.name} drives {target.name} {where}.")
