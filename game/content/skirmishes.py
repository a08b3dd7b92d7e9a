"""Skirmish scenarios: from the tables of a TOML file to the rules' own objects."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from game.content.forms import (
    Colour,
    ForceForm,
    Form,
    ScenarioForm,
    SideForm,
    Slip,
    Text,
    Turn,
    all_forces,
    choose,
    fill,
    parse_hex,
    read_toml,
    side_ids,
)
from game.content.tiled import LoadedMap
from game.files import ASSETS
from game.rules.board import Board
from game.rules.hexes import Hex, distance
from game.rules.lines import bearing
from game.rules.skirmish.arms import Damage, Protection, Weapon, WeaponKind
from game.rules.skirmish.design import MA, RACES, Armoury, Design, faults, kit_faults, muster
from game.rules.skirmish.figures import Figure, numbered
from game.rules.skirmish.scenario import Band, Doorway, SkirmishScenario
from game.rules.skirmish.spells import SPELLS

Score = Annotated[int, Meta(ge=1, le=200)]
Small = Annotated[int, Meta(ge=0, le=30)]
Pace = Annotated[int, Meta(ge=2, le=30)]
_DAMAGE = r"^([1-9])d([+-]\d{1,2})?$"
# The type that Summon wolf, Image and Illusion bring.
_CREATURE = "wolf"


class WeaponForm(Form, kw_only=True):
    name: Text
    kind: WeaponKind = "hand"
    damage: Annotated[str, Meta(pattern=_DAMAGE)]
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
    weapons: tuple[str, ...] = ()
    armour: str = ""
    shield: str = ""
    spells: tuple[str, ...] = ()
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


class DoorForm(Form, kw_only=True):
    place: str
    open: bool = False
    opens_from: Turn | None = None


class FiguresForm(ForceForm, kw_only=True):
    faces: str = ""


class SkirmishForm(ScenarioForm, kw_only=True):
    turns: Turn
    designs: bool = False
    sides: tuple[BandForm, BandForm]
    doors: tuple[DoorForm, ...] = ()
    forces: tuple[FiguresForm, ...] = ()
    types: dict[Text, TypeForm] = field(default_factory=dict)
    weapons: dict[Text, WeaponForm] = field(default_factory=dict)
    armour: dict[Text, ArmourForm] = field(default_factory=dict)
    shields: dict[Text, ShieldForm] = field(default_factory=dict)


@cache
def stock_types() -> dict[str, TypeForm]:
    return fill(dict[str, TypeForm], read_toml(ASSETS / "figures.toml"))


@cache
def stock_armoury() -> Armoury:
    return _armoury(fill(ArmsForm, read_toml(ASSETS / "arms.toml")))


def build_skirmish(id: str, form: SkirmishForm, land: LoadedMap) -> SkirmishScenario:
    stock, own = stock_armoury(), _armoury(form)
    armoury = Armoury({**stock.weapons, **own.weapons}, {**stock.protections, **own.protections})
    if twice := [id for id in armoury.weapons if id in armoury.protections]:
        raise Slip(f"{twice[0]!r} is both a weapon and a protection. Give each its own id.")
    designs = {key: design(key, it, armoury) for key, it in (stock_types() | form.types).items()}
    figures = tuple(numbered(list(_muster(form, land, designs, armoury))))
    first, second = (_band(side, form, land.board, figures) for side in form.sides)
    if first.exit and second.exit:
        raise Slip("both sides have an exit, and only one may. Remove the other.")
    return SkirmishScenario(
        id=id,
        title=form.title,
        summary=form.summary,
        briefing=form.briefing.strip(),
        sides=(first, second),
        board=land.board,
        turns=form.turns,
        doorways=_doorways(form, land.board),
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
    try:
        made = Design(
            name=form.name,
            race=choose(form.race, RACES, "race"),
            st=form.st,
            dx=form.dx,
            iq=form.iq,
            weapons=tuple(choose(it, armoury.weapons, "weapon") for it in form.weapons),
            armour=form.armour and choose(form.armour, armoury.protections, "armour"),
            shield=form.shield and choose(form.shield, armoury.protections, "shield"),
            spells=tuple(choose(it, SPELLS, "spell") for it in form.spells),
            emblem=form.emblem,
            colour=form.colour or "",
            ma=form.ma,
            hide=form.hide,
            is_large=form.large,
            is_fireproof=form.fireproof,
        )
        if fault := next(kit_faults(made, armoury), None):
            raise Slip(f"{fault} Change the figure or what it has.")
    except Slip as slip:
        raise Slip(f"[types.{key}]: {slip}") from slip
    return made


def _area(name: str, board: Board) -> str:
    return name and choose(name, (area.name for area in board.areas), "area on the map")


def _band(form: BandForm, whole: SkirmishForm, board: Board, figures: tuple[Figure, ...]) -> Band:
    count = sum(figure.side == form.id for figure in figures)
    if not count:
        raise Slip(f"the side {form.id!r} has no figures. Give it some under [[forces]].")
    if form.must_escape and not (form.exit and form.must_escape <= count):
        raise Slip(
            f"the side {form.id!r} cannot get {form.must_escape} out. Give it an exit and as many figures."
        )
    if whole.designs and (form.exit or not form.area):
        raise Slip(f"with designs = true, the side {form.id!r} needs an area to stand in, and no exit.")
    must_escape = (form.must_escape or count // 2 + 1) if form.exit else 0
    area, exit = _area(form.area, board), _area(form.exit, board)
    return replace(Band(**asdict(form)), area=area, exit=exit, must_escape=must_escape)


def _doorways(form: SkirmishForm, board: Board) -> tuple[Doorway, ...]:
    """Door hexsides that meet at a corner make one door, and a place names the door nearest to it."""
    groups: list[list[tuple[Hex, Hex]]] = []
    for side in (it.between for it in board.hexsides if it.kind == "door"):
        joined = [
            it for it in groups if any(all(distance(a, b) < 2 for a in side for b in other) for other in it)
        ]
        groups = [it for it in groups if it not in joined] + [
            [*(other for it in joined for other in it), side]
        ]
    doorways = [Doorway(name="The door", hexsides=tuple(group)) for group in groups]
    places = {place.name: place.hex for place in board.places}
    for door in form.doors:
        name = choose(door.place, places, "place on the map")
        near = [
            (distance(places[name], hex), n) for n, it in enumerate(groups) for side in it for hex in side
        ]
        if not near or min(near)[0] > 1:
            raise Slip(f"there is no door at {name!r}. Put the place on a hex beside one.")
        index = min(near)[1]
        doorways[index] = replace(
            doorways[index], name=name, starts_open=door.open, opens_from=door.opens_from or 0
        )
    return tuple(doorways)


def _muster(
    form: SkirmishForm, land: LoadedMap, designs: dict[str, Design], armoury: Armoury
) -> Iterator[Figure]:
    """Each figure faces the nearest enemy, unless it is told where."""
    board, sides = land.board, side_ids(*form.sides)
    placed: list[tuple[Figure, Hex | None]] = []
    numbers: Counter[str] = Counter()
    for where, force in all_forces(FiguresForm, form.forces, form.map, land):
        try:
            key, side = choose(force.type, designs, "figure type"), choose(force.side, sides, "side")
            if force.turn and force.turn > form.turns:
                raise Slip(
                    f"it arrives on turn {force.turn}, but the fight has {form.turns}. Bring it sooner."
                )
            for at in force.at:
                numbers[key] += 1
                made = muster(designs[key], armoury, f"{key}-{numbers[key]}", side, parse_hex(board, at))
                made = replace(
                    made, name=force.name or made.name, area=_area(force.area, board), arrives=force.turn or 0
                )
                made = replace(made, emblem=force.emblem or made.emblem, colour=force.colour or made.colour)
                placed.append((made, parse_hex(board, force.faces) if force.faces else None))
        except Slip as slip:
            raise Slip(f"{where}: {slip}") from slip

    for figure, faces in placed:
        enemies = (it.hex for it, _ in placed if it.side != figure.side)
        towards = faces or min(enemies, key=lambda hex: distance(hex, figure.hex), default=figure.hex)
        yield replace(figure, facing=bearing(figure.hex, towards))
