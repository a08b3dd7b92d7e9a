"""Base classes for a rule set that hosts games of other rule sets, under one history.

The host yields an `InnerGame` to open the inner game. From then on every question goes to the inner rules,
until that game ends and the host's `after_inner_game` says what comes of it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from msgspec.structs import replace

from game.rules.dice import Dice
from game.rules.odds import Odds
from game.rules.rule_set import (
    Action,
    ChronicleEntry,
    Decision,
    Event,
    Position,
    RuleSet,
    Scenario,
    State,
    apply_events,
)

# What a wound from an earlier part takes off a person's ST or Endurance, in per cent.
WOUND_SHARE = 25


class GiveUpPart(Action, frozen=True):
    """Lose the open part of a campaign, and go on. Open to the side that must decide, and never listed."""


class Growth(NamedTuple):
    """What one of a campaign's people has become."""

    attack: int = 0
    armour: int = 0
    strength: int = 0
    is_wounded: bool = False


class InnerEvents(Event, frozen=True, kw_only=True):
    """The events of one action in the inner game. Each rule set's subclass narrows `events`."""

    rule_set: ClassVar[RuleSet[Any]]
    events: tuple[Any, ...]
    cast: dict[str, str] = {}  # noqa: RUF012

    @property
    def reveals(self) -> bool:  # type: ignore[override]
        return any(event.reveals for event in self.events)

    @classmethod
    def kinds(cls) -> tuple[str, ...]:
        return tuple(kind for event in cls.rule_set.event_types for kind in event.kinds())

    def parts(self) -> Iterator[Event]:
        for event in self.events:
            yield from event.parts()

    def apply(self, position: "HostPosition") -> None:
        if position.inner is None or position.state.scene.events_type is not type(self):
            raise ValueError(f"no game by the {self.rule_set.name} rules is open")
        apply_events(position.inner, self.events)

    def seen_by(self, side: str) -> Self:
        return replace(self, events=self.rule_set.events_seen_by(self.events, self.cast.get(side, side)))


class CarryOver(ABC):
    """How a host adjusts an inner game's forces before it begins, and reads its results."""

    piece_fields: ClassVar[tuple[str, str]]  # where the scenario keeps each side's pieces
    stat_names: ClassVar[tuple[str, str]]  # what these rules call attack and armour
    # What a point of each of a person's attack, armour and strength adds to, and what a wound takes off.
    growth_words: ClassVar[tuple[str, str, str, str]] = ("", "", "", "")

    @abstractmethod
    def with_bonus(self, piece: Any, attack: int, armour: int) -> Any:
        """The piece with so much more attack and armour."""

    @abstractmethod
    def lost(self, state: Any) -> Iterable[str]:
        """The ids of the pieces that were lost."""

    def with_growth(self, scenario: Any, piece: Any, growth: Growth) -> Any:
        """The scenario with one of its pieces as that person now is."""
        return scenario

    def wounded(self, scenario: Any, state: Any) -> Iterable[str]:
        """The ids of the pieces that are badly hurt. One that is also `lost` lives only if its side won."""
        return ()

    def escaped(self, state: Any) -> Iterable[str]:
        """The ids of the pieces that left the field alive."""
        return ()

    def gear(self, scenario: Any, piece: Any) -> Iterable[str]:
        """The names of what a piece carries."""
        return ()

    def aim(self, scenario: Any, side: str) -> str:
        """What a side must do to win, with its numbers."""
        return str(scenario.side(side).orders)

    def with_quota(self, scenario: Any, usual: Any, side: str, count: int, full: int) -> Any:
        """The scenario with a side's aim cut to fit `count` pieces, where the `usual` one has `full`."""
        return scenario

    def worth(self, piece: Any) -> int:
        return 1

    def can_fight_alone(self, piece: Any) -> bool:
        return True

    def with_fewer(self, scenario: Any, side: str, count: int) -> Any:
        """The scenario, once only so many of a side are coming."""
        return scenario

    def with_conditions(self, scenario: Any, light: int, drums: int) -> Any:
        """The scenario with more light and louder Drums, if these rules have them."""
        return scenario

    def places(self, scenario: Any) -> list[str]:
        """The places that a side can hold when the game ends."""
        return []

    def held(self, state: Any, side: str) -> Iterable[str]:
        return ()

    def treasures(self, scenario: Any) -> list[str]:
        return []

    def found(self, scenario: Any, state: Any) -> Iterable[str]:
        return ()


