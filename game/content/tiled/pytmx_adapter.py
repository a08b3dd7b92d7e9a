"""The one place that uses pytmx, which decodes the tile layers and lays out the objects.

pytmx misreads or rejects much that Tiled writes (groups, offsets, `class`, many property names), so it is
handed only the plain data that `layer_data` and `normalise` make. We read the rest ourselves.
"""

from xml.etree.ElementTree import Element

import pytmx
from pytmx.pytmx import Point as PytmxPoint
from pytmx.pytmx import rotate, unpack_gids

from game.content.tiled.grid import Point
from game.content.tiled.layer_data import Chunk


def gids_of(chunk: Chunk) -> list[list[int]]:
    """Row by row, as Tiled numbers them, flags and all."""
    gids = chunk.check(unpack_gids(*chunk.plain()))
    return [gids[start : start + chunk.width] for start in range(0, len(gids), chunk.width)]


def outline_of(plain: Element, anchor: Point) -> tuple[Point, ...]:
    """The points of a line, or else the corners of a box, turned as the object is."""
    placed = pytmx.TiledObject(pytmx.TiledMap(), plain, {})
    box = [
        PytmxPoint(placed.x + (x - anchor[0]) * placed.width, placed.y + (y - anchor[1]) * placed.height)
        for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))
    ]
    return tuple(rotate(placed.points if len(plain) else box, placed, placed.rotation))
