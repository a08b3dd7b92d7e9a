"""Skirmish scenarios: from the tables of a TOML file to the rules' own objects."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from game.content.doorways import DoorForm, read_doorways
from game.content.forms import (
    FEW,
    MOST_UNITS,
    Colour,
    ForceForm,
    Form,
    Origin,
    ScenarioForm,
    SideForm,
    Slip,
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
from game.content.nearest import Nearest
from game.content.slips import Problem, Slips
from game.content.source import Source
from game.content.tiled import LoadedMap
from game.files import ASSETS
from game.rules.board import Board
from game.rules.hexes import Hex
from game.rules.lines import bearing
from game.rules.skirmish.arms import Damage, Protection, Weapon, WeaponKind
from game.rules.skirmish.design import MA, RACES, Armoury, Design, faults, kit_faults, muster
from game.rules.skirmish.figures import Figure, numbered
from game.rules.skirmish.ground import Ground, Works
from game.rules.skirmish.scenario import Band, SkirmishScenario
from game.rules.skirmish.spells import SPELLS

Score = Annotated[int, Meta(ge=1, le=200)]
Small = Annotated[int, Meta(ge=0, le=30)]
Pace = Annotated[int, Meta(ge=2, le=30)]
Kit = Annotated[tuple[str, ...], Meta(max_length=30)]
_DAMAGE = r"^([1-9])d([+-]\d{1,2})?$"
# The type that Summon wolf, Image and Illusion bring.
_CREATURE = "wolf"


class WeaponForm(Form, kw_only=True):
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


class ShieldForm(Form, kw_only=True):
    name: Text
    stops: Small
    dx: Annotated[int, Meta(ge=-10, le=0)] = 0


class ArmourForm(ShieldForm, kw_only=True):
    ma: Pace | None = None


class ArmsForm(Form, kw_only=True):
    weapons: dict[Text, WeaponForm]
    armour: dict[Text, ArmourForm]
    shields: dict[Text, ShieldForm]


class TypeForm(Form, kw_only=True):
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


class BandForm(SideForm, kw_only=True):
    area: str = ""
    exit: str = ""
    must_escape: Score | None = None


class FiguresForm(ForceForm, kw_only=True):
    faces: str = ""


class SkirmishForm(ScenarioForm, kw_only=True):
    turns: Turn
    designs: bool = False
    sides: tuple[BandForm, BandForm]
    doors: Annotated[tuple[DoorForm, ...], FEW] = ()
    forces: tuple[FiguresForm, ...] = ()
    types: Annotated[dict[Text, TypeForm], FEW] = field(default_factory=dict)
    weapons: Annotated[dict[Text, WeaponForm], FEW] = field(default_factory=dict)
    armour: Annotated[dict[Text, ArmourForm], FEW] = field(default_factory=dict)
    shields: Annotated[dict[Text, ShieldForm], FEW] = field(default_factory=dict)


@cache
def stock_types() -> dict[str, TypeForm]:
    return fill(dict[str, TypeForm], read_toml(ASSETS / "figures.toml"))


@cache
def stock_armoury() -> Armoury:
    return _armoury(fill(ArmsForm, read_toml(ASSETS / "arms.toml")))


def build_skirmish(id: str, form: SkirmishForm, land: LoadedMap, source: Source) -> SkirmishScenario:
    stock, own = stock_armoury(), _armoury(form)
    armoury = Armoury({**stock.weapons, **own.weapons}, {**stock.protections, **own.protections})
    slips = Slips()
    for key in (key for key in armoury.weapons if key in armoury.protections):
        with slips.at("weapons", key):
            raise Slip(f"{key!r} is both a weapon and a protection. Give each its own id.")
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


def _armoury(form: ArmsForm | SkirmishForm) -> Armoury:
    armour = {id: Protection(id=id, **asdict(it)) for id, it in form.armour.items()}
    shields = {id: Protection(id=id, is_shield=True, **asdict(it)) for id, it in form.shields.items()}
    return Armoury({id: _weapon(id, it) for id, it in form.weapons.items()}, armour | shields)


def _weapon(id: str, form: WeaponForm) -> Weapon:
    fields = asdict(form)
    [(dice, plus)] = re.findall(_DAMAGE, fields.pop("damage"))
    return Weapon(
        id=id, damage=Damage(int(dice), int(plus or 0)), can_be_thrown=fields.pop("thrown"), **fields
    )


def design(key: str, form: TypeForm, armoury: Armoury) -> Design:
    slips, origin = Slips(), Origin(("types", key), f"[types.{key}]: ")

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


def _band(seat: int, whole: SkirmishForm, board: Board, counts: Counter[str] | None, slips: Slips) -> Band:
    """There are no `counts` of figures while mistakes keep some from being mustered."""
    form = whole.sides[seat]
    band, count = Band(**asdict(form)), MOST_UNITS if counts is None else counts[form.id]
    if not count:
        words = f"the side {form.id!r} has no figures. Give it some under [[forces]]."
        slips.add(Problem(words, ("forces",) if whole.forces else ("sides", seat)))
    with slips.at("sides", seat, "must_escape"):
        if form.must_escape and not (form.exit and form.must_escape <= count):
            raise Slip(
                f"the side {form.id!r} cannot get {form.must_escape} out. Give it an exit and as many."
            )
    with slips.at("sides", seat, "area"):
        if whole.designs and (form.exit or not form.area):
            raise Slip(f"with designs = true, the side {form.id!r} needs an area to stand in, and no exit.")
        band = replace(band, area=area_named(form.area, board))
    with slips.at("sides", seat, "exit"):
        band = replace(band, exit=area_named(form.exit, board))
    return replace(band, must_escape=(form.must_escape or count // 2 + 1) if form.exit else 0)


def _muster(
    form: SkirmishForm, land: LoadedMap, designs: dict[str, Design], armoury: Armoury, slips: Slips
) -> Iterator[tuple[Figure, Hex | None]]:
    """Each figure, and the hex that it is told to face."""
    board, sides = land.board, side_ids(*form.sides)
    floor, taken = Ground(board, Works()).floor, set()
    numbers: Counter[str] = Counter()
    for origin, force in all_forces(FiguresForm, form.forces, form.map, land, slips):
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
                    raise Slip(f"a figure cannot stand at {where}. Choose another hex.")
                if not force.turn:
                    if hex in taken:
                        raise Slip(f"two figures stand at {board.name(hex)}. Choose another hex.")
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
