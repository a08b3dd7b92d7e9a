"""Small boards for the manual's diagrams. Columns 1 to 10 of rows 1 to 5 show; odd rows are shifted right."""

from collections.abc import Iterable

from msgspec.structs import replace
from pygame import Vector2

from game.rules.board import Board, Hexside
from game.rules.hexes import Hex, Layout, neighbours
from game.rules.terrains import MASONRY
from game.ui.map.camera import Camera
from game.ui.map.geometry import bounds
from game.ui.map.map_view import MapView
from game.ui.map.paint.painting import Painting
from game.ui.widgets.canvas import Canvas

SIZE = (700, 310)
_RADIUS = 39
_LAYOUT = Layout("y", "odd")
_LETTERS = {
    ".": "clear", "W": "wall", "T": "tower", "C": "culvert", "~": "stream", "w": "woods", "v": "village",
    "_": "court", "s": "slope",
}  # fmt: skip

at = _LAYOUT.hex


def board(*rows: str, gates: Iterable[tuple[Hex, Hex]] = ()) -> Board:
    """From five rows of twelve letters. Masonry has a parapet towards open ground in the row above."""
    padded = rows[0], *rows, rows[-1]
    land = Board(_LAYOUT, tuple(" ".join(_LETTERS[letter] for letter in row) for row in padded))
    masonry = [hex for hex, terrain in land.terrain.items() if terrain in MASONRY]
    faces = [(outer, hex) for hex in masonry for outer in neighbours(hex) if outer.r < hex.r]
    sides = {face: Hexside("parapet", face) for face in faces if face[0] in land.terrain}
    sides |= {gate: Hexside("gate", gate) for gate in gates}
    return replace(land, hexsides=tuple(sides.values()))


def painted(canvas: Canvas, land: Board, middle: Vector2 | None = None, radius: int = _RADIUS) -> MapView:
    """Fill the canvas with the part of a board round a point, or round its own middle."""
    camera = Camera(bounds(land))
    camera.viewport, camera.radius = canvas.surface.get_rect(), canvas.px(radius)
    camera.centre = middle or camera.centre
    Painting(land).draw(canvas.surface, camera.origin, camera.radius, hurry=False)
    return MapView(canvas, camera, land.layout)
