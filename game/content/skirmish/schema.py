"""The tables and keys of a skirmish scenario's TOML file, and of the stock figures and arms."""

from typing import Annotated, Literal

from msgspec import Meta, field

from game.content.forces import ForceSchema
from game.content.schema import FEW, Colour, ScenarioSchema, Schema, SideSchema, Text, Turn
from game.rules.cast_abilities import CastAbility
from game.rules.skirmish.figure_design import MA
from game.rules.skirmish.weapons import MOST_BLOWS, MOST_REACH, WeaponKind

Score = Annotated[int, Meta(ge=1, le=200)]
Small = Annotated[int, Meta(ge=0, le=30)]
Movement = Annotated[int, Meta(ge=2, le=30)]
Names = Annotated[tuple[str, ...], Meta(max_length=30)]
DAMAGE_PATTERN = r"^([1-9])d([+-]\d{1,2})?$"


class WeaponSchema(Schema, kw_only=True):
    name: Text
    kind: WeaponKind = "hand"
    damage: Annotated[str, Meta(pattern=DAMAGE_PATTERN, description='dice such as "2d" or "1d+2"')]
    st: Annotated[int, Meta(ge=0, le=200)] = 0
    hands: Literal[1, 2] = 1
    can_be_thrown: bool = field(name="thrown", default=False)
    reload: Small = 0
    quick_dx: Small = 0
    reach: Annotated[int, Meta(ge=1, le=MOST_REACH)] = 1
    blows: Annotated[int, Meta(ge=1, le=MOST_BLOWS)] = 1

    def __post_init__(self) -> None:
        if self.can_be_thrown and self.kind not in ("hand", "dagger", "pole"):
            raise ValueError("Only a hand weapon, a dagger or a pole weapon can be thrown")
        if (self.reach, self.blows) != (1, 1) and self.kind != "natural":
            raise ValueError("Only a natural weapon can have `reach` or `blows`")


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
    is_large: bool = field(name="large", default=False)
    is_fireproof: bool = field(name="fireproof", default=False)
    is_aquatic: bool = field(name="aquatic", default=False)
    sees_in_dark: bool = False
    light: Annotated[int, Meta(ge=0, le=10)] = 0
    abilities: Annotated[tuple[CastAbility, ...], Meta(max_length=30)] = ()
    emblem: str = ""
    colour: Colour | None = None


class SkirmishSideSchema(SideSchema, kw_only=True):
    area: str = ""
    exit: str = ""
    must_escape: Score | None = None
    wins_by_taking: str = ""
    retreat: str = ""
    deploys: bool = False


class FiguresSchema(ForceSchema, kw_only=True):
    faces: str = ""


class DoorSchema(Schema, kw_only=True):
    place: str
    open: bool = False
    opens_from: Turn | None = None


class SkirmishSchema(ScenarioSchema, kw_only=True):
    turns: Turn
    designs: bool = False
    dark: bool = False
    sides: tuple[SkirmishSideSchema, SkirmishSideSchema]
    doors: Annotated[tuple[DoorSchema, ...], FEW] = ()
    forces: tuple[FiguresSchema, ...] = ()
    types: Annotated[dict[Text, TypeSchema], FEW] = field(default_factory=dict)
    weapons: Annotated[dict[Text, WeaponSchema], FEW] = field(default_factory=dict)
    armour: Annotated[dict[Text, ArmourSchema], FEW] = field(default_factory=dict)
    shields: Annotated[dict[Text, ShieldSchema], FEW] = field(default_factory=dict)
