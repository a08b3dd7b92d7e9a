"""The tables and keys of a battle scenario's TOML file."""

from typing import Annotated, Literal

from msgspec import Meta, field

from game.content.forces import ForceSchema
from game.content.schema import FEW, Count, Positive, ScenarioSchema, Schema, SideSchema, Text, Turn
from game.rules.battle.units import Kind

Rating = Annotated[int, Meta(ge=0, le=30)]


class TypeSchema(Schema, kw_only=True):
    name: Text
    kind: Kind = field(name="class")
    attack: Rating = 0
    armour: Literal[0, 1, 2, 3, 4] = 0
    move: Annotated[int, Meta(ge=1, le=30)]
    fire: Rating = 0
    range: Rating = 0
    ram: bool = False
    emblem: str = ""

    def __post_init__(self) -> None:
        if self.kind == "E" and (self.attack or self.armour or self.fire):
            raise ValueError("A leader has no attack, armour or fire")
        if self.kind != "E" and not self.armour:
            raise ValueError("Troops need an armour of 1 to 4")
        if bool(self.fire) != bool(self.range):
            raise ValueError("A missile unit needs both fire and range")


class ArmySchema(SideSchema, kw_only=True):
    stack: Annotated[int, Meta(ge=1, le=6)] = 2
    break_point: Positive
    cunning: Count = 0
    points: Count = 0
    wins_by_taking: str = ""


class ObjectiveSchema(Schema, kw_only=True):
    place: str
    points: Count = 0
    points_per_turn: Count = 0
    held_by: str | None = None


class TroopsSchema(ForceSchema, kw_only=True):
    ladder: bool = False
    blasting_fire: bool = False
    grade: Literal[1, 2, 3] | None = None


class BattleSchema(ScenarioSchema, kw_only=True):
    turns: Turn
    nightfall: Turn | None = None
    dawn: Turn | None = None
    degrees: tuple[Count, Count] = (10, 25)
    garrison: str | None = None
    sides: tuple[ArmySchema, ArmySchema]
    objectives: Annotated[tuple[ObjectiveSchema, ...], FEW] = ()
    forces: tuple[TroopsSchema, ...] = ()
    types: Annotated[dict[str, TypeSchema], FEW] = field(default_factory=dict)
