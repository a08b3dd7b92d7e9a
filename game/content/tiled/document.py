"""The contents of a map file as plain values, with no XML and no pytmx in them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from game.content.tiled.grid import Grid, Point
from game.rules.artwork import Colour

Geometry = Literal["point", "rectangle", "ellipse", "capsule", "polygon", "polyline", "text", "tile"]
# The top four bits of a gid flip and turn the tile's picture, which changes nothing on the board.
FLIP_ACROSS, FLIP_DOWN, TURN_60, TURN_120 = (1 << bit for bit in (31, 30, 29, 28))
TILE_BITS = TURN_120 - 1


@dataclass(frozen=True)
class Image:
    where: str  # the tileset or layer that names it
    source: str  # as typed
    folder: Path  # of the file that names it
    clear: Colour | None


@dataclass(frozen=True)
class TileImage:
    """Where a tile's picture is, and how Tiled places it."""

    image: Image
    number: int  # among the tiles cut from the image
    size: tuple[int, int]  # of each of those; 0 for the whole of the image
    start: tuple[int, int]  # of the first of them
    spacing: int
    offset: Point
    fit: Literal["", "stretch", "preserve-aspect-fit"]  # to its cell, if it is not drawn at its own size
    anchor: Point  # where in a tile object's box its position lies, in widths and heights from the top left


@dataclass(frozen=True)
class Tile:
    where: str
    kind: str  # its class, as typed
    properties: dict[str, str]
    tile_image: TileImage
    is_painted: bool  # whether its tileset asks for the game's own painting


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
    geometry: Geometry
    points: tuple[Point, ...]
    rotation: float
    text: str
    properties: dict[str, str]
    tile: Tile | None
    flags: int  # of its tile

    @property
    def centre(self) -> Point:
        xs, ys = zip(*self.points, strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


@dataclass
class Layer:
    """A visible layer, with what it inherits from its groups. It has rows, or tile objects, or an image."""

    where: str
    offset: Point
    tint: Colour
    rows: list[list[int]] = field(default_factory=list)  # gids, and 0 for an empty cell
    tile_objects: list[Shape] = field(default_factory=list)  # the visible ones, in Tiled's drawing order
    image: Image | None = None
    repeats: tuple[bool, bool] = (False, False)  # the image, across and down


@dataclass
class Document:
    grid: Grid
    backdrop: Colour | None
    properties: dict[str, str]
    layers: list[Layer] = field(default_factory=list)  # from the bottom up
    tiles: dict[int, Tile | None] = field(default_factory=dict)  # by gid; None if it could not be read
    shapes: list[Shape] = field(default_factory=list)  # in the file's order, hidden or not
    is_complete: bool = True  # whether every tile layer could be read
