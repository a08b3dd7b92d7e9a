"""`StoryRules`: what a story can turn on under one rule set. Each has its own in `rules/NAME/story.py`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

from game.rules.board import Board
from game.rules.hexes import Hex, distance
from game.rules.story_entries import Effect, Trigger

# The names of the places and areas that each hex is in.
PlacesAt = Mapping[Hex, tuple[str, ...]]
# A gate or a bridge is known by the name of any place no more than this many hexes away.
_NEAR = 1


class Happening(NamedTuple):
    """Something that may set off a story event."""

    kind: Trigger
    name: str = ""  # of the piece that arrives or falls, or else of the place
    side: str = ""
    hex: Hex | None = None
    is_named: bool = False  # whether the piece is a leader or a hero
    who: str = ""  # the piece that enters
    aliases: tuple[str, ...] = ()  # other names of the place


class Piece(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def side(self) -> str: ...


class NamedPiece(NamedTuple):
    """A `Piece`, for rules whose own pieces do not know their side."""

    name: str
    side: str


class StoryRules:
    """As it stands, it serves a rule set of which nothing is known but its turns."""

    triggers: ClassVar[tuple[Trigger, ...]] = ("turn",)
    effects: ClassVar[tuple[Effect, ...]] = ("ends",)
    has_player_turns: ClassVar[bool] = False  # whether `read` gives a `turn` for the second side
    secret_triggers: ClassVar[Mapping[Trigger, int]] = {}  # and the seat of the one side that sees each
    event_types: ClassVar[frozenset[type]] = frozenset()  # exactly those that `read` is given

    def read(self, position: Any, event: Any, places: PlacesAt) -> Iterable[Happening]:
        """What an event that has just been applied amounts to. Only `places` count as being entered."""
        return ()

    def last_turn(self, scenario: Any) -> int | None:
        return None

    def pieces(self, scenario: Any) -> Iterable[Piece]:
        """All that may take part."""
        return ()

    def fallen(self, position: Any) -> Iterable[Piece]:
        return ()

    def alive(self, position: Any) -> Iterable[Piece]:
        """Those that have not been lost, whether in play or yet to come."""
        return ()

    def losses(self, position: Any, side: str) -> int:
        return sum(piece.side == side for piece in self.fallen(position))

    def endings(self, scenario: Any) -> Iterable[str]:
        """The titles of the endings that the rules themselves choose among, if they do."""
        return ()

    def ending(self, position: Any) -> str:
        """The title of the one that was reached."""
        return ""

    def subjects(self, scenario: Any, trigger: Trigger) -> Mapping[str, str]:
        """Each name that a trigger can take, and the side that it must belong to, if any."""
        if trigger not in ("arrives", "falls"):
            return dict.fromkeys(self.places(scenario) if trigger == "enters" else (), "")
        sides: dict[str, str] = {}
        for piece in self.pieces(scenario):
            sides[piece.name] = piece.side if sides.get(piece.name, piece.side) == piece.side else ""
        return sides

    def places(self, scenario: Any) -> Mapping[str, Sequence[Hex]]:
        """The hexes of all that can be entered."""
        board: Board = scenario.board
        return board.named_hexes


def entered(path: Sequence[Hex], places: PlacesAt) -> Iterator[tuple[str, Hex]]:
    """Each place that a path comes into from outside. A path of one hex comes from off the map."""
    inside = places.get(path[0], ()) if len(path) > 1 else ()
    for hex in path[len(path) > 1 :]:
        names = places.get(hex, ())
        for name in names:
            if name not in inside:
                yield name, hex
        inside = names


def names_near(board: Board, *hexes: Hex) -> tuple[str, ...]:
    """The places at or beside some hexes, the nearest first."""
    away = {place.name: min(distance(place.hex, hex) for hex in hexes) for place in board.places}
    return tuple(sorted((name for name in away if away[name] <= _NEAR), key=away.__getitem__))


def gave_way(board: Board, side: str, unnamed: str, *hexes: Hex) -> Happening:
    """A gate, a wall or a bridge is broken, by `side`."""
    name, *aliases = names_near(board, *hexes) or (unnamed,)
    return Happening("gives", name, side, hexes[0], aliases=tuple(aliases))
