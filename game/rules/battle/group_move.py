"""The March action, which moves many stacks by a list of ordinary moves."""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import islice
from math import inf

from game.rules.battle import movement
from game.rules.battle.movement import MOST_SEARCHED, Move, destinations, mover_fault, reach
from game.rules.battle.position import Battle, ids
from game.rules.battle.units import Unit, go_on_walls
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.pathfinding import search_towards
from game.rules.refusals import Refusal, RuleId
from game.rules.rule_set import Action, Event, apply_events

MARCHING = RuleId("battle-march")
# A stack looks for a way round an obstacle this many movement points longer than twice the straight way.
_DETOUR = 10


class March(Action, frozen=True):
    """Move units of any hexes as far towards a hex as they can, keeping their formation."""

    units: tuple[str, ...]
    towards: Hex


def plan(battle: Battle, action: March) -> list[Move]:
    trial, moves = battle.copy(), []
    for move in _moves(trial, action):
        moves.append(move)
        apply_events(trial, movement.resolve(trial, move, Dice(0)))
    return moves


def check(battle: Battle, action: March) -> None:
    if not any(_moves(battle, action)):
        raise Refusal("None of these units can get any nearer.", MARCHING)


def resolve(battle: Battle, action: March, dice: Dice) -> Iterator[Event]:
    for move in _moves(battle, action):
        yield from movement.resolve(battle, move, dice)


def middle_of(hexes: Collection[Hex]) -> Hex:
    """The one with the least sum of squared distances to the rest, or the first of equals."""
    points = [(q, r, q + r) for q, r, _ in hexes]
    count, (all_q, all_r, all_s) = len(points), map(sum, zip(*points, strict=True))
    squares = sum([q * q + r * r + s * s for q, r, s in points])
    # Twice the sum of squared straight-line distances, which are never longer than those by hexes
    floors = [
        count * (q * q + r * r + s * s) - 2 * (q * all_q + r * all_r + s * all_s) + squares
        for q, r, s in points
    ]
    best = inf, 0
    for number in sorted(range(count), key=floors.__getitem__):
        if floors[number] > 2 * best[0]:
            break
        q, r, s = points[number]
        best = min(best, (sum([max(abs(q - a), abs(r - b), abs(s - c)) ** 2 for a, b, c in points]), number))
    return [*hexes][best[1]]


def _moves(battle: Battle, action: March) -> Iterator[Move]:
    """The middle stack heads for the hex named, and the others keep their places around it.

    The caller makes each move before asking for the next.
    """
    stacks: dict[Hex, list[Unit]] = {}
    for unit in battle.own(action.units):
        if not mover_fault(battle, unit):
            stacks.setdefault(unit.hex, []).append(unit)
    if not stacks:
        return
    middle = middle_of(stacks)
    dq, dr = action.towards.q - middle.q, action.towards.r - middle.r
    # The foremost go first, so that they make room for those behind.
    for hex in sorted(stacks, key=lambda hex: -(hex.q * (2 * dq + dr) + hex.r * (2 * dr + dq))):
        end = _nearest(battle, stacks[hex], Hex(hex.q + dq, hex.r + dr))
        if end != hex:
            yield Move(ids(stacks[hex]), end)


def _nearest(battle: Battle, units: list[Unit], goal: Hex) -> Hex:
    """Where a stack can end its move with least far to go: by the way, or else as the crow flies."""
    start = units[0].hex
    routes = reach(battle, units)
    on_foot, exits = go_on_walls(units), battle.ground.exits
    ends = [start, *(hex for hex in destinations(battle, units, routes) if not hex.level)]
    if len(ends) == 1:
        return start
    ends.sort(key=lambda hex: (distance(hex, goal), routes.cost[hex]))

    def overland(hex: Hex) -> list[tuple[Hex, int]]:
        return [step for step in exits(hex, on_foot) if not step[0].level]

    # Usually the nearest has a straight and open way, which no other can better.
    straight = distance(ends[0], goal)
    for hex, _, least in search_towards(goal, overland, partial(distance, ends[0])):
        if least > straight:
            break
        if hex == ends[0]:
            return hex
    radius, longest = max(distance(start, hex) for hex in ends), 2 * distance(start, goal) + _DETOUR
    search = search_towards(goal, overland, lambda hex: max(0, distance(start, hex) - radius))
    wanted, best = set(ends), set()
    for hex, cost, least in islice(search, MOST_SEARCHED):
        if least > longest:
            break
        if hex in wanted:
            best.add(hex)
            longest = cost
    return next((hex for hex in ends if hex in best), ends[0])
