"""Readying weapons and shields, carried or picked up."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish.actions import PickUp, Ready
from game.rules.skirmish.facing import engagers
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.options import footing
from game.rules.skirmish.position import DroppedItem, Skirmish
from game.rules.skirmish.weapons import HANDS, WEAPON_ST, definite
from game.rules.text import capital

READYING = RuleId("skirmish-readying")
REARMING = RuleId("skirmish-rearming")


def _is_engaged(skirmish: Skirmish, figure: Figure) -> bool:
    return footing(skirmish, figure) == "engaged"


def _takes_both_hands(skirmish: Skirmish, weapon: str) -> bool:
    return bool(weapon) and skirmish.scenario.armoury.weapons[weapon].hands == 2


def _grip_fault(skirmish: Skirmish, figure: Figure, weapon: str, shield: str) -> Reason | None:
    """Why a figure cannot take these in hand."""
    armoury = skirmish.scenario.armoury
    if (weapon and weapon not in armoury.weapons) or (shield and shield not in armoury.protections):
        return Reason("One hand is for a weapon and the other for a shield.", HANDS)
    if not weapon:
        return None
    taken = armoury.weapons[weapon]
    name = capital(definite(taken.name))
    if taken.st > figure.st:
        return Reason(f"{name} needs ST {taken.st}.", WEAPON_ST)
    if shield and taken.hands == 2:
        return Reason(f"{name} needs both hands, which leaves none for a shield.", HANDS)
    if taken.is_missile and (_is_engaged(skirmish, figure) or engagers(skirmish, figure)):
        return Reason("Nobody readies a missile weapon while engaged.", REARMING)
    return None


def _take_in_hand(figure: Figure, weapon: str, shield: str) -> ev.Readied:
    """Whatever else the figure holds is slung."""
    carried = figure.held + figure.carried
    for item in filter(None, (weapon, shield)):
        carried = ev.without(carried, item)
    return ev.Readied(figure.id, weapon, shield, carried)


def ready_actions(skirmish: Skirmish, figure: Figure) -> Iterator[Ready]:
    owned, weapons = dict.fromkeys(figure.held + figure.carried), skirmish.scenario.armoury.weapons
    shields = [id for id in owned if id not in weapons]
    for weapon in (*(id for id in owned if id in weapons), ""):
        yield from (Ready(figure.id, weapon, shield) for shield in (*shields, ""))


def ready_fault(skirmish: Skirmish, figure: Figure, action: Ready) -> Reason | None:
    if any(item and item not in figure.held + figure.carried for item in (action.weapon, action.shield)):
        return Reason(f"{figure.name} carries no such thing.", READYING)
    if (action.weapon, action.shield) == (figure.weapon, figure.shield):
        return Reason(f"{figure.name} has that in hand already.", READYING)
    is_weapon_swap = action.weapon in figure.carried and action.shield == figure.shield
    if _is_engaged(skirmish, figure) and not is_weapon_swap:
        return Reason("An engaged figure can only change its weapon for another that it carries.", REARMING)
    return _grip_fault(skirmish, figure, action.weapon, action.shield)


def resolve_ready(skirmish: Skirmish, figure: Figure, action: Ready, dice: Dice) -> Iterator[Event]:
    if figure.weapon and _is_engaged(skirmish, figure):
        yield ev.Dropped(figure.id, figure.weapon, figure.hex)
    yield _take_in_hand(skirmish[figure.id], action.weapon, action.shield)


def pick_ups(skirmish: Skirmish, figure: Figure) -> Iterator[PickUp]:
    weapons = skirmish.scenario.armoury.weapons
    on_floor, touches = dict.fromkeys(skirmish.state.litter), skirmish.ground.touches
    near = [litter for litter in on_floor if litter.hex == figure.hex or touches(figure.hex, litter.hex)]
    for litter in near:
        if litter.item not in weapons:
            yield PickUp(figure.id, litter.hex, "", litter.item)
            continue
        yield PickUp(figure.id, litter.hex, litter.item)
        shields = (other.item for other in near if other.hex == litter.hex and other.item not in weapons)
        yield from (PickUp(figure.id, litter.hex, litter.item, shield) for shield in shields)


def pick_fault(skirmish: Skirmish, figure: Figure, action: PickUp) -> Reason | None:
    items = [item for item in (action.weapon, action.shield) if item]
    if not items or any(DroppedItem(item, action.hex) not in skirmish.state.litter for item in items):
        return Reason("No such thing lies there.", READYING)
    if action.hex != figure.hex and not skirmish.ground.touches(figure.hex, action.hex):
        return Reason("A figure picks things up only from its own hex or the next.", READYING)
    if action.shield and _is_engaged(skirmish, figure):
        return Reason("An engaged figure can pick up a weapon, but not a shield.", REARMING)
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
