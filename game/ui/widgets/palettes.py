"""The colours that carry a meaning: the usual ones, and a set that colour-blind players can tell apart."""

from collections.abc import Mapping
from typing import NamedTuple

from pygame import Color

from game.rules.odds import Tone

Colour = tuple[int, int, int] | tuple[int, int, int, int]
# A colour whose red, green and blue lie closer together than this has no hue to speak of.
_GREY = 24


class Palette(NamedTuple):
    red: Colour  # behind pale text
    bright_red: Colour  # targets and refusals
    orange: Colour
    green: Colour  # behind pale text
    healthy: Colour  # a bar with plenty left
    hurt: Colour  # between green and red
    tones: Mapping[Tone, Colour]  # of the faces of a die
    # Tints on a map
    reach: Colour
    stop: Colour  # within reach, but no further
    danger: Colour
    bands: tuple[Colour, Colour, Colour, Colour]  # of a figure's reach, from the nearest
    # What a scenario's colour becomes, by the hue that each range ends at. With none it stays as it is.
    side_colours: Mapping[int, Colour] = {}

    def side_colour(self, colour: Color) -> Colour:
        rgb = colour.r, colour.g, colour.b
        if not self.side_colours or max(rgb) - min(rgb) < _GREY:
            return rgb
        return next(replacement for end, replacement in self.side_colours.items() if colour.hsva[0] <= end)


USUAL = Palette(
    red=(176, 58, 46),
    bright_red=(250, 92, 70),
    orange=(242, 150, 46),
    green=(62, 128, 80),
    healthy=(112, 176, 120),
    hurt=(176, 120, 30),
    tones={"bad": (86, 66, 128), "none": (84, 82, 92), "good": (168, 104, 34), "best": (176, 58, 46)},
    reach=(255, 250, 225, 66),
    stop=(255, 176, 60, 96),
    danger=(226, 48, 36, 124),
    bands=((110, 236, 150, 130), (96, 206, 226, 112), (255, 222, 110, 92), (255, 255, 255, 44)),
)
# It leans on lightness, and on blue against orange.
COLOUR_BLIND = Palette(
    red=(176, 36, 0),
    bright_red=(255, 96, 0),
    orange=(255, 226, 0),
    green=(0, 100, 214),
    healthy=(232, 242, 255),
    hurt=(124, 120, 116),
    tones={"bad": (10, 96, 214), "none": (62, 61, 68), "good": (152, 128, 24), "best": (150, 24, 0)},
    reach=(255, 255, 255, 84),
    stop=(255, 214, 0, 150),
    danger=(72, 0, 16, 200),
    bands=((255, 255, 255, 176), (20, 120, 255, 150), (255, 200, 0, 124), (255, 255, 255, 66)),
    side_colours={40: (176, 74, 0), 70: (240, 226, 130), 180: (0, 126, 178), 255: (52, 52, 176),
              335: (206, 136, 170), 360: (176, 74, 0)},
)  # fmt: skip
