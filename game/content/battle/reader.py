"""Battle scenarios: from the tables of a TOML file to the rules' own objects."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import asdict

from game.content.errors import ContentError, ErrorCollector, Problem
from game.content.scenario_source import ScenarioSource
from game.content.schema import (
    FEW,
    Count,
    ForceSchema,
    Origin,
    Positive,
    ScenarioSchema,
    Schema,
    SideSchema,
    Text,
    Turn,
    all_forces,
    area_named,
    check_arrival,
    choose,
    fill,
    parse_hex,
    read_toml,
    side_ids,
)
from game.content.tiled import LoadedMap
from game.files import ASSETS
from game.rules.battle.scenario import Army, BattleScenario, Objective
from game.rules.battle.terrain import Damage, Ground
from game.rules.battle.units import FOOT, Kind, Unit, stacking_fault
from game.rules.board import Board
from game.rules.hexes import Hex

Rating = Annotated[int, Meta(ge=0, le=30)]


class TypeSchema(Schema, kw_only=True):
    name: Text
    kind: Kind = field(name="class")
    attack: Rating = 0
    armour: Literal[0, 1, 2, 3, 4] = 0
    move: Annotated[int, Meta(ge=1, le=30)]
    fire: Rating = 0
    range: Rating = 0
    ram: bool = False
    emblem: str = ""

    def __post_init__(self) -> None:
        if self.kind == "E" and (self.attack or self.armour or self.fire):
            raise ValueError("A leader has no attack, armour or fire")
        if self.kind != "E" and not self.armour:
            raise ValueError("Troops need an armour of 1 to 4")
        if bool(self.fire) != bool(self.range):
            raise ValueError("A missile unit needs both fire and range")


class ArmySchema(SideSchema, kw_only=True):
    stack: Annotated[int, Meta(ge=1, le=6)] = 2
    break_point: Positive
    cunning: Count = 0
    points: Count = 0


class ObjectiveSchema(Schema, kw_only=True):
    place: str
    points: Count
    held_by: str | None = None


class TroopsSchema(ForceSchema, kw_only=True):
    ladder: bool = False
    blasting_fire: bool = False
    grade: Literal[1, 2, 3] | None = None


class BattleSchema(ScenarioSchema, kw_only=True):
    turns: Turn
    nightfall: Turn | None = None
    dawn: Turn | None = None
    degrees: tuple[Count, Count] = (10, 25)
    garrison: str | None = None
    sides: tuple[ArmySchema, ArmySchema]
    objectives: Annotated[tuple[ObjectiveSchema, ...], FEW] = ()
    forces: tuple[TroopsSchema, ...] = ()
    types: Annotated[dict[str, TypeSchema], FEW] = field(default_factory=dict)


@cache
def stock_types() -> dict[str, TypeSchema]:
    return fill(dict[str, TypeSchema], read_toml(ASSETS / "units.toml"))


def build(id: str, schema: BattleSchema, loaded_map: LoadedMap, source: ScenarioSource) -> BattleScenario:
    first, second = (Army(**asdict(side)) for side in schema.sides)
    sides = side_ids(*schema.sides)
    errors, garrison = ErrorCollector(), second.id
    with errors.catch("garrison"):
        garrison = choose(schema.garrison or second.id, sides, "side")
    objectives = _objectives(schema, loaded_map.board, errors)
    placed = list(_place_forces(schema, loaded_map, errors))
    for seat, side in enumerate(sides):
        if not errors.problems and all(unit.side != side or unit.is_leader for _, unit in placed):
            words = f"the side {side!r} has no troops. Give it some under [[forces]]."
            errors.add(Problem(words, ("forces",) if schema.forces else ("sides", seat)))
    _check_positions(placed, loaded_map.board, {side.id: side.stack for side in schema.sides}, errors)
    errors.raise_if_any()
    return BattleScenario(
        id=id,
        title=schema.title,
        summary=schema.summary,
        briefing=schema.briefing.strip(),
        sides=(first, second),
        board=loaded_map.board,
        garrison=garrison,
        turns=schema.turns,
        nightfall=schema.nightfall,
        dawn=schema.dawn,
        degrees=schema.degrees,
        objectives=objectives,
        units=tuple(unit for _, unit in placed),
    )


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
            found[name] = Objective(name, places[name], objective.points, holder)
    return tuple(found.values())


def _place_forces(
    schema: BattleSchema, loaded_map: LoadedMap, errors: ErrorCollector
) -> Iterator[tuple[Origin, Unit]]:
    types, board = stock_types() | schema.types, loaded_map.board
    numbers: Counter[str] = Counter()
    for origin, force in all_forces(TroopsSchema, schema.forces, schema.map, loaded_map, errors):
        key = side = None
        area = ""
        with origin.catch(errors, "type"):
            key = choose(force.type, types, "unit type")
            _check_equipment(force, types[key])
        with origin.catch(errors, "side"):
            side = choose(force.side, side_ids(*schema.sides), "side")
        with origin.catch(errors, "area"):
            area = area_named(force.area, board)
        with origin.catch(errors, "turn"):
            check_arrival(force, schema.turns)
        for index, at in enumerate(force.at):
            with origin.catch(errors, "at", index):
                hex = parse_hex(board, at)
                if key is not None and side:
                    numbers[key] += 1
                    unit = _unit(f"{key}-{numbers[key]}", force, types[key], side, hex, area)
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
                terrain = board.terrain[unit.hex]
                raise ContentError(
                    f"{unit.name} cannot stand at {where}, which is {terrain}. Choose another hex."
                )
            if unit.arrives:
                continue
            stack = stacks.setdefault(unit.hex, [])
            if stack and stack[0].side != unit.side:
                raise ContentError(f"both sides have units at {where}. Choose another hex.")
            if fault := stacking_fault([*stack, unit], limits[unit.side]):
                raise ContentError(f"the stack at {where} is illegal. {fault} Choose another hex.")
            stack.append(unit)


def _unit(id: str, force: TroopsSchema, type: TypeSchema, side: str, hex: Hex, area: str) -> Unit:
    return Unit(
        id=id,
        side=side,
        name=force.name or type.name,
        kind=type.kind,
        attack=type.attack,
        armour=type.armour,
        move=type.move,
        fire=type.fire,
        range=type.range,
        grade=(force.grade or 1) if type.kind == "E" else 0,
        is_ram=type.ram,
        has_ladder=force.ladder,
        has_blasting_fire=force.blasting_fire,
        emblem=force.emblem or type.emblem,
        colour=force.colour or "",
        hex=hex,
        area=area,
        arrives=force.turn or 0,
    )


SCHEMA = BattleSchema
