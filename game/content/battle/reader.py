"""Builds a battle scenario from its TOML tables and its map."""

from msgspec.structs import asdict, replace

from game.content.battle.armies.lists import people_ids
from game.content.battle.schema import BattleSchema
from game.content.battle.troops import check_positions, place_forces
from game.content.errors import ContentError, ErrorCollector, Problem
from game.content.name_matching import choose, fold
from game.content.scenario_source import ScenarioSource
from game.content.schema import area_named, from_schema, side_ids
from game.content.tiled import LoadedMap
from game.rules.battle.scenario import Army, BattleScenario, ForceChoice, Objective
from game.rules.battle.units import Unit
from game.rules.board import Board
from game.rules.hexes import Hex

MOST_CHOICES = 3


def build(id: str, schema: BattleSchema, loaded_map: LoadedMap, source: ScenarioSource) -> BattleScenario:
    sides = side_ids(*schema.sides)
    errors, garrison = ErrorCollector(), sides[1]
    with errors.catch("garrison"):
        garrison = choose(schema.garrison or garrison, sides, "side")
    objectives = _objectives(schema, loaded_map.board, errors)
    first, second = (_army(seat, schema, objectives, errors) for seat in (0, 1))
    choices = _choices(schema, errors)
    placed = list(place_forces(schema, loaded_map, choices, errors))
    _check_choices(choices, [unit for _, unit in placed], errors)
    gate_points, unbreakable = _gate_points(schema, loaded_map.board, errors), ""
    with errors.catch("unbreakable"):
        unbreakable = area_named(schema.unbreakable, loaded_map.board)
    for seat, side in enumerate(sides):
        if not errors.problems and all(
            unit.side != side or unit.is_leader or unit.choice for _, unit in placed
        ):
            words = f"the side {side!r} has no troops. Give it some under [[forces]]."
            errors.add(Problem(words, ("forces",) if schema.forces else ("sides", seat)))
    check_positions(placed, schema, loaded_map.board, choices, errors)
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
        choices=choices,
        gate_points=gate_points,
        unbreakable=loaded_map.board.area(unbreakable) if unbreakable else (),
    )


def _army(seat: int, schema: BattleSchema, objectives: tuple[Objective, ...], errors: ErrorCollector) -> Army:
    army, holders = Army(**asdict(schema.sides[seat])), {goal.name: goal.held_by for goal in objectives}
    with errors.catch("sides", seat, "people"):
        army = replace(army, people=army.people and choose(army.people, people_ids(), "people"))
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


def _gate_points(schema: BattleSchema, board: Board, errors: ErrorCollector) -> tuple[tuple[Hex, int], ...]:
    inners = [side.between[1] for side in board.hexsides if side.kind == "gate"]
    places, found = {place.name: place.hex for place in board.places}, {}
    for index, gate in enumerate(schema.gates):
        with errors.catch("gates", index, "place"):
            name = choose(gate.place, places, "place on the map")
            if places[name] not in inners:
                raise ContentError(f"{name!r} is not at a gate. Put the place on the hex behind one.")
            if places[name] in found:
                raise ContentError(f"the gate at {name!r} is given points twice. Keep one.")
            found[places[name]] = gate.points
    return tuple(found.items())


def _choices(schema: BattleSchema, errors: ErrorCollector) -> tuple[ForceChoice, ...]:
    found = []
    for index, choice in enumerate(schema.choices):
        side = choice.side
        with errors.catch("choices", index, "side"):
            side = choose(side, side_ids(*schema.sides), "side")
        found.append(ForceChoice(side, choice.name, choice.text))
    return tuple(found)


def _check_choices(choices: tuple[ForceChoice, ...], units: list[Unit], errors: ErrorCollector) -> None:
    is_whole = not errors.problems  # or else some unit may be missing
    for index, choice in enumerate(choices):
        rivals = [fold(other.name) for other in choices if other.side == choice.side]
        with errors.catch("choices", index, "name"):
            if rivals.count(fold(choice.name)) > 1:
                raise ContentError(
                    f"the side {choice.side!r} has two choices called {choice.name!r}. Rename one."
                )
            if not 2 <= len(rivals) <= MOST_CHOICES:
                raise ContentError(
                    f"{choice.side!r} has {len(rivals)}, not 2 to {MOST_CHOICES}. Add or remove a choice."
                )
            if is_whole and all((unit.side, unit.choice) != (choice.side, choice.name) for unit in units):
                raise ContentError(
                    f"no force belongs to {choice.name!r}. Give one `choice = {choice.name!r}`."
                )


SCHEMA = BattleSchema
