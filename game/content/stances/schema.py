"""The tables and keys of a stance fight's TOML file, and of the stock heroes, foes and gear."""

from typing import Annotated

from msgspec import Meta, field

from game.content.schema import Picture, Prose, ScenarioSchema, Schema, SideSchema, Text
from game.rules.cast_abilities import FoeAbility, HeroAbility
from game.rules.stances.fighters import MOST_RANK, Culture, Skill, WeaponKind
from game.rules.stances.scenario import MOST_FOES, MOST_HEROES, MOST_VOLLEYS

Attribute = Annotated[int, Meta(ge=2, le=7)]
Rank = Annotated[int, Meta(ge=0, le=MOST_RANK)]
Small = Annotated[int, Meta(ge=0, le=30)]
Score = Annotated[int, Meta(ge=1, le=30)]
Numbers = dict[str, Annotated[int, Meta(ge=1, le=MOST_FOES)]]
Volleys = Annotated[int, Meta(ge=0, le=MOST_VOLLEYS)]
_MOST_CHOICES = 8


class WeaponSchema(Schema, kw_only=True):
    name: Text
    kind: WeaponKind = "other"
    damage: Score
    injury: Score
    load: Small = 0


class ArmourSchema(Schema, kw_only=True):
    name: Text
    dice: Rank
    load: Small = 0


class ShieldSchema(Schema, kw_only=True):
    name: Text
    parry: Rank
    load: Small = 0


class HeroSchema(Schema, kw_only=True):
    name: Text
    culture: Culture = "man"
    emblem: str = ""
    strength: Attribute
    heart: Attribute
    wits: Attribute
    skills: dict[Skill, Rank] = field(default_factory=dict)
    weapon: str
    rank: Rank = 3
    bow: str = ""
    bow_rank: Rank = 3
    armour: str = ""
    helm: str = ""
    shield: str = ""
    abilities: Annotated[tuple[HeroAbility, ...], Meta(max_length=3)] = ()


class AttackSchema(Schema, kw_only=True):
    name: Text
    rank: Rank
    damage: Score
    injury: Score


class FoeSchema(Schema, kw_only=True):
    name: Text
    emblem: str = "orc"
    level: Score
    endurance: Annotated[int, Meta(ge=1, le=500)]
    might: Annotated[int, Meta(ge=1, le=3)] = 1
    hate: Small
    parry: Small = 0
    armour: Rank = 0
    attack: AttackSchema
    ranged: AttackSchema | None = None
    is_large: bool = field(name="large", default=False)
    abilities: tuple[FoeAbility, ...] = ()


class RosterSchema(Schema, kw_only=True):
    """The tables with which a file adds to the stock heroes, foes and gear."""

    heroes: dict[Text, HeroSchema] = field(default_factory=dict)
    foes: dict[Text, FoeSchema] = field(default_factory=dict)
    weapons: dict[Text, WeaponSchema] = field(default_factory=dict)
    armour: dict[Text, ArmourSchema] = field(default_factory=dict)
    shields: dict[Text, ShieldSchema] = field(default_factory=dict)


class CompanySchema(Schema, kw_only=True):
    name: Text
    summary: Prose = ""
    heroes: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_HEROES)]
    hope: Small | None = None  # the most that any of them has left
    hurt: Small = 0  # the Endurance that each has lost
    shadow: Small = 0
    fatigue: Small = 0


class WarbandSchema(Schema, kw_only=True):
    name: Text
    summary: Prose = ""
    foes: Annotated[Numbers, Meta(min_length=1)]
    volleys: Volleys = 0
    foes_shoot_first: bool = False


class StanceSchema(ScenarioSchema, kw_only=True):
    setting: Text | None = None
    backdrop: Picture = ""
    rounds: Annotated[int, Meta(ge=1, le=50)] = 12
    sides: tuple[SideSchema, SideSchema]
    companies: Annotated[tuple[CompanySchema, ...], Meta(min_length=1, max_length=_MOST_CHOICES)]
    warbands: Annotated[tuple[WarbandSchema, ...], Meta(min_length=1, max_length=_MOST_CHOICES)]
    roster: RosterSchema = field(default_factory=RosterSchema)
