"""Builds a battle scenario from its TOML tables and its map."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from msgspec.structs import asdict, replace

from game.content.battle.schema import BattleSchema, TroopsSchema, TypeSchema
from game.content.errors import ContentError, ErrorCollector, Problem
from game.content.forces import Origin, all_forces, check_force
from game.content.name_matching import choose
from game.content.scenario_source import ScenarioSource
from game.content.schema import decode_table, from_schema, parse_hex, read_toml, side_ids
from game.content.story import is_called_by_story
from game.content.tiled import LoadedMap
from game.files import ASSETS
from game.rules.battle.scenario import Army, BattleScenario, Objective
from game.rules.battle.terrain import Damage, Ground
from game.rules.battle.units import FOOT, Unit, stacking_fault
from game.rules.board import Board
from game.rules.hexes import Hex


@cache
def stock_types() -> dict[str, TypeSchema]:
    return decode_table(dict[str, TypeSchema], read_toml(ASSETS / "units.toml"))


def build(id: str, schema: BattleSchema, loaded_map: LoadedMap, source: ScenarioSource) -> BattleScenario:
    sides = side_ids(*schema.sides)
    errors, garrison = ErrorCollector(), sides[1]
    with errors.catch("garrison"):
        garrison = choose(schema.garrison or garrison, sides, "side")
    objectives = _objectives(schema, loaded_map.board, errors)
    first, second = (_army(seat, schema, objectives, errors) for seat in (0, 1))
    placed = list(_place_forces(schema, loaded_map, errors))
    for seat, side in enumerate(sides):
        if not errors.problems and all(unit.side != side or unit.is_leader for _, unit in placed):
            words = f"the side {side!r} has no troops. Give it some under [[forces]]."
            errors.add(Problem(words, ("forces",) if schema.forces else ("sides", seat)))
    _check_positions(placed, loaded_map.board, {side.id: side.stack for side in schema.sides}, errors)
    errors.raise_if_any()
    return from_schema(
        BattleScenario,
        schema,
        id=id,
        sides=(first, second),
        board=loaded_map.board,
        garrison=garrison,
        objectives=objectives,
        units=tuple(unit for _, unit in placed),
    )


def _army(seat: int, schema: BattleSchema, objectives: tuple[Objective, ...], errors: ErrorCollector) -> Army:
    army, holders = Army(**asdict(schema.sides[seat])), {goal.name: goal.held_by for goal in objectives}
    if army.wins_by_taking:
        with errors.catch("sides", seat, "wins_by_taking"):
            army = replace(army, wins_by_taking=choose(army.wins_by_taking, holders, "objective on the map"))
            if holders[army.wins_by_taking] == army.id:
                cure = "Name another objective, or change its `held_by`."
                raise ContentError(f"the side {army.id!r} holds {army.wins_by_taking!r} already. {cure}")
    return army


def _objectives(schema: BattleSchema, board: Board, errors: ErrorCollector) -> tuple[Objective, ...]:
    places = {place.name: place.hex for place in board.places}
    found: dict[str, Objective] = {}
    for index, objective in enumerate(schema.objectives):
        holder = None
        with errors.catch("objectives", index, "held_by"):
            holder = objective.held_by and choose(objective.held_by, side_ids(*schema.sides), "side")
        with errors.catch("objectives", index, "place"):
            name = choose(objective.place, places, "place on the map")
            if name in found:
                raise ContentError(f"{name!r} is an objective twice. Keep one, with the points of both.")
            found[name] = Objective(name, places[name], objective.points, holder, objective.points_per_turn)
    return tuple(found.values())


def _place_forces(
    schema: BattleSchema, loaded_map: LoadedMap, errors: ErrorCollector
) -> Iterator[tuple[Origin, Unit]]:
    types, board = stock_types() | schema.types, loaded_map.board
    numbers: Counter[str] = Counter()
    for origin, force in all_forces(TroopsSchema, schema.forces, schema.map, loaded_map, errors):
        key = None
        with origin.catch(errors, "type"):
            key = choose(force.type, types, "unit type")
            _check_equipment(force, types[key])
        side, area = check_force(force, origin, side_ids(*schema.sides), schema.turns, board, errors)
        for index, at in enumerate(force.at):
            with origin.catch(errors, "at", index):
                hex = parse_hex(board, at)
                if key is not None and side:
                    numbers[key] += 1
                    unit = _unit(f"{key}-{numbers[key]}", force, types[key], side, hex, area)
                    if is_called_by_story(schema, unit.name):
                        unit = replace(unit, arrives=unit.arrives or 1)
                    yield origin.within("at", index), unit


def _check_equipment(force: TroopsSchema, type: TypeSchema) -> None:
    if (force.ladder or force.blasting_fire) and type.kind not in FOOT:
        raise ContentError("only foot can carry a ladder or blasting fire. Give it to class A, B or FF.")
    if force.grade and type.kind != "E":
        raise ContentError("only a leader has a grade. Remove it.")


def _check_positions(
    placed: list[tuple[Origin, Unit]], board: Board, limits: dict[str, int], errors: ErrorCollector
) -> None:
    ground = Ground(board, Damage())
    stacks: dict[Hex, list[Unit]] = {}
    for origin, unit in placed:
        with origin.catch(errors):
            where = board.name(unit.hex)
            if ground.cost(unit.hex, unit.goes_on_walls) is None:
                where += f", which is {board.terrain[unit.hex]}"
                raise ContentError(f"{unit.name} cannot stand at {where}. Choose another hex.")
            if unit.arrives:
                continue
            stack = stacks.setdefault(unit.hex, [])
            if stack and stack[0].side != unit.side:
                raise ContentError(f"both sides have units at {where}. Choose another hex.")
            if fault := stacking_fault([*stack, unit], limits[unit.side]):
                raise ContentError(f"the stack at {where} is illegal. {fault} Choose another hex.")
            stack.append(unit)


def _unit(id: str, force: TroopsSchema, type: TypeSchema, side: str, hex: Hex, area: str) -> Unit:
    return from_schema(
        Unit,
        type,
        id=id,
        side=side,
        name=force.name or type.name,
        grade=(force.grade or 1) if type.kind == "E" else 0,
        is_ram=type.ram,
        has_ladder=force.ladder,
        has_blasting_fire=force.blasting_fire,
        must_survive=force.must_survive,
        emblem=force.emblem or type.emblem,
        colour=force.colour or "",
        hex=hex,
        area=area,
        arrives=force.turn or 0,
    )


SCHEMA = BattleSchema
