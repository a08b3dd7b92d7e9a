"""The tables and keys of a campaign's TOML file."""

from typing import Annotated, Literal

from msgspec import Meta, field

from game.content.schema import FEW, Picture, Prose, ScenarioSchema, Schema, SideSchema, Text
from game.rules.campaign.scenario import MOST_PARTS, Amount, Percent, Point, Shift, Temper

MOST_ON_ROSTER = 12
_SOME = Meta(max_length=40)
_A_PAGEFUL = Meta(max_length=8)
# A part's id, or its number in the file.
PartName = Annotated[int, Meta(ge=0)] | str
Brief = Annotated[str, Meta(max_length=300)]


class ConditionSchema(Schema, kw_only=True):
    part: PartName = 0
    won_by: str = ""
    times: Annotated[int, Meta(ge=1)] = 1
    held: str = ""
    found: str = ""
    fallen: str = ""
    chose: str = ""
    alive: str = ""
    living: Amount = 0
    wounded: Amount = 0
    built: str = ""
    carried: str = ""


class ConditionalSchema(Schema, kw_only=True):
    when: ConditionSchema | None = None
    unless: ConditionSchema | None = None


class PassageSchema(ConditionalSchema, kw_only=True):
    words: Prose
    otherwise: Prose = ""
    paragraph: bool = False


class RetellingSchema(ConditionalSchema, kw_only=True):
    story: str = ""
    epilogue: str = ""
    title: Annotated[str, Meta(max_length=80)] = ""
    words: Prose


class ArgumentSchema(ConditionalSchema, kw_only=True):
    words: Brief
    weight: Annotated[int, Meta(ge=-100, le=100)]


class ChangeSchema(Schema, kw_only=True):
    side: str = ""
    weaker: Percent = 0
    survivors_of: PartName = 0
    share: Percent = 100
    without: tuple[str, ...] = ()
    brings: Annotated[tuple[str, ...], _SOME] = ()
    who: tuple[str, ...] = ()
    attack: Shift = 0
    armour: Shift = 0
    light: Shift = 0
    drums: Shift = 0


class CarrySchema(ChangeSchema, kw_only=True):
    words: Prose
    when: ConditionSchema | None = None
    unless: ConditionSchema | None = None


class CounselSchema(ConditionalSchema, kw_only=True):
    side: str
    label: Text
    words: Prose
    scenario: str = ""
    instead: PartName = 0
    changes: Annotated[tuple[ChangeSchema, ...], _SOME] = ()
    temper: Temper | None = None
    reasons: Annotated[tuple[ArgumentSchema, ...], _A_PAGEFUL] = ()


class RewardSchema(ConditionalSchema, kw_only=True):
    won_by: str = ""
    side: str = ""
    words: Brief
    stores: Amount = 0
    honours: Amount = 0


class RouteSchema(ConditionalSchema, kw_only=True):
    won_by: str = ""
    to: PartName = 0
    ending: str = ""


class PartSchema(Schema, kw_only=True):
    id: Text | None = None
    scenario: str
    title: Text | None = None
    story: Prose = ""
    passages: Annotated[tuple[PassageSchema, ...], _SOME] = ()
    retellings: Annotated[tuple[RetellingSchema, ...], _SOME] = ()
    sides: tuple[str, str] | None = None
    is_deadly: bool = field(name="deadly", default=False)
    carries: Annotated[tuple[CarrySchema, ...], _SOME] = ()
    counsels: Annotated[tuple[CounselSchema, ...], _A_PAGEFUL] = ()
    rewards: Annotated[tuple[RewardSchema, ...], _SOME] = ()
    next: Annotated[tuple[RouteSchema, ...], _SOME] = ()


class PersonSchema(Schema, kw_only=True):
    name: Text
    about: Brief = ""


class GainSchema(ConditionalSchema, kw_only=True):
    name: Text
    words: Brief
    who: Annotated[tuple[str, ...], _SOME] = ()
    cost: Amount = 1
    is_item: bool = field(name="item", default=False)
    attack: Point = 0
    armour: Point = 0
    strength: Point = 0


class WorkChangeSchema(ChangeSchema, kw_only=True):
    parts: Annotated[tuple[PartName, ...], Meta(max_length=MOST_PARTS)] = ()
    rules: str = ""


class WorkSchema(ConditionalSchema, kw_only=True):
    side: str = ""
    name: Text
    words: Brief
    cost: Annotated[int, Meta(ge=-99, le=99)]
    honours: Amount = 0
    heals: bool = False
    changes: Annotated[tuple[WorkChangeSchema, ...], _A_PAGEFUL] = ()
    temper: Temper | None = None
    reasons: Annotated[tuple[ArgumentSchema, ...], _A_PAGEFUL] = ()


class EndingSchema(Schema, kw_only=True):
    title: Text
    words: Prose
    passages: Annotated[tuple[PassageSchema, ...], _SOME] = ()
    picture: Picture = ""
    winner: str | None = None
    degree: Literal["narrow", "clear", "decisive"] = "clear"
    when: Annotated[tuple[ConditionSchema, ...], _SOME] = ()


class CampaignSchema(ScenarioSchema, kw_only=True):
    sides: tuple[SideSchema, SideSchema]
    people: Annotated[tuple[Text, ...], FEW] = ()
    roster: Annotated[tuple[PersonSchema, ...], Meta(max_length=MOST_ON_ROSTER)] = ()
    gains: Annotated[tuple[GainSchema, ...], Meta(max_length=100)] = ()
    works: Annotated[tuple[WorkSchema, ...], _SOME] = ()
    scales_quotas: bool = False
    parts: Annotated[tuple[PartSchema, ...], Meta(min_length=1, max_length=MOST_PARTS)]
    endings: Annotated[tuple[EndingSchema, ...], Meta(min_length=1, max_length=40)]
