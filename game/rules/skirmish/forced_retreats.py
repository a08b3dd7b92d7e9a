"""Forced retreats, and the brink of a chasm."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.hexes import Hex, distance, neighbours
from game.rules.odds import Odds
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish import movement, wounds
from game.rules.skirmish.actions import Push
from game.rules.skirmish.facing import is_beside
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import against_dx

RETREATS = RuleId("skirmish-retreats")


def pushes(skirmish: Skirmish, figure: Figure) -> Iterator[Push]:
    for id in dict.fromkeys(figure.hurt):
        for hex in neighbours(skirmish[id].hex) if id in skirmish else ():
            yield from (Push(figure.id, id, hex, follow) for follow in (False, True))


def push_fault(skirmish: Skirmish, figure: Figure, action: Push) -> Reason | None:
    target, ground = skirmish[action.target], skirmish.ground
    if target.id not in figure.hurt:
        return Reason("A figure forces one retreat, on an enemy that it hurt in melee this turn.", RETREATS)
    if figure.damage:
        return Reason("A figure that took damage this turn forces no retreat.", RETREATS)
    if target.has_retreated:
        return Reason(f"{target.name} has been pushed once already.", RETREATS)
    if figure.is_down or skirmish.is_grappling(target) or not is_beside(skirmish, [figure.hex], target):
        words = "It must be on its feet and next to the enemy, and neither may be in hand-to-hand."
        return Reason(words, RETREATS)
    is_back = distance(figure.hex, action.to) > distance(figure.hex, target.hex)
    has_room = skirmish.is_free(action.to) or action.to in target.tail or ground.is_chasm(action.to)
    if not (is_back and has_room and ground.touches(target.hex, action.to)):
        return Reason("A retreat goes one hex further away, into an empty hex or towards a chasm.", RETREATS)
    if action.follow and (target.is_large or len(skirmish.at(target.hex)) > 1):
        return Reason("That retreat leaves no empty hex to follow into.", RETREATS)
    return None


def push_odds(skirmish: Skirmish, figure: Figure, action: Push) -> Odds | None:
    if not skirmish.ground.is_chasm(action.to):
        return None
    target = skirmish[action.target]
    title = f"{figure.name} drives {target.name} to the brink"
    return against_dx(skirmish, target).victim_odds(title, "Holds on", "Falls to its death")


def resolve_push(skirmish: Skirmish, figure: Figure, action: Push, dice: Dice) -> Iterator[Event]:
    target = skirmish[action.target]
    yield ev.Pushed(figure.id, target.id)
    if skirmish.ground.is_chasm(action.to):
        yield from brink_roll(skirmish, target, action.to, 3, dice)
    else:
        yield from movement.step(skirmish, target, action.to, "retreated", target.facing)
    if action.follow and skirmish.is_free(target.hex):
        yield from movement.step(skirmish, figure, target.hex, "followed")


def brink_roll(skirmish: Skirmish, figure: Figure, chasm: Hex, count: int, dice: Dice) -> Iterator[Event]:
    """A figure rolls so many dice against DX to hold on, or falls to its death."""
    roll = against_dx(skirmish, figure, dice=count).roll(dice)
    yield ev.Tried(figure.id, "hold_on", roll)
    if not roll.is_success:
        yield from wounds.remove_figure(skirmish, figure, "fallen", chasm)
