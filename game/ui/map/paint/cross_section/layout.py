"""Analyses the hexes of a cross-section into a skyline, rooms and flights of stairs."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from pygame import FRect, Vector2

from game.rules.hexes import Hex, neighbours
from game.ui.map.geometry import ROOT3
from game.ui.map.paint.shapes import Points, jagged, rng_for
from game.ui.map.paint.terrain_layout import CLOSED, OPEN_AIR, Land

HALF = ROOT3 / 2
# From a hex's centre down to the floor on which one stands in it, and up to the floor of the row above.
FOOTING = Vector2(0, 0.6)
HEADROOM = 0.9
# The skyline is smooth at the level of the plain, and at its most broken this far above it.
CRAG_HEIGHT = 9


class Room(NamedTuple):
    box: FRect
    hexes: tuple[Hex, ...]
    terrain: str


class SectionLayout:
    def __init__(self, land: Land) -> None:
        self.land = land
        self.walkable = {hex: name for hex, name in land.board.terrain.items() if name not in CLOSED}
        self.indoors = {hex: name for hex, name in self.walkable.items() if name not in OPEN_AIR}

    def foot(self, hex: Hex) -> Vector2:
        return self.land.centre(hex) + FOOTING

    @cached_property
    def _tops(self) -> dict[int, float]:
        """The level of the ground in each half column, from west to east."""
        centres = [(self.land.centre(hex), name) for hex, name in self.land.terrain.items()]
        tops = dict.fromkeys(sorted({round(at.x / HALF) for at, _ in centres}), self.land.bounds.bottom)
        for at, name in centres:
            if name != "sky" and name not in OPEN_AIR:
                column = round(at.x / HALF)
                tops[column] = min(tops[column], at.y - HEADROOM)
        # Neighbouring half columns hold different rows, so even level ground would be a zigzag.
        tops = {i: min(y, (tops.get(i - 1, y) + tops.get(i + 1, y)) / 2) for i, y in tops.items()}
        # High up, the steps between rows are worn down too, and summits are left standing.
        highland = max(tops.values()) - CRAG_HEIGHT

        def worn(i: int) -> float:
            near = [tops.get(j, tops[i]) for j in range(i - 2, i + 3)]
            is_summit = tops[i] < min(near[:2] + near[3:])
            return tops[i] if is_summit or tops[i] > highland else (sum(near) + sum(near[1:4])) / 8

        return {i: worn(i) for i in tops}

    def surface(self, x: float) -> float:
        """The level of the ground, without its crags."""
        column, share = divmod(x / HALF, 1)
        west, east = (self._tops.get(int(column) + i, self.plain) for i in (0, 1))
        return west + (east - west) * share

    @cached_property
    def plain(self) -> float:
        """The level of the lowest ground."""
        return max(self._tops.values())

    @cached_property
    def summit(self) -> float:
        return min(self._tops.values())

    @cached_property
    def skyline(self) -> Points:
        rng, line = rng_for("skyline"), []
        points = [Vector2(i * HALF, y) for i, y in self._tops.items()]
        for a, b in pairwise(points):
            roughness = min(1, (self.plain - max(a.y, b.y)) / CRAG_HEIGHT)
            line += jagged(rng, [a, b], 0.02 + 0.24 * roughness, 2)[:-1]
        return [*line, points[-1]]

    @cached_property
    def peaks(self) -> Points:
        """The points of the ground that are higher than all near them."""
        return [
            Vector2(i * HALF, y)
            for i, y in self._tops.items()
            if y < self.plain - 3
            and min(range(i - 5, i + 6), key=lambda j: self._tops.get(j, self.plain)) == i
        ]

    @cached_property
    def rooms(self) -> list[Room]:
        """Wherever one terrain is more than a row high. Rows of much the same width make one room."""
        rooms: dict[Hex, Room] = {}
        for run in self._runs():
            first, last = run[0], run[-1]
            west = self.land.centre(first).x - HALF * (1 + self._is_same_room(first, 2))
            east = self.land.centre(last).x + HALF * (1 + self._is_same_room(last, 1))
            box = FRect(west, self.land.centre(first).y - HEADROOM, east - west, 1.5)
            overhead = (other for hex in run for other in neighbours(hex)[4:])
            above = next((rooms[other] for other in overhead if other in rooms), None)
            if above and box.union(above.box).w < min(box.w, above.box.w) + 2.5 * HALF:
                box, run = box.union(above.box), [*above.hexes, *run]
            rooms |= dict.fromkeys(run, Room(box, tuple(run), self.land[first]))
        return list({room.hexes: room for room in rooms.values()}.values())

    @cached_property
    def room_at(self) -> dict[Hex, Room]:
        return {hex: room for room in self.rooms for hex in room.hexes}

    @cached_property
    def _room_hexes(self) -> dict[Hex, None]:
        level = {hex: name for hex, name in self.indoors.items() if name not in ("stair", "bridge")}

        def is_in_room(hex: Hex) -> bool:
            around = neighbours(hex)
            return any(level.get(around[i - 1]) == level.get(around[i]) == level[hex] for i in range(6))

        return dict.fromkeys(filter(is_in_room, level))

    def _is_same_room(self, hex: Hex, side: int) -> bool:
        other = neighbours(hex)[side]
        return other in self._room_hexes and self.land[other] == self.land[hex]

    def _runs(self) -> Iterator[list[Hex]]:
        """The rooms' rows, from the top down and each from west to east."""
        for hex in self._room_hexes:
            if not self._is_same_room(hex, 3):
                run = [hex]
                while self._is_same_room(run[-1], 0):
                    run.append(neighbours(run[-1])[0])
                yield run

    @cached_property
    def flights(self) -> list[tuple[Hex, Hex]]:
        """The steps between rows, each as its upper hex and its lower. A fork to one floor is drawn once."""
        flights = []
        for upper in self.walkable:
            for side, other_side in ((1, 2), (2, 1)):
                lower = neighbours(upper)[side]
                is_one_room = upper in self.room_at and lower in self.room_at[upper].hexes
                if is_one_room or lower not in self.walkable:
                    continue
                other_lower, other_upper = neighbours(upper)[other_side], neighbours(lower)[other_side + 3]
                if other_lower in self.walkable and not self._is_preferred(neighbours(upper), side + 3):
                    continue
                if other_upper in self.walkable and not self._is_preferred(neighbours(lower), side):
                    continue
                flights.append((upper, lower))
        return flights

    def _is_preferred(self, around: tuple[Hex, ...], side: int) -> bool:
        """Whether a stair that forks is drawn in line with its next hex in that direction, not its twin's."""
        twin = {1: 2, 2: 1, 4: 5, 5: 4}[side]
        goes_on, twin_goes_on = around[side] in self.walkable, around[twin] in self.walkable
        return goes_on if goes_on != twin_goes_on else side in (1, 4)
