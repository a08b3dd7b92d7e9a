"""Reads a scenario's `[[story]]`, `[[epilogues]]` and `[[feats]]`, and checks all that they name."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from game.content.errors import ContentError, ErrorCollector, Problem
from game.content.name_matching import choose, fold
from game.content.schema import ConditionsSchema, EpilogueSchema, FeatSchema, ScenarioSchema, StorySchema
from game.rules.feats import Feat
from game.rules.registry import rules_for
from game.rules.rule_set import Scenario
from game.rules.story_entries import (
    DRAW,
    EFFECTS,
    TRIGGERS,
    Epilogue,
    Points,
    StoryEntry,
    Trigger,
    unnumbered,
)
from game.rules.story_telling import count_called

_NOUNS: dict[Trigger, str] = {
    "arrives": "piece",
    "falls": "piece",
    "enters": "place or area on the map",
    "gives": "gate, door, culvert or bridge on the map",
    "taken": "objective",
    "deed": "piece with a deed",
}
# Keys that mean something with one trigger alone.
_ONLY_WITH: dict[str, Trigger] = {"count": "falls", "who": "enters"}


def with_story(scenario: Scenario, schema: ScenarioSchema) -> Scenario:
    """It checks the feats too, so that all the problems are reported at once."""
    if not (schema.story or schema.epilogues or schema.feats):
        return scenario
    reader = _Reader(scenario, schema)
    story = [reader.entry(index, entry) for index, entry in enumerate(schema.story)]
    epilogues = [reader.epilogue(index, epilogue) for index, epilogue in enumerate(schema.epilogues)]
    reader.feats(schema.feats)
    reader.errors.raise_if_any()
    return replace(scenario, story=_with_secrets_kept(story), epilogues=tuple(epilogues))


def feats_of(scenario: Scenario, schema: ScenarioSchema) -> tuple[Feat, ...]:
    """They have no bearing on play, so they are kept beside a scenario and not in it."""
    return _Reader(scenario, schema).feats(schema.feats) if schema.feats else ()


def is_called_by_story(schema: ScenarioSchema, name: str) -> bool:
    """Whether the pieces of that name wait for a story event, and so do not begin on the map."""
    return fold(unnumbered(name)) in (fold(one.reinforcements) for one in schema.story if one.reinforcements)


def with_stems(names: Iterable[str]) -> list[str]:
    """Pieces' names as an author may give them: Orc 1, or Orc for any of them."""
    return [*dict.fromkeys(name for full in names for name in (unnumbered(full), full))]


