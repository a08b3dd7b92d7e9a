"""Movement: the hexes that a figure can reach, and the Move, Turn and Disengage actions."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from game.rules.dice import Dice
from game.rules.hex_lines import bearing
from game.rules.hexes import Hex, neighbours
from game.rules.pathfinding import Routes, StepCosts, cheapest
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.skirmish import departures, large_figures, options, wounds
from game.rules.skirmish import events as ev
from game.rules.skirmish.abilities import RULES
from game.rules.skirmish.actions import Disengage, Move, Turn
from game.rules.skirmish.facing import FACINGS, default_facing, engagers, fronts, is_beside
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.ground_effects import DEEP_WATER, HEIGHT
from game.rules.skirmish.options import Card, MoveBand
from game.rules.skirmish.position import Skirmish

MOVING = RuleId("skirmish-moving")
OBSTACLES = RuleId("skirmish-obstacles")
SHIFTING = RuleId("skirmish-shifting")
CRAWLING = RuleId("skirmish-crawling")
CROSSING_FIRE = RuleId("skirmish-crossing-fire")
DISENGAGING = RuleId("skirmish-disengaging")
TURNING = RuleId("skirmish-turning")

BODY_COST = 3
CRAWL = 2
# So many hexes in a straight line give a pole weapon's charge one more die.
CHARGE_RUN = 3


class Route(NamedTuple):
    path: tuple[Hex, ...]  # from the figure's own hex
    cost: int
    band: MoveBand
    through_fire: bool


def why_stuck(skirmish: Skirmish, figure: Figure) -> Reason | None:
    """Why a figure cannot move at all."""
    if figure.has_moved:
        return Reason(f"{figure.name} has moved already this turn.", MOVING)
    if skirmish.is_grappling(figure):
        return Reason("A figure in hand-to-hand cannot move. It must break free.", MOVING)
    return seized_fault(figure)


def seized_fault(figure: Figure) -> Reason | None:
    if figure.seized_by:
        return Reason(f"{figure.name} is seized, and cannot move until its holder is wounded.", RULES["grip"])
    return None


def reach(skirmish: Skirmish, figure: Figure, through_fire: bool = False) -> Routes:
    """The cheapest way into each hex within a figure's move. It may end only in the `destinations`."""
    is_engaged = options.footing(skirmish, figure) == "engaged"
    key = ("reach", figure.id, is_engaged, through_fire)
    routes: Routes | None = skirmish.memo.get(key)
    if routes is None:
        if figure.is_down or is_engaged:
            steps = _short_steps(skirmish, figure, is_engaged, through_fire)
            routes = cheapest([figure.hex], steps, CRAWL if figure.is_down else 1)
        else:
            routes = cheapest([figure.hex], _steps(skirmish, figure, through_fire), figure.ma)
        skirmish.memo[key] = routes
    return routes


def _steps(skirmish: Skirmish, figure: Figure, through_fire: bool) -> StepCosts:
    """Upright figures bar the way, bodies slow it, and an enemy's front ends it."""
    exits = skirmish.ground_for(figure).exits
    prices: dict[Hex, int | None] = dict.fromkeys(skirmish.bodies, BODY_COST)
    for other in skirmish.state.figures.values():
        if other.id != figure.id:
            can_cross = other.is_down and not (figure.is_large or skirmish.is_grappling(other))
            prices |= dict.fromkeys(other.hexes, BODY_COST if can_cross else None)
    stops = {hex for hex in fronts(skirmish, figure.side) if engagers(skirmish, figure, [hex])}
    if not (through_fire or figure.is_fireproof):
        stops |= skirmish.fires
    stops.discard(figure.hex)
    beside = {near for hex in prices for near in neighbours(hex)}

    def steps(hex: Hex) -> Iterable[tuple[Hex, int]]:
        if hex in stops:
            return ()
        if hex not in beside:
            return exits(hex)
        return [(to, price) for to, cost in exits(hex) if (price := prices.get(to, cost))]

    return steps


