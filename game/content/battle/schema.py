"""The tables and keys of a battle scenario's TOML file."""

from typing import Annotated, Literal

from msgspec import Meta, field

from game.content.forces import ForceSchema
from game.content.schema import FEW, Count, Positive, Prose, ScenarioSchema, Schema, SideSchema, Text, Turn
from game.rules.battle.units import Ability, DeedEffect, Kind

Rating = Annotated[int, Meta(ge=0, le=30)]


Abilities = Annotated[tuple[Ability, ...], Meta(max_length=30)]


class DeedSchema(Schema, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=30)]
    effect: DeedEffect
    strength: Annotated[int, Meta(ge=1, le=30)] | None = None
    reach: Annotated[int, Meta(ge=1, le=30)] | None = None


class TypeSchema(Schema, kw_only=True):
    name: Text
    kind: Kind = field(name="class")
    attack: Rating = 0
    armour: Literal[0, 1, 2, 3, 4] = 0
    move: Rating
    fire: Rating = 0
    range: Rating = 0
    ram: bool = False
    hit_points: Rating = 0
    abilities: Abilities = ()
    deed: DeedSchema | None = None
    price: Count = 0
    emblem: str = ""

    def __post_init__(self) -> None:
        if self.kind == "E" and (self.attack or self.armour or self.fire):
            raise ValueError("A leader has no attack, armour or fire")
        if self.kind != "E" and not self.armour:
            raise ValueError("Troops need an armour of 1 to 4")
        if bool(self.fire) != bool(self.range):
            raise ValueError("A missile unit needs both fire and range")
        if self.hit_points and self.kind != "D":
            raise ValueError("Only class D has hit points")


class ArmySchema(SideSchema, kw_only=True):
    stack: Annotated[int, Meta(ge=1, le=6)] = 2
    break_point: Positive
    cunning: Count = 0
    points: Count = 0
    wins_by_taking: str = ""
    people: str = ""


class ObjectiveSchema(Schema, kw_only=True):
    place: str
    points: Count = 0
    points_per_turn: Count = 0
    held_by: str | None = None


class TroopsSchema(ForceSchema, kw_only=True):
    cast: str = ""  # the hero or monster that it is
    ladder: bool = False
    blasting_fire: bool = False
    grade: Literal[1, 2, 3] | None = None
    abilities: Abilities = ()
    deed: DeedSchema | None = None
    price: Count | None = None
    latest: Turn | None = None
    roll: Literal[2, 3, 4, 5, 6] | None = None
    choice: str = ""


class ChoiceSchema(Schema, kw_only=True):
    side: str
    name: Annotated[str, Meta(min_length=1, max_length=30)]
    text: Prose = ""


class GateSchema(Schema, kw_only=True):
    place: str
    points: Annotated[int, Meta(ge=1, le=30)]


class BattleSchema(ScenarioSchema, kw_only=True):
    turns: Turn
    nightfall: Turn | None = None
    dawn: Turn | None = None
    degrees: tuple[Count, Count] = (10, 25)
    garrison: str | None = None
    sides: tuple[ArmySchema, ArmySchema]
    objectives: Annotated[tuple[ObjectiveSchema, ...], FEW] = ()
    gates: Annotated[tuple[GateSchema, ...], FEW] = ()
    unbreakable: str = ""
    choices: Annotated[tuple[ChoiceSchema, ...], FEW] = ()
    forces: tuple[TroopsSchema, ...] = ()
    types: Annotated[dict[str, TypeSchema], FEW] = field(default_factory=dict)
