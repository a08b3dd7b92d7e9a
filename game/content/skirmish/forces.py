"""Places a skirmish's figures on the map, each with its facing."""

from collections import Counter

from msgspec.structs import replace

from game.content.errors import ContentError, ErrorCollector
from game.content.forces import all_forces, check_force
from game.content.name_matching import choose
from game.content.nearest_hex_search import NearestHex
from game.content.schema import parse_hex, side_ids
from game.content.skirmish.figure_types import stock_types
from game.content.skirmish.schema import FiguresSchema, SkirmishSchema
from game.content.story import is_called_by_story
from game.content.tiled import LoadedMap
from game.rules.hex_lines import bearing
from game.rules.hexes import Hex
from game.rules.skirmish.figure_design import Armoury, Design, build_figure
from game.rules.skirmish.figures import Figure, numbered
from game.rules.skirmish.terrain import Ground, Obstacles


def read_figures(
    schema: SkirmishSchema,
    loaded_map: LoadedMap,
    designs: dict[str, Design],
    armoury: Armoury,
    errors: ErrorCollector,
) -> tuple[Figure, ...]:
    board, sides = loaded_map.board, side_ids(*schema.sides)
    ground, taken, placed = Ground(board, Obstacles()), set(), []
    numbers: Counter[str] = Counter()
    for origin, force in all_forces(FiguresSchema, schema.forces, schema.map, loaded_map, errors):
        key, faces = "", None
        with origin.catch(errors, "type"):
            key = choose(force.type, (*stock_types(schema.format), *schema.types), "figure type")
        side, area = check_force(force, origin, sides, schema.turns, board, errors)
        with origin.catch(errors, "faces"):
            faces = parse_hex(board, force.faces) if force.faces else None
        name = force.name or (designs[key].name if key in designs else "")
        arrives = force.turn or int(is_called_by_story(schema, name))
        for index, at in enumerate(force.at):
            with origin.catch(errors, "at", index):
                hex = parse_hex(board, at)
                if key in designs and designs[key].is_aquatic:
                    if hex not in ground.waters.floor:
                        where = f"{board.name(hex)} is {board.terrain[hex]}"
                        raise ContentError(f"an aquatic figure needs water, and {where}. Choose another hex.")
                elif hex not in ground.floor:
                    where = f"{board.name(hex)}, which is {board.terrain[hex]}"
                    raise ContentError(f"a figure cannot stand at {where}. Choose another hex.")
                if not arrives:
                    if hex in taken:
                        raise ContentError(f"two figures stand at {board.name(hex)}. Choose another hex.")
                    taken.add(hex)
                if key in designs:
                    numbers[key] += 1
                    figure = build_figure(designs[key], armoury, f"{key}-{numbers[key]}", side, hex)
                    figure = replace(
                        figure, name=name, area=area, arrives=arrives, must_survive=force.must_survive
                    )
                    emblem, colour = force.emblem or figure.emblem, force.colour or figure.colour
                    placed.append((replace(figure, emblem=emblem, colour=colour), faces))
    return tuple(numbered(_with_facings(placed, heeds_latecomers=schema.format == 1)))


def _with_facings(placed: list[tuple[Figure, Hex | None]], *, heeds_latecomers: bool) -> list[Figure]:
    """Each figure faces the nearest enemy, unless it is told where. Latecomers may count only if alone."""
    sides = {figure.side for figure, _ in placed}
    enemies = {}
    for side in sides:
        others = [other for other, _ in placed if other.side != side]
        heeded = [other for other in others if heeds_latecomers or not other.arrives]
        enemies[side] = NearestHex([other.hex for other in heeded or others])
    faced = []
    for figure, faces in placed:
        towards = faces or enemies[figure.side].to(figure.hex)
        faced.append(replace(figure, facing=bearing(figure.hex, towards)))
    return faced
