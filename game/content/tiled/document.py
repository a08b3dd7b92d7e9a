"""What a map file holds, as plain values with no XML and no pytmx in them."""

from dataclasses import dataclass
from typing import Literal

from game.content.tiled.grid import Grid, Point

Form = Literal["point", "rectangle", "ellipse", "capsule", "polygon", "polyline", "text", "tile"]


class MapFault(Exception):
    """Something wrong with the map being read: its place, cause and cure. It becomes a `BadFile`."""


@dataclass(frozen=True)
class Tile:
    where: str
    kind: str  # its class, as typed
    terrain: str  # its `terrain` property, as typed


@dataclass(frozen=True)
class TileLayer:
    where: str
    offset: Point
    rows: list[list[Tile | None]]


@dataclass(frozen=True)
class Shape:
    """A Tiled object. Its `points` are in map pixels, with all offsets and its rotation applied.

    They are the points of a line or polygon. For any other form they are the four corners of its box,
    clockwise from the top left.
    """

    where: str
    name: str
    kind: str  # its class, as typed
    layer_kinds: tuple[str, ...]  # its layer's class and name, as typed
    form: Form
    points: tuple[Point, ...]
    rotation: float
    text: str
    properties: dict[str, str]

    @property
    def centre(self) -> Point:
        xs, ys = zip(*self.points, strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


@dataclass(frozen=True)
class Document:
    grid: Grid
    layers: list[TileLayer]  # the visible ones, from the bottom up
    shapes: list[Shape]  # in the file's order, hidden or not