class _Reader:
    def __init__(self, scenario: Scenario, schema: ScenarioSchema) -> None:
        self.scenario, self.errors = scenario, ErrorCollector()
        self.rules = rules_for(scenario).story_rules
        self.sides = [side.id for side in scenario.sides]
        self.ids = [entry.id for entry in schema.story]
        self.pieces = list(self.rules.pieces(scenario))
        self.piece_names = with_stems(piece.name for piece in self.pieces)
        self._subjects: dict[Trigger, Mapping[str, str]] = {}
        self._at: tuple[str, int] = ("", 0)

    def entry(self, index: int, schema: StorySchema) -> StoryEntry:
        self._at = ("story", index)
        if schema.id in self.ids[:index]:
            self._refuse("id", f"two story events have the id {schema.id!r}. Give each its own.")
        trigger, side = self._trigger(schema), self._name("side", schema.side, self.sides, "side")
        self._check_keys(schema, trigger)
        entry = StoryEntry(
            id=schema.id,
            title=schema.title,
            text=schema.text.strip(),
            picture=schema.picture,
            trigger=trigger or "turn",
            name=self._subject(schema, trigger, side) if trigger in _NOUNS and trigger else "",
            number=schema.turn or schema.losses or schema.count or 0,
            side=side,
            who=self._piece("who", schema.who),
            after=self._name("after", schema.after, self.ids, "story event"),
            unless=self._name("unless", schema.unless, self.ids, "story event"),
            from_turn=schema.from_turn or 0,
            until_turn=schema.until_turn,
            alive=self._piece("alive", schema.alive),
            ends=self._name("ends", schema.ends, [*self.sides, DRAW], "side"),
        )
        if entry.after == entry.id:
            self._refuse("after", "a story event cannot come after itself. Name another.")
        if trigger == "losses" and side and all(piece.side != side for piece in self.pieces):
            self._refuse("side", f"these rules count no losses for {side!r}. Name the other side.")
        if entry.trigger == "falls" and entry.name:
            self._check_count(entry)
        if schema.points:
            scorer = self._name("points", schema.points.side, self.sides, "side")
            entry = replace(entry, points=Points(scorer, schema.points.amount))
        if "reinforcements" in self.rules.effects:
            forces = dict.fromkeys(map(unnumbered, self.piece_names))
            force = self._name("reinforcements", schema.reinforcements, forces, "force")
            entry = replace(entry, reinforcements=force)
        if (seat := self.rules.secret_triggers.get(entry.trigger)) is not None:
            entry = replace(entry, known_to=self.sides[seat])
        return entry

    def epilogue(self, index: int, schema: EpilogueSchema) -> Epilogue:
        self._at = ("epilogues", index)
        return Epilogue(
            title=schema.title,
            text=schema.text.strip(),
            picture=schema.picture,
            winner=self._name("winner", schema.winner, [*self.sides, DRAW], "side"),
            degree=schema.degree or "",
            **self._conditions(schema),
        )

    def feats(self, schemas: Sequence[FeatSchema]) -> tuple[Feat, ...]:
        feats: list[Feat] = []
        for index, schema in enumerate(schemas):
            self._at = ("feats", index)
            if any(feat.id == schema.id for feat in feats):
                self._refuse("id", f"two feats have the id {schema.id!r}. Give each its own.")
            feats.append(self._feat(schema))
        return tuple(feats)

    def _feat(self, schema: FeatSchema) -> Feat:
        side, endings = (
            self._name("side", schema.side, self.sides, "side"),
            [*self.rules.endings(self.scenario)],
        )
        if schema.ending and not endings:
            self._refuse("ending", f"the {self.scenario.rules} rules have no named endings. Remove `ending`.")
        if side and schema.most_losses is not None and all(piece.side != side for piece in self.pieces):
            self._refuse("most_losses", f"these rules count no losses for {side!r}. Remove `most_losses`.")
        for id in (id for id in schema.told if fold(id) in map(fold, schema.untold)):
            self._refuse("untold", f"{id!r} cannot be both told and untold. Remove it from one.")
        return Feat(
            id=schema.id,
            title=schema.title,
            text=schema.text.strip(),
            seat=0 if side == self.sides[0] else 1,
            degree=schema.degree,
            by_turn=schema.by_turn,
            most_losses=schema.most_losses,
            ending=self._name("ending", schema.ending, endings, "ending") if endings else "",
            **self._conditions(schema),
        )

    def _conditions(self, schema: ConditionsSchema) -> dict[str, tuple[str, ...]]:
        return {
            "told": tuple(self._name("told", id, self.ids, "story event") for id in schema.told),
            "untold": tuple(self._name("untold", id, self.ids, "story event") for id in schema.untold),
            "fallen": tuple(self._piece("fallen", name) for name in schema.fallen),
            "alive": tuple(self._piece("alive", name) for name in schema.alive),
        }

    def _trigger(self, schema: StorySchema) -> Trigger | None:
        given = [key for key in TRIGGERS if getattr(schema, key) is not None]
        known = ", ".join(self.rules.triggers)
        if not given:
            words = f"the story event {schema.id!r} has no trigger. Give it one of: {known}."
            self.errors.add(Problem(words, self._at))
        elif len(given) > 1:
            cure = "Keep one; `from_turn`, `until_turn` and `after` can narrow it."
            self._refuse(given[1], f"`{given[0]}` and `{given[1]}` are both triggers. {cure}")
        elif given[0] not in self.rules.triggers:
            lack = f"the {self.scenario.rules} rules have no trigger `{given[0]}`"
            self._refuse(given[0], f"{lack}. Use one of: {known}.")
        else:
            return given[0]
        return None

    def _check_keys(self, schema: StorySchema, trigger: Trigger | None) -> None:
        rules = f"the {self.scenario.rules} rules"
        for effect in EFFECTS:
            if getattr(schema, effect) and effect not in self.rules.effects:
                cure = f"Remove it, or use one of: {', '.join(self.rules.effects)}."
                self._refuse(effect, f"{rules} have no effect `{effect}`. {cure}")
        for key, wanted in _ONLY_WITH.items():
            if getattr(schema, key) and trigger and trigger != wanted:
                self._refuse(key, f"`{key}` goes only with `{wanted}`. Remove it.")
        if trigger == "losses" and not schema.side:
            self._refuse("losses", f"`losses` does not say whose. Add: side = {self.sides[0]!r}")
        if trigger == "turn" and schema.side and not self.rules.has_player_turns:
            self._refuse("side", f"under {rules} a turn belongs to both sides. Remove `side`.")
        first, last = schema.from_turn or 0, schema.until_turn
        if last and first > last:
            self._refuse("until_turn", f"`until_turn` is before turn {first}, `from_turn`. Make it later.")

    def _subject(self, schema: StorySchema, trigger: Trigger, side: str) -> str:
        if trigger not in self._subjects:
            self._subjects[trigger] = self.rules.subjects(self.scenario, trigger)
        owners = self._subjects[trigger]
        known = with_stems(owners) if trigger in ("arrives", "falls") else owners
        name = self._name(trigger, getattr(schema, trigger), known, _NOUNS[trigger])
        if side and owners.get(name, "") not in ("", side):
            self._refuse("side", f"{name!r} is for the side {owners[name]!r}. Name that side, or none.")
        return name

    def _check_count(self, entry: StoryEntry) -> None:
        if entry.number > (most := count_called(self.pieces, entry.name, entry.side)):
            self._refuse(
                "count", f"no more than {most} called {entry.name!r} can fall. Make `count` smaller."
            )

    def _piece(self, key: str, name: str | None) -> str:
        if name and not self.pieces:
            self._refuse(key, f"the {self.scenario.rules} rules have no named pieces. Remove `{key}`.")
            return ""
        return self._name(key, name, self.piece_names, "piece")

    def _name(self, key: str, name: str | None, known: Iterable[str], what: str) -> str:
        """The known name that is meant, or "" if there is none."""
        try:
            return choose(name, known, what) if name else ""
        except ContentError as error:
            self.errors.add(*(problem.under((*self._at, key), "") for problem in error.problems))
            return ""

    def _refuse(self, key: str, words: str) -> None:
        self.errors.add(Problem(words, (*self._at, key)))


def _with_secrets_kept(story: list[StoryEntry]) -> tuple[StoryEntry, ...]:
    """An event that depends on one side's secret is that side's secret too."""
    known_to = {entry.id: entry.known_to for entry in story}
    for _ in story if any(known_to.values()) else ():
        for index, entry in enumerate(story):
            sides = {known_to.get(id, "") for id in (entry.id, entry.after, entry.unless)} - {""}
            if len(sides) > 1:
                words = (
                    f"the story event {entry.id!r} turns on a secret of each side, so neither can be told."
                )
                raise ContentError(Problem(f"{words} Remove its `after` or `unless`.", ("story", index)))
            known_to[entry.id] = min(sides, default="")
    return tuple(replace(entry, known_to=known_to[entry.id]) for entry in story)
