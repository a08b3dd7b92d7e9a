"""Moving: terrain, walls, gates and zones of control."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from game.rules.battle.actions import Move
from game.rules.battle.events import Moved, TunnelEntered
from game.rules.battle.ground import Crossing, Ground
from game.rules.battle.occupation import enter, entry_fault
from game.rules.battle.position import Battle, forbid
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.paths import Routes, Steps, cheapest
from game.rules.ruleset import Event, Refusal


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


class _Hindrances(NamedTuple):
    """All that decides a party's way, besides the ground."""

    held: frozenset[Hex]
    zones: frozenset[Hex]
    barred: frozenset[tuple[Hex, Hex]]
    on_foot: bool
    has_cunning: bool


def _hindrances(battle: Battle, units: list[Unit], heed_zones: bool) -> _Hindrances:
    side = units[0].side
    enemy = battle.scenario.enemy(side)
    return _Hindrances(
        battle.held(enemy),
        frozenset(battle.zones(enemy) if heed_zones else ()),
        frozenset((it.outer, it.inner) for it in battle.state.gates if it.points and it.holder != side),
        all(unit.goes_on_walls for unit in units),
        not _tunnel_fault(battle, units),
    )


def steps(battle: Battle, units: list[Unit], *, heed_zones: bool = True) -> Steps:
    """The single steps open to the units of one hex that set out together."""
    return _steps(battle.ground, units[0].hex, _hindrances(battle, units, heed_zones))


def _steps(ground: Ground, start: Hex, hindrances: _Hindrances) -> Steps:
    held, zones, barred, on_foot, has_cunning = hindrances
    exits = ground.exits

    def onward(here: Hex) -> Iterable[tuple[Hex, int]]:
        is_in_zone = here in zones
        # A move ends in a tunnel too, so that Orc Cunning is never spent on a short cut unawares.
        if (is_in_zone or here.level) and here != start:
            return ()
        return [
            (there, cost)
            for there, cost in exits(here, on_foot)
            if there not in held
            and not (is_in_zone and there in zones)
            and (has_cunning or not there.level)
            and (here, there) not in barred
        ]

    return onward


def reach(battle: Battle, units: list[Unit], *, heed_zones: bool = True) -> Routes:
    """Every hex that the units of one hex can get to or pass through, and the way there.

    The answer is shared with others who ask, and must not be changed.
    """
    start = units[0].hex
    if any(halt(battle, unit) for unit in units):
        return Routes({start: 0}, {})
    points = min(unit.points_left for unit in units)
    after_moving = min((unit.points_left for unit in units if unit.has_moved), default=None)
    # Leaving out what is too far away to matter lets one search serve many positions.
    hindrances = _hindrances(battle, units, heed_zones)
    near = _surroundings(start, points)
    nearby = hindrances._replace(held=hindrances.held & near, zones=hindrances.zones & near)
    return _search(battle.ground, start, points, after_moving, nearby)


@lru_cache(maxsize=2048)
def _surroundings(start: Hex, points: int) -> frozenset[Hex]:
    """Every place that a move could enter, were each step to cost 1."""
    radius = max(1, points)
    span = range(-radius, radius + 1)
    square = (Hex(start.q + dq, start.r + dr) for dq in span for dr in span)
    return frozenset(place for hex in square if distance(start, hex) <= radius for place in (hex, hex.below))


@lru_cache(maxsize=1024)
def _search(
    ground: Ground, start: Hex, points: int, after_moving: int | None, hindrances: _Hindrances
) -> Routes:
    """A unit can always afford one hex, whatever it costs. `after_moving` limits those who have moved."""
    onward = _steps(ground, start, hindrances)
    routes = cheapest([start], onward, points)
    for hex, cost in onward(start):
        if hex not in routes.cost and (after_moving is None or cost <= after_moving):
            routes.cost[hex], routes.previous[hex] = cost, start
    return routes


def destinations(battle: Battle, units: list[Unit], routes: Routes) -> list[Hex]:
    """Friends may be passed through; stacking is checked where a move ends."""
    return [hex for hex in routes.previous if not battle.stack(hex) or not battle.stacking_fault(units, hex)]


def moves(battle: Battle, unit: Unit) -> list[Move]:
    return [Move((unit.id,), hex) for hex in destinations(battle, [unit], reach(battle, [unit]))]


def can_move(battle: Battle, unit: Unit) -> bool:
    """Whether `moves` has any. An empty hex next door usually settles it without a search."""
    if halt(battle, unit):
        return False
    first_steps = steps(battle, [unit])(unit.hex)
    if any(not battle.stack(hex) and _can_afford_step([unit], cost) for hex, cost in first_steps):
        return True
    return bool(moves(battle, unit))


def check_move(battle: Battle, action: Move) -> None:
    units = battle.own(action.units)
    if any(unit.hex != units[0].hex for unit in units):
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
    if not all(unit.is_foot for unit in units):
        return "Orc Cunning takes only foot into the tunnel."
    if len(units) > uses:
        return f"Each unit needs a use of Orc Cunning, and this side has {uses} left."
    return None


def _why_out_of_reach(battle: Battle, units: list[Unit], to: Hex) -> str:
    start = units[0].hex
    zones = battle.zones(battle.enemy)
    unhindered = reach(battle, units, heed_zones=False)
    if to in unhindered.cost:
        if start in zones and unhindered.path(to)[1] in zones:
            return "A unit may not step from one enemy zone of control straight into another."
        return "An enemy zone of control on the way would stop the move."
    crossing = battle.ground.crossings(start).get(to)
    if crossing is Crossing.GATE_IN and (gate := battle.gate(start, to)) and gate.holder != units[0].side:
        return "Only the side that controls a gate may enter by it, until it is breached."
    if crossing in (Crossing.UP, Crossing.DOWN):
        if battle.ground.is_tower(start) or battle.ground.is_tower(to):
            return "A tower is entered and left only by arch, gate or ladder."
        return "A parapet is crossed, up or down, only by ladder."
    cost = cheapest([start], steps(battle, units, heed_zones=False)).cost.get(to)
    if cost is None:
        return "No way leads there: walls, shut gates, closed ground or the enemy bar every path."
    left = min(unit.points_left for unit in units)
    return f"Too far: that takes {cost} movement points, with only {left} to spend."
