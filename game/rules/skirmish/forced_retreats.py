"""Forced retreats: the Push action."""

from collections.abc import Iterator

from game.rules.board import mid_sentence
from game.rules.dice import Dice
from game.rules.hexes import distance, neighbours
from game.rules.odds import Odds
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.skirmish import abilities, brinks, movement
from game.rules.skirmish import events as ev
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
    if "hold-fast" in target.abilities:
        return Reason(f"{target.name} cannot be moved.", abilities.RULES["hold-fast"])
    if target.is_terror and not figure.is_large and not abilities.is_fearless(figure):
        return Reason(f"Only the fearless drive back {mid_sentence(target.name)}.", abilities.RULES["fear"])
    is_back = distance(figure.hex, action.to) > distance(figure.hex, target.hex)
    is_empty = skirmish.is_free(action.to, target) or action.to in target.tail
    brink = brinks.brink_at(skirmish, target, action.to)
    if not (is_back and (brink or (is_empty and ground.touches(target.hex, action.to)))):
        return Reason("A retreat goes one hex further away, into an empty hex or towards a brink.", RETREATS)
    stays = target.is_large or len(skirmish.at(target.hex)) > 1 or brink == "water"
    if action.follow and (stays or figure.seized_by or target.hex not in skirmish.ground_for(figure).floor):
        return Reason("That retreat leaves no empty hex to follow into.", RETREATS)
    return None


def push_odds(skirmish: Skirmish, figure: Figure, action: Push) -> Odds | None:
    target = skirmish[action.target]
    if not brinks.brink_at(skirmish, target, action.to):
        return None
    title = f"{figure.name} drives {target.name} to the brink"
    return brinks.odds(skirmish, target, action.to, against_dx(skirmish, target), title)


def resolve_push(skirmish: Skirmish, figure: Figure, action: Push, dice: Dice) -> Iterator[Event]:
    target = skirmish[action.target]
    yield ev.Pushed(figure.id, target.id)
    if brinks.brink_at(skirmish, target, action.to):
        yield from brinks.hold_on(skirmish, target, action.to, 3, dice)
    else:
        yield from movement.step(skirmish, target, action.to, "retreated", target.facing)
    if action.follow and skirmish.is_free(target.hex, figure):
        yield from movement.step(skirmish, figure, target.hex, "followed")