def _short_steps(skirmish: Skirmish, figure: Figure, is_engaged: bool, through_fire: bool) -> StepCosts:
    """A shift or a crawl goes by hexes, whatever they cost, and a shift leaves no engaging enemy."""
    foes = engagers(skirmish, figure) if is_engaged else []
    walk = _steps(skirmish, figure, through_fire)

    def steps(hex: Hex) -> Iterable[tuple[Hex, int]]:
        is_shift = foes and (through_fire or hex not in skirmish.fires)
        for to, _ in skirmish.ground_for(figure).exits(hex) if is_shift else walk(hex):
            body = (to, hex) if figure.is_large else (to,)
            is_clear = skirmish.occupants.get(to, (figure.id,)) == (figure.id,)
            if is_clear and all(is_beside(skirmish, body, foe) for foe in foes):
                yield to, 1

    return steps


def destinations(skirmish: Skirmish, figure: Figure, through_fire: bool = False) -> list[Hex]:
    """Where a figure may end its move, its own hex first."""
    if why_stuck(skirmish, figure):
        return []
    occupants, own = skirmish.occupants, figure.hexes
    return [hex for hex in reach(skirmish, figure, through_fire).cost if hex not in occupants or hex in own]


def route(skirmish: Skirmish, figure: Figure, to: Hex, through_fire: bool = False) -> Route:
    """The way to one of the destinations."""
    routes = reach(skirmish, figure, through_fire)
    path, cost = routes.path(to), routes.cost[to]
    if len(path) > CHARGE_RUN + 1 and skirmish.wields(figure, "pole") and not through_fire:
        path = _with_straight_run(routes, _steps(skirmish, figure, through_fire), to) or path
    return Route(path, cost, options.band(figure, len(path) - 1, cost), through_fire)


def routes(skirmish: Skirmish, figure: Figure) -> dict[Hex, Route]:
    """The way to each destination, through fire only where there is no other."""
    return {move.to: route(skirmish, figure, move.to, move.through_fire) for move in moves(skirmish, figure)}


def _with_straight_run(routes: Routes, steps: StepCosts, end: Hex) -> tuple[Hex, ...] | None:
    """Of the cheapest ways, one that ends as a pole weapon's charge should."""
    for direction in FACINGS:
        run = [end]
        while len(run) <= CHARGE_RUN:
            hex = neighbours(run[-1])[direction]
            if hex not in routes.cost or (run[-1], routes.cost[run[-1]] - routes.cost[hex]) not in steps(hex):
                break
            run.append(hex)
        else:
            return routes.path(run[-1]) + tuple(reversed(run[:-1]))
    return None


def hand_after(skirmish: Skirmish, figure: Figure, way: Route) -> list[Card]:
    """The hand that a figure would have after a move."""
    is_engaged = options.footing(skirmish, figure) == "engaged"
    after = replace(figure, was_engaged=is_engaged, steps=len(way.path) - 1, spent=way.cost)
    return options.hand(skirmish, after)


def moves(skirmish: Skirmish, figure: Figure) -> list[Move]:
    id, safe = figure.id, destinations(skirmish, figure)
    found = [Move(id, hex) for hex in safe]
    if safe and skirmish.fires and not skirmish.fires.isdisjoint(known := reach(skirmish, figure).cost):
        beyond = destinations(skirmish, figure, through_fire=True)
        found += [Move(id, hex, through_fire=True) for hex in beyond if hex not in known]
    return found


def move_fault(skirmish: Skirmish, figure: Figure, action: Move) -> Reason | None:
    if fault := why_stuck(skirmish, figure) or facing_fault(action.facing):
        return fault
    if action.to not in skirmish.ground_for(figure).floor:
        if figure.is_aquatic:
            return Reason(f"{figure.name} never leaves the water.", DEEP_WATER)
        return Reason("Nobody can stand there.", OBSTACLES)
    if action.to in skirmish.occupants and action.to not in figure.hexes:
        return Reason("Another figure is in that hex.", MOVING)
    if action.to in reach(skirmish, figure, action.through_fire).cost:
        return None
    if action.to in reach(skirmish, figure, True).cost:
        return Reason("The only way there is through fire.", CROSSING_FIRE)
    if skirmish.ground.is_edge(figure.hex, action.to):
        return Reason("That is a drop. Only a stair joins two levels.", HEIGHT)
    if options.footing(skirmish, figure) == "engaged":
        words = "An engaged figure may only shift, staying next to every enemy that engages it."
        return Reason(words, SHIFTING)
    if figure.is_down:
        return Reason(f"A figure that is down crawls {CRAWL} hexes at most.", CRAWLING)
    why = "figures bar the way, and an enemy’s front ends a move"
    if skirmish.ground.height(figure.hex) != skirmish.ground.height(action.to):
        return Reason(f"There is no way there within MA {figure.ma}: only a stair joins two levels.", HEIGHT)
    return Reason(f"There is no way there within MA {figure.ma}: {why}.", MOVING)


