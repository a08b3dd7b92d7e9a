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


def build(id: str, schema: CampaignSchema, loaded_map: LoadedMap, source: ScenarioSource) -> CampaignScenario:
    reader = _PartReader(side_ids(*schema.sides), source)
    for number, part in enumerate(schema.parts):
        reader.load_games(number, part)
    reader.add_people(schema.people)
    for number, part in enumerate(schema.parts):
        reader.add_part(number, part)
    endings = tuple(reader.ending(number, ending) for number, ending in enumerate(schema.endings))
    with reader.errors.catch("endings", len(endings) - 1, "when"):
        if endings[-1].when:
            raise ContentError("the last ending must fit whatever has happened. Take out its `when`.")
    reader.errors.raise_if_any()
    first, second = (Side(**asdict(side)) for side in schema.sides)
    return CampaignScenario(
        id=id,
        title=schema.title,
        summary=schema.summary,
        briefing=schema.briefing.strip(),
        sides=(first, second),
        board=loaded_map.board,
        people=tuple(reader.people),
        parts=tuple(reader.parts),
        endings=endings,
    )


class _PartReader:
    """Checks each name against the parts that it can refer to, and gathers the mistakes."""

    def __init__(self, sides: tuple[str, str], source: ScenarioSource) -> None:
        self.sides, self.source, self.errors = sides, source, ErrorCollector()
        self.games: list[dict[str, PartGame]] = []  # of each part, by the name of the file
        self.people: list[str] = []
        self.labels: list[list[str]] = []  # of the counsels of each part so far
        self.parts: list[Part] = []
        self.all_parts_loaded = True

    def load_games(self, number: int, schema: PartSchema) -> None:
        named: dict[str, Keys] = {
            counsel.scenario: ("counsels", n) for n, counsel in enumerate(schema.counsels) if counsel.scenario
        }
        named[schema.scenario], games = (), {}
        for name, keys in named.items():
            with self.errors.catch("parts", number, *keys, "scenario"), self.source.errors_in(name):
                games[name] = self._load_game(name, schema.sides)
        self.games.append(games)
        self.all_parts_loaded &= len(games) == len(named)
        with self.errors.catch("parts", number):
            if len({type(game) for game in games.values()}) > 1:
                raise ContentError(
                    "a counsel’s scenario has other rules than the part’s. Give it a part of its own."
                )

    def _known(self, name: str, known: Iterable[str], what: str) -> str:
        """A name from within the parts cannot be judged until they all open."""
        return choose(name, known, what) if name and self.all_parts_loaded else name

    def _load_game(self, name: str, sides: tuple[str, str] | None) -> PartGame:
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
        played_by = [choose(side, known, "side of that scenario") for side in sides or self.sides]
        if played_by[0] == played_by[1]:
            raise ContentError(f"both sides would play {played_by[0]!r}. Name each side of {name!r} once.")
        return kind.opening(scenario, {a: b for a, b in zip(self.sides, played_by, strict=True) if a != b})

    def add_people(self, names: Iterable[str]) -> None:
        everyone = self._names([game for games in self.games for game in games.values()], *self.sides)
        for number, name in enumerate(names):
            with self.errors.catch("people", number):
                self.people.append(self._known(name, everyone, "one in any part"))

    def add_part(self, number: int, schema: PartSchema) -> None:
        games, carries, counsels = self.games[number], [], dict[tuple[str, str], Counsel]()
        for index, carry in enumerate(schema.carries):
            with self.errors.catch("parts", number, "carries", index):
                when, unless = (
                    condition and self._condition_at(condition, "parts", number, "carries", index, key)
                    for key, condition in (("when", carry.when), ("unless", carry.unless))
                )
                change = self._change(
                    Change(**{key: getattr(carry, key) for key in Change.__struct_fields__})
                )
                carries.append(Carry(words=carry.words.strip(), when=when, unless=unless, change=change))
        for index, counsel in enumerate(schema.counsels):
            with self.errors.catch("parts", number, "counsels", index):
                side = choose(counsel.side, self.sides, "side")
                if (side, counsel.label) in counsels:
                    raise ContentError(f"this side has two counsels called {counsel.label!r}. Rename one.")
                changes = tuple(self._change(replace(one, side=one.side or side)) for one in counsel.changes)
                game = None if counsel.scenario == schema.scenario else games.get(counsel.scenario)
                counsels[side, counsel.label] = Counsel(
                    side=side, label=counsel.label, words=counsel.words.strip(), scene=game, changes=changes
                )
        self.labels.append([counsel.label for counsel in schema.counsels])
        if not self.all_parts_loaded:
            return
        game = games[schema.scenario]
        title, story = schema.title or game.scenario.title, schema.story.strip() or game.scenario.briefing
        self.parts.append(
            Part(title=title, story=story, scene=game, carries=tuple(carries), counsels=(*counsels.values(),))
        )

    def ending(self, number: int, schema: EndingSchema) -> Ending:
        winner = schema.winner
        with self.errors.catch("endings", number, "winner"):
            winner = winner and choose(winner, self.sides, "side")
        when = tuple(
            self._condition_at(condition, "endings", number, "when", n)
            for n, condition in enumerate(schema.when)
        )
        return Ending(
            title=schema.title, words=schema.words.strip(), winner=winner, degree=schema.degree, when=when
        )

    def _change(self, change: Change) -> Change:
        """For the part being read."""
        if not change.side:
            raise ContentError(
                f"this change is done to nobody. Add `side`, as one of: {', '.join(self.sides)}."
            )
        side, games = choose(change.side, self.sides, "side"), self.games[len(self.labels)].values()
        self._check_is_past(change.survivors_of)
        if (
            games
            and (change.light or change.drums)
            and not any(isinstance(game, InnerExpedition) for game in games)
        ):
            raise ContentError("only an expedition has light and drums. Take that key out.")
        names = self._names(games, side)
        without, who = (
            tuple(self._known(name, names, "piece of that side in this part") for name in listed)
            for listed in (change.without, change.who)
        )
        return replace(change, side=side, without=without, who=who)

    def _condition_at(self, condition: Condition, *keys: str | int) -> Condition:
        with self.errors.catch(*keys):
            return self._condition(condition)
        return condition

    def _condition(self, condition: Condition) -> Condition:
        """On the parts read so far."""
        self._check_is_past(condition.part)
        past = range(condition.part - 1, condition.part) if condition.part else range(len(self.labels))
        games = [game for number in past for game in self.games[number].values()]
        places = dict.fromkeys(name for game in games for name in game.carry_over.places(game.scenario))
        finds = dict.fromkeys(name for game in games for name in game.carry_over.treasures(game.scenario))
        labels = [label for number in past for label in self.labels[number]]
        return replace(
            condition,
            won_by=condition.won_by and choose(condition.won_by, self.sides, "side"),
            held=self._known(condition.held, places, "place to hold in an earlier part"),
            found=self._known(condition.found, finds, "thing to find in an earlier part"),
            fallen=condition.fallen
            and choose(condition.fallen, self.people, "one of the campaign’s `people`"),
            chose=condition.chose and choose(condition.chose, labels, "counsel of an earlier part"),
        )

    def _check_is_past(self, part: int) -> None:
        if part > len(self.labels):
            raise ContentError(f"part {part} has not been played by then. Name an earlier one.")

    @staticmethod
    def _names(games: Iterable[PartGame], *sides: str) -> dict[str, None]:
        return dict.fromkeys(name for game in games for side in sides for name in forces.names(game, side))


SCHEMA = CampaignSchema
