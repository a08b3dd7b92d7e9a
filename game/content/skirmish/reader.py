"""Skirmish scenarios: from the tables of a TOML file to the rules' own objects."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from game.content.errors import ContentError, ErrorCollector, Problem
from game.content.nearest_hex import NearestHex
from game.content.scenario_source import ScenarioSource
from game.content.schema import (
    FEW,
    MOST_UNITS,
    Colour,
    ForceSchema,
    Origin,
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
from game.content.skirmish.doors import DoorSchema, read_doors
from game.content.tiled import LoadedMap
from game.files import ASSETS
from game.rules.board import Board
from game.rules.hex_lines import bearing
from game.rules.hexes import Hex
from game.rules.skirmish.figure_design import MA, RACES, Armoury, Design, faults, kit_faults, muster
from game.rules.skirmish.figures import Figure, numbered
from game.rules.skirmish.scenario import SkirmishScenario, SkirmishSide
from game.rules.skirmish.spells import SPELLS
from game.rules.skirmish.terrain import Ground, Obstacles
from game.rules.skirmish.weapons import Damage, Protection, Weapon, WeaponKind

Score = Annotated[int, Meta(ge=1, le=200)]
Small = Annotated[int, Meta(ge=0, le=30)]
Movement = Annotated[int, Meta(ge=2, le=30)]
Names = Annotated[tuple[str, ...], Meta(max_length=30)]
_DAMAGE = r"^([1-9])d([+-]\d{1,2})?$"
# The type that Summon wolf, Image and Illusion bring.
_CREATURE = "wolf"


class WeaponSchema(Schema, kw_only=True):
    name: Text
    kind: WeaponKind = "hand"
    damage: Annotated[str, Meta(pattern=_DAMAGE, description='dice such as "2d" or "1d+2"')]
    st: Annotated[int, Meta(ge=0, le=200)] = 0
    hands: Literal[1, 2] = 1
    thrown: bool = False
    reload: Small = 0
    quick_dx: Small = 0

    def __post_init__(self) -> None:
        if self.thrown and self.kind not in ("hand", "dagger", "pole"):
            raise ValueError("Only a hand weapon, a dagger or a pole weapon can be thrown")


class ShieldSchema(Schema, kw_only=True):
    name: Text
    stops: Small
    dx: Annotated[int, Meta(ge=-10, le=0)] = 0


class ArmourSchema(ShieldSchema, kw_only=True):
    ma: Movement | None = None


class ArmsSchema(Schema, kw_only=True):
    weapons: dict[Text, WeaponSchema]
    armour: dict[Text, ArmourSchema]
    shields: dict[Text, ShieldSchema]


class TypeSchema(Schema, kw_only=True):
    name: Text
    race: str = "man"
    st: Score
    dx: Score
    iq: Score
    weapons: Names = ()
    armour: str = ""
    shield: str = ""
    spells: Names = ()
    ma: Movement = MA
    hide: Small = 0
    large: bool = False
    fireproof: bool = False
    emblem: str = ""
    colour: Colour | None = None


class SkirmishSideSchema(SideSchema, kw_only=True):
    area: str = ""
    exit: str = ""
    must_escape: Score | None = None


class FiguresSchema(ForceSchema, kw_only=True):
    faces: str = ""


class SkirmishSchema(ScenarioSchema, kw_only=True):
    turns: Turn
    designs: bool = False
    sides: tuple[SkirmishSideSchema, SkirmishSideSchema]
    doors: Annotated[tuple[DoorSchema, ...], FEW] = ()
    forces: tuple[FiguresSchema, ...] = ()
    types: Annotated[dict[Text, TypeSchema], FEW] = field(default_factory=dict)
    weapons: Annotated[dict[Text, WeaponSchema], FEW] = field(default_factory=dict)
    armour: Annotated[dict[Text, ArmourSchema], FEW] = field(default_factory=dict)
    shields: Annotated[dict[Text, ShieldSchema], FEW] = field(default_factory=dict)


@cache
def stock_types() -> dict[str, TypeSchema]:
    return fill(dict[str, TypeSchema], read_toml(ASSETS / "figures.toml"))


@cache
def stock_armoury() -> Armoury:
    return _armoury(fill(ArmsSchema, read_toml(ASSETS / "arms.toml")))


def build(id: str, schema: SkirmishSchema, loaded_map: LoadedMap, source: ScenarioSource) -> SkirmishScenario:
    stock, own = stock_armoury(), _armoury(schema)
    armoury = Armoury({**stock.weapons, **own.weapons}, {**stock.protections, **own.protections})
    errors = ErrorCollector()
    for key in (key for key in armoury.weapons if key in armoury.protections):
        with errors.catch("weapons", key):
            raise ContentError(f"{key!r} is both a weapon and a protection. Give each its own id.")
    types, designs = stock_types() | schema.types, {}
    for key, type in types.items():
        with errors.catch():
            designs[key] = design(key, type, armoury)
    figures = tuple(
        numbered(_with_facings(list(_place_forces(schema, loaded_map, designs, armoury, errors))))
    )
    counts = None if errors.problems else Counter(figure.side for figure in figures)
    first, second = (_read_side(seat, schema, loaded_map.board, counts, errors) for seat in (0, 1))
    if first.exit and second.exit:
        errors.add(Problem("both sides have an exit, and only one may. Remove one.", ("sides", 1, "exit")))
    doorways = read_doors(schema.doors, loaded_map.board, errors)
    errors.raise_if_any()
    return SkirmishScenario(
        id=id,
        title=schema.title,
        summary=schema.summary,
        briefing=schema.briefing.strip(),
        sides=(first, second),
        board=loaded_map.board,
        turns=schema.turns,
        doorways=doorways,
        weapons=tuple(armoury.weapons.values()),
        protections=tuple(armoury.protections.values()),
        creature=designs[_CREATURE],
        allows_designs=schema.designs,
        ready_made=tuple(made for made in designs.values() if schema.designs and not faults(made, armoury)),
        figures=figures,
    )


def _armoury(schema: ArmsSchema | SkirmishSchema) -> Armoury:
    armour = {id: Protection(id=id, **asdict(entry)) for id, entry in schema.armour.items()}
    shields = {id: Protection(id=id, is_shield=True, **asdict(entry)) for id, entry in schema.shields.items()}
    return Armoury({id: _weapon(id, entry) for id, entry in schema.weapons.items()}, armour | shields)


def _weapon(id: str, schema: WeaponSchema) -> Weapon:
    fields = asdict(schema)
    [(dice, plus)] = re.findall(_DAMAGE, fields.pop("damage"))
    return Weapon(
        id=id, damage=Damage(int(dice), int(plus or 0)), can_be_thrown=fields.pop("thrown"), **fields
    )


def design(key: str, schema: TypeSchema, armoury: Armoury) -> Design:
    errors, origin = ErrorCollector(), Origin(("types", key), f"[types.{key}]: ")

    def known(name: str, options: Iterable[str], what: str) -> str:
        with origin.catch(errors):
            return choose(name, options, what)
        return ""

    made = Design(
        name=schema.name,
        race=known(schema.race, RACES, "race"),
        st=schema.st,
        dx=schema.dx,
        iq=schema.iq,
        weapons=tuple(known(weapon, armoury.weapons, "weapon") for weapon in schema.weapons),
        armour=schema.armour and known(schema.armour, armoury.protections, "armour"),
        shield=schema.shield and known(schema.shield, armoury.protections, "shield"),
        spells=tuple(known(spell, SPELLS, "spell") for spell in schema.spells),
        emblem=schema.emblem,
        colour=schema.colour or "",
        ma=schema.ma,
        hide=schema.hide,
        is_large=schema.large,
        is_fireproof=schema.fireproof,
    )
    errors.raise_if_any()
    for fault in kit_faults(made, armoury):
        errors.add(Problem(f"{origin.lead}{fault} Change the figure or what it has.", origin.keys))
    errors.raise_if_any()
    return made


def _read_side(
    seat: int, whole: SkirmishSchema, board: Board, counts: Counter[str] | None, errors: ErrorCollector
) -> SkirmishSide:
    """There are no `counts` of figures while mistakes keep some from being mustered."""
    schema = whole.sides[seat]
    side, count = SkirmishSide(**asdict(schema)), MOST_UNITS if counts is None else counts[schema.id]
    if not count:
        words = f"the side {schema.id!r} has no figures. Give it some under [[forces]]."
        errors.add(Problem(words, ("forces",) if whole.forces else ("sides", seat)))
    with errors.catch("sides", seat, "must_escape"):
        if schema.must_escape and not (schema.exit and schema.must_escape <= count):
            raise ContentError(
                f"the side {schema.id!r} cannot get {schema.must_escape} out. Give it an exit and as many."
            )
    with errors.catch("sides", seat, "area"):
        if whole.designs and (schema.exit or not schema.area):
            raise ContentError(
                f"with designs = true, the side {schema.id!r} needs an area to stand in, and no exit."
            )
        side = replace(side, area=area_named(schema.area, board))
    with errors.catch("sides", seat, "exit"):
        side = replace(side, exit=area_named(schema.exit, board))
    return replace(side, must_escape=(schema.must_escape or count // 2 + 1) if schema.exit else 0)


def _place_forces(
    schema: SkirmishSchema,
    loaded_map: LoadedMap,
    designs: dict[str, Design],
    armoury: Armoury,
    errors: ErrorCollector,
) -> Iterator[tuple[Figure, Hex | None]]:
    """Each figure, and the hex that it is told to face."""
    board, sides = loaded_map.board, side_ids(*schema.sides)
    floor, taken = Ground(board, Obstacles()).floor, set()
    numbers: Counter[str] = Counter()
    for origin, force in all_forces(FiguresSchema, schema.forces, schema.map, loaded_map, errors):
        key = side = area = ""
        faces = None
        with origin.catch(errors, "type"):
            key = choose(force.type, (*stock_types(), *schema.types), "figure type")
        with origin.catch(errors, "side"):
            side = choose(force.side, sides, "side")
        with origin.catch(errors, "area"):
            area = area_named(force.area, board)
        with origin.catch(errors, "turn"):
            check_arrival(force, schema.turns)
        with origin.catch(errors, "faces"):
            faces = parse_hex(board, force.faces) if force.faces else None
        for index, at in enumerate(force.at):
            with origin.catch(errors, "at", index):
                hex = parse_hex(board, at)
                if hex not in floor:
                    where = f"{board.name(hex)}, which is {board.terrain[hex]}"
                    raise ContentError(f"a figure cannot stand at {where}. Choose another hex.")
                if not force.turn:
                    if hex in taken:
                        raise ContentError(f"two figures stand at {board.name(hex)}. Choose another hex.")
                    taken.add(hex)
                if key in designs:
                    numbers[key] += 1
                    made = muster(designs[key], armoury, f"{key}-{numbers[key]}", side, hex)
                    made = replace(made, name=force.name or made.name, area=area, arrives=force.turn or 0)
                    made = replace(
                        made, emblem=force.emblem or made.emblem, colour=force.colour or made.colour
                    )
                    yield made, faces


def _with_facings(placed: list[tuple[Figure, Hex | None]]) -> list[Figure]:
    """Each figure faces the nearest enemy, unless it is told where."""
    sides = {figure.side for figure, _ in placed}
    enemies = {side: NearestHex([other.hex for other, _ in placed if other.side != side]) for side in sides}
    faced = []
    for figure, faces in placed:
        towards = faces or enemies[figure.side].to(figure.hex)
        faced.append(replace(figure, facing=bearing(figure.hex, towards)))
    return faced


SCHEMA = SkirmishSchema
