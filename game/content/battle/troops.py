"""Makes a battle's counters from its forces and unit types, and checks where they stand."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from game.content import cast
from game.content.battle.schema import BattleSchema, DeedSchema, TroopsSchema, TypeSchema
from game.content.errors import ContentError, ErrorCollector
from game.content.forces import Origin, all_forces, check_force
from game.content.name_matching import choose
from game.content.schema import decode_table, from_schema, parse_hex, read_toml, side_ids
from game.content.story import is_called_by_story
from game.content.tiled import LoadedMap
from game.files import ASSETS
from game.rules.battle.abilities import ability_faults
from game.rules.battle.deeds import EFFECTS
from game.rules.battle.scenario import ForceChoice
from game.rules.battle.terrain import Damage, Ground
from game.rules.battle.units import FOOT, Deed, Unit, stacking_fault
from game.rules.board import Board
from game.rules.cast_abilities import ABILITY_NAMES
from game.rules.hexes import Hex

USUAL_ARRIVAL_ROLL = 4


@cache
def stock_types() -> dict[str, TypeSchema]:
    return decode_table(dict[str, TypeSchema], read_toml(ASSETS / "units.toml"))


def place_forces(
    schema: BattleSchema, loaded_map: LoadedMap, choices: tuple[ForceChoice, ...], errors: ErrorCollector
) -> Iterator[tuple[Origin, Unit]]:
    types, board = stock_types() | schema.types, loaded_map.board
    numbers: Counter[str] = Counter()
    for name, type in schema.types.items():
        _check_abilities(unit_of(type), type.deed, Origin(("types", name), f"[types.{name}]: "), errors)
    for origin, force in all_forces(TroopsSchema, schema.forces, schema.map, loaded_map, errors):
        key = None
        with origin.catch(errors, "cast"):
            force = _with_cast(force)
        with origin.catch(errors, "type"):
            key = choose(force.type, types, "unit type")
            _check_equipment(force, types[key])
        side, area = check_force(force, origin, side_ids(*schema.sides), schema.turns, board, errors)
        with origin.catch(errors, "latest" if force.latest else "roll"):
            _check_window(force, schema.turns)
        offered, choice = [choice.name for choice in choices if choice.side == side], ""
        with origin.catch(errors, "choice"):
            choice = side and force.choice and choose(force.choice, offered, "choice of this side's")
        if key is not None:
            added = [ability for ability in force.abilities if ability not in types[key].abilities]
            has_sound_type = not any(ability_faults(unit_of(types[key])))
            unit = _unit(force, types[key]) if added and has_sound_type else None
            _check_abilities(unit, force.deed, origin, errors)
        for index, at in enumerate(force.at):
            with origin.catch(errors, "at", index):
                hex = parse_hex(board, at)
                if key is not None and side:
                    numbers[key] += 1
                    place = {"side": side, "hex": hex, "area": area, "choice": choice}
                    unit = replace(_unit(force, types[key]), id=f"{key}-{numbers[key]}", **place)
                    if is_called_by_story(schema, unit.name):
                        unit = replace(unit, arrives=unit.arrives or 1)
                    yield origin.within("at", index), unit


def _with_cast(force: TroopsSchema) -> TroopsSchema:
    """A member of the cast brings its name, its picture and the figures that the force does not give."""
    if not force.cast:
        return force
    id = choose(force.cast, cast.members(), "hero or monster")
    member = cast.members()[id]
    table = {"name": member.name, "emblem": id, **member.figures.get("battle", {})}
    if "deed" in table:
        table["deed"] = {"name": ABILITY_NAMES[member.abilities[0]], **table["deed"]}
    usual = decode_table(TroopsSchema, {"side": force.side, "type": force.type, "at": force.at, **table})
    return replace(
        force, **{key: getattr(usual, key) for key in table if getattr(force, key) in (None, "", ())}
    )


def _check_equipment(force: TroopsSchema, type: TypeSchema) -> None:
    if (force.ladder or force.blasting_fire) and type.kind not in FOOT:
        raise ContentError("only foot can carry a ladder or blasting fire. Give it to class A, B or FF.")
    if force.grade and type.kind != "E":
        raise ContentError("only a leader has a grade. Remove it.")


def _check_abilities(
    unit: Unit | None, deed: DeedSchema | None, origin: Origin, errors: ErrorCollector
) -> None:
    """A unit's abilities, and the figures of a deed."""
    for fault in ability_faults(unit) if unit else ():
        with origin.catch(errors, "abilities"):
            raise ContentError(fault)
    for figure in ("strength", "reach"):
        if deed and getattr(deed, figure) and figure not in EFFECTS[deed.effect].figures:
            with origin.catch(errors, "deed", figure):
                raise ContentError(f"the effect {deed.effect!r} has no `{figure}`. Remove it.")


