"""A campaign's fixed data: its parts, the routes between them, its people and works, and its endings."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from game.rules.campaign.parts import PartGame
from game.rules.hexes import Record
from game.rules.rule_set import Scenario

MOST_PARTS = 24
Percent = Annotated[int, Meta(ge=0, le=100)]
Shift = Annotated[int, Meta(ge=-30, le=30)]
Point = Annotated[int, Meta(ge=-3, le=3)]
Amount = Annotated[int, Meta(ge=0, le=99)]
# A part's place in the file, counted from 1. With 0, none is named.
PartNumber = Annotated[int, Meta(ge=0)]
Temper = Literal["bold", "wary"]


class Condition(Record, frozen=True, kw_only=True):
    """All that it names must be true of the parts played so far, or of the one `part`."""

    part: PartNumber = 0
    won_by: str = ""
    times: Annotated[int, Meta(ge=1)] = 1  # how many parts that side must have won
    held: str = ""  # a place that the first side held at the end
    found: str = ""
    fallen: str = ""
    chose: str = ""  # a counsel's label
    # These are about the present, whatever the `part`.
    alive: str = ""
    living: Amount = 0  # at least so many of the people
    wounded: Amount = 0  # at least so many of the living
    built: str = ""
    carried: str = ""  # a gain that someone living has


class Conditional(Record, frozen=True, kw_only=True):
    """Something that counts only if `when` holds and `unless` does not."""

    when: Condition | None = None
    unless: Condition | None = None


class Passage(Conditional, frozen=True, kw_only=True):
    """Sentences of a page that depend on what has happened."""

    words: str
    otherwise: str = ""
    paragraph: bool = False  # it begins one


class Retelling(Conditional, frozen=True, kw_only=True):
    """Other words for one of a part's own story events, by its id, or epilogues, by its title."""

    story: str = ""
    epilogue: str = ""
    title: str = ""
    words: str


class Argument(Conditional, frozen=True, kw_only=True):
    """A reason for a counsel or a work, or against it, that the computer weighs and its hint gives."""

    words: str
    weight: Annotated[int, Meta(ge=-100, le=100)]  # as of a side that many per cent stronger


class Change(Record, frozen=True, kw_only=True):
    """What is done to a part before it begins."""

    side: str = ""
    weaker: Percent = 0
    survivors_of: PartNumber = 0  # a part, of whose losses `share` are not made good
    share: Percent = 100
    without: tuple[str, ...] = ()  # the names of pieces that do not come
    brings: tuple[str, ...] = ()  # the names of pieces that do not come otherwise
    who: tuple[str, ...] = ()  # the names of the pieces that the next two are for; with none, all the side's
    attack: Shift = 0
    armour: Shift = 0
    light: Shift = 0
    drums: Shift = 0
    parts: tuple[PartNumber, ...] = ()  # of a work's change: those in which it is made


class Carry(Conditional, frozen=True, kw_only=True):
    """Something that earlier parts hand on."""

    words: str
    change: Change


class Counsel(Conditional, frozen=True, kw_only=True):
    """One of the things between which a side chooses before a part."""

    side: str
    label: str
    words: str
    scene: PartGame | None = None  # to be played in place of the part's own
    instead: PartNumber = 0  # a later part, to be played in place of this one
    changes: tuple[Change, ...] = ()
    temper: Temper | None = None  # of the commanders who lean to it
    reasons: tuple[Argument, ...] = ()


class Reward(Conditional, frozen=True, kw_only=True):
    """What a side has from a part that has just ended."""

    won_by: str = ""
    side: str
    words: str
    stores: Amount = 0
    honours: Amount = 0


class Route(Conditional, frozen=True, kw_only=True):
    """Where a part that has just ended leads: `to` a later one, or to an ending, by its title."""

    won_by: str = ""
    to: PartNumber = 0
    ending: str = ""


