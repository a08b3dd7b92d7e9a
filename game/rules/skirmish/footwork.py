"""Actions that only move the figure itself: disengaging, getting down and getting up."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish import movement
from game.rules.skirmish.actions import Disengage, Drop, Stand
from game.rules.skirmish.facing import facing_fault, obvious_facing
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish


def disengagements(skirmish: Skirmish, figure: Figure) -> Iterator[Disengage]:
    return (Disengage(figure.id, hex) for hex, _ in skirmish.ground.exits(figure.hex))


def disengage_fault(skirmish: Skirmish, figure: Figure, action: Disengage) -> str | None:
    is_free = skirmish.is_free(action.to) or action.to in figure.tail
    if not (is_free and skirmish.ground.touches(figure.hex, action.to)):
        return "That is not an empty hex beside it."
    return facing_fault(action.facing)


def resolve_disengage(skirmish: Skirmish, figure: Figure, action: Disengage, dice: Dice) -> Iterator[Event]:
    return movement.step(skirmish, figure, action.to, "disengaged", action.facing)


def drops(skirmish: Skirmish, figure: Figure) -> list[Drop]:
    return [Drop(figure.id, "kneeling"), Drop(figure.id, "prone")]


def drop_fault(skirmish: Skirmish, figure: Figure, action: Drop) -> str | None:
    return None if action.posture in ("kneeling", "prone") else "A figure drops to its knees, or prone."


def resolve_drop(skirmish: Skirmish, figure: Figure, action: Drop, dice: Dice) -> Iterator[Event]:
    yield ev.PostureTaken(figure.id, action.posture)


def stand_fault(skirmish: Skirmish, figure: Figure, action: Stand) -> str | None:
    if figure.steps:
        return "A figure that has crawled cannot also rise this turn."
    if len(skirmish.at(figure.hex)) > 1:
        return "There is no room to rise until one of those in the hex crawls away."
    return facing_fault(action.facing)


def resolve_stand(skirmish: Skirmish, figure: Figure, action: Stand, dice: Dice) -> Iterator[Event]:
    yield ev.PostureTaken(figure.id, "upright")
    facing = obvious_facing(skirmish, figure, figure.hex) if action.facing is None else action.facing
    if facing != figure.facing:
        yield movement.turned(skirmish, figure, facing)
