"""Going over a brink: into a chasm, off a drop, or into deep water."""

from collections.abc import Iterator
from typing import Literal

from game.rules.dice import Dice
from game.rules.hexes import Hex, neighbours
from game.rules.odds import Factor, Odds
from game.rules.refusals import RuleId
from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish import large_figures, wounds
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.ground_effects import DEEP_WATER
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import Chance, against_dx, roll_dice
from game.rules.skirmish.weapons import Damage

DROPS = RuleId("skirmish-drops")

Brink = Literal["chasm", "drop", "water"]
_MISHAPS: dict[Brink, str] = {
    "chasm": "Falls to its death",
    "drop": "Goes over the edge",
    "water": "Goes under",
}


def brink_at(skirmish: Skirmish, figure: Figure, to: Hex) -> Brink | None:
    """What a figure would go over if it were forced into a hex beside it."""
    ground = skirmish.ground
    if figure.is_aquatic or to not in neighbours(figure.hex) or not ground.is_open(figure.hex, to):
        return None
    if ground.is_chasm(to):
        return "chasm"
    if to in skirmish.occupants:
        return None
    return "water" if ground.is_deep(to) else "drop" if ground.drop(figure.hex, to) else None


def damage(skirmish: Skirmish, figure: Figure, to: Hex) -> Damage:
    """What going over does, if it does not kill. Armour is no help in a fall, and a weight in water."""
    if skirmish.ground.is_deep(to):
        armour = skirmish.scenario.armoury.protections.get(figure.armour)
        return Damage(1, -armour.dx if armour else 0)
    return Damage(1 + skirmish.ground.drop(figure.hex, to))


def odds(skirmish: Skirmish, figure: Figure, to: Hex, chance: Chance, title: str) -> Odds:
    brink = brink_at(skirmish, figure, to)
    assert brink
    found = chance.victim_odds(title, "Holds on", _MISHAPS[brink])
    if brink == "chasm":
        return found
    harm = str(damage(skirmish, figure, to))
    if brink == "drop":
        return found._replace(factors=(*found.factors, Factor("The fall", f"{harm}, and prone", DROPS)))
    drowning = Factor("Half drowned", f"{harm}, prone, disarmed", DEEP_WATER)
    return found._replace(factors=(*found.factors, drowning))


def hold_on(skirmish: Skirmish, figure: Figure, to: Hex, count: int, dice: Dice) -> Iterator[Event]:
    """A figure rolls so many dice against DX, or goes over."""
    roll = against_dx(skirmish, figure, dice=count).roll(dice)
    yield ev.Tried(figure.id, "hold_on", roll)
    if not roll.is_success:
        yield from go_over(skirmish, figure, to, dice)


def go_over(skirmish: Skirmish, figure: Figure, to: Hex, dice: Dice) -> Iterator[Event]:
    """From deep water a figure claws its way back to the hex that it fell from."""
    if skirmish.ground.is_chasm(to):
        yield from wounds.remove_figure(skirmish, figure, "fallen", to)
        return
    harm, is_water = damage(skirmish, figure, to), skirmish.ground.is_deep(to)
    if is_water:
        yield ev.Ducked(figure.id, to)
        yield from wounds.disarm(skirmish, figure)
    else:
        tail = large_figures.tail(skirmish, figure, [to], figure.facing)
        yield ev.Stepped(figure.id, (figure.hex, to), "toppled", figure.facing, tail)
    yield ev.Fell(figure.id)
    yield from wounds.dispel_images(skirmish, figure.id)
    if figure.id in skirmish:
        thrown = roll_dice(dice, harm.dice)
        hurt = ev.Wounded(
            figure.id, sum(thrown) + harm.plus, dice=thrown, cause="water" if is_water else "fall"
        )
        yield from wounds.wound(skirmish, hurt)