class Part(Record, frozen=True, kw_only=True):
    title: str
    story: str
    passages: tuple[Passage, ...] = ()
    scene: PartGame
    retellings: tuple[Retelling, ...] = ()
    is_deadly: bool = False  # unless the first side wins, its people who have not left the map fall
    carries: tuple[Carry, ...] = ()
    counsels: tuple[Counsel, ...] = ()
    handicaps: tuple[Change, ...] = ()
    rewards: tuple[Reward, ...] = ()
    routes: tuple[Route, ...] = ()  # the first that fits is taken. With none, the next part follows.

    def counsels_for(self, side: str) -> dict[str, Counsel]:
        return {counsel.label: counsel for counsel in self.counsels if counsel.side == side}


class Person(Record, frozen=True, kw_only=True):
    """One of the first side's roster."""

    name: str
    about: str = ""
    emblem: str = ""
    gear: tuple[str, ...] = ()


class Gain(Conditional, frozen=True, kw_only=True):
    """Something that a person of the roster may learn or be given, for honours."""

    name: str
    words: str
    who: tuple[str, ...] = ()  # with none, anyone
    cost: Amount = 1
    is_item: bool = False  # there is only one, and it is lost with its bearer
    attack: Point = 0
    armour: Point = 0
    strength: Point = 0


class Work(Conditional, frozen=True, kw_only=True):
    """Something that a side may build once, for stores, and that lasts."""

    side: str
    name: str
    words: str
    cost: Annotated[int, Meta(ge=-99, le=99)]
    honours: Amount = 0
    heals: bool = False
    changes: tuple[Change, ...] = ()
    temper: Temper | None = None
    reasons: tuple[Argument, ...] = ()


class Ending(Record, frozen=True, kw_only=True):
    title: str
    words: str
    passages: tuple[Passage, ...] = ()
    picture: str = ""
    winner: str | None = None
    degree: str = "clear"
    when: tuple[Condition, ...] = ()


class CampaignScenario(Scenario, frozen=True, kw_only=True, dict=True):
    rules = "campaign"
    people: tuple[str, ...] = ()  # the names of those who, once fallen, are in no later part
    roster: tuple[Person, ...] = ()  # those of the people who grow, and whose wounds carry
    gains: tuple[Gain, ...] = ()
    works: tuple[Work, ...] = ()
    scales_quotas: bool = False
    parts: Annotated[tuple[Part, ...], Meta(min_length=1)]
    endings: Annotated[tuple[Ending, ...], Meta(min_length=1)]

    @cached_property
    def gain(self) -> dict[str, Gain]:
        return {gain.name: gain for gain in self.gains}

    @cached_property
    def work(self) -> dict[str, Work]:
        return {work.name: work for work in self.works}

    @cached_property
    def open_endings(self) -> tuple[Ending, ...]:
        """Those that no route names. After the last part, the first of them that fits is the one."""
        named = {route.ending for part in self.parts for route in part.routes}
        return tuple(ending for ending in self.endings if ending.title not in named)

    @property
    def branches(self) -> bool:
        return any(part.routes or any(one.instead for one in part.counsels) for part in self.parts)

    def part(self, number: int) -> Part:
        return self.parts[number - 1]

    def after(self, number: int) -> list[int]:
        """The parts that may be played straight after one, or in its place."""
        part = self.part(number)
        later = [route.to for route in part.routes] or [(number + 1) * (number < len(self.parts))]
        return sorted({*later, *(counsel.instead for counsel in part.counsels)} - {0})

    def ahead(self, number: int) -> dict[int, int]:
        """A part and all that it may lead to, each with the fewest steps from it."""
        steps = {number: 0}
        for at in range(number, len(self.parts) + 1):
            for later in self.after(at) if at in steps else ():
                steps[later] = min(steps.get(later, MOST_PARTS), steps[at] + 1)
        return dict(sorted(steps.items()))


def with_handicap(scenario: CampaignScenario, side: str, percent: int) -> CampaignScenario:
    """The side is that much weaker in every part."""
    handicap = Change(side=side, weaker=percent)
    parts = tuple(replace(part, handicaps=(*part.handicaps, handicap)) for part in scenario.parts)
    return replace(scenario, parts=parts)
