"""Analyses a board for the painters: what lies beyond its edge, what is underground, and how high it is."""

from collections import deque
from collections.abc import Collection, Iterator
from functools import cached_property

from pygame import Color, FRect, Vector2

from game.content.battlefield_art import BattlefieldStyle, style_of
from game.rules.board import OFF_MAP, Board
from game.rules.hexes import Hex, neighbours
from game.rules.terrains import MASONRY
from game.ui.map import geometry
from game.ui.map.paint.city.plan import CityPlan

OPEN_AIR = frozenset({"clear", "village", "woods", "slope", "court", "dike"})
FLOORS = frozenset({"floor", "pillar", "tomb", "daylight"})
CLOSED = frozenset({"rock", "chasm", "fissure", "water", "sky"})
ROUTES = frozenset({"stream", "road", "dike"})
HIGH_GROUND = MASONRY | {"slope", "rock", "court", "stair", "floor"}
# How many hexes of scenery are imagined beyond each edge, so that the picture fills its frame.
SURROUND = 2
# Rock stays mountain until it is this many hexes nearer to a hall than to the open air, or twice as near.
MOUNTAIN_BELT = 3


def _rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue, _ = Color(colour)
    return red, green, blue


class Land:
    def __init__(self, board: Board) -> None:
        self.board = board.as_painted
        self.layout = board.layout
        colours = {own.name: _rgb(own.colour) for own in board.own_terrains if own.colour}
        tinted = board.terrain.items() if colours else ()
        # The hexes of the map's own terrains that have a colour.
        self.tints = {hex: colours[name] for hex, name in tinted if name in colours}

    @cached_property
    def bounds(self) -> FRect:
        return geometry.bounds(self.board)

    @cached_property
    def terrain(self) -> dict[Hex, str]:
        """The board's terrain, with that of each edge carried on outwards."""
        rows = [line.split() or [OFF_MAP] for line in self.board.rows]
        terrain = {}
        for row in range(-SURROUND, len(rows) + SURROUND):
            edge_row = min(max(row, 0), len(rows) - 1)
            names = rows[edge_row]
            for col in range(-SURROUND, len(names) + SURROUND):
                edge_col = min(max(col, 0), len(names) - 1)
                is_beyond = (col, row) != (edge_col, edge_row)
                stays = is_beyond and not self.style and self._runs_along(self.layout.hex(edge_col, edge_row))
                terrain[self.layout.hex(col, row)] = "clear" if stays else names[edge_col]
        return terrain

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(self.board.terrain.values())

    @property
    def is_close_up(self) -> bool:
        """Whether a hex is a man's width, as it must be where one pillar fills it."""
        return "pillar" in self.kinds or self.style is not None

    @cached_property
    def style(self) -> BattlefieldStyle | None:
        """None unless the map is painted as a battlefield."""
        return None if self.is_section else style_of(self.board)

    @property
    def is_section(self) -> bool:
        """Whether the map is a cross-section, seen from the side. Floors need level rows of hexes."""
        return "sky" in self.kinds and self.layout.axis == "y"

    @property
    def is_city(self) -> bool:
        return self.board.style == "city" and not self.is_section

    @cached_property
    def city(self) -> CityPlan:
        return CityPlan(self.board)

    def is_spur(self, hex: Hex) -> bool:
        """Whether a hex is part of a row of rock that is painted as a city's prow, in the open air."""
        return self.is_city and hex in self.city.spurs

    def __getitem__(self, hex: Hex) -> str:
        return self.terrain.get(hex, OFF_MAP)

    def centre(self, hex: Hex) -> Vector2:
        return geometry.centre(self.layout, hex)

    def corners(self, hex: Hex) -> list[Vector2]:
        return geometry.corners(self.layout, hex)

    def terrain_at(self, point: Vector2) -> str:
        return self[geometry.hex_at(self.layout, point)]

    def side(self, a: Hex, b: Hex) -> str | None:
        """The kind of the hexside between two hexes, if it is marked."""
        side = self.board.sides.get((a, b))
        return side.kind if side else None

    def beside(self, hex: Hex, terrains: Collection[str]) -> list[Hex]:
        return [other for other in neighbours(hex) if self[other] in terrains]

    def within(self, area: FRect) -> Iterator[Hex]:
        """Every hex whose centre is in an area, and a few around."""
        left, top = self.layout.cell(geometry.hex_at(self.layout, Vector2(area.topleft)))
        right, foot = self.layout.cell(geometry.hex_at(self.layout, Vector2(area.bottomright)))
        for row in range(top, foot + 1):
            for col in range(left, right + 1):
                if (hex := self.layout.hex(col, row)) in self.terrain:
                    yield hex

    @cached_property
    def underground(self) -> frozenset[Hex]:
        """Floors, and what is nearer to a floor than to the open air."""
        floors = [hex for hex, name in self.terrain.items() if name in FLOORS and not self.is_spur(hex)]
        if not floors:
            return frozenset()
        indoors = self._steps_from(floors)
        outdoors = self._steps_from([hex for hex, name in self.terrain.items() if name in OPEN_AIR])

        def is_covered(hex: Hex) -> bool:
            steps, from_daylight = indoors[hex], outdoors.get(hex, len(indoors))
            if self[hex] == "rock":
                return steps == 1 or steps + min(steps, MOUNTAIN_BELT) < from_daylight
            return steps < from_daylight

        return frozenset(hex for hex in indoors if is_covered(hex) and not self.is_spur(hex))

    @cached_property
    def heights(self) -> dict[Hex, int]:
        """The ground is taken to rise by one with each step from the lowland."""
        return self._steps_from([hex for hex in self.terrain if not self._is_high(hex)])

    @cached_property
    def rock_depths(self) -> dict[Hex, int]:
        """Steps from each hex to the nearest that is not mountain. Empty if there is none."""
        starts = [hex for hex, name in self.terrain.items() if name != "rock" or hex in self.underground]
        return self._steps_from(starts)

    @cached_property
    def stronghold(self) -> Vector2 | None:
        """The middle of all the masonry, if there is any."""
        walls = [self.centre(hex) for hex, name in self.terrain.items() if name in MASONRY]
        return sum(walls, Vector2()) / len(walls) if walls else None

    def _runs_along(self, hex: Hex) -> bool:
        """Whether a route passes through a hex without ending there, and so does not leave the map by it."""
        name = self.board.terrain.get(hex)
        return name in ROUTES and sum(self.board.terrain.get(other) == name for other in neighbours(hex)) > 1

    def _is_high(self, hex: Hex) -> bool:
        if self[hex] == "road":
            return len(self.beside(hex, HIGH_GROUND)) >= 3
        return self[hex] in HIGH_GROUND

    def _steps_from(self, starts: list[Hex]) -> dict[Hex, int]:
        steps = dict.fromkeys(starts, 0)
        queue = deque(starts)
        while queue:
            hex = queue.popleft()
            for other in neighbours(hex):
                if other not in steps and other in self.terrain:
                    steps[other] = steps[hex] + 1
                    queue.append(other)
        return steps
