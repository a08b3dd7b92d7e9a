"""A campaign's fixed data: its parts, what carries between them, and its endings."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from game.rules.campaign.parts import PartGame
from game.rules.hexes import Record
from game.rules.rule_set import Scenario

Percent = Annotated[int, Meta(ge=0, le=100)]
Shift = Annotated[int, Meta(ge=-30, le=30)]


class Condition(Record, frozen=True, kw_only=True):
    """All that it names must be true of the parts played so far, or of the one `part`."""

    part: Annotated[int, Meta(ge=0)] = 0  # counted from 1
    won_by: str = ""
    times: Annotated[int, Meta(ge=1)] = 1  # how many parts that side must have won
    held: str = ""  # a place that the first side held at the end
    found: str = ""
    fallen: str = ""
    chose: str = ""  # a counsel's label


class Change(Record, frozen=True, kw_only=True):
    """What is done to a part before it begins."""

    side: str = ""
    weaker: Percent = 0
    survivors_of: Annotated[int, Meta(ge=0)] = 0  # a part, of whose losses `share` are not made good
    share: Percent = 100
    without: tuple[str, ...] = ()  # the names of pieces that do not come
    who: tuple[str, ...] = ()  # the names of the pieces that the next two are for; with none, all the side's
    attack: Shift = 0
    armour: Shift = 0
    light: Shift = 0
    drums: Shift = 0


class Carry(Record, frozen=True, kw_only=True):
    """Something that earlier parts hand on."""

    words: str
    when: Condition | None = None
    unless: Condition | None = None
    change: Change


class Counsel(Record, frozen=True, kw_only=True):
    """One of the things between which a side must choose before a part."""

    side: str
    label: str
    words: str
    scene: PartGame | None = None  # to be played in place of the part's own
    changes: tuple[Change, ...] = ()


class Part(Record, frozen=True, kw_only=True):
    title: str
    story: str
    scene: PartGame
    carries: tuple[Carry, ...] = ()
    counsels: tuple[Counsel, ...] = ()
    handicaps: tuple[Change, ...] = ()

    def counsels_for(self, side: str) -> dict[str, Counsel]:
        return {counsel.label: counsel for counsel in self.counsels if counsel.side == side}


class Ending(Record, frozen=True, kw_only=True):
    title: str
    words: str
    winner: str | None = None
    degree: str = "clear"
    when: tuple[Condition, ...] = ()


class CampaignScenario(Scenario, frozen=True, kw_only=True, dict=True):
    rules = "campaign"
    people: tuple[str, ...] = ()  # the names of those who, once fallen, are in no later part
    parts: Annotated[tuple[Part, ...], Meta(min_length=1)]
    endings: Annotated[tuple[Ending, ...], Meta(min_length=1)]  # the first that fits is the one


def with_handicap(scenario: CampaignScenario, side: str, percent: int) -> CampaignScenario:
    """The side is that much weaker in every part."""
    handicap = Change(side=side, weaker=percent)
    parts = tuple(replace(part, handicaps=(*part.handicaps, handicap)) for part in scenario.parts)
    return replace(scenario, parts=parts)
