"""Ladders: carrying, raising, manning, climbing and throwing down."""

from collections.abc import Iterator

from game.rules.battle import tables
from game.rules.battle.actions import Climb, ManLadder, RaiseLadder, TakeLadder, ThrowDown
from game.rules.battle.combat_results import Harm, harm, inflict, trial_odds, unled
from game.rules.battle.entering_hexes import blocked_fault, enter, entry_fault
from game.rules.battle.events import (
    LadderClimbed,
    LadderManned,
    LadderPushed,
    LadderRaised,
    LadderTaken,
    LadderThrownDown,
)
from game.rules.battle.melee_targets import climber, spare_melee_fault
from game.rules.battle.movement import halt
from game.rules.battle.position import Battle, Ladder, forbid
from game.rules.battle.terrain import Crossing
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.odds import Face, Factor, Odds
from game.rules.refusals import Refusal
from game.rules.rule_set import Action, Event


def ladder_work(battle: Battle, unit: Unit) -> Iterator[Action]:
    """What a unit might do with ladders in the Move phase."""
    if not unit.is_foot:
        return
    is_one_lying = unit.hex in battle.state.fallen_ladders
    if not is_one_lying and unit.hex not in battle.ground.by_walls:
        return
    if is_one_lying:
        yield TakeLadder(unit.id)
    for hex, crossing in battle.ground.crossings(unit.hex).items():
        if crossing is Crossing.UP and battle.ladder(unit.hex, hex):
            yield Climb((unit.id,), hex)
            yield ManLadder(unit.id, hex)
        elif crossing is Crossing.UP and (unit.has_ladder or is_one_lying):
            yield RaiseLadder(unit.id, hex)
        elif crossing is Crossing.DOWN and battle.ladder(hex, unit.hex):
            yield Climb((unit.id,), hex)


def ladder_workers(battle: Battle, units: list[Unit]) -> list[Unit]:
    """Those who might have any `ladder_work`: by a ladder, standing or fallen, or with one to raise."""
    state, by_walls = battle.state, battle.ground.by_walls
    by_ladders = {*state.fallen_ladders, *[hex for it in state.ladders for hex in (it.foot, it.top)]}
    return [
        unit
        for unit in units
        if unit.hex in by_ladders
        or (unit.has_ladder and unit.hex in by_walls and unit.points_left >= tables.RAISE_COST)
    ]


def throws(battle: Battle, unit: Unit) -> Iterator[ThrowDown]:
    return (ThrowDown(unit.id, ladder.foot) for ladder in battle.state.ladders if ladder.top == unit.hex)


def _handler(battle: Battle, id: str) -> Unit:
    [unit] = battle.own([id])
    if not unit.is_foot:
        raise Refusal("Only foot can handle a ladder.")
    if unit.is_disrupted:
        raise Refusal("A disrupted unit cannot handle a ladder.")
    return unit


def _standing(battle: Battle, foot: Hex, top: Hex) -> Ladder:
    ladder = battle.ladder(foot, top)
    if ladder is None:
        raise Refusal("No ladder stands there.")
    return ladder


def check_take(battle: Battle, action: TakeLadder) -> None:
    unit = _handler(battle, action.unit)
    if unit.hex not in battle.state.fallen_ladders:
        raise Refusal("No ladder lies in this hex.")
    if unit.has_ladder:
        raise Refusal("A unit carries one ladder at most.")


def resolve_take(battle: Battle, action: TakeLadder, dice: Dice) -> Iterator[Event]:
    yield LadderTaken(action.unit, battle.state.units[action.unit].hex)


def check_raise(battle: Battle, action: RaiseLadder) -> None:
    unit = _handler(battle, action.unit)
    if not unit.has_ladder and unit.hex not in battle.state.fallen_ladders:
        raise Refusal("This unit carries no ladder, and none lies in its hex.")
    forbid(blocked_fault(battle, unit.hex, action.top))
    if not battle.ground.takes_ladder(unit.hex, action.top):
        raise Refusal("A ladder is raised against an adjacent parapet or tower side.")
    if battle.ladder(unit.hex, action.top) or battle.ladder(action.top, unit.hex):
        raise Refusal("A ladder already stands on that hexside.")
    if unit.points_left < tables.RAISE_COST:
        left = unit.points_left
        raise Refusal(
            f"Raising a ladder takes {tables.RAISE_COST} movement points, and this unit has {left}."
        )


