"""The March action, which moves many stacks by a list of ordinary moves."""

from collections.abc import Iterator

from game.rules.battle import movement
from game.rules.battle.movement import Move, destinations, mover_fault, reach
from game.rules.battle.position import Battle, ids
from game.rules.battle.units import Unit, go_on_walls
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.pathfinding import cheapest
from game.rules.refusals import Refusal, RuleId
from game.rules.rule_set import Action, Event, apply_events

MARCHING = RuleId("battle-march")
# A stack looks for a way round an obstacle this many movement points longer than twice the straight way.
_DETOUR = 10
_NO_WAY = 1_000_000


class March(Action, frozen=True):
    """Move units of any hexes as far towards a hex as they can, keeping their formation."""

    units: tuple[str, ...]
    towards: Hex


def plan(battle: Battle, action: March) -> list[Move]:
    """The middle stack heads for the hex named, and the others keep their places around it."""
    stacks: dict[Hex, list[Unit]] = {}
    for unit in battle.own(action.units):
        if not mover_fault(battle, unit):
            stacks.setdefault(unit.hex, []).append(unit)
    if not stacks:
        return []
    middle = min(stacks, key=lambda hex: sum(distance(hex, other) ** 2 for other in stacks))
    dq, dr = action.towards.q - middle.q, action.towards.r - middle.r
    trial = battle.copy()
    moves = []
    # The foremost go first, so that they make room for those behind.
    for hex in sorted(stacks, key=lambda hex: -(hex.q * (2 * dq + dr) + hex.r * (2 * dr + dq))):
        end = _nearest(trial, stacks[hex], Hex(hex.q + dq, hex.r + dr))
        if end != hex:
            moves.append(Move(ids(stacks[hex]), end))
            apply_events(trial, movement.resolve(trial, moves[-1], Dice(0)))
    return moves


def check(battle: Battle, action: March) -> None:
    if not plan(battle, action):
        raise Refusal("None of these units can get any nearer.", MARCHING)


def resolve(battle: Battle, action: March, dice: Dice) -> Iterator[Event]:
    for move in plan(battle, action):
        yield from movement.resolve(battle, move, dice)


def _nearest(battle: Battle, units: list[Unit], goal: Hex) -> Hex:
    start = units[0].hex
    routes = reach(battle, units)
    on_foot = go_on_walls(units)

    def overland(hex: Hex) -> Iterator[tuple[Hex, int]]:
        return (step for step in battle.ground.exits(hex, on_foot) if not step[0].level)

    away = cheapest([goal], overland, 2 * distance(start, goal) + _DETOUR).cost
    return min(
        (start, *(hex for hex in destinations(battle, units, routes) if not hex.level)),
        key=lambda hex: (away.get(hex, _NO_WAY), distance(hex, goal), routes.cost[hex]),
    )
