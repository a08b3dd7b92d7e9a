"""Builds a skirmish scenario from its TOML tables and its map."""

from collections import Counter

from msgspec.structs import asdict, replace

from game.content.errors import ContentError, ErrorCollector, Problem
from game.content.forces import MOST_UNITS
from game.content.name_matching import choose
from game.content.scenario_source import ScenarioSource
from game.content.schema import area_named, from_schema
from game.content.skirmish.doors import read_doors
from game.content.skirmish.figure_types import build_design, read_armoury, stock_armoury, stock_types
from game.content.skirmish.forces import read_figures
from game.content.skirmish.schema import SkirmishSchema
from game.content.tiled import LoadedMap
from game.rules.board import Board
from game.rules.skirmish.figure_design import Armoury, faults
from game.rules.skirmish.scenario import SkirmishScenario, SkirmishSide

_CREATURE = "wolf"  # the type that Summon wolf, Image and Illusion bring


def build(id: str, schema: SkirmishSchema, loaded_map: LoadedMap, source: ScenarioSource) -> SkirmishScenario:
    stock, own = stock_armoury(schema.format), read_armoury(schema)
    armoury = Armoury({**stock.weapons, **own.weapons}, {**stock.protections, **own.protections})
    errors = ErrorCollector()
    for key in (key for key in armoury.weapons if key in armoury.protections):
        words = f"{key!r} is both a weapon and a protection. Give each its own id."
        errors.add(Problem(words, ("weapons", key)))
    designs = {}
    for key, type in (stock_types(schema.format) | schema.types).items():
        with errors.catch():
            designs[key] = build_design(key, type, armoury)
    figures = read_figures(schema, loaded_map, designs, armoury, errors)
    counts = None if errors.problems else Counter(figure.side for figure in figures)
    first, second = (_read_side(seat, schema, loaded_map.board, counts, errors) for seat in (0, 1))
    if first.exit and second.exit:
        errors.add(Problem("both sides have an exit, and only one may. Remove one.", ("sides", 1, "exit")))
    doorways = read_doors(schema.doors, loaded_map.board, errors)
    errors.raise_if_any()
    offered = (one for one in designs.values() if schema.format > 1 or not faults(one, armoury))
    return from_schema(
        SkirmishScenario,
        schema,
        id=id,
        sides=(first, second),
        board=replace(loaded_map.board, is_dark=True) if schema.dark else loaded_map.board,
        doorways=doorways,
        weapons=tuple(armoury.weapons.values()),
        protections=tuple(armoury.protections.values()),
        creature=designs[_CREATURE],
        allows_designs=schema.designs,
        ready_made=tuple(offered) if schema.designs else (),
        figures=figures,
    )


def _read_side(
    seat: int, scenario: SkirmishSchema, board: Board, counts: Counter[str] | None, errors: ErrorCollector
) -> SkirmishSide:
    """`counts` is of each side's figures, or None if errors kept some from being placed."""
    schema = scenario.sides[seat]
    side, count = SkirmishSide(**asdict(schema)), MOST_UNITS if counts is None else counts[schema.id]
    if not count:
        words = f"the side {schema.id!r} has no figures. Give it some under [[forces]]."
        errors.add(Problem(words, ("forces",) if scenario.forces else ("sides", seat)))
    with errors.catch("sides", seat, "must_escape"):
        if schema.must_escape and not (schema.exit and schema.must_escape <= count):
            raise ContentError(
                f"the side {schema.id!r} cannot get {schema.must_escape} out. Give it an exit and as many."
            )
    with errors.catch("sides", seat, "area"):
        if scenario.designs and (schema.exit or not schema.area):
            raise ContentError(
                f"with designs = true, the side {schema.id!r} needs an area to stand in, and no exit."
            )
        side = replace(side, area=area_named(schema.area, board))
    with errors.catch("sides", seat, "exit"):
        side = replace(side, exit=area_named(schema.exit, board))
    with errors.catch("sides", seat, "retreat"):
        side = replace(side, retreat=area_named(schema.retreat, board))
        if side.retreat and side.retreat == side.exit:
            raise ContentError(
                f"{side.exit!r} is both the exit and the retreat. Give the retreat another area."
            )
    if schema.deploys and not schema.area:
        words = f"the side {schema.id!r} deploys, and has no area to do it in. Give it an `area`."
        errors.add(Problem(words, ("sides", seat, "deploys")))
    if side.wins_by_taking:
        with errors.catch("sides", seat, "wins_by_taking"):
            place = choose(side.wins_by_taking, board.named_hexes, "place or area on the map")
            side = replace(side, wins_by_taking=place)
    return replace(side, must_escape=(schema.must_escape or count // 2 + 1) if schema.exit else 0)


SCHEMA = SkirmishSchema
