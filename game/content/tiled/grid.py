"""Tiled's pixel geometry: where it draws each hex and each corner."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import dist

from game.rules.hexes import Hex, Layout, neighbours

Point = tuple[float, float]
# A corner is known by the three hexes that meet at it, so the two ends of a side have two hexes in common.
Corner = frozenset[Hex]


@dataclass(frozen=True)
class Grid:
    """`width` and `height` are a hex's, in even pixels; `side` is Tiled's "tile side length"."""

    layout: Layout
    columns: int
    rows: int
    width: int
    height: int
    side: int
    origin: Point = (0, 0)
    first: tuple[int, int] = (0, 0)  # Tiled's column and row for hex 0,0

    def cropped(self, first: tuple[int, int], columns: int, rows: int) -> "Grid":
        """The part of an infinite map that becomes the board. Every hex keeps its place and neighbours."""
        layout, (across, down) = self.layout, self.pitch
        if first[layout.axis == "y"] % 2:
            layout = Layout(layout.axis, "even" if layout.index == "odd" else "odd")
        origin = first[0] * across, first[1] * down
        return replace(self, layout=layout, columns=columns, rows=rows, origin=origin, first=first)

    def name(self, hex: Hex) -> str:
        """A hex as the author finds it in Tiled."""
        col, row = self.layout.cell(hex)
        return f"{col + self.first[0]},{row + self.first[1]}"

    def at_hex(self, point: Point) -> str:
        return f"at hex {self.name(self.hex_at(point))}"

    @property
    def reach(self) -> float:
        """How far from a corner a point may be and still snap to it."""
        return self.side / 3

    def spans(self, hex: Hex) -> bool:
        col, row = self.layout.cell(hex)
        return 0 <= col < self.columns and 0 <= row < self.rows

    def centre(self, hex: Hex) -> Point:
        """The middle of a hex, on the map or not.

        >>> Grid(Layout("y", "odd"), 8, 6, 56, 64, 32).centre(Hex(0, 1))
        (56.0, 80.0)
        """
        col, row = self.layout.cell(hex)
        across, down = self.pitch
        x = self.origin[0] + col * across + self.width / 2
        y = self.origin[1] + row * down + self.height / 2
        odd = self.layout.index == "odd"
        if self.layout.axis == "y":
            return x + (self.width / 2 if row % 2 == odd else 0), y
        return x, y + (self.height / 2 if col % 2 == odd else 0)

    def corners(self, hex: Hex) -> dict[Corner, Point]:
        x, y = self.centre(hex)
        w, h, s = self.width / 2, self.height / 2, self.side / 2
        spokes: tuple[Point, ...]
        if self.layout.axis == "y":
            spokes = ((w, -s), (w, s), (0, h), (-w, s), (-w, -s), (0, -h))
        else:
            spokes = ((w, 0), (s, h), (-s, h), (-w, 0), (-s, -h), (s, -h))
        around = neighbours(hex)
        return {
            frozenset((hex, around[i - 1], around[i])): (x + dx, y + dy) for i, (dx, dy) in enumerate(spokes)
        }

    def hex_at(self, point: Point) -> Hex:
        """The hex whose outline holds a point, on the map or not."""
        guess = self.layout.hex(*self._cell_near(point))
        if self.relative_distance(guess, point) < 1:
            return guess
        return min((guess, *neighbours(guess)), key=lambda hex: self.relative_distance(hex, point))

    def nearest_corner(self, hex: Hex, point: Point) -> tuple[Corner, float]:
        """A corner of the hex that holds a point, and how many pixels away it is."""
        corner, spot = min(self.corners(hex).items(), key=lambda item: dist(item[1], point))
        return corner, dist(spot, point)

    def box_around(self, points: tuple[Point, ...]) -> tuple[range, range]:
        """Columns and rows that take in every hex of the map whose centre is in the box round some points."""
        cols, rows = zip(*map(self._cell_near, points), strict=True)
        return (
            range(max(min(cols) - 1, 0), min(max(cols) + 2, self.columns)),
            range(max(min(rows) - 1, 0), min(max(rows) + 2, self.rows)),
        )

    @cached_property
    def pitch(self) -> tuple[int, int]:
        """Pixels from one column to the next, and from one row to the next."""
        if self.layout.axis == "y":
            return self.width, (self.height - self.side) // 2 + self.side
        return (self.width - self.side) // 2 + self.side, self.height

    def _cell_near(self, point: Point) -> tuple[int, int]:
        across, down = self.pitch
        return int((point[0] - self.origin[0]) // across), int((point[1] - self.origin[1]) // down)

    def relative_distance(self, hex: Hex, point: Point) -> float:
        """0 at a hex's centre and 1 all round its outline, however squashed the hex is."""
        x, y = self.centre(hex)
        dx, dy = abs(point[0] - x) * 2 / self.width, abs(point[1] - y) * 2 / self.height
        if self.layout.axis == "y":
            return max(dx, dy + dx * (1 - self.side / self.height))
        return max(dy, dx + dy * (1 - self.side / self.width))
