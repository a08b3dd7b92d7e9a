"""`RuleSet`, which every rule set implements, and its base types: scenario, state, action and event."""

import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, reduce
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from msgspec import Meta, Struct, json

from game.rules.board import Board
from game.rules.dice import Dice
from game.rules.hexes import Hex, Record
from game.rules.odds import Odds
from game.rules.refusals import RuleId
from game.rules.story_entries import Epilogue, StoryEntry, is_called
from game.rules.story_rules import StoryRules


class Side(Record, frozen=True, kw_only=True):
    id: str
    name: str
    colour: Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")] = "#555555"
    badge: str = ""
    orders: str = ""


class Scenario(Record, frozen=True, kw_only=True, dict=True):
    """All that is fixed before play begins. Each rule set adds its own forces and aims."""

    rules: ClassVar[str]  # the name of its rule set's folders

    id: str
    title: str
    summary: str = ""
    briefing: str = ""
    sides: tuple[Side, Side]
    board: Board
    story: tuple[StoryEntry, ...] = ()
    epilogues: tuple[Epilogue, ...] = ()
    emblems: tuple[bytes, ...] = ()  # its author's own PNG and JPEG files, with those of its parts

    @cached_property
    def story_by_id(self) -> dict[str, StoryEntry]:
        return {entry.id: entry for entry in self.story}

    @cached_property
    def story_calls(self) -> list[StoryEntry]:
        """The story events that call reinforcements."""
        return [entry for entry in self.story if entry.reinforcements]

    def side(self, id: str) -> Side:
        return self.sides[self.seat(id)]

    def seat(self, side: str) -> int:
        """0 for the side listed first, 1 for the other."""
        return int(side != self.sides[0].id)

    def enemy(self, side: str) -> str:
        return self.sides[side == self.sides[0].id].id


class Outcome(Record, frozen=True):
    """How a game ended. A draw has no winner."""

    winner: str | None
    degree: str
    reason: str


def conceded(scenario: Scenario, side: str) -> Outcome:
    return Outcome(scenario.enemy(side), "conceded", f"{scenario.side(side).name} conceded.")


