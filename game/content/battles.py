"""Battle scenarios: from the tables of a TOML file to the rules' own objects."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import asdict

from game.content.forms import (
    Count,
    ForceForm,
    Form,
    Positive,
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
from game.rules.battle.scenario import Army, BattleScenario, Objective
from game.rules.battle.units import FOOT, Kind, Unit
from game.rules.board import Board

Figure = Annotated[int, Meta(ge=0, le=30)]


class TypeForm(Form, kw_only=True):
    name: Text
    kind: Kind = field(name="class")
    attack: Figure = 0
    armour: Literal[0, 1, 2, 3, 4] = 0
    move: Annotated[int, Meta(ge=1, le=30)]
    fire: Figure = 0
    range: Figure = 0
    ram: bool = False
    emblem: str = ""

    def __post_init__(self) -> None:
        if self.kind == "E" and (self.attack or self.armour or self.fire):
            raise ValueError("A leader has no attack, armour or fire")
        if self.kind != "E" and not self.armour:
            raise ValueError("Troops need an armour of 1 to 4")
        if bool(self.fire) != bool(self.range):
            raise ValueError("A missile unit needs both fire and range")


class ArmyForm(SideForm, kw_only=True):
    stack: Annotated[int, Meta(ge=1, le=6)] = 2
    break_point: Positive
    cunning: Count = 0
    points: Count = 0


class ObjectiveForm(Form, kw_only=True):
    place: str
    points: Count
    held_by: str | None = None


class TroopsForm(ForceForm, kw_only=True):
    ladder: bool = False
    blasting_fire: bool = False
    grade: Literal[1, 2, 3] | None = None


class BattleForm(ScenarioForm, kw_only=True):
    turns: Turn
    nightfall: Turn | None = None
    dawn: Turn | None = None
    degrees: tuple[Count, Count] = (10, 25)
    garrison: str | None = None
    sides: tuple[ArmyForm, ArmyForm]
    objectives: tuple[ObjectiveForm, ...] = ()
    forces: tuple[TroopsForm, ...] = ()
    types: dict[str, TypeForm] = field(default_factory=dict)


@cache
def stock_types() -> dict[str, TypeForm]:
    return fill(dict[str, TypeForm], read_toml(ASSETS / "units.toml"))


def build_battle(id: str, form: BattleForm, land: LoadedMap) -> BattleScenario:
    first, second = (Army(**asdict(side)) for side in form.sides)
    sides = side_ids(*form.sides)
    objectives = tuple(_objective(it, land.board, sides) for it in form.objectives)
    if twice := [name for name, n in Counter(it.name for it in objectives).items() if n > 1]:
        raise Slip(f"{twice[0]!r} is an objective twice. Keep one, with the points of both.")
    units = tuple(_muster(form, land, sides))
    for side in sides:
        if all(unit.side != side or unit.is_leader for unit in units):
            raise Slip(f"the side {side!r} has no troops. Give it some under [[forces]].")
    return BattleScenario(
        id=id,
        title=form.title,
        summary=form.summary,
        briefing=form.briefing.strip(),
        sides=(first, second),
        board=land.board,
        garrison=choose(form.garrison, sides, "side") if form.garrison else second.id,
        turns=form.turns,
        nightfall=form.nightfall,
        dawn=form.dawn,
        degrees=form.degrees,
        objectives=objectives,
        units=units,
    )


def _objective(form: ObjectiveForm, board: Board, sides: tuple[str, str]) -> Objective:
    places = {place.name: place.hex for place in board.places}
    name = choose(form.place, places, "place on the map")
    return Objective(name, places[name], form.points, form.held_by and choose(form.held_by, sides, "side"))


def _muster(form: BattleForm, land: LoadedMap, sides: tuple[str, str]) -> Iterator[Unit]:
    types, board = stock_types() | form.types, land.board
    numbers: Counter[str] = Counter()
    for where, force in all_forces(TroopsForm, form.forces, form.map, land):
        try:
            key = choose(force.type, types, "unit type")
            for at in force.at:
                numbers[key] += 1
                yield _unit(f"{key}-{numbers[key]}", force, types[key], board, at, sides)
            if force.turn and force.turn > form.turns:
                raise Slip(
                    f"it arrives on turn {force.turn}, but the battle has {form.turns}. Bring it sooner."
                )
        except Slip as slip:
            raise Slip(f"{where}: {slip}") from slip


def _unit(id: str, force: TroopsForm, type: TypeForm, board: Board, at: str, sides: tuple[str, str]) -> Unit:
    if (force.ladder or force.blasting_fire) and type.kind not in FOOT:
        raise Slip("only foot can carry a ladder or blasting fire. Give it to class A, B or FF.")
    if force.grade and type.kind != "E":
        raise Slip("only a leader has a grade. Remove it.")
    return Unit(
        id=id,
        side=choose(force.side, sides, "side"),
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
        hex=parse_hex(board, at),
        area=force.area and choose(force.area, (area.name for area in board.areas), "area on the map"),
        arrives=force.turn or 0,
    )