class InnerGame(Event, frozen=True, kw_only=True):
    """An inner game at one moment. The host's state holds one, and as an event it opens that game."""

    reveals = True
    events_type: ClassVar[type[InnerEvents]]
    position_type: ClassVar[Any]  # made from a scenario and a state
    carry_over: ClassVar[CarryOver]
    noun: ClassVar[str]  # what a player calls one, with its article
    scenario: Any
    state: Any
    cast: dict[str, str] = {}  # noqa: RUF012  (the inner id of each outer side, where the two differ)

    @classmethod
    def opening(cls, scenario: Scenario, cast: dict[str, str] | None = None) -> Self:
        return cls(scenario=scenario, state=cls.events_type.rule_set.opening(scenario).state, cast=cast or {})

    @property
    def rules(self) -> RuleSet[Any]:
        return self.events_type.rule_set

    def position(self) -> Position:
        """A position that can be changed without changing this event."""
        position: Position = self.position_type(self.scenario, self.state)
        return position.copy()

    def with_position(self, inner: Position) -> Self:
        return replace(self, scenario=inner.scenario, state=inner.state)

    def inner_side(self, side: str) -> str:
        return self.cast.get(side, side)

    def outer_side(self, side: str) -> str:
        return next((outer for outer, inner in self.cast.items() if inner == side), side)

    def apply(self, position: "HostPosition") -> None:
        position.set_inner(self, self.position())

    def seen_by(self, side: str) -> Self:
        return self.with_position(self.rules.view(self.position(), self.inner_side(side)))


class InnerGameClosed(Event, frozen=True, tag="closed"):
    reveals = True

    def apply(self, position: "HostPosition") -> None:
        position.state.scene = position.inner = None


class HostState(State, kw_only=True):
    scene: Any = None  # the open `InnerGame`. Each host narrows the type.


class HostPosition(Position):
    """The position of a host. `inner` is the open game, whose state is the very one in `state.scene`."""

    state: HostState

    def __init__(self, scenario: Any, state: Any) -> None:
        self.scenario, self.state = scenario, state
        game: InnerGame | None = state.scene
        self.inner: Position | None = game.position_type(game.scenario, game.state) if game else None

    def copy(self) -> Self:
        """A shallow copy of the state, and a copy of the inner game. A host adds what it changes in place."""
        clone = copy(self)
        clone.state = copy(self.state)
        if self.inner:
            clone.set_inner(self.state.scene, self.inner.copy())
        return clone

    def set_inner(self, inner_game: InnerGame, inner: Position) -> None:
        self.state.scene, self.inner = inner_game.with_position(inner), inner


N = TypeVar("N", bound=HostPosition)


