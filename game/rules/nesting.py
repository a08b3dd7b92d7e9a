"""A game within a game: one rule set hosts another, under one history.

The host yields a `InnerGame` to open the inner game. From then on every question goes to the inner rules,
until that game ends and the host's `aftermath` says what comes of it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any, ClassVar, Self, TypeVar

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


class InnerEvents(Event, frozen=True, kw_only=True):
    """All that one action led to in the inner game. Each rule set's own kind says what `events` may be."""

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
        if position.inner is None or position.state.scene.within is not type(self):
            raise ValueError(f"no game by the {self.rule_set.name} rules is open")
        apply_events(position.inner, self.events)

    def seen_by(self, side: str) -> Self:
        return replace(self, events=self.rule_set.events_seen_by(self.events, self.cast.get(side, side)))


class CarryOver(ABC):
    """How a host changes the forces of a game before it begins, and reads what came of it."""

    piece_fields: ClassVar[tuple[str, str]]  # where the scenario keeps each side's pieces
    terms: ClassVar[tuple[str, str]]  # what these rules call attack and armour

    @abstractmethod
    def armed(self, piece: Any, attack: int, armour: int) -> Any:
        """The piece with so much more attack and armour."""

    @abstractmethod
    def lost(self, state: Any) -> Iterable[str]:
        """The ids of the pieces that were lost."""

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
        """Those that a side can end the game holding."""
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
    within: ClassVar[type[InnerEvents]]
    position_type: ClassVar[Any]  # made from a scenario and a state
    carry_over: ClassVar["CarryOver"]
    scenario: Any
    state: Any
    cast: dict[str, str] = {}  # noqa: RUF012  (the inner id of each outer side, where the two differ)

    @classmethod
    def opening(cls, scenario: Scenario, cast: dict[str, str] | None = None) -> Self:
        return cls(scenario=scenario, state=cls.within.rule_set.opening(scenario).state, cast=cast or {})

    @property
    def rules(self) -> RuleSet[Any]:
        return self.within.rule_set

    def position(self) -> Position:
        """A position that can be changed without changing this scene."""
        position: Position = self.position_type(self.scenario, self.state)
        return position.copy()

    def showing(self, inner: Position) -> Self:
        return replace(self, scenario=inner.scenario, state=inner.state)

    def inner_side(self, side: str) -> str:
        return self.cast.get(side, side)

    def outer_side(self, side: str) -> str:
        return next((outer for outer, inner in self.cast.items() if inner == side), side)

    def apply(self, position: "HostPosition") -> None:
        position.hold(self, self.position())

    def seen_by(self, side: str) -> Self:
        return self.showing(self.rules.view(self.position(), self.inner_side(side)))


class Closed(Event, frozen=True, tag="closed"):
    reveals = True

    def apply(self, position: "HostPosition") -> None:
        position.state.scene = position.inner = None


class HostState(State, kw_only=True):
    scene: Any = None  # each host says which kinds of Scene


class HostPosition(Position):
    """The position of a host. `inner` is the open game, whose state is the very one in `state.scene`."""

    state: HostState

    def __init__(self, scenario: Any, state: Any) -> None:
        self.scenario, self.state = scenario, state
        scene: InnerGame | None = state.scene
        self.inner: Position | None = scene.position_type(scene.scenario, scene.state) if scene else None

    def copy(self) -> Self:
        """A shallow copy of the state, and a copy of the inner game. A host adds what it changes in place."""
        twin = copy(self)
        twin.state = copy(self.state)
        if self.inner:
            twin.hold(self.state.scene, self.inner.copy())
        return twin

    def hold(self, scene: InnerGame, inner: Position) -> None:
        self.state.scene, self.inner = scene.showing(inner), inner


N = TypeVar("N", bound=HostPosition)


class HostRules(RuleSet[N]):
    """A host answers the `own_` questions, which are asked only while no inner game is open.

    Its `event_types` include `Closed`, and each kind of `InnerGame` that it opens with that kind's `within`.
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
    def aftermath(self, position: N, scene: InnerGame, dice: Dice) -> Iterator[Event]:
        """What comes of an inner game, given as it ended. It has just been closed."""

    @abstractmethod
    def own_chronicle(self, scenario: Any, events: Iterable[Event]) -> list[ChronicleEntry]:
        """It is given each `InnerGame` and `Closed` too. An inner game keeps its own chronicle."""

    def own_view(self, position: N, side: str) -> N:
        """Asked even while an inner game is open, which it leaves as it is."""
        return position

    def own_events_seen_by(self, events: tuple[Event, ...], side: str) -> tuple[Event, ...]:
        """It lets each `InnerGame`, `InnerEvents` and `Closed` pass."""
        return events

    def restore(self, scenario: Any, state: Any) -> N:
        if scene := state.scene:
            scene.rules.restore(scene.scenario, scene.state)
            cast = {scene.inner_side(side.id) for side in scenario.sides}
            if cast != {side.id for side in scene.scenario.sides}:
                raise ValueError(f"“{scene.scenario.title}” is not fought between this game’s two sides")
            if scene.state.outcome:
                raise ValueError(f"“{scene.scenario.title}” has ended, and yet is open")
        return self.own_restore(scenario, state)

    def check_beginning(self, state: HostState) -> None:
        if state.scene:
            raise ValueError("another game was open within it before it began")

    def recheck(self, sound: N, later: N) -> None:
        is_host_unchanged = replace(sound.state, scene=None) == replace(later.state, scene=None)
        before, inner = sound.inner, later.inner
        if (
            is_host_unchanged
            and before
            and inner
            and before.scenario is inner.scenario
            and not inner.state.outcome
        ):
            _rules(later).recheck(before, inner)
        else:
            super().recheck(sound, later)

    def decision(self, position: N) -> Decision:
        if position.inner is None:
            return self.own_decision(position)
        scene: InnerGame = position.state.scene
        decision = scene.rules.decision(position.inner)
        return decision._replace(side=scene.outer_side(decision.side))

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
        scene: InnerGame = position.state.scene
        trial = position.inner.copy()
        yield scene.within(
            events=apply_events(trial, scene.rules.resolve(trial, action, dice)), cast=scene.cast
        )
        if trial.state.outcome:
            yield Closed()
            yield from self.aftermath(position, scene.showing(trial), dice)

    def chronicle(self, scenario: Any, events: Iterable[Event]) -> list[ChronicleEntry]:
        return self.own_chronicle(scenario, (event for event in events if not isinstance(event, InnerEvents)))

    def view(self, position: N, side: str) -> N:
        seen = self.own_view(position, side)
        if seen.inner:
            scene: InnerGame = seen.state.scene
            inner = scene.rules.view(seen.inner, scene.inner_side(side))
            if inner is not seen.inner:
                seen = copy(seen)
                seen.state = copy(seen.state)
                seen.hold(scene, inner)
        return seen

    def events_seen_by(self, events: tuple[Event, ...], side: str) -> tuple[Event, ...]:
        seen = self.own_events_seen_by(events, side)
        return tuple(
            event.seen_by(side) if isinstance(event, InnerGame | InnerEvents) else event for event in seen
        )


def _rules(position: HostPosition) -> RuleSet[Any]:
    scene: InnerGame = position.state.scene
    return scene.rules


def layers(position: Position) -> Iterator[Position]:
    """A position, and each game that is open inside it, from the outside in."""
    yield position
    if isinstance(position, HostPosition) and position.inner:
        yield from layers(position.inner)
