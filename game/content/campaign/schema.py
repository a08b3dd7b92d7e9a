"""The tables and keys of a campaign's TOML file."""

from typing import Annotated, Literal

from msgspec import Meta

from game.content.schema import FEW, Prose, ScenarioSchema, Schema, SideSchema, Text
from game.rules.campaign.scenario import Change, Condition

MOST_PARTS = 12
_SOME = Meta(max_length=40)


class CarrySchema(Change, frozen=True, kw_only=True):
    words: Prose
    when: Condition | None = None
    unless: Condition | None = None


class CounselSchema(Schema, kw_only=True):
    side: str
    label: Text
    words: Prose
    scenario: str = ""
    changes: Annotated[tuple[Change, ...], _SOME] = ()


class PartSchema(Schema, kw_only=True):
    scenario: str
    title: Text | None = None
    story: Prose = ""
    sides: tuple[str, str] | None = None
    carries: Annotated[tuple[CarrySchema, ...], _SOME] = ()
    counsels: Annotated[tuple[CounselSchema, ...], Meta(max_length=8)] = ()


class EndingSchema(Schema, kw_only=True):
    title: Text
    words: Prose
    winner: str | None = None
    degree: Literal["narrow", "clear", "decisive"] = "clear"
    when: Annotated[tuple[Condition, ...], _SOME] = ()


class CampaignSchema(ScenarioSchema, kw_only=True):
    sides: tuple[SideSchema, SideSchema]
    people: Annotated[tuple[Text, ...], FEW] = ()
    parts: Annotated[tuple[PartSchema, ...], Meta(min_length=1, max_length=MOST_PARTS)]
    endings: Annotated[tuple[EndingSchema, ...], Meta(min_length=1, max_length=40)]