def resolve_raise(battle: Battle, action: RaiseLadder, dice: Dice) -> Iterator[Event]:
    unit = battle.state.units[action.unit]
    if not unit.has_ladder:
        yield LadderTaken(unit.id, unit.hex)
    yield LadderRaised(unit.id, unit.hex, action.top, tables.RAISE_COST)


def check_man(battle: Battle, action: ManLadder) -> None:
    unit = _handler(battle, action.unit)
    forbid(blocked_fault(battle, unit.hex, action.top))
    if climber(battle, _standing(battle, unit.hex, action.top)) == unit:
        raise Refusal("That unit is on the ladder already.")


def resolve_man(battle: Battle, action: ManLadder, dice: Dice) -> Iterator[Event]:
    yield LadderManned(action.unit, battle.state.units[action.unit].hex, action.top)


def check_climb(battle: Battle, action: Climb) -> None:
    units = battle.own(action.units)
    start = units[0].hex
    troops = [unit for unit in units if not unit.is_leader]
    if len(troops) != 1 or any(unit.hex != start for unit in units):
        raise Refusal("A ladder takes one foot unit, and any leaders from its hex.")
    unit = _handler(battle, troops[0].id)
    forbid(blocked_fault(battle, start, action.to))
    ladder = battle.ladder(action.to, start) or _standing(battle, start, action.to)
    if unit.spent:
        raise Refusal("Climbing takes a unit’s whole move, and this one has already spent some of it.")
    if ladder.is_climbed:
        raise Refusal("Only one unit climbs a ladder in a turn.")
    for member in units:
        forbid(halt(battle, member))
    forbid(entry_fault(battle, units, action.to))
    zones = battle.zones(battle.enemy)
    if start in zones and action.to in zones:
        raise Refusal("A unit may not step from one enemy zone of control straight into another.")


def resolve_climb(battle: Battle, action: Climb, dice: Dice) -> Iterator[Event]:
    units = battle.own(action.units)
    return enter(battle, units, (action.to,), LadderClimbed(action.units, (units[0].hex, action.to)))


def check_throw(battle: Battle, action: ThrowDown) -> None:
    [unit] = battle.own([action.unit])
    ladder = _standing(battle, action.foot, unit.hex)
    on_it = climber(battle, ladder)
    if (on_it.side if on_it else ladder.side) == unit.side:
        raise Refusal("Nobody throws down a ladder that serves their own side.")
    if ladder.is_tried:
        raise Refusal("Each ladder can be pushed once a turn.")
    forbid(spare_melee_fault(battle, unit))


def throw_odds(battle: Battle, action: ThrowDown) -> Odds:
    ladder = _standing(battle, action.foot, battle.state.units[action.unit].hex)
    on_it = climber(battle, ladder)
    needed, fall = _throw(battle, ladder)
    factors = [Factor(f"{on_it.name} on the ladder" if on_it else "Nobody on the ladder", f"needs {needed}+")]
    if on_it and fall == Harm():
        factors.append(Factor("A leader steadies them", "no D"))
    words = (
        "Falls" + ", climber destroyed" * len(fall.destroyed) + ", climber disrupted" * len(fall.disrupted)
    )
    success, failure = Face(0, "falls", words, "best"), Face(0, "-", "The ladder stands", "none")
    return trial_odds("Throw down the ladder", needed, factors, success, failure)


def resolve_throw(battle: Battle, action: ThrowDown, dice: Dice) -> Iterator[Event]:
    ladder = _standing(battle, action.foot, battle.state.units[action.unit].hex)
    needed, fall = _throw(battle, ladder)
    die = dice.roll()
    yield LadderPushed(action.unit, ladder.foot, ladder.top, die, needed)
    if die >= needed:
        yield LadderThrownDown(ladder.foot, ladder.top)
        yield from inflict(battle, fall, tables.OTHER_DISRUPTION)


def _throw(battle: Battle, ladder: Ladder) -> tuple[int, Harm]:
    """The roll that throws a ladder down, and what the fall does to its climber."""
    on_it = climber(battle, ladder)
    if on_it is None:
        return tables.THROW_DOWN_ON, Harm()
    return tables.THROW_DOWN_MANNED_ON, harm(unled(battle, [on_it]), "D", is_fire=False)
