"""Campaigns: from the tables of a TOML file, and the scenarios that it names, to the rules' own objects."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict, replace

from game.content.errors import ContentError, ErrorCollector, Keys
from game.content.scenario_source import ScenarioSource
from game.content.schema import FEW, Prose, ScenarioSchema, Schema, SideSchema, Text, choose, side_ids
from game.content.tiled import LoadedMap
from game.rules.campaign import forces
from game.rules.campaign.parts import PART_TYPES, PartGame
from game.rules.campaign.scenario import CampaignScenario, Carry, Change, Condition, Counsel, Ending, Part
from game.rules.expedition.nesting import InnerExpedition
from game.rules.rule_set import Side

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


def build(id: str, form: CampaignSchema, land: LoadedMap, source: ScenarioSource) -> CampaignScenario:
    reader = _Reader(side_ids(*form.sides), source)
    for number, part in enumerate(form.parts):
        reader.add_scenes(number, part)
    reader.add_people(form.people)
    for number, part in enumerate(form.parts):
        reader.add_part(number, part)
    endings = tuple(reader.ending(number, ending) for number, ending in enumerate(form.endings))
    with reader.slips.at("endings", len(endings) - 1, "when"):
        if endings[-1].when:
            raise ContentError("the last ending must fit whatever has happened. Take out its `when`.")
    reader.slips.settle()
    first, second = (Side(**asdict(side)) for side in form.sides)
    return CampaignScenario(
        id=id,
        title=form.title,
        summary=form.summary,
        briefing=form.briefing.strip(),
        sides=(first, second),
        board=land.board,
        people=tuple(reader.people),
        parts=tuple(reader.parts),
        endings=endings,
    )


class _Reader:
    """Checks each name against the parts that it can refer to, and gathers the mistakes."""

    def __init__(self, sides: tuple[str, str], source: ScenarioSource) -> None:
        self.sides, self.source, self.slips = sides, source, ErrorCollector()
        self.scenes: list[dict[str, PartGame]] = []  # of each part, by the name of the file
        self.people: list[str] = []
        self.labels: list[list[str]] = []  # of the counsels of each part so far
        self.parts: list[Part] = []
        self.is_whole = True

    def add_scenes(self, number: int, form: PartSchema) -> None:
        named: dict[str, Keys] = {
            it.scenario: ("counsels", n) for n, it in enumerate(form.counsels) if it.scenario
        }
        named[form.scenario], scenes = (), {}
        for name, keys in named.items():
            with self.slips.at("parts", number, *keys, "scenario"), self.source.telling(name):
                scenes[name] = self._scene(name, form.sides)
        self.scenes.append(scenes)
        self.is_whole &= len(scenes) == len(named)
        with self.slips.at("parts", number):
            if len({type(scene) for scene in scenes.values()}) > 1:
                raise ContentError(
                    "a counsel’s scenario has other rules than the part’s. Give it a part of its own."
                )

    def _known(self, name: str, known: Iterable[str], what: str) -> str:
        """A name from within the parts cannot be judged until they all open."""
        return choose(name, known, what) if name and self.is_whole else name

    def _scene(self, name: str, sides: tuple[str, str] | None) -> PartGame:
        scenario = self.source.scenario(name)
        kind = PART_TYPES.get(scenario.rules)
        if kind is None:
            raise ContentError(f"{name!r} is itself a campaign. Name its parts instead.")
        known = [side.id for side in scenario.sides]
        if sides is None and set(known) != set(self.sides):
            pair = ", ".join(f'"{side}"' for side in known)
            raise ContentError(
                f"the sides of {name!r} are not the campaign’s. Pair them off, as `sides = [{pair}]`."
            )
        cast = [choose(side, known, "side of that scenario") for side in sides or self.sides]
        if cast[0] == cast[1]:
            raise ContentError(f"both sides would play {cast[0]!r}. Name each side of {name!r} once.")
        return kind.opening(scenario, {a: b for a, b in zip(self.sides, cast, strict=True) if a != b})

    def add_people(self, names: Iterable[str]) -> None:
        everyone = self._names([scene for scenes in self.scenes for scene in scenes.values()], *self.sides)
        for number, name in enumerate(names):
            with self.slips.at("people", number):
                self.people.append(self._known(name, everyone, "one in any part"))

    def add_part(self, number: int, form: PartSchema) -> None:
        scenes, carries, counsels = self.scenes[number], [], dict[tuple[str, str], Counsel]()
        for index, carry in enumerate(form.carries):
            with self.slips.at("parts", number, "carries", index):
                when, unless = (
                    it and self._checked(it, "parts", number, "carries", index, key)
                    for key, it in (("when", carry.when), ("unless", carry.unless))
                )
                change = self._change(
                    Change(**{key: getattr(carry, key) for key in Change.__struct_fields__})
                )
                carries.append(Carry(words=carry.words.strip(), when=when, unless=unless, change=change))
        for index, it in enumerate(form.counsels):
            with self.slips.at("parts", number, "counsels", index):
                side = choose(it.side, self.sides, "side")
                if (side, it.label) in counsels:
                    raise ContentError(f"this side has two counsels called {it.label!r}. Rename one.")
                changes = tuple(self._change(replace(one, side=one.side or side)) for one in it.changes)
                scene = None if it.scenario == form.scenario else scenes.get(it.scenario)
                counsels[side, it.label] = Counsel(
                    side=side, label=it.label, words=it.words.strip(), scene=scene, changes=changes
                )
        self.labels.append([it.label for it in form.counsels])
        if not self.is_whole:
            return
        scene = scenes[form.scenario]
        title, story = form.title or scene.scenario.title, form.story.strip() or scene.scenario.briefing
        self.parts.append(
            Part(
                title=title, story=story, scene=scene, carries=tuple(carries), counsels=(*counsels.values(),)
            )
        )

    def ending(self, number: int, form: EndingSchema) -> Ending:
        winner = form.winner
        with self.slips.at("endings", number, "winner"):
            winner = winner and choose(winner, self.sides, "side")
        when = tuple(self._checked(it, "endings", number, "when", n) for n, it in enumerate(form.when))
        return Ending(
            title=form.title, words=form.words.strip(), winner=winner, degree=form.degree, when=when
        )

    def _change(self, change: Change) -> Change:
        """For the part being read."""
        if not change.side:
            raise ContentError(
                f"this change is done to nobody. Add `side`, as one of: {', '.join(self.sides)}."
            )
        side, scenes = choose(change.side, self.sides, "side"), self.scenes[len(self.labels)].values()
        self._check_is_past(change.survivors_of)
        if (
            scenes
            and (change.light or change.drums)
            and not any(isinstance(it, InnerExpedition) for it in scenes)
        ):
            raise ContentError("only an expedition has light and drums. Take that key out.")
        names = self._names(scenes, side)
        without, who = (
            tuple(self._known(name, names, "piece of that side in this part") for name in listed)
            for listed in (change.without, change.who)
        )
        return replace(change, side=side, without=without, who=who)

    def _checked(self, it: Condition, *keys: str | int) -> Condition:
        with self.slips.at(*keys):
            return self._condition(it)
        return it

    def _condition(self, it: Condition) -> Condition:
        """On the parts read so far."""
        self._check_is_past(it.part)
        past = range(it.part - 1, it.part) if it.part else range(len(self.labels))
        scenes = [scene for number in past for scene in self.scenes[number].values()]
        places = dict.fromkeys(name for scene in scenes for name in scene.carry_over.places(scene.scenario))
        finds = dict.fromkeys(name for scene in scenes for name in scene.carry_over.treasures(scene.scenario))
        labels = [label for number in past for label in self.labels[number]]
        return replace(
            it,
            won_by=it.won_by and choose(it.won_by, self.sides, "side"),
            held=self._known(it.held, places, "place to hold in an earlier part"),
            found=self._known(it.found, finds, "thing to find in an earlier part"),
            fallen=it.fallen and choose(it.fallen, self.people, "one of the campaign’s `people`"),
            chose=it.chose and choose(it.chose, labels, "counsel of an earlier part"),
        )

    def _check_is_past(self, part: int) -> None:
        if part > len(self.labels):
            raise ContentError(f"part {part} has not been played by then. Name an earlier one.")

    @staticmethod
    def _names(scenes: Iterable[PartGame], *sides: str) -> dict[str, None]:
        return dict.fromkeys(name for it in scenes for side in sides for name in forces.names(it, side))


SCHEMA = CampaignSchema
