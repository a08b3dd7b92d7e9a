"""`MapTools`: the interface by which a rule set supplies sight, threats and the order of battle."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import ClassVar, Generic, Literal, NamedTuple

from pygame import Surface

from game.rules.hexes import Hex
from game.rules.rule_set import P

# How a zone is drawn. Each has a pattern of its own as well as a colour.
ZoneStyle = Literal["hidden", "covered", "lit", "dim", "reach", "strike", "shot", "rumour"]


class Zone(NamedTuple):
    """Some hexes, and what they have in common. `who` names the pieces that put a hex among them."""

    look: ZoneStyle
    label: str
    holds: Callable[[Hex], bool]
    who: Mapping[Hex, Sequence[str]] = {}


def threat(look: ZoneStyle, label: str, who: Mapping[Hex, Sequence[str]]) -> Zone:
    return Zone(look, label, who.__contains__, who)


def close_threats(reached: Mapping[Hex, Sequence[str]], struck: Mapping[Hex, Sequence[str]]) -> list[Zone]:
    """Blows are marked only beyond the reach of a move, which is marked already."""
    beyond = Zone("strike", "Enemy can attack", lambda hex: hex in struck and hex not in reached, struck)
    return [threat("reach", "Enemy can reach", reached), beyond]


class Sightline(NamedTuple):
    """The hexes from an eye to what it looks at. `stop` is the first that it does not get past."""

    hexes: tuple[Hex, ...]
    words: str
    stop: Hex | None = None
    hindrances: tuple[Hex, ...] = ()  # where there is cover, or someone in the way
    is_straight: bool = True


class ForceRow(NamedTuple):
    """A piece in the order of battle. `picture` is given a size in pixels."""

    side: str
    section: str
    name: str
    state: str
    picture: Callable[[int], Surface]
    hex: Hex | None = None


PRESENT, COMING, GONE = SECTIONS = "In the field", "Yet to come", "Lost or gone"


class MapTools(ABC, Generic[P]):
    """Made for one position, which holds only what `side` may know."""

    sight_tip: ClassVar[str] = "What can be seen from a hex, and what is in the way."
    threat_tip: ClassVar[str] = "Where the enemy can next move, strike and shoot, as things stand."

    def __init__(self, position: P, side: str) -> None:
        self.position, self.side = position, side
        self.enemy = position.scenario.enemy(side)

    def can_look_from(self, hex: Hex) -> bool:
        return hex in self.position.scenario.board.terrain

    @abstractmethod
    def sight(self, eye: Hex) -> list[Zone]: ...

    @abstractmethod
    def line(self, eye: Hex, to: Hex) -> Sightline: ...

    @abstractmethod
    def threats(self) -> list[Zone]: ...

    @abstractmethod
    def rows(self) -> Iterator[ForceRow]: ...

    def arrival(self, name: str, turn: int, area: str, hex: Hex) -> str:
        """When and where a piece is to come."""
        when = f"Turn {turn}" if turn >= self.position.state.turn else f"Due since turn {turn}"
        when = "If called" if self.position.awaits_story(name) else when
        where = self.position.scenario.board.name(hex)
        return f"{when} · {area}, at {where}" if area else f"{when} · at {where}"


def distance_text(steps: int) -> str:
    return f"{steps} {'hex' if steps == 1 else 'hexes'} off"