def resolve_move(skirmish: Skirmish, figure: Figure, action: Move, dice: Dice) -> Iterator[Event]:
    way = route(skirmish, figure, action.to, action.through_fire)
    facing = default_facing(skirmish, figure, action.to) if action.facing is None else action.facing
    yield moved(skirmish, figure, way.path, facing, way.cost)
    for hex in way.path[1:-1]:
        if hex in skirmish.fires:
            yield from wounds.burn(skirmish, figure.id, wounds.FIRE_IN_PASSING)
    yield from departures.depart(skirmish, figure.id, departures.way_out_by(skirmish, figure, action.to))


def moved(skirmish: Skirmish, figure: Figure, path: tuple[Hex, ...], facing: int, cost: int) -> ev.Moved:
    directions = [bearing(a, b) for a, b in pairwise(path)]
    bends = (steps for steps, direction in enumerate(reversed(directions)) if direction != directions[-1])
    around = (hex for hex in neighbours(path[-1]) if hex in skirmish.occupants)
    touched = (hex for hex in around if skirmish.ground.touches(path[-1], hex))
    near = dict.fromkeys(id for hex in touched for id in skirmish.occupants[hex])
    enemies = (skirmish[id] for id in near if skirmish[id].side != figure.side)
    charged = tuple(enemy.id for enemy in enemies if not is_beside(skirmish, path[:1], enemy))
    tail = large_figures.tail(skirmish, figure, path, facing)
    return ev.Moved(figure.id, path, facing, tail, cost, next(bends, len(directions)), charged)


def step(
    skirmish: Skirmish, figure: Figure, to: Hex, cause: ev.StepCause, facing: int | None = None
) -> Iterator[Event]:
    """Go one hex outside a move, and meet what is there."""
    facing = default_facing(skirmish, figure, to) if facing is None else facing
    path = (figure.hex, to)
    yield ev.Stepped(figure.id, path, cause, facing, large_figures.tail(skirmish, figure, path, facing))
    if to in skirmish.fires:
        yield from wounds.burn(skirmish, figure.id, wounds.FIRE_IN_STAYING)
    if cause in ("disengaged", "broke_free"):
        yield from departures.depart(skirmish, figure.id, departures.way_out_by(skirmish, figure, to))


# Turning


def turns(skirmish: Skirmish, figure: Figure) -> Iterator[Turn]:
    return (Turn(figure.id, facing) for facing in FACINGS)


def facing_fault(facing: int | None) -> Reason | None:
    is_valid = facing is None or facing in FACINGS
    return None if is_valid else Reason("A facing is a number from 0 to 5.", TURNING)


def turn_fault(skirmish: Skirmish, figure: Figure, action: Turn) -> Reason | None:
    if skirmish.is_grappling(figure):
        return Reason("A figure in hand-to-hand has no facing.", TURNING)
    if action.facing == figure.facing:
        return Reason(f"{figure.name} faces that way already.", TURNING)
    return facing_fault(action.facing)


def resolve_turn(skirmish: Skirmish, figure: Figure, action: Turn, dice: Dice) -> Iterator[Event]:
    yield turned(skirmish, figure, action.facing)


def turned(skirmish: Skirmish, figure: Figure, facing: int) -> ev.Turned:
    return ev.Turned(figure.id, facing, large_figures.tail(skirmish, figure, [figure.hex], facing))


# Disengaging


def disengagements(skirmish: Skirmish, figure: Figure) -> Iterator[Disengage]:
    return (Disengage(figure.id, hex) for hex, _ in skirmish.ground_for(figure).exits(figure.hex))


def disengage_fault(skirmish: Skirmish, figure: Figure, action: Disengage) -> Reason | None:
    is_free = skirmish.is_free(action.to, figure) or action.to in figure.tail
    if not (is_free and skirmish.ground.touches(figure.hex, action.to)):
        return Reason("That is not an empty hex beside it.", DISENGAGING)
    return seized_fault(figure) or facing_fault(action.facing)


def resolve_disengage(skirmish: Skirmish, figure: Figure, action: Disengage, dice: Dice) -> Iterator[Event]:
    return step(skirmish, figure, action.to, "disengaged", action.facing)
