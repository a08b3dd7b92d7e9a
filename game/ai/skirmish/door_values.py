"""What it is worth to open, shut, wedge or batter a door, and to break a bridge."""

from collections.abc import Iterator

from game.ai.skirmish import values
from game.ai.skirmish.chokepoints import FAR
from game.ai.skirmish.destinations import Aims, Course
from game.ai.skirmish.values import WHOLE, Choice, likelihood
from game.rules.hexes import Hex, distance
from game.rules.skirmish import actions as do
from game.rules.skirmish import doors, spell_casting
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.rolls import against_dx
from game.rules.skirmish.spells import BRIDGE_COST
from game.rules.skirmish.terrain import Obstacles

OPENING, SHUTTING, WEDGING = 500, 420, 450
BATTERING = 60  # and this percentage of the figure's punch, ten times over
CUT_OFF = 60  # percent of its worth, for a pursuer left on the far side
DEFEAT = 100_000


def door_deeds(aims: Aims, figure: Figure, course: Course) -> Iterator[Choice]:
    skirmish = aims.skirmish
    for index in doors.doors_beside(skirmish, figure):
        for choice in _door_deeds(aims, figure, course, index):
            action = choice.action
            if isinstance(action, do.WorkDoor) and not doors.work_fault(skirmish, figure, action):
                yield choice
            if isinstance(action, do.Batter) and not doors.batter_fault(skirmish, figure, action):
                yield choice


def beyond(aims: Aims, hex: Hex, door: int) -> Hex:
    """The hex across a door from one beside it."""
    a, b = next(side for side in aims.skirmish.scenario.doorways[door].hexsides if hex in side)
    return b if hex == a else a


def _door_deeds(aims: Aims, figure: Figure, course: Course, index: int) -> Iterator[Choice]:
    skirmish, situation, land = aims.skirmish, aims.situation, aims.land
    name, across = figure.name, beyond(aims, figure.hex, index)
    is_waiting = situation.must_flee and land.is_locked
    if course.field.get(across, FAR) < course.field.get(figure.hex, FAR) and not is_waiting:
        # A foe who stands at the door would only shut it again.
        if situation.must_flee or not any(it.side != figure.side for it in skirmish.at(across)):
            yield Choice(OPENING, do.WorkDoor(figure.id, index, "open"), f"{name} opens the door in the way.")
        force = values.punch(figure, skirmish.melee_weapon(figure)) * BATTERING // 10
        yield Choice(BATTERING + force, do.Batter(figure.id, index), f"{name} batters the door in the way.")
    elif situation.must_flee and situation.doctrine.is_schooled and figure.hex == land.threshold(index)[0]:
        is_anyone_out = any(land.is_behind(it, index) for it in land.fugitives if it.id != figure.id)
        if not is_anyone_out:
            shut, wedge = do.WorkDoor(figure.id, index, "shut"), do.WorkDoor(figure.id, index, "wedged")
            yield Choice(SHUTTING, shut, f"{name} shuts the door on the enemy.")
            yield Choice(WEDGING, wedge, f"{name} wedges the door, so that it must be broken down.")


def breakings(aims: Aims, figure: Figure) -> Iterator[Choice]:
    """A bridge is broken under a foe, or before pursuers who are close, if enough friends are across."""
    skirmish, situation, land = aims.skirmish, aims.situation, aims.land
    if not situation.doctrine.is_schooled or figure.st_left <= BRIDGE_COST:
        return
    for action in spell_casting.breakings(skirmish, figure):
        if spell_casting.bridge_fault(skirmish, figure, action):
            continue
        hex = action.hex
        under = [it for it in skirmish.at(hex) if it.hex == hex and it.id != figure.id]
        value = sum(situation.worth(it) * (-1 if it.side == figure.side else 1) for it in under)
        if land.exits:
            left = skirmish.scenario.ground(Obstacles(broken=(*skirmish.state.broken, hex))).distances(
                land.exits
            )
            hexes = {it.id: it.hex for it in land.fugitives} | {figure.id: figure.hex}
            lost = [it for it in land.fugitives if hexes[it.id] not in left and it.hex in land.to_exit]
            is_decisive = sum(hexes[it.id] in left for it in land.fugitives) < land.needed
            stranded = DEFEAT if is_decisive else sum(situation.worth(it) for it in lost) * CUT_OFF // 100
            value += -stranded if situation.must_flee else stranded
            pursuers = (it for it in situation.enemies if it.hex in land.to_exit and it.hex not in left)
            near = (it for it in pursuers if distance(it.hex, hex) <= it.ma // 2)
            value += sum(situation.worth(it) for it in near) * CUT_OFF // 100 * situation.must_flee
        where = f"under {under[0].name}" if under else "to cut the enemy off"
        value = value * likelihood(against_dx(skirmish, figure)) // WHOLE
        yield Choice(value, action, f"{figure.name} breaks the bridge {where}.")
