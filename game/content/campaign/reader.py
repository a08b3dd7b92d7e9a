"""Builds a campaign from its TOML tables and the scenarios that they name."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from game.content.campaign.schema import CampaignSchema, EndingSchema, PartSchema
from game.content.errors import ContentError, ErrorCollector, Keys, Problem
from game.content.name_matching import choose
from game.content.scenario_source import ScenarioSource
from game.content.schema import from_schema, side_ids
from game.content.tiled import LoadedMap
from game.rules.campaign import forces
from game.rules.campaign.parts import PART_TYPES, PartGame
from game.rules.campaign.scenario import CampaignScenario, Carry, Change, Condition, Counsel, Ending, Part
from game.rules.expedition.nesting import InnerExpedition
from game.rules.rule_set import Side


def build(id: str, schema: CampaignSchema, loaded_map: LoadedMap, source: ScenarioSource) -> CampaignScenario:
    reader = _PartReader(side_ids(*schema.sides), source)
    for number, part in enumerate(schema.parts):
        reader.load_games(number, part)
    reader.add_people(schema.people)
    for number, part in enumerate(schema.parts):
        reader.add_part(number, part)
    endings = tuple(reader.ending(number, ending) for number, ending in enumerate(schema.endings))
    if endings[-1].when:
        words = "the last ending must fit whatever has happened. Take out its `when`."
        reader.errors.add(Problem(words, ("endings", len(endings) - 1, "when")))
    reader.errors.raise_if_any()
    first, second = (Side(**asdict(side)) for side in schema.sides)
    people, parts = tuple(reader.people), tuple(reader.parts)
    return from_schema(
        CampaignScenario,
        schema,
        id=id,
        sides=(first, second),
        board=loaded_map.board,
        people=people,
        parts=parts,
        endings=endings,
    )


class _PartReader:
    """Reads the parts in order, checking each name against the parts that it can refer to."""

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
        if len({type(game) for game in games.values()}) > 1:
            words = "a counsel’s scenario has other rules than the part’s. Give it a part of its own."
            self.errors.add(Problem(words, ("parts", number)))

    def _known(self, name: str, known: Iterable[str], what: str) -> str:
        """A name from inside a part can be checked only if all the parts loaded."""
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
                change = self._change(from_schema(Change, carry))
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
        keys = ("endings", number, "when")
        when = tuple(self._condition_at(condition, *keys, n) for n, condition in enumerate(schema.when))
        return from_schema(Ending, schema, words=schema.words.strip(), winner=winner, when=when)

    def _change(self, change: Change) -> Change:
        """A change, checked against the part that is being read."""
        if not change.side:
            sides = ", ".join(self.sides)
            raise ContentError(f"this change is done to nobody. Add `side`, as one of: {sides}.")
        side, games = choose(change.side, self.sides, "side"), self.games[len(self.labels)].values()
        self._check_is_past(change.survivors_of)
        has_expedition = any(isinstance(game, InnerExpedition) for game in games)
        if games and (change.light or change.drums) and not has_expedition:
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
        """A condition, checked against the parts read so far."""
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
