"""Builds a campaign from its TOML tables and the scenarios that they name."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import asdict, replace

from game.content.campaign.names import Names
from game.content.campaign.outline import Outline
from game.content.campaign.schema import (
    ArgumentSchema,
    CampaignSchema,
    CarrySchema,
    CounselSchema,
    EndingSchema,
    GainSchema,
    PartSchema,
    PersonSchema,
    RetellingSchema,
    RewardSchema,
    RouteSchema,
    WorkChangeSchema,
    WorkSchema,
)
from game.content.errors import ContentError, ErrorCollector, Keys, Problem
from game.content.name_matching import choose
from game.content.scenario_source import ScenarioSource
from game.content.schema import from_schema, side_ids
from game.content.tiled import LoadedMap
from game.rules.campaign import forces
from game.rules.campaign.parts import PART_TYPES, PartGame
from game.rules.campaign.scenario import (
    Argument,
    CampaignScenario,
    Carry,
    Change,
    Counsel,
    Ending,
    Gain,
    Part,
    Person,
    Retelling,
    Reward,
    Route,
    Work,
)
from game.rules.expedition.nesting import InnerExpedition
from game.rules.rule_set import Side

S = TypeVar("S")
T = TypeVar("T")


def build(id: str, schema: CampaignSchema, loaded_map: LoadedMap, source: ScenarioSource) -> CampaignScenario:
    reader = _Reader(schema, source)
    people = reader.each(schema.people, ("people",), reader.person_name)
    roster = reader.each(schema.roster, ("roster",), reader.person)
    reader.names.people = [*dict.fromkeys((*people, *(person.name for person in roster)))]
    parts = reader.each(schema.parts, ("parts",), reader.part)
    gains = reader.each(schema.gains, ("gains",), reader.gain)
    works = reader.each(schema.works, ("works",), reader.work)
    endings = reader.each(schema.endings, ("endings",), reader.ending)
    for key in ("roster", "gains", "works"):
        reader.check_unique([entry.name for entry in getattr(schema, key)], key)
    reader.errors.raise_if_any()
    first, second = (Side(**asdict(side)) for side in schema.sides)
    return from_schema(
        CampaignScenario,
        schema,
        id=id,
        sides=(first, second),
        board=loaded_map.board,
        people=tuple(reader.names.people),
        roster=roster,
        gains=gains,
        works=works,
        parts=parts,
        endings=endings,
    )


class _Reader:
    """A method that reads a table is given its keys in the file, which begin ("parts", 0) for part 1."""

    def __init__(self, schema: CampaignSchema, source: ScenarioSource) -> None:
        self.schema, self.source, self.errors = schema, source, ErrorCollector()
        self.sides = side_ids(*schema.sides)
        self.files = [self._load_games(part, ("parts", index)) for index, part in enumerate(schema.parts)]
        all_parts_loaded = not self.errors.problems
        self.outline = Outline(schema, self.errors)
        games = {number: [*files.values()] for number, files in enumerate(self.files, 1)}
        self.names = Names(schema, self.outline, games, self.errors)
        self.names.all_parts_loaded = all_parts_loaded

    def each(self, tables: Iterable[S], at: Keys, read: Callable[[S, Keys], T | None]) -> tuple[T, ...]:
        """Those that can be read. The problems of the rest are collected."""
        found = []
        for index, table in enumerate(tables):
            with self.errors.catch(*at, index):
                found.append(read(table, (*at, index)))
        return tuple(one for one in found if one is not None)

    def check_unique(self, names: Sequence[str], key: str) -> None:
        for index, name in enumerate(names):
            if name in names[:index]:
                self.errors.add(
                    Problem(f"`{key}` has two called {name!r}. Rename one.", (key, index, "name"))
                )

    # The parts' own files

    def _load_games(self, schema: PartSchema, at: Keys) -> dict[str, PartGame]:
        """By the name of the file."""
        named: dict[str, Keys] = {
            counsel.scenario: ("counsels", n) for n, counsel in enumerate(schema.counsels) if counsel.scenario
        }
        named[schema.scenario], games = (), {}
        for name, keys in named.items():
            with self.errors.catch(*at, *keys, "scenario"), self.source.errors_in(name):
                games[name] = self._load_game(name, schema.sides)
        if len({type(game) for game in games.values()}) > 1:
            cure = "Give it a part of its own, and name that as `instead`."
            self.errors.add(Problem(f"a counsel’s scenario has other rules than the part’s. {cure}", at))
        return games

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

    # The tables of a part

    def part(self, schema: PartSchema, at: Keys) -> Part | None:
        game = self.files[_number(at) - 1].get(schema.scenario)
        story = schema.story.strip() or (game.scenario.briefing if game and not schema.passages else "")
        tables = {
            "passages": self.names.passages(story, schema.passages, self._past(at), at),
            "retellings": self.each(schema.retellings, (*at, "retellings"), self._retelling),
            "carries": self.each(schema.carries, (*at, "carries"), self._carry),
            "counsels": self.each(schema.counsels, (*at, "counsels"), self._counsel),
            "rewards": self.each(schema.rewards, (*at, "rewards"), self._reward),
            "routes": self.each(schema.next, (*at, "next"), self._route),
        }
        if game is None:
            return None
        return from_schema(
            Part, schema, title=schema.title or game.scenario.title, story=story, scene=game, **tables
        )

    def _past(self, at: Keys, *, is_over: bool = False) -> Sequence[int]:
        """The parts that a table may ask about."""
        if at[0] != "parts":
            return self.outline.numbers
        return [*self.outline.before(_number(at)), *[_number(at)] * is_over]

    def _retelling(self, schema: RetellingSchema, at: Keys) -> Retelling:
        if bool(schema.story) == bool(schema.epilogue):
            raise ContentError("a retelling is of one thing. Give it either `story` or `epilogue`.")
        scenarios = [game.scenario for game in self.names.games([_number(at)])]
        ids = [entry.id for scenario in scenarios for entry in scenario.story]
        titles = [epilogue.title for scenario in scenarios for epilogue in scenario.epilogues]
        return from_schema(
            Retelling,
            schema,
            words=self.names.text(schema, "words", at),
            **self.names.conditions(schema, self._past(at), at),
            story=self.names.known(schema.story, ids, "story event in this part"),
            epilogue=self.names.known(schema.epilogue, titles, "epilogue in this part"),
        )

    def _carry(self, schema: CarrySchema, at: Keys) -> Carry:
        conditions = self.names.conditions(schema, self._past(at), at)
        change = self.names.change(schema, "", [_number(at)], self._past(at))
        return Carry(words=schema.words.strip(), change=change, **conditions)

    def _counsel(self, schema: CounselSchema, at: Keys) -> Counsel:
        number, past, instead = _number(at), self._past(at), self.outline.links.get(at, 0)
        part, side = self.schema.parts[number - 1], choose(schema.side, self.sides, "side")
        earlier = part.counsels[: int(at[-1])]
        if any(
            one.label == schema.label and one.side.casefold() == schema.side.casefold() for one in earlier
        ):
            raise ContentError(f"this side has two counsels called {schema.label!r}. Rename one.")
        if schema.instead and (schema.scenario or side != self.sides[0]):
            words = f"only a counsel of {self.sides[0]!r} with no `scenario` can lead to another part."
            raise ContentError(Problem(f"{words} Take out `instead`.", ("instead",)))
        return from_schema(
            Counsel,
            schema,
            side=side,
            words=schema.words.strip(),
            scene=None if schema.scenario == part.scenario else self.files[number - 1].get(schema.scenario),
            instead=instead,
            reasons=self.each(schema.reasons, (*at, "reasons"), self._argument),
            **self.names.conditions(schema, past, at),
            changes=tuple(self.names.change(one, side, [instead or number], past) for one in schema.changes),
        )

    def _argument(self, schema: ArgumentSchema, at: Keys) -> Argument:
        return from_schema(Argument, schema, **self.names.conditions(schema, self._past(at), at))

    def _reward(self, schema: RewardSchema, at: Keys) -> Reward:
        side = self.names.side(schema.side) or self.sides[0]
        if not (schema.stores or schema.honours):
            raise ContentError("this reward gives nothing. Add `stores` or `honours`.")
        self._check_honours(schema.honours, side)
        conditions = self.names.conditions(schema, self._past(at, is_over=True), at)
        return from_schema(Reward, schema, side=side, won_by=self.names.side(schema.won_by), **conditions)

    def _check_honours(self, honours: int, side: str) -> None:
        if honours and (side != self.sides[0] or not self.schema.roster):
            words = f"only {self.sides[0]!r} can have honours, and only with a `roster`. Give stores instead."
            raise ContentError(Problem(words, ("honours",)))

    def _route(self, schema: RouteSchema, at: Keys) -> Route:
        return Route(
            to=self.outline.links.get(at, 0),
            ending=self.outline.endings.get(at, ""),
            **self.names.conditions(schema, self._past(at, is_over=True), at),
            won_by=self.names.side(schema.won_by),
        )

    # The other tables

    def person_name(self, name: str, _: Keys) -> str:
        return self.names.known(name, self.names.pieces(self.outline.numbers, *self.sides), "one in any part")

    def person(self, schema: PersonSchema, _: Keys) -> Person:
        """With the picture and the gear that its pieces have."""
        side, numbers = self.sides[0], self.outline.numbers
        name = self.names.known(schema.name, self.names.pieces(numbers, side), f"one of {side!r} in any part")
        found = [
            (game, one) for game in self.names.games(numbers) for one in forces.called(game, side, [name])
        ]
        emblem = next(filter(None, (getattr(piece, "emblem", "") for _, piece in found)), "")
        gear = next(
            filter(None, (tuple(game.carry_over.gear(game.scenario, one)) for game, one in found)), ()
        )
        return Person(name=name, about=schema.about.strip(), emblem=emblem, gear=gear)

    def gain(self, schema: GainSchema, at: Keys) -> Gain:
        roster = [person.name for person in self.schema.roster]
        if not roster:
            raise ContentError("nobody can have this gain. Add a `roster`.")
        if not (schema.attack or schema.armour or schema.strength or schema.is_item):
            raise ContentError("this gain changes nothing. Add `attack`, `armour` or `strength`.")
        conditions = self.names.conditions(schema, self._past(at), at)
        named = (choose(name, roster, "one on the `roster`") for name in schema.who)
        who = tuple(self.names.known(name, self.names.people, "one on the `roster`") for name in named)
        return from_schema(Gain, schema, words=schema.words.strip(), who=who, **conditions)

    def work(self, schema: WorkSchema, at: Keys) -> Work:
        side = self.names.side(schema.side) or self.sides[0]
        self._check_honours(schema.honours, side)
        return from_schema(
            Work,
            schema,
            side=side,
            words=schema.words.strip(),
            changes=self.each(schema.changes, (*at, "changes"), lambda one, _: self._work_change(one, side)),
            reasons=self.each(schema.reasons, (*at, "reasons"), self._argument),
            **self.names.conditions(schema, self._past(at), at),
        )

    def _work_change(self, schema: WorkChangeSchema, side: str) -> Change:
        """It is made in those of the parts that it names, or of all, that have what it changes."""
        if schema.survivors_of:
            raise ContentError("a work cannot count survivors. Move `survivors_of` to a part’s `carries`.")
        numbers = sorted({*map(self.outline.number, schema.parts)}) or [*self.outline.numbers]
        if unknown := [number for number in numbers if number not in self.outline.numbers]:
            raise ContentError(f"there is no part {unknown[0]}. Name one of the {len(self.outline.numbers)}.")
        rules = schema.rules and choose(schema.rules, PART_TYPES, "rule set for a part")
        numbers = [
            n for n in numbers if any(rules in ("", game.rules.name) for game in self.names.games([n]))
        ]
        change = self.names.change(schema, side, numbers, ())
        parts = tuple(n for n in numbers if any(_touches(change, game) for game in self.names.games([n])))
        if not parts and self.names.all_parts_loaded:
            raise ContentError(
                "this changes nothing in any part. Give it an effect, or other `parts` or `rules`."
            )
        return replace(change, parts=parts)

    def ending(self, schema: EndingSchema, at: Keys) -> Ending:
        winner, words, past = schema.winner, schema.words.strip(), self._past(at)
        with self.errors.catch(*at, "winner"):
            winner = winner and self.names.side(winner)
        when = tuple(self.names.condition(one, past, (*at, "when", n)) for n, one in enumerate(schema.when))
        passages = self.names.passages(words, schema.passages, past, at)
        return from_schema(Ending, schema, words=words, winner=winner, when=when, passages=passages)


def _number(at: Keys) -> int:
    return int(at[1]) + 1


def _touches(change: Change, game: PartGame) -> bool:
    armed = forces.called(game, change.side, change.who) if change.who else forces.pieces(game, change.side)
    return bool(
        change.weaker
        or forces.called(game, change.side, (*change.without, *change.brings))
        or ((change.attack or change.armour) and armed)
        or ((change.light or change.drums) and isinstance(game, InnerExpedition))
    )


SCHEMA = CampaignSchema
