"""Opening, shutting, wedging and breaking doors, each in place of an attack."""

from collections.abc import Iterator
from fractions import Fraction

from game.rules.dice import Dice
from game.rules.odds import Factor, Odds, percent
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish import wounds
from game.rules.skirmish.actions import Batter, WorkDoor
from game.rules.skirmish.attacks import EXPECTED_DAMAGE, tenths
from game.rules.skirmish.facing import front
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.options import melee_weapon_fault
from game.rules.skirmish.position import Door, Skirmish
from game.rules.skirmish.rolls import Wording, faces, roll_dice, totals
from game.rules.skirmish.weapons import Damage

DOORS = RuleId("skirmish-doors")
BATTERING = RuleId("skirmish-battering")

STRENGTH, WEDGED_STRENGTH = 15, 30


def points_left(door: Door) -> int:
    """The damage that will break a door. One that has lost its wedge may hang by a splinter."""
    return max(1, (WEDGED_STRENGTH if door.state == "wedged" else STRENGTH) - door.damage)


def doors_beside(skirmish: Skirmish, figure: Figure) -> list[int]:
    doorways = enumerate(skirmish.scenario.doorways)
    return [index for index, doorway in doorways if any(figure.hex in side for side in doorway.hexsides)]


def _door_fault(skirmish: Skirmish, figure: Figure, index: int) -> Reason | None:
    if index not in doors_beside(skirmish, figure):
        return Reason(f"{figure.name} is not at that door.", DOORS)
    if skirmish.state.doors[index].state == "broken":
        return Reason("That door is broken.", DOORS)
    opens_from = skirmish.scenario.doorways[index].opens_from
    is_early = skirmish.state.turn < opens_from
    return Reason(f"That door will not stir before turn {opens_from}.", DOORS) if is_early else None


def work_actions(skirmish: Skirmish, figure: Figure) -> Iterator[WorkDoor]:
    for index in doors_beside(skirmish, figure):
        yield from (WorkDoor(figure.id, index, state) for state in ("open", "shut", "wedged"))


def work_fault(skirmish: Skirmish, figure: Figure, action: WorkDoor) -> Reason | None:
    if fault := _door_fault(skirmish, figure, action.door):
        return fault
    door = skirmish.state.doors[action.door]
    if figure.maker:
        return Reason("A conjured creature cannot work a door.", DOORS)
    if action.state not in ("open", "shut", "wedged"):
        return Reason("A door can be opened, shut or wedged.", DOORS)
    if action.state == door.state or (action.state == "shut" and door.is_shut):
        return Reason(f"That door is {action.state} already.", DOORS)
    if action.state == "wedged" and not door.is_shut:
        return Reason("A door must be shut before it is wedged.", DOORS)
    if door.wedged_by not in ("", figure.side):
        return Reason("The enemy has wedged that door. It must be broken down.", DOORS)
    sides = skirmish.scenario.doorways[action.door].hexsides
    if action.state == "shut" and any(b in other.hexes for a, b in sides for other in skirmish.at(a)):
        return Reason("A large figure fills the doorway.", DOORS)
    return None


def resolve_work(skirmish: Skirmish, figure: Figure, action: WorkDoor, dice: Dice) -> Iterator[Event]:
    yield ev.DoorWorked(figure.id, action.door, action.state)


def batter_actions(skirmish: Skirmish, figure: Figure) -> Iterator[Batter]:
    return (Batter(figure.id, index) for index in doors_beside(skirmish, figure))


def batter_fault(skirmish: Skirmish, figure: Figure, action: Batter) -> Reason | None:
    if fault := _door_fault(skirmish, figure, action.door):
        return fault
    if not skirmish.state.doors[action.door].is_shut:
        return Reason("That door stands open.", BATTERING)
    if fault := melee_weapon_fault(skirmish, figure):
        return fault
    ahead, sides = front(figure.hex, figure.facing), skirmish.scenario.doorways[action.door].hexsides
    if not any(figure.hex in side and (side[0] in ahead or side[1] in ahead) for side in sides):
        return Reason(f"That door is not in front of {figure.name}.", BATTERING)
    return None


def _damage(skirmish: Skirmish, figure: Figure) -> Damage:
    return skirmish.scenario.armoury.weapons[figure.weapon].damage


def batter_odds(skirmish: Skirmish, figure: Figure, action: Batter) -> Odds:
    damage, left = _damage(skirmish, figure), points_left(skirmish.state.doors[action.door])
    rolls, every = totals(damage.dice).items(), 6**damage.dice

    def wording(total: int) -> Wording:
        is_broken = total + damage.plus >= left
        return ("Breaks", "The door breaks", "best") if is_broken else ("Holds", "The door holds", "none")

    breaks = Fraction(sum(count for total, count in rolls if total + damage.plus >= left), every)
    expected = Fraction(sum(count * max(0, total + damage.plus) for total, count in rolls), every)
    factors = (
        Factor(skirmish.scenario.armoury.name(figure.weapon).capitalize(), str(damage), BATTERING),
        Factor("The door can take", str(left), BATTERING),
        Factor("Expected damage", tenths(expected), EXPECTED_DAMAGE),
    )
    found = faces((total, count, wording(total)) for total, count in rolls)
    title, headline = f"{figure.name} batters the door", f"{percent(breaks)} to break it"
    return Odds(title, headline, "A door is never missed", factors, found)


def resolve_batter(skirmish: Skirmish, figure: Figure, action: Batter, dice: Dice) -> Iterator[Event]:
    yield from wounds.dispel_images(skirmish, figure.id)
    if figure.id in skirmish:
        damage, left = _damage(skirmish, figure), points_left(skirmish.state.doors[action.door])
        thrown = roll_dice(dice, damage.dice)
        dealt = max(0, sum(thrown) + damage.plus)
        yield ev.DoorBattered(figure.id, action.door, thrown, dealt)
        if dealt >= left:
            yield ev.DoorBroken(action.door)
