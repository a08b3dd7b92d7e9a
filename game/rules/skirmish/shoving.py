"""The Shove action: a large figure pushes a small one aside, or over a brink."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.hex_lines import bearing
from game.rules.hexes import Hex, neighbours
from game.rules.odds import Factor, Odds
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.skirmish import abilities, brinks, movement, wounds
from game.rules.skirmish import events as ev
from game.rules.skirmish.actions import Shove
from game.rules.skirmish.facing import engagers, is_beside
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.movement import SHIFTING
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import Chance, against_dx

SHOVING = RuleId("skirmish-shoving")


def shoves(skirmish: Skirmish, figure: Figure) -> Iterator[Shove]:
    for hex in neighbours(figure.hex) if figure.is_large else ():
        yield from (Shove(figure.id, other.id) for other in skirmish.at(hex))


def _around(figure: Figure, target: Figure, *turns: int) -> Iterator[Hex]:
    """Hexes beside the target, by how far they turn from the line of the shove."""
    ahead = bearing(figure.hex, target.hex)
    return (neighbours(target.hex)[(ahead + turn) % 6] for turn in turns)


def _room(skirmish: Skirmish, figure: Figure, target: Figure) -> Hex | None:
    free = skirmish.free_around(target.hex, target)
    return next((hex for hex in _around(figure, target, 1, 5, 2, 4, 0) if hex in free), None)


def brink_beyond(skirmish: Skirmish, figure: Figure, target: Figure) -> Hex | None:
    """The hex that an enemy goes over into if it loses its feet. Only a terror shoves into a chasm."""
    for hex in _around(figure, target, 0, 1, 5) if target.side != figure.side else ():
        brink = brinks.brink_at(skirmish, target, hex)
        if brink and (brink != "chasm" or figure.is_terror):
            return hex
    return None


def shove_fault(skirmish: Skirmish, figure: Figure, action: Shove) -> Reason | None:
    target = skirmish[action.target]
    if not figure.is_large or target.is_large or figure.is_down:
        return Reason("Only a large figure on its feet pushes another aside, and only a small one.", SHOVING)
    if not skirmish.ground.touches(figure.hex, target.hex) or len(skirmish.at(target.hex)) > 1:
        return Reason("It can push aside only a single figure next to its leading hex.", SHOVING)
    if target.hex not in skirmish.ground_for(figure).floor:
        return Reason(f"{figure.name} cannot go there.", movement.OBSTACLES)
    if figure.has_shoved or figure.has_acted or figure.spent >= figure.ma:
        return Reason(f"{figure.name} has no movement left.", SHOVING)
    if "hold-fast" in target.abilities:
        return Reason(f"{target.name} cannot be moved.", abilities.RULES["hold-fast"])
    if figure.is_terror and "secret-fire" in target.abilities and not target.is_down:
        return Reason(f"{target.name} bars the way.", abilities.RULES["secret-fire"])
    foes = engagers(skirmish, figure)
    if figure.steps and (foes or figure.was_engaged):
        return Reason("An engaged figure moves no further.", SHIFTING)
    if not all(foe.id == target.id or is_beside(skirmish, (target.hex, figure.hex), foe) for foe in foes):
        return Reason("An engaged figure must stay next to every enemy that engages it.", SHIFTING)
    has_room = _room(skirmish, figure, target) or brink_beyond(skirmish, figure, target)
    return None if has_room else Reason(f"There is no room to push {target.name} into.", SHOVING)


def footing_chance(skirmish: Skirmish, figure: Figure, target: Figure) -> Chance:
    """The target's roll to keep its feet."""
    is_afraid = figure.is_terror and not abilities.is_fearless(target)
    return against_dx(skirmish, target, dice=4 if is_afraid else 3)


def shove_odds(skirmish: Skirmish, figure: Figure, action: Shove) -> Odds:
    target = skirmish[action.target]
    chance = footing_chance(skirmish, figure, target)
    if hex := brink_beyond(skirmish, figure, target):
        odds = brinks.odds(skirmish, target, hex, chance, f"{figure.name} shoves {target.name} to the brink")
    else:
        title = f"{figure.name} pushes {target.name} aside"
        odds = chance.victim_odds(title, "Keeps its feet", "Is knocked down")
    fear = [Factor("Fear", "four dice", abilities.RULES["fear"])] if chance.dice > 3 else []
    return odds._replace(factors=(*odds.factors, *fear))


def resolve_shove(skirmish: Skirmish, figure: Figure, action: Shove, dice: Dice) -> Iterator[Event]:
    """The large figure steps into the hex, unless the other is still there."""
    target = skirmish[action.target]
    roll, brink = footing_chance(skirmish, figure, target).roll(dice), brink_beyond(skirmish, figure, target)
    yield ev.Shoved(figure.id, target.id, roll)
    yield from wounds.dispel_images(skirmish, target.id)
    if target.id in skirmish and brink and not roll.is_success:
        yield from brinks.go_over(skirmish, target, brink, dice)
    elif target.id in skirmish and (aside := _room(skirmish, figure, target)):
        yield from movement.step(skirmish, target, aside, "shoved", target.facing)
        if target.id in skirmish and not roll.is_success:
            yield ev.Fell(target.id)
    path = (figure.hex,) if skirmish.at(target.hex) else (figure.hex, target.hex)
    yield movement.moved(skirmish, figure, path, bearing(figure.hex, target.hex), 1)