class HostRules(RuleSet[N]):
    """A host implements the `own_` methods, which are called while no inner game is open.

    Its `event_types` include `InnerGameClosed`, and each `InnerGame` that it opens with its `events_type`.
    """

    @abstractmethod
    def own_restore(self, scenario: Any, state: Any) -> N: ...

    @abstractmethod
    def own_decision(self, position: N) -> Decision: ...

    @abstractmethod
    def own_actors(self, position: N) -> list[str]: ...

    @abstractmethod
    def own_actions(self, position: N, actor: str | None) -> list[Action]: ...

    @abstractmethod
    def own_check(self, position: N, action: Action) -> None: ...

    @abstractmethod
    def own_odds(self, position: N, action: Action) -> Odds | None: ...

    @abstractmethod
    def own_resolve(self, position: N, action: Action, dice: Dice) -> Iterator[Event]: ...

    @abstractmethod
    def after_inner_game(self, position: N, inner_game: InnerGame, dice: Dice) -> Iterator[Event]:
        """The host's events that follow an inner game, which has just been closed in its final state."""

    @abstractmethod
    def own_chronicle(self, scenario: Any, events: Iterable[Event]) -> list[ChronicleEntry]:
        """`events` includes `InnerGame` and `InnerGameClosed`. An inner game keeps its own chronicle."""

    def own_view(self, position: N, side: str) -> N:
        """Hide the host's own secrets. Called even while an inner game is open, which it leaves as it is."""
        return position

    def own_events_seen_by(self, events: tuple[Event, ...], side: str) -> tuple[Event, ...]:
        """Hide the host's own events. It must keep each `InnerGame`, `InnerEvents` and `InnerGameClosed`."""
        return events

    def restore(self, scenario: Any, state: Any) -> N:
        if inner_game := state.scene:
            inner_game.rules.restore(inner_game.scenario, inner_game.state)
            cast = {inner_game.inner_side(side.id) for side in scenario.sides}
            if cast != {side.id for side in inner_game.scenario.sides}:
                raise ValueError(f"“{inner_game.scenario.title}” is not fought between this game’s two sides")
            if inner_game.state.outcome:
                raise ValueError(f"“{inner_game.scenario.title}” has ended, and yet is open")
        return self.own_restore(scenario, state)

    def check_beginning(self, state: HostState) -> None:
        if state.scene:
            raise ValueError("another game was open within it before it began")

    def recheck(self, valid: N, later: N) -> None:
        is_host_unchanged = replace(valid.state, scene=None) == replace(later.state, scene=None)
        before, inner = valid.inner, later.inner
        is_same_inner_game = before and inner and before.scenario is inner.scenario
        if is_host_unchanged and is_same_inner_game and inner and not inner.state.outcome:
            _rules(later).recheck(before, inner)
        else:
            super().recheck(valid, later)

    def decision(self, position: N) -> Decision:
        if position.inner is None:
            return self.own_decision(position)
        inner_game: InnerGame = position.state.scene
        decision = inner_game.rules.decision(position.inner)
        return decision._replace(side=inner_game.outer_side(decision.side))

    def actors(self, position: N) -> list[str]:
        return _rules(position).actors(position.inner) if position.inner else self.own_actors(position)

    def actions(self, position: N, actor: str | None) -> list[Action]:
        inner = position.inner
        return _rules(position).actions(inner, actor) if inner else self.own_actions(position, actor)

    def check(self, position: N, action: Action) -> None:
        if position.inner:
            _rules(position).check(position.inner, action)
        else:
            self.own_check(position, action)

    def odds(self, position: N, action: Action) -> Odds | None:
        inner = position.inner
        return _rules(position).odds(inner, action) if inner else self.own_odds(position, action)

    def resolve(self, position: N, action: Action, dice: Dice) -> Iterator[Event]:
        if position.inner is None:
            yield from self.own_resolve(position, action, dice)
            return
        after = position.inner.copy()
        yield from self.play_inside(
            position, after, _rules(position).resolve_with_story(after, action, dice), dice
        )

    def play_inside(
        self, position: N, after: Position, events: Iterable[Event], dice: Dice
    ) -> Iterator[Event]:
        """Apply events to `after`, a copy of the inner game, and close that game if they end it."""
        inner_game: InnerGame = position.state.scene
        yield inner_game.events_type(events=apply_events(after, events), cast=inner_game.cast)
        if after.state.outcome:
            yield InnerGameClosed()
            yield from self.after_inner_game(position, inner_game.with_position(after), dice)

    def write_chronicle(self, scenario: Any, events: Iterable[Event]) -> list[ChronicleEntry]:
        return self.own_chronicle(scenario, (event for event in events if not isinstance(event, InnerEvents)))

    def view(self, position: N, side: str) -> N:
        seen = self.own_view(position, side)
        if seen.inner:
            inner_game: InnerGame = seen.state.scene
            inner = inner_game.rules.view(seen.inner, inner_game.inner_side(side))
            if inner is not seen.inner:
                seen = copy(seen)
                seen.state = copy(seen.state)
                seen.set_inner(inner_game, inner)
        return seen

    def events_seen_by(self, events: tuple[Event, ...], side: str) -> tuple[Event, ...]:
        seen = self.own_events_seen_by(events, side)
        return tuple(
            event.seen_by(side) if isinstance(event, InnerGame | InnerEvents) else event for event in seen
        )


def _rules(position: HostPosition) -> RuleSet[Any]:
    inner_game: InnerGame = position.state.scene
    return inner_game.rules


def nested_positions(position: Position) -> Iterator[Position]:
    """A position, and each game that is open inside it, from the outside in."""
    yield position
    if position.inner:
        yield from nested_positions(position.inner)


def nested_turns(position: Position) -> tuple[int, ...]:
    """The turn of each of the `nested_positions`."""
    turn = (position.state.turn,)
    return turn + nested_turns(position.inner) if position.inner else turn
