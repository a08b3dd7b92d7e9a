"""A map author's own tiles and pictures, stored on the board. The rules never read them.

The pictures are held whole and a save names no file, so it looks the same on any computer and cannot point at
anything on it. Lengths are in Tiled's pixels.
"""

from math import cos, radians, sin
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from game.rules.hexes import Hex, Record

# In a layer's rows: a cell with nothing in it, and one through which the game's own painting shows.
EMPTY, PAINTED = "-", "p"

_Index = Annotated[int, Meta(ge=0)]
_Pixels = Annotated[int, Meta(ge=1, le=2**32)]
_Length = Annotated[float, Meta(gt=0, le=2**40)]
_Position = Annotated[float, Meta(ge=-(2**40), le=2**40)]
_Level = Annotated[int, Meta(ge=0, le=255)]
Colour = tuple[_Level, _Level, _Level, _Level]
WHITE: Colour = (255, 255, 255, 255)


class Picture(Record, frozen=True):
    data: bytes  # a PNG or JPEG file
    clear: Colour | None = None  # a colour that stands for transparency


class Stamp(Record, frozen=True):
    """Part of a picture: stretched, then flipped, then turned about its centre."""

    picture: _Index
    part: tuple[_Index, _Index, _Pixels, _Pixels]  # left, top, width and height
    size: tuple[_Length, _Length]
    centre: tuple[_Position, _Position]  # from the centre of its hex
    flips: tuple[bool, bool] = (False, False)  # left for right, and top for bottom
    angle: _Position = 0  # degrees clockwise

    @property
    def extent(self) -> tuple[float, float]:
        """The size of its axis-aligned bounding box."""
        along, across = abs(cos(radians(self.angle))), abs(sin(radians(self.angle)))
        width, height = self.size
        return width * along + height * across, width * across + height * along


class ArtLayer(Record, frozen=True):
    """`rows` holds the number of each cell's stamp. With no rows, all the stamps belong to hex 0,0."""

    stamps: tuple[Stamp, ...]
    rows: tuple[str, ...] = ()
    tint: Colour = WHITE  # its last level is the opacity


class Artwork(Record, frozen=True, cache_hash=True):
    pitch: tuple[_Pixels, _Pixels]  # from one column to the next, and from one row to the next
    pictures: tuple[Picture, ...]
    layers: tuple[ArtLayer, ...]  # from the bottom up
    backdrop: Colour | None = None  # with none, the game's own painting lies beneath
    changed: tuple[Hex, ...] = ()  # hexes whose terrain play has changed, which the game paints
    outside: tuple[str, ...] = ()  # see `outside_pictures`. While it has any, it goes into no save.

    def without(self, hexes: tuple[Hex, ...]) -> "Artwork":
        return replace(self, changed=self.changed + hexes)
