"""Skirmish terrain: movement costs, chasms and lines of sight."""

from typing import NamedTuple

from game.rules.board import MASONRY, Board
from game.rules.hex_lines import trace
from game.rules.hexes import Hex, distance, neighbours
from game.rules.pathfinding import cheapest

SOLID = frozenset({"rock", "pillar", *MASONRY})
CHASMS = frozenset({"chasm", "fissure", "sky"})
# Nobody stands on these, but lines pass over them.
LOW = frozenset({"tomb", "water"})
ROUGH = frozenset({"woods", "stream", "rubble", "dike"})
ROUGH_COST = 2
# How far a missile that meets nothing flies.
_FLIGHT = 40

Line = tuple[Hex, ...]


class Obstacles(NamedTuple):
    """What play has done to the board."""

    shut: tuple[tuple[Hex, Hex], ...] = ()  # the hexsides of shut doors
    walls: tuple[Hex, ...] = ()
    broken: tuple[Hex, ...] = ()  # bridge hexes


class Ground:
    """Never changes, so that every position with the same obstacles can share its caches."""

    def __init__(self, board: Board, obstacles: Obstacles) -> None:
        changes = dict.fromkeys(obstacles.walls, "rock") | dict.fromkeys(obstacles.broken, "chasm")
        self.terrain = board.terrain | changes
        self._shut = frozenset(pair for side in obstacles.shut for pair in (side, side[::-1]))
        closed = SOLID | CHASMS | LOW
        passable = ((hex, name) for hex, name in self.terrain.items() if name not in closed)
        self.floor = {hex: ROUGH_COST if name in ROUGH else 1 for hex, name in passable}
        self._exits: dict[Hex, tuple[tuple[Hex, int], ...]] = {}
        self._lines: dict[tuple[Hex, Hex], tuple[Line, ...]] = {}
        self._distances: dict[tuple[Hex, ...], dict[Hex, int]] = {}

    def is_solid(self, hex: Hex) -> bool:
        return self.terrain.get(hex, "rock") in SOLID

    def is_chasm(self, hex: Hex) -> bool:
        return self.terrain.get(hex) in CHASMS

    def is_open(self, a: Hex, b: Hex) -> bool:
        """Whether no shut door stands between two neighbours."""
        return (a, b) not in self._shut

    def touches(self, a: Hex, b: Hex) -> bool:
        return b in neighbours(a) and (a, b) not in self._shut

    def exits(self, hex: Hex) -> tuple[tuple[Hex, int], ...]:
        """Each hex that can be stepped into from this one, and the MA that it costs."""
        exits = self._exits.get(hex)
        if exits is None:
            exits = self._exits[hex] = tuple(
                (to, self.floor[to]) for to in neighbours(hex) if to in self.floor and self.is_open(hex, to)
            )
        return exits

    def brinks(self, hex: Hex) -> list[Hex]:
        """The chasm hexes that a figure here could fall into."""
        return [to for to in neighbours(hex) if self.is_chasm(to) and self.is_open(hex, to)]

    def lines(self, start: Hex, end: Hex) -> tuple[Line, ...]:
        """The clear lines from one hex to another, both included: none, one, or two along a hexside."""
        lines = self._lines.get((start, end))
        if lines is None:
            traced = map(self.until_blocked, trace(start, end))
            lines = self._lines[start, end] = tuple(line for line in traced if line[-1] == end)
        return lines

    def onward(self, line: Line) -> Line:
        """A line carried straight on past its end, until something solid stops it."""
        start, end = line[0], line[-1]
        times = _FLIGHT // distance(start, end) + 1
        far = Hex(start.q + times * (end.q - start.q), start.r + times * (end.r - start.r))
        longer = next(path for path in trace(start, far) if tuple(path[: len(line)]) == line)
        return self.until_blocked(longer)

    def distances(self, goals: tuple[Hex, ...]) -> dict[Hex, int]:
        """The MA between each hex and the nearest goal, with nobody in the way."""
        if goals not in self._distances:
            self._distances[goals] = cheapest(goals, self.exits).cost
        return self._distances[goals]

    def until_blocked(self, line: list[Hex]) -> Line:
        """As much of a line as comes before anything solid or a shut door."""
        for index in range(1, len(line)):
            if self.is_solid(line[index]) or (line[index - 1], line[index]) in self._shut:
                return tuple(line[:index])
        return tuple(line)