def _check_window(force: TroopsSchema, turns: int) -> None:
    if force.roll and not force.latest:
        raise ContentError("a `roll` needs a window of turns. Add `turn` and `latest`.")
    if force.latest and not (force.turn and force.turn < force.latest):
        raise ContentError("`latest` ends a window that `turn` opens. Give it an earlier `turn`.")
    if force.latest and force.latest > turns:
        raise ContentError(f"its `latest` is turn {force.latest}, but the last is {turns}. Bring it sooner.")


def check_positions(
    placed: list[tuple[Origin, Unit]],
    schema: BattleSchema,
    board: Board,
    choices: tuple[ForceChoice, ...],
    errors: ErrorCollector,
) -> None:
    """A unit of a side's later choices takes the nearest hex with room, so its stack is not checked."""
    ground, limits = Ground(board, Damage()), {side.id: side.stack for side in schema.sides}
    firsts = {choice.side: choice.name for choice in reversed(choices)}
    stacks: dict[Hex, list[Unit]] = {}
    for origin, unit in placed:
        with origin.catch(errors):
            where = board.name(unit.hex)
            if ground.cost(unit.hex, unit.goes_on_walls) is None:
                where += f", which is {board.terrain[unit.hex]}"
                raise ContentError(f"{unit.name} cannot stand at {where}. Choose another hex.")
            if unit.arrives or unit.choice not in ("", firsts.get(unit.side)):
                continue
            stack = stacks.setdefault(unit.hex, [])
            if stack and stack[0].side != unit.side:
                raise ContentError(f"both sides have units at {where}. Choose another hex.")
            if fault := stacking_fault([*stack, unit], limits[unit.side]):
                raise ContentError(f"the stack at {where} is illegal. {fault} Choose another hex.")
            stack.append(unit)


def unit_of(type: TypeSchema) -> Unit:
    """A counter of some type, with no id, side or place."""
    return from_schema(
        Unit,
        type,
        id="",
        side="",
        hex=Hex(0, 0),
        grade=int(type.kind == "E"),
        is_ram=type.ram,
        abilities=tuple(dict.fromkeys(type.abilities)),
        deed=_deed(type.deed),
    )


def stock_unit(force: TroopsSchema) -> Unit:
    """A counter of a force of some stock type, with no id, side or place."""
    return _unit(_with_cast(force), stock_types()[force.type])


def _deed(deed: DeedSchema | None) -> Deed | None:
    return Deed(deed.name, deed.effect, deed.strength or 1, deed.reach or 1) if deed else None


def _unit(force: TroopsSchema, type: TypeSchema) -> Unit:
    return replace(
        unit_of(type),
        name=force.name or type.name,
        grade=(force.grade or 1) if type.kind == "E" else 0,
        has_ladder=force.ladder,
        has_blasting_fire=force.blasting_fire,
        must_survive=force.must_survive,
        abilities=tuple(dict.fromkeys((*type.abilities, *force.abilities))),
        deed=_deed(force.deed or type.deed),
        price=type.price if force.price is None else force.price,
        emblem=force.emblem or type.emblem,
        colour=force.colour or "",
        arrives=force.turn or 0,
        arrives_by=force.latest or 0,
        arrival_roll=(force.roll or USUAL_ARRIVAL_ROLL) if force.latest else 0,
    )
