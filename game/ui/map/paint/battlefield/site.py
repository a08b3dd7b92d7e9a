"""Analyses a battlefield for its painters: the level, surface, outline and prop of each hex."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from pygame import Vector2

from game.content.battlefield_art import BattlefieldStyle, Prop, Surface, named_art, props
from game.rules.board import OFF_MAP
from game.rules.hexes import Hex, neighbours
from game.ui.map.paint import outlines
from game.ui.map.paint.marks import Colour, mix
from game.ui.map.paint.shapes import Points, warp
from game.ui.map.paint.terrain_layout import Land

# What fills a hex, whatever stands or lies on it.
Body = Literal["rock", "gulf", "ground"]
WHITE = (255, 252, 240)
# How much lighter each level is than the one below, and the most between the lowest and the highest.
LEVEL_LIGHTNESS, LIGHTNESS_RANGE = 0.36, 0.92
# In a rough style, the length of an edge's pieces and how far their ends stray.
PIECE, ROUGHNESS = 0.43, 0.15
OUTLINES_KEPT = 3000
# What shows a lamp that names no prop, by its terrain. On any other it is candles.
PLAIN_LAMPS = {"rock": "torch", "tomb": "brazier"}


class Edge(NamedTuple):
    """A piece of the boundary of some rock or ground, clockwise."""

    start: Vector2
    end: Vector2
    outwards: Vector2
    beyond: Body


class Shape(NamedTuple):
    outline: Points
    edges: list[Edge]


class Site:
    def __init__(self, land: Land, style: BattlefieldStyle) -> None:
        self.land, self.style = land, style
        self.shape = lru_cache(maxsize=OUTLINES_KEPT)(self._shape)
        self.lamps = [place for place in land.board.places if place.light]
        self._art = {lamp.hex: PLAIN_LAMPS.get(land[lamp.hex], "candles") for lamp in self.lamps}
        self._art |= named_art(land.board)

    def body(self, hex: Hex) -> Body:
        terrain = self.land[hex]
        if terrain in ("rock", OFF_MAP):
            return "rock"
        is_span = terrain == "bridge" and not self.style.bridge and self.land.beside(hex, {"chasm"})
        return "gulf" if terrain in ("chasm", "sky") or is_span else "ground"

    def level(self, hex: Hex) -> int:
        """The ground beyond the map's edge is as high as the edge."""
        board = self.land.board
        if hex not in board.terrain:
            col, row = board.layout.cell(hex)
            hex = board.layout.hex(min(max(col, 0), self._last_col), min(max(row, 0), len(board.rows) - 1))
        return board.heights.get(hex, 0)

    def step(self, hex: Hex, other: Hex) -> int:
        """1 or -1 where a stair leads up or down to a neighbour, and otherwise 0."""
        rise = self.level(other) - self.level(hex)
        is_stair = "stair" in (self.land[hex], self.land[other]) and self.body(other) == "ground"
        return max(-1, min(1, rise)) if is_stair else 0

    def surface(self, hex: Hex) -> Surface:
        """Anything but floor and grass lies on whichever of them is commoner around it."""
        terrain = self.land[hex]
        if terrain == "bridge" and self.style.bridge:
            return self.style.bridge
        if terrain not in ("floor", "clear"):
            around = Counter(self.land[other] for other in neighbours(hex))
            is_grassy = around["clear"] > around["floor"] or "floor" not in self.land.kinds
            terrain = "clear" if is_grassy and "clear" in self.land.kinds else "floor"
        return self.style.clear if terrain == "clear" else self.style.floor

    def at_level(self, colour: Colour, level: float) -> Colour:
        """Higher ground is lighter."""
        top = self._top_level
        lightness = (level - top * 0.35) * min(LEVEL_LIGHTNESS, LIGHTNESS_RANGE / max(1, top))
        return mix(colour, WHITE if lightness > 0 else self.style.rock, abs(lightness))

    def props(self, hex: Hex) -> list[Prop]:
        """What the style has for a hex's terrain, and what the map names there, which may replace that."""
        terrain = self.land[hex]
        usual = {"pillar": self.style.pillar, "woods": self.style.woods}.get(terrain, "")
        found = [props()[name] for name in (usual, self._art.get(hex, "")) if name in props()]
        found = [prop for prop in found if prop.suits(terrain)]
        return found[-1:] if found and found[-1].terrain else found

    @cached_property
    def rock_top(self) -> Colour:
        """Light enough that a small mass of rock is not taken for a pit."""
        return mix(self.style.rock, self.style.wall, 0.3 if self.style.is_rough else 0.2)

    def roughened(self, point: Vector2) -> Vector2:
        return warp(point, 0.55, ROUGHNESS) if self.style.is_rough else point

    @cached_property
    def _last_col(self) -> int:
        return len(self.land.board.rows[0].split()) - 1

    @cached_property
    def _top_level(self) -> int:
        return max(self.land.board.heights.values(), default=0)

    def _shape(self, hex: Hex) -> Shape:
        """A hex's part of its rock or ground. The shapes of neighbours fit together."""
        body = self.body(hex)
        outline, bounding = outlines.footprint(self.land, hex, lambda other: self.body(other) == body)
        around = {other: self.land.centre(other) for other in neighbours(hex) if self.body(other) != body}
        points, edges = [], []
        for a, b in pairwise([*outline, outline[0]]):
            if (a, b) not in bounding:
                points.append(self.roughened(a) if any(a == end for _, end in bounding) else a)
                continue
            outwards = (b - a).normalize().rotate(-90)
            beyond = min(around, key=lambda other: around[other].distance_squared_to((a + b) / 2))
            for start, end in self._pieces(a, b):
                points.append(start)
                edges.append(Edge(start, end, outwards, self.body(beyond)))
        return Shape(points, edges)

    def _pieces(self, a: Vector2, b: Vector2) -> Iterator[tuple[Vector2, Vector2]]:
        count = max(1, round(a.distance_to(b) / PIECE))
        return pairwise(self.roughened(a.lerp(b, i / count)) for i in range(count + 1))
