"""Checks that a scenario and a state are possible, so that a bad file is refused before play."""

from collections.abc import Collection, Iterator

from game.rules.battle import tables
from game.rules.battle.abilities import ability_faults
from game.rules.battle.position import Battle
from game.rules.battle.terrain import Crossing
from game.rules.battle.units import Unit, stacking_fault
from game.rules.validation import LARGEST_NUMBER, off_map, out_of_range

_RATING = (0, 30)
_COUNT = (0, LARGEST_NUMBER)
_TURN = (0, 1000)


def faults(battle: Battle) -> Iterator[str]:
    """What is impossible about a position. Later checks rely on the earlier, so take only the first."""
    scenario, state = battle.scenario, battle.state
    sides = [side.id for side in scenario.sides]
    named = [scenario.garrison, state.side, *state.holders.values()]
    named += [gate.holder for gate in state.gates] + [ladder.side for ladder in state.ladders]
    yield from (f"there is no side called {side!r}" for side in named if side not in sides)
    if sorted(state.cunning) != sorted(sides):
        yield "Orc Cunning is not counted for both sides"
    if sorted([*state.units, *state.waiting, *state.lost, *state.left_out]) != sorted(
        unit.id for unit in scenario.units
    ):
        yield "its units are not those of its scenario, each once"

    yield from _number_faults(battle)
    yield from _map_feature_faults(battle)
    yield from _choice_faults(battle)

    for unit in scenario.units:
        yield from _rating_faults(battle, unit)
    for id in (*state.waiting, *state.left_out):
        yield from _terrain_faults(battle, scenario.roster[id])
    yield from unit_faults(battle, state.units.values())
    for ladder in state.ladders:
        if battle.ground.crossings(ladder.foot).get(ladder.top) is not Crossing.UP:
            yield f"the ladder at {scenario.board.name(ladder.foot)} leans on no wall"
    docked = {unit.id: unit.hex for unit in state.units.values() if unit.is_docked}
    if sorted(docked.items()) != sorted(
        (ladder.tower, ladder.foot) for ladder in state.ladders if ladder.tower
    ):
        yield "its siege towers are not docked where their bridges are"
    for gate in state.gates:
        if not 0 <= gate.points <= scenario.full_gate(gate.inner):
            yield f"a gate has {gate.points} points"


def unit_faults(battle: Battle, units: Collection[Unit]) -> Iterator[str]:
    """What is impossible about some of the units on the map, and their stacks."""
    scenario = battle.scenario
    for unit in units:
        yield from _rating_faults(battle, unit)
        yield from _terrain_faults(battle, unit)
    for unit in units:
        stack, where = battle.stack(unit.hex), scenario.board.name(unit.hex)
        if any(other.side != unit.side for other in stack):
            yield f"both sides have units at {where}"
        if fault := stacking_fault(stack, scenario.side(unit.side).stack):
            yield f"the stack at {where} is illegal: {fault.removesuffix('.')}"


def _rating_faults(battle: Battle, unit: Unit) -> Iterator[str]:
    if all(unit.side != side.id for side in battle.scenario.sides):
        yield f"there is no side called {unit.side!r}"
    yield from out_of_range(unit.name, unit, attack=_RATING, fire=_RATING, range=_RATING, move=_RATING)
    yield from out_of_range(unit.name, unit, armour=(0, 4), grade=(0, 3), arrives=_TURN, spent=_COUNT)
    if unit.abilities or unit.hit_points or unit.price or unit.arrives_by or unit.inspired:
        yield from out_of_range(unit.name, unit, hit_points=_RATING, price=_COUNT, inspired=_RATING)
        yield from out_of_range(unit.name, unit, arrives_by=_TURN, arrival_roll=(bool(unit.arrives_by), 6))
        yield from (f"{unit.name}: {fault.removesuffix('.')}" for fault in ability_faults(unit))
    if unit.deed:
        yield from out_of_range(unit.deed.name, unit.deed, strength=_RATING, reach=_RATING)
    if unit.area and all(unit.area != area.name for area in battle.scenario.board.areas):
        yield f"the map has no area called {unit.area!r}"
    if not unit.is_leader and unit.armour < 1:
        yield f"{unit.name} has no armour"


def _terrain_faults(battle: Battle, unit: Unit) -> Iterator[str]:
    if battle.ground.cost(unit.hex, unit.goes_on_walls) is None:
        terrain = battle.ground.terrain.get(unit.hex, "off the map")
        yield f"{unit.name} cannot stand at {battle.scenario.board.name(unit.hex)}, which is {terrain}"


def _choice_faults(battle: Battle) -> Iterator[str]:
    scenario, left_out = battle.scenario, set(battle.state.left_out)
    offered = sorted((choice.side, choice.name) for choice in scenario.choices)
    if offered != sorted({(unit.side, unit.choice) for unit in scenario.units if unit.choice}):
        yield "its choices of forces are not those that its units belong to"
    kept = {(unit.side, unit.choice) for unit in scenario.units if unit.choice and unit.id not in left_out}
    unchosen = {unit.id for unit in scenario.units if unit.choice and (unit.side, unit.choice) not in kept}
    if left_out != unchosen or sorted(side for side, _ in kept) != sorted({side for side, _ in offered}):
        yield "a side has not exactly one of its choices of forces"


def _number_faults(battle: Battle) -> Iterator[str]:
    scenario, state = battle.scenario, battle.state
    yield from out_of_range("the battle", scenario, turns=_TURN, nightfall=_TURN, dawn=_TURN)
    yield from out_of_range("the battle", state, turn=(0, scenario.turns))
    if (state.turn == 0) != (state.phase == "setup"):
        yield "the set-up is not turn 0"
    for side in scenario.sides:
        yield from out_of_range(side.name, side, stack=(1, 6), break_point=(1, LARGEST_NUMBER))


def _map_feature_faults(battle: Battle) -> Iterator[str]:
    scenario, state, board = battle.scenario, battle.state, battle.scenario.board
    yield from off_map("an objective", (objective.hex for objective in scenario.objectives), board)
    yield from off_map("a fallen ladder", state.fallen_ladders, board)
    yield from off_map("an attack", state.attacked, board)
    if not state.holders.keys() <= {objective.name for objective in scenario.objectives}:
        yield "something is held that is not an objective"
    if not {side.wins_by_taking for side in scenario.sides} <= {
        "",
        *(goal.name for goal in scenario.objectives),
    }:
        yield "a side wins by taking something that is not an objective"
    gates = [side.between for side in board.hexsides if side.kind == "gate"]
    if sorted((gate.outer, gate.inner) for gate in state.gates) != sorted(gates):
        yield "its gates are not those of its map"
    for hex in state.collapsed:
        if board.terrain.get(hex) != "culvert":
            yield f"there is no culvert at {board.name(hex)}"
    for hex in (*state.breached, *dict(state.battered)):
        if board.terrain.get(hex) not in ("culvert", "wall"):
            yield f"there is no culvert or wall at {board.name(hex)}"
    if any(not 0 < points < tables.WALL_POINTS for _, points in state.battered):
        yield "a battered wall has too many points, or none"
    if any(board.terrain.get(blaze.hex) != "village" for blaze in state.fires):
        yield "something burns that is not a village"
    if opening := state.opening:
        yield from off_map("an advance", [opening.hex], board)
        if not opening.units or any(id not in state.units for id in opening.units):
            yield "an advance is open to units that are not there"
