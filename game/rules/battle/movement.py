"""Moving: terrain, walls, gates and zones of control."""

from collections.abc import Iterator
from itertools import repeat

from game.rules.battle.actions import Move
from game.rules.battle.entering_hexes import blocked_fault, enter, entry_fault
from game.rules.battle.events import Moved, TunnelEntered
from game.rules.battle.pathfinding import Pathfinder
from game.rules.battle.position import Battle, forbid
from game.rules.battle.terrain import Crossing
from game.rules.battle.units import FOOT, Unit, go_on_walls, kind_of
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.pathfinding import Routes, cheapest
from game.rules.refusals import Refusal
from game.rules.rule_set import Event


def halt(battle: Battle, unit: Unit) -> str | None:
    """Why a unit can move no further this turn."""
    if unit.is_disrupted:
        return "A disrupted unit cannot move."
    if unit.has_moved:
        if unit.spent >= unit.move:
            return "That unit has used all its movement points."
        if unit.hex in battle.zones(battle.scenario.enemy(unit.side)):
            return "A unit stops on entering an enemy zone of control."
    return None


def reach(battle: Battle, units: list[Unit]) -> Routes:
    """Every hex that the units of one hex can get to or pass through, and the way there.

    The answer is shared with others who ask, and must not be changed.
    """
    ways, party = battle.ways(units[0].side), tuple(units)
    if (routes := ways.reaches.get(party)) is None:
        routes = ways.reaches[party] = _search(battle, units, ways)
    return routes


def _search(battle: Battle, units: list[Unit], ways: Pathfinder) -> Routes:
    start, points = units[0].hex, units[0].points_left
    for unit in units:
        if halt(battle, unit):
            return Routes({start: 0}, {})
        points = min(points, unit.points_left)
    gait = _gait(battle, units)
    routes = ways.routes(start, points, *gait)
    for hex, cost in ways.exits(start, *gait):
        if cost > points and hex not in routes.cost and _can_afford_step(units, cost):
            routes = Routes(routes.cost | {hex: cost}, routes.previous | {hex: start})
    return routes


def _gait(battle: Battle, units: list[Unit]) -> tuple[bool, bool]:
    """Whether a party goes on foot, and whether it may enter a tunnel."""
    return go_on_walls(units), not _tunnel_fault(battle, units)


def destinations(battle: Battle, units: list[Unit], routes: Routes) -> list[Hex]:
    """Friends may be passed through; stacking is checked where a move ends."""
    return battle.with_room(units, routes.previous)


def moves(battle: Battle, unit: Unit) -> list[Move]:
    hexes = destinations(battle, [unit], reach(battle, [unit]))
    return list(map(Move, repeat((unit.id,)), hexes))


def movers(battle: Battle, units: list[Unit]) -> tuple[list[Unit], list[Unit]]:
    """Those of the acting side's units that have any `moves`, and the rest.

    An empty hex next door usually settles it.
    """
    ways, occupied = battle.ways(battle.state.side), battle.occupied
    known = ways.first_steps
    able: list[Unit] = []
    halted: list[Unit] = []
    for unit in units:
        if (first := known.get(unit)) is None:
            first = known[unit] = _first_steps(battle, unit, ways)
        for hex in first:
            if hex not in occupied:
                able.append(unit)
                break
        else:
            can_move = first and (battle.with_room([unit], first) or moves(battle, unit))
            (able if can_move else halted).append(unit)
    return able, halted


def _first_steps(battle: Battle, unit: Unit, ways: Pathfinder) -> tuple[Hex, ...]:
    if halt(battle, unit):
        return ()
    steps, left = ways.exits(unit.hex, *_gait(battle, [unit])), unit.points_left
    return tuple([hex for hex, cost in steps if cost <= left or _can_afford_step([unit], cost)])


def check_move(battle: Battle, action: Move) -> None:
    units = battle.own(action.units)
    if len({unit.hex for unit in units}) > 1:
        raise Refusal("Units that move together must start in one hex.")
    for unit in units:
        forbid(halt(battle, unit))
    if action.to == units[0].hex:
        raise Refusal("They are there already.")
    if action.to.level:
        forbid(_tunnel_fault(battle, units))
    forbid(entry_fault(battle, units, action.to))
    if action.to not in reach(battle, units).cost:
        raise Refusal(_why_out_of_reach(battle, units, action.to))


def resolve_move(battle: Battle, action: Move, dice: Dice) -> Iterator[Event]:
    return go(battle, action)


def go(battle: Battle, action: Move) -> Iterator[Event]:
    units = battle.own(action.units)
    routes = reach(battle, units)
    path = routes.path(action.to)
    yield from enter(battle, units, path[1:], Moved(action.units, path, routes.cost[action.to]))
    if action.to.level:
        side = battle.state.side
        yield TunnelEntered(action.units, side, battle.state.cunning[side] - len(units))


def _can_afford_step(units: list[Unit], cost: int) -> bool:
    """A unit can always afford one hex, whatever it costs."""
    return all(cost <= unit.points_left or not unit.has_moved for unit in units)


def _tunnel_fault(battle: Battle, units: list[Unit]) -> str | None:
    """Only Orc Cunning lets a unit into a tunnel, and each use is for one foot unit."""
    uses = battle.state.cunning[units[0].side]
    if not uses:
        return "Only Orc Cunning lets a unit into the tunnel, and this side has none left."
    if not FOOT.issuperset(map(kind_of, units)):
        return "Orc Cunning takes only foot into the tunnel."
    if len(units) > uses:
        return f"Each unit needs a use of Orc Cunning, and this side has {uses} left."
    return None


def _why_out_of_reach(battle: Battle, units: list[Unit], to: Hex) -> str:
    start = units[0].hex
    zones = battle.zones(battle.enemy)
    ways = battle.ways(units[0].side).ignoring_zones
    unhindered = _search(battle, units, ways)
    if to in unhindered.cost:
        if start in zones and unhindered.path(to)[1] in zones:
            return "A unit may not step from one enemy zone of control straight into another."
        return "An enemy zone of control on the way would stop the move."
    if fault := blocked_fault(battle, start, to):
        return fault
    crossing = battle.ground.crossings(start).get(to)
    if crossing is Crossing.GATE_IN and (gate := battle.gate(start, to)) and gate.holder != units[0].side:
        return "Only the side that controls a gate may enter by it, until it is breached."
    if crossing in (Crossing.UP, Crossing.DOWN):
        if battle.ground.is_tower(start) or battle.ground.is_tower(to):
            return "A tower is entered and left only by arch, gate or ladder."
        return "A parapet is crossed, up or down, only by ladder."
    cost = cheapest([start], ways.steps(start, *_gait(battle, units))).cost.get(to)
    if cost is None:
        return "No way leads there: walls, shut gates, closed ground or the enemy bar every path."
    left = min(unit.points_left for unit in units)
    return f"Too far: that takes {cost} movement points, with only {left} to spend."
