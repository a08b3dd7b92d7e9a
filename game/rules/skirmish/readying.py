"""Readying weapons and shields, carried or picked up."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish.actions import PickUp, Ready
from game.rules.skirmish.facing import engagers
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.options import footing
from game.rules.skirmish.position import Litter, Skirmish


def _is_engaged(skirmish: Skirmish, figure: Figure) -> bool:
    return footing(skirmish, figure) == "engaged"


def _takes_both_hands(skirmish: Skirmish, weapon: str) -> bool:
    return bool(weapon) and skirmish.scenario.armoury.weapons[weapon].hands == 2


def _grip_fault(skirmish: Skirmish, figure: Figure, weapon: str, shield: str) -> str | None:
    """Why a figure cannot take these in hand."""
    armoury = skirmish.scenario.armoury
    if (weapon and weapon not in armoury.weapons) or (shield and shield not in armoury.protections):
        return "One hand is for a weapon and the other for a shield."
    if not weapon:
        return None
    taken = armoury.weapons[weapon]
    if taken.st > figure.st:
        return f"The {taken.name} needs ST {taken.st}."
    if shield and taken.hands == 2:
        return f"The {taken.name} needs both hands, which leaves none for a shield."
    if taken.is_missile and (_is_engaged(skirmish, figure) or engagers(skirmish, figure)):
        return "Nobody readies a missile weapon while engaged."
    return None


def _take_in_hand(figure: Figure, weapon: str, shield: str) -> ev.Readied:
    """Whatever else the figure holds is slung."""
    carried = figure.held + figure.carried
    for item in filter(None, (weapon, shield)):
        carried = ev.without(carried, item)
    return ev.Readied(figure.id, weapon, shield, carried)


def readyings(skirmish: Skirmish, figure: Figure) -> Iterator[Ready]:
    owned, weapons = dict.fromkeys(figure.held + figure.carried), skirmish.scenario.armoury.weapons
    for weapon in (*(id for id in owned if id in weapons), ""):
        yield from (
            Ready(figure.id, weapon, shield) for shield in (*(id for id in owned if id not in weapons), "")
        )


def ready_fault(skirmish: Skirmish, figure: Figure, action: Ready) -> str | None:
    if any(item and item not in figure.held + figure.carried for item in (action.weapon, action.shield)):
        return f"{figure.name} carries no such thing."
    if (action.weapon, action.shield) == (figure.weapon, figure.shield):
        return f"{figure.name} has that in hand already."
    if _is_engaged(skirmish, figure) and (
        action.weapon not in figure.carried or action.shield != figure.shield
    ):
        return "An engaged figure can only change its weapon for another that it carries."
    return _grip_fault(skirmish, figure, action.weapon, action.shield)


def resolve_ready(skirmish: Skirmish, figure: Figure, action: Ready, dice: Dice) -> Iterator[Event]:
    if figure.weapon and _is_engaged(skirmish, figure):
        yield ev.Dropped(figure.id, figure.weapon, figure.hex)
    yield _take_in_hand(skirmish[figure.id], action.weapon, action.shield)


def pickings(skirmish: Skirmish, figure: Figure) -> Iterator[PickUp]:
    weapons = skirmish.scenario.armoury.weapons
    near = [
        it
        for it in dict.fromkeys(skirmish.state.litter)
        if it.hex == figure.hex or skirmish.ground.touches(figure.hex, it.hex)
    ]
    for it in near:
        if it.item not in weapons:
            yield PickUp(figure.id, it.hex, "", it.item)
            continue
        yield PickUp(figure.id, it.hex, it.item)
        shields = (other.item for other in near if other.hex == it.hex and other.item not in weapons)
        yield from (PickUp(figure.id, it.hex, it.item, shield) for shield in shields)


def pick_fault(skirmish: Skirmish, figure: Figure, action: PickUp) -> str | None:
    items = [item for item in (action.weapon, action.shield) if item]
    if not items or any(Litter(item, action.hex) not in skirmish.state.litter for item in items):
        return "No such thing lies there."
    if action.hex != figure.hex and not skirmish.ground.touches(figure.hex, action.hex):
        return "A figure picks things up only from its own hex or the next."
    if action.shield and _is_engaged(skirmish, figure):
        return "An engaged figure can pick up a weapon, but not a shield."
    return _grip_fault(skirmish, figure, action.weapon, action.shield)


def resolve_pick(skirmish: Skirmish, figure: Figure, action: PickUp, dice: Dice) -> Iterator[Event]:
    """The other hand keeps what it holds, if it can."""
    weapon = action.weapon or ("" if _takes_both_hands(skirmish, figure.weapon) else figure.weapon)
    shield = action.shield or ("" if _takes_both_hands(skirmish, weapon) else figure.shield)
    is_stooping = _is_engaged(skirmish, figure)
    if is_stooping:
        yield from (ev.Dropped(figure.id, item, figure.hex) for item in figure.held if item != shield)
    for item in filter(None, (action.weapon, action.shield)):
        yield ev.PickedUp(figure.id, item, action.hex, is_stooping)
    yield _take_in_hand(skirmish[figure.id], weapon, shield)