class State(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """All that changes in play, and so all that is saved of a position."""

    turn: int = 0
    outcome: Outcome | None = None
    told: tuple[str, ...] = ()  # the ids of story events


class Position(ABC):
    """A scenario and a state together, with whatever a rule set derives from them."""

    scenario: Scenario
    state: State
    inner: "Position | None" = None  # the game that is open inside this one

    @abstractmethod
    def copy(self) -> Self:
        """A position that can be changed without changing this one. It must be cheap."""

    def awaits_story(self, name: str) -> bool:
        """Whether the pieces of that name are reinforcements that no story event has yet called."""
        calls = [entry.id for entry in self.scenario.story_calls if is_called(name, entry.reinforcements)]
        return bool(calls) and not any(id in self.state.told for id in calls)


class Decision(NamedTuple):
    """Who must choose now, the name of this point in the rules, and a line that says what to do."""

    side: str
    name: str
    prompt: str


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Action(Record, frozen=True, tag_field="action", tag=_snake_case):
    """Something that a player chooses to do. Its class's name is public, so its tag is made from that."""

    # The fields that may name what it is aimed at.
    target_fields: ClassVar[tuple[str, ...]] = ("target", "to")

    @property
    def kind(self) -> str:
        """Its tag in JSON, such as "raise_ladder"."""
        return str(self.__struct_config__.tag)

    @property
    def targets(self) -> list[Any]:
        return [getattr(self, field, None) for field in self.target_fields]

    @property
    def dice_key(self) -> str:
        """Its kind and target, on which its dice depend, so that a known roll cannot be spent elsewhere.

        Who takes part is left out, or changing that would roll the same attack again.
        """
        return type(self).__name__ + json.encode(self.targets).decode()


class Concede(Action, frozen=True):
    """Give up the game. Open to either side at any time, and never listed."""

    side: str


class Event(Record, frozen=True, tag_field="event"):
    """A result. Applying it consults no rule, so an old history replays under new rules."""

    # Whether it shows a side something that was hidden, which cannot be undone.
    reveals: ClassVar[bool] = False

    @property
    def kind(self) -> str:
        """The name under which it is counted: as a rule, the tag under which it is saved."""
        return str(self.__struct_config__.tag)

    @classmethod
    def kinds(cls) -> tuple[str, ...]:
        """Every `kind` that an event of this type can have."""
        return (str(cls.__struct_config__.tag),)

    def parts(self) -> Iterator["Event"]:
        """Itself, or the events of an inner game that it wraps."""
        yield self

    def apply(self, position: Any) -> None:
        """Change the position. A purely informative event changes nothing."""


class Ended(Event, frozen=True, tag="ended"):
    outcome: Outcome

    def apply(self, position: Position) -> None:
        position.state.outcome = self.outcome


class StoryTold(Event, frozen=True, tag="story"):
    """One of the scenario's story events. If it has a `side`, the other learns nothing of it."""

    reveals = True
    id: str
    hex: Hex | None = None
    side: str = ""

    def apply(self, position: Position) -> None:
        entry, board = position.scenario.story_by_id.get(self.id), position.scenario.board
        if entry is None:
            raise ValueError(f"the scenario has no story event {self.id!r}")
        if entry.known_to != self.side or (self.hex and self.hex.surface not in board.terrain):
            raise ValueError(f"the story event {self.id!r} is told to the wrong side, or off the map")
        if self.id in position.state.told:
            raise ValueError(f"the story event {self.id!r} is told twice")
        position.state.told += (self.id,)


# How far a line of the chronicle stands out.
Weight = Literal["routine", "usual", "great"]


class ChronicleEntry(NamedTuple):
    """A line of the chronicle. A heading opens a turn."""

    text: str
    detail: str = ""
    hex: Hex | None = None
    is_heading: bool = False
    weight: Weight = "usual"
    story: StoryTold | None = None  # if it is the line of a story event


P = TypeVar("P", bound=Position)


class RuleSet(ABC, Generic[P]):
    """A game's rules. It keeps no state of its own.

    Only `resolve` is handed the true position. Every other method gets what `view` leaves
    of it, so that no list, refusal or odds can give a secret away.
    """

    turn_word: ClassVar[str] = "Turn"  # what a player calls the thing that `State.turn` counts
    inner_kind: ClassVar[Literal["fight", "part"] | None] = None  # of the games that it hosts, if any
    scenario_type: ClassVar[type[Scenario]]
    state_type: ClassVar[type[State]]
    event_types: ClassVar[tuple[type[Event], ...]]
    action_types: ClassVar[tuple[type[Action], ...]] = ()
    # Where the manual explains each decision, by its name.
    decision_rules: ClassVar[Mapping[str, RuleId]] = {}
    # Whether all that it hides is shown later, so that a secret lasts only while the views differ.
    reveals_all_secrets: ClassVar[bool] = False
    story_rules: ClassVar[StoryRules] = StoryRules()

    @property
    def name(self) -> str:
        return self.scenario_type.rules

    def action_from_json(self, text: str | bytes) -> Action:
        """The reverse of `msgspec.json.encode`. An inner game's actions are read by its own rules."""
        action: Action = json.decode(text, type=reduce(operator.or_, self.action_types, Concede))
        return action

    @classmethod
    def any_event(cls) -> Any:
        """The type of an event in a stored history."""
        return reduce(operator.or_, cls.event_types, Ended | StoryTold)

    @abstractmethod
    def opening(self, scenario: Any) -> P:
        """The position before anyone has chosen anything."""

    @abstractmethod
    def restore(self, scenario: Any, state: Any) -> P:
        """The position for a stored state. Raises ValueError, naming the cause, if it is impossible."""

    def check_beginning(self, state: Any) -> None:
        """Raise ValueError if a game's first state holds something that only play can produce."""

    def recheck(self, valid: P, later: P) -> None:
        """Validate `later` as `restore` would, given an earlier valid position of the same game."""
        self.restore(later.scenario, later.state)

    @abstractmethod
    def with_handicap(self, scenario: Any, side: str, percent: int) -> Scenario:
        """The scenario with one side that much weaker, as a handicap."""

    @abstractmethod
    def decision(self, position: P) -> Decision:
        """Whose choice it is, in a game that has not ended."""

    @abstractmethod
    def actors(self, position: P, /) -> list[str]:
        """The pieces that have something to do, in a stable order."""

    @abstractmethod
    def actions(self, position: P, actor: str | None) -> list[Action]:
        """What one piece may do, or with None what belongs to no piece, in a stable order."""

    @abstractmethod
    def check(self, position: P, action: Action, /) -> None:
        """Raise a Refusal unless the action is legal."""

    @abstractmethod
    def odds(self, position: P, action: Action) -> Odds | None:
        """The exact odds of a legal action, or None if it rolls no dice."""

    @abstractmethod
    def resolve(self, position: P, action: Action, dice: Dice, /) -> Iterator[Event]:
        """What a legal action leads to. The caller applies each event before asking for the next."""

    @abstractmethod
    def write_chronicle(self, scenario: Any, events: Iterable[Event]) -> list[ChronicleEntry]:
        """The rule set's own events in plain words."""

    def chronicle(self, scenario: Any, events: Iterable[Event]) -> list[ChronicleEntry]:
        """What `write_chronicle` gives, and a line for each story event."""
        if not scenario.story:
            return self.write_chronicle(scenario, events)
        from game.rules import story_chronicle  # it imports this file

        return story_chronicle.with_story_lines(self, scenario, events)

    def resolve_with_story(self, position: P, action: Action, dice: Dice) -> Iterator[Event]:
        """What `resolve` yields, and the story events that it sets off."""
        events = self.resolve(position, action, dice)
        if not position.scenario.story:
            return events
        return _story_teller()(self.story_rules, position, events)

    def view(self, position: P, side: str) -> P:
        """The position without what is hidden from a side."""
        return position

    @cached_property
    def hides_events(self) -> bool:
        """Whether it has an `events_seen_by` of its own. If not, a match need not ask."""
        return type(self).events_seen_by is not RuleSet.events_seen_by

    def events_seen_by(self, events: tuple[Event, ...], side: str) -> tuple[Event, ...]:
        """The events without what is hidden from a side."""
        return events


@cache
def _story_teller() -> Callable[[StoryRules, Position, Iterable[Event]], Iterator[Event]]:
    from game.rules.story_telling import with_story  # it imports this file

    return with_story


def apply_events(position: Position, events: Iterable[Event]) -> tuple[Event, ...]:
    """Apply each event as it comes, and return them all."""
    done = []
    for event in events:
        event.apply(position)
        done.append(event)
    return tuple(done)
