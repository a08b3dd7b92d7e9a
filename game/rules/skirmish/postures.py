"""The Drop and Stand actions: kneeling, lying down and getting up."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.refusals import Reason
from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish import movement
from game.rules.skirmish.actions import Drop, Stand
from game.rules.skirmish.facing import default_facing
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.movement import facing_fault
from game.rules.skirmish.options import BEING_DOWN
from game.rules.skirmish.position import Skirmish


def drops(skirmish: Skirmish, figure: Figure) -> list[Drop]:
    return [Drop(figure.id, "kneeling"), Drop(figure.id, "prone")]


def drop_fault(skirmish: Skirmish, figure: Figure, action: Drop) -> Reason | None:
    is_low = action.posture in ("kneeling", "prone")
    return None if is_low else Reason("A figure drops to its knees, or prone.", BEING_DOWN)


def resolve_drop(skirmish: Skirmish, figure: Figure, action: Drop, dice: Dice) -> Iterator[Event]:
    yield ev.PostureTaken(figure.id, action.posture)


def stand_fault(skirmish: Skirmish, figure: Figure, action: Stand) -> Reason | None:
    if figure.steps:
        return Reason("A figure that has crawled cannot also rise this turn.", BEING_DOWN)
    if len(skirmish.at(figure.hex)) > 1:
        return Reason("There is no room to rise until one of those in the hex crawls away.", BEING_DOWN)
    return facing_fault(action.facing)


def resolve_stand(skirmish: Skirmish, figure: Figure, action: Stand, dice: Dice) -> Iterator[Event]:
    yield ev.PostureTaken(figure.id, "upright")
    facing = default_facing(skirmish, figure, figure.hex) if action.facing is None else action.facing
    if facing != figure.facing:
        yield movement.turned(skirmish, figure, facing)
