"""Skirmish scenarios: from the tables of a TOML file to the rules' own objects."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from game.content.errors import ContentError, ErrorCollector, Problem
from game.content.nearest_hex import Nearest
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
from game.content.skirmish.doors import DoorSchema, read_doorways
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
Pace = Annotated[int, Meta(ge=2, le=30)]
Kit = Annotated[tuple[str, ...], Meta(max_length=30)]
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
    ma: Pace | None = None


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
    weapons: Kit = ()
    armour: str = ""
    shield: str = ""
    spells: Kit = ()
    ma: Pace = MA
    hide: Small = 0
    large: bool = False
    fireproof: bool = False
    emblem: str = ""
    colour: Colour | None = None


class BandSchema(SideSchema, kw_only=True):
    area: str = ""
    exit: str = ""
    must_escape: Score | None = None


class FiguresSchema(ForceSchema, kw_only=True):
    faces: str = ""


class SkirmishSchema(ScenarioSchema, kw_only=True):
    turns: Turn
    designs: bool = False
    sides: tuple[BandSchema, BandSchema]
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


def build(id: str, form: SkirmishSchema, land: LoadedMap, source: ScenarioSource) -> SkirmishScenario:
    stock, own = stock_armoury(), _armoury(form)
    armoury = Armoury({**stock.weapons, **own.weapons}, {**stock.protections, **own.protections})
    slips = ErrorCollector()
    for key in (key for key in armoury.weapons if key in armoury.protections):
        with slips.at("weapons", key):
            raise ContentError(f"{key!r} is both a weapon and a protection. Give each its own id.")
    types, designs = stock_types() | form.types, {}
    for key, it in types.items():
        with slips.at():
            designs[key] = design(key, it, armoury)
    figures = tuple(numbered(_faced(list(_muster(form, land, designs, armoury, slips)))))
    counts = None if slips.problems else Counter(figure.side for figure in figures)
    first, second = (_band(seat, form, land.board, counts, slips) for seat in (0, 1))
    if first.exit and second.exit:
        slips.add(Problem("both sides have an exit, and only one may. Remove one.", ("sides", 1, "exit")))
    doorways = read_doorways(form.doors, land.board, slips)
    slips.settle()
    return SkirmishScenario(
        id=id,
        title=form.title,
        summary=form.summary,
        briefing=form.briefing.strip(),
        sides=(first, second),
        board=land.board,
        turns=form.turns,
        doorways=doorways,
        weapons=tuple(armoury.weapons.values()),
        protections=tuple(armoury.protections.values()),
        creature=designs[_CREATURE],
        allows_designs=form.designs,
        ready_made=tuple(it for it in designs.values() if form.designs and not faults(it, armoury)),
        figures=figures,
    )


def _armoury(form: ArmsSchema | SkirmishSchema) -> Armoury:
    armour = {id: Protection(id=id, **asdict(it)) for id, it in form.armour.items()}
    shields = {id: Protection(id=id, is_shield=True, **asdict(it)) for id, it in form.shields.items()}
    return Armoury({id: _weapon(id, it) for id, it in form.weapons.items()}, armour | shields)


def _weapon(id: str, form: WeaponSchema) -> Weapon:
    fields = asdict(form)
    [(dice, plus)] = re.findall(_DAMAGE, fields.pop("damage"))
    return Weapon(
        id=id, damage=Damage(int(dice), int(plus or 0)), can_be_thrown=fields.pop("thrown"), **fields
    )


def design(key: str, form: TypeSchema, armoury: Armoury) -> Design:
    slips, origin = ErrorCollector(), Origin(("types", key), f"[types.{key}]: ")

    def known(name: str, options: Iterable[str], what: str) -> str:
        with origin.at(slips):
            return choose(name, options, what)
        return ""

    made = Design(
        name=form.name,
        race=known(form.race, RACES, "race"),
        st=form.st,
        dx=form.dx,
        iq=form.iq,
        weapons=tuple(known(it, armoury.weapons, "weapon") for it in form.weapons),
        armour=form.armour and known(form.armour, armoury.protections, "armour"),
        shield=form.shield and known(form.shield, armoury.protections, "shield"),
        spells=tuple(known(it, SPELLS, "spell") for it in form.spells),
        emblem=form.emblem,
        colour=form.colour or "",
        ma=form.ma,
        hide=form.hide,
        is_large=form.large,
        is_fireproof=form.fireproof,
    )
    slips.settle()
    for fault in kit_faults(made, armoury):
        slips.add(Problem(f"{origin.lead}{fault} Change the figure or what it has.", origin.keys))
    slips.settle()
    return made


def _band(
    seat: int, whole: SkirmishSchema, board: Board, counts: Counter[str] | None, slips: ErrorCollector
) -> SkirmishSide:
    """There are no `counts` of figures while mistakes keep some from being mustered."""
    form = whole.sides[seat]
    band, count = SkirmishSide(**asdict(form)), MOST_UNITS if counts is None else counts[form.id]
    if not count:
        words = f"the side {form.id!r} has no figures. Give it some under [[forces]]."
        slips.add(Problem(words, ("forces",) if whole.forces else ("sides", seat)))
    with slips.at("sides", seat, "must_escape"):
        if form.must_escape and not (form.exit and form.must_escape <= count):
            raise ContentError(
                f"the side {form.id!r} cannot get {form.must_escape} out. Give it an exit and as many."
            )
    with slips.at("sides", seat, "area"):
        if whole.designs and (form.exit or not form.area):
            raise ContentError(
                f"with designs = true, the side {form.id!r} needs an area to stand in, and no exit."
            )
        band = replace(band, area=area_named(form.area, board))
    with slips.at("sides", seat, "exit"):
        band = replace(band, exit=area_named(form.exit, board))
    return replace(band, must_escape=(form.must_escape or count // 2 + 1) if form.exit else 0)


def _muster(
    form: SkirmishSchema, land: LoadedMap, designs: dict[str, Design], armoury: Armoury, slips: ErrorCollector
) -> Iterator[tuple[Figure, Hex | None]]:
    """Each figure, and the hex that it is told to face."""
    board, sides = land.board, side_ids(*form.sides)
    floor, taken = Ground(board, Obstacles()).floor, set()
    numbers: Counter[str] = Counter()
    for origin, force in all_forces(FiguresSchema, form.forces, form.map, land, slips):
        key = side = area = ""
        faces = None
        with origin.at(slips, "type"):
            key = choose(force.type, (*stock_types(), *form.types), "figure type")
        with origin.at(slips, "side"):
            side = choose(force.side, sides, "side")
        with origin.at(slips, "area"):
            area = area_named(force.area, board)
        with origin.at(slips, "turn"):
            check_arrival(force, form.turns)
        with origin.at(slips, "faces"):
            faces = parse_hex(board, force.faces) if force.faces else None
        for index, at in enumerate(force.at):
            with origin.at(slips, "at", index):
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


def _faced(placed: list[tuple[Figure, Hex | None]]) -> list[Figure]:
    """Each figure faces the nearest enemy, unless it is told where."""
    sides = {figure.side for figure, _ in placed}
    enemies = {side: Nearest([it.hex for it, _ in placed if it.side != side]) for side in sides}
    faced = []
    for figure, faces in placed:
        towards = faces or enemies[figure.side].to(figure.hex)
        faced.append(replace(figure, facing=bearing(figure.hex, towards)))
    return faced


SCHEMA = SkirmishSchema
