"""Checks what a campaign's conditions, changes and passages name, against its parts and its own tables."""

from collections.abc import Iterable, Sequence
from typing import Any

from game.content.campaign.outline import Outline
from game.content.campaign.schema import (
    CampaignSchema,
    CarrySchema,
    ChangeSchema,
    ConditionalSchema,
    ConditionSchema,
    PartName,
    PassageSchema,
)
from game.content.errors import ContentError, ErrorCollector, Keys, Problem
from game.content.name_matching import choose
from game.content.schema import from_schema
from game.content.story import with_stems
from game.rules.campaign import forces
from game.rules.campaign.parts import PartGame
from game.rules.campaign.scenario import Change, Condition, Passage
from game.rules.campaign.text_fitting import BLANK, BLANKS
from game.rules.expedition.nesting import InnerExpedition
from game.rules.validation import LONGEST_TEXT


class Names:
    """`past` is the numbers of the parts that may have been played by then."""

    def __init__(
        self,
        schema: CampaignSchema,
        outline: Outline,
        games: dict[int, list[PartGame]],
        errors: ErrorCollector,
    ) -> None:
        self._schema, self._outline, self._games, self._errors = schema, outline, games, errors
        self.sides = [side.id for side in schema.sides]
        self.people: list[str] = []
        self.all_parts_loaded = True

    def known(self, name: str, known: Iterable[str], what: str) -> str:
        """A name from inside a part can be checked only if all the parts loaded."""
        return choose(name, known, what) if name and self.all_parts_loaded else name

    def side(self, name: str) -> str:
        return name and choose(name, self.sides, "side")

    def games(self, numbers: Iterable[int]) -> list[PartGame]:
        return [game for number in numbers for game in self._games[number]]

    def pieces(self, numbers: Iterable[int], *sides: str) -> list[str]:
        names = (name for game in self.games(numbers) for side in sides for name in forces.names(game, side))
        return [*dict.fromkeys(names)]

    def conditions(
        self, schema: ConditionalSchema | CarrySchema, past: Sequence[int], at: Keys
    ) -> dict[str, Any]:
        """Its `when` and `unless`."""
        written = {"when": schema.when, "unless": schema.unless}
        return {key: one and self.condition(one, past, (*at, key)) for key, one in written.items()}

    def condition(self, schema: ConditionSchema, past: Sequence[int], at: Keys) -> Condition:
        with self._errors.catch(*at):
            return self._condition(schema, past)
        return Condition()

    def _condition(self, schema: ConditionSchema, past: Sequence[int]) -> Condition:
        campaign, part = self._schema, self._past_part(schema.part, past)
        past = [part] if part else past
        games = self.games(past)
        places = dict.fromkeys(name for game in games for name in game.carry_over.places(game.scenario))
        finds = dict.fromkeys(name for game in games for name in game.carry_over.treasures(game.scenario))
        labels = [counsel.label for number in past for counsel in campaign.parts[number - 1].counsels]
        for key, most in (("living", len(campaign.roster or self.people)), ("wounded", len(campaign.roster))):
            if getattr(schema, key) > most:
                raise ContentError(Problem(f"no more than {most} can be {key}. Ask for fewer.", (key,)))
        person = "one of the campaign’s `people`"
        return from_schema(
            Condition,
            schema,
            part=part,
            won_by=self.side(schema.won_by),
            held=self.known(schema.held, places, "place to hold in an earlier part"),
            found=self.known(schema.found, finds, "thing to find in an earlier part"),
            fallen=schema.fallen and choose(schema.fallen, self.people, person),
            alive=schema.alive and choose(schema.alive, self.people, person),
            chose=schema.chose and choose(schema.chose, labels, "counsel of an earlier part"),
            built=schema.built and choose(schema.built, (work.name for work in campaign.works), "work"),
            carried=schema.carried and choose(schema.carried, (gain.name for gain in campaign.gains), "gain"),
        )

    def _past_part(self, name: PartName, past: Sequence[int]) -> int:
        number = self._outline.number(name)
        if number and number not in past:
            raise ContentError(f"part {name!r} has not been played by then. Name an earlier one.")
        return number

    def change(self, schema: ChangeSchema, side: str, numbers: Sequence[int], past: Sequence[int]) -> Change:
        """A change to any of some parts. It is done to `side` unless it names its own."""
        if not (side := self.side(schema.side or side)):
            sides = ", ".join(self.sides)
            raise ContentError(f"this change is done to nobody. Add `side`, as one of: {sides}.")
        survivors_of, games = self._past_part(schema.survivors_of, past), self.games(numbers)
        has_expedition = any(isinstance(game, InnerExpedition) for game in games)
        if games and (schema.light or schema.drums) and not has_expedition:
            raise ContentError("only an expedition has light and drums. Take that key out.")
        names = with_stems(self.pieces(numbers, side))
        what = f"piece of that side in {'this part' if len(numbers) == 1 else 'those parts'}"
        named = {
            key: tuple(self.known(name, names, what) for name in getattr(schema, key))
            for key in ("without", "brings", "who")
        }
        return from_schema(Change, schema, side=side, survivors_of=survivors_of, parts=(), **named)

    def passages(
        self, opening: str, schemas: Sequence[PassageSchema], past: Sequence[int], at: Keys
    ) -> tuple[Passage, ...]:
        found, letters = [], len(opening)
        for index, schema in enumerate(schemas):
            keys = (*at, "passages", index)
            words, otherwise = (self.text(schema, key, keys) for key in ("words", "otherwise"))
            letters += max(map(self._longest, (words, otherwise))) + len("\n\n")
            conditions = self.conditions(schema, past, keys)
            found.append(from_schema(Passage, schema, words=words, otherwise=otherwise, **conditions))
        self._check_length(letters, (*at, "passages"))
        return tuple(found)

    def text(self, schema: object, key: str, at: Keys) -> str:
        """Words that may have blanks, such as {leader}."""
        words: str = getattr(schema, key).strip()
        with self._errors.catch(*at, key):
            for blank in BLANK.findall(words):
                if blank not in BLANKS:
                    known = ", ".join(f"{{{name}}}" for name in BLANKS)
                    raise ContentError(f"nothing fills the blank {{{blank}}}. Use one of: {known}.")
        self._check_length(self._longest(words), (*at, key))
        return words

    def _longest(self, words: str) -> int:
        return len(words) + len(BLANK.findall(words)) * sum(len(f"{name} and ") for name in self.people)

    def _check_length(self, letters: int, at: Keys) -> None:
        if letters > LONGEST_TEXT:
            words = f"this may come to {letters:,} letters, and {LONGEST_TEXT:,} is the most. Shorten it."
            self._errors.add(Problem(words, at))
