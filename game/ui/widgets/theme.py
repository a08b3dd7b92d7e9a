"""Colours and type styles. Sizes are in interface units: pixels in a window of 1280x720."""

from typing import NamedTuple

from game.ui.widgets.fonts import Face
from game.ui.widgets.palettes import USUAL, Palette
from game.ui.widgets.palettes import Colour as Colour

INK = (18, 17, 20)
BACK = (26, 25, 29)
CARD = (39, 38, 44)
RAISED = (55, 54, 61)
LIT = (74, 72, 81)
GLASS = (20, 19, 23, 232)
TEXT = (238, 232, 217)
MUTED = (170, 165, 156)
FAINT = (112, 109, 107)
GOLD = (226, 182, 78)
BRIGHT_GOLD = (246, 208, 112)
DULL_GOLD = (112, 92, 48)
WHITE = (255, 255, 255)
HINT = (120, 214, 255)
PLAN = (232, 168, 255)

# The colours that carry a meaning follow the palette, so read them as `theme.RED` at the time of drawing.
RED: Colour
BRIGHT_RED: Colour
ORANGE: Colour
GREEN: Colour
palette: Palette


def use(chosen: Palette) -> None:
    global palette, RED, BRIGHT_RED, ORANGE, GREEN
    palette = chosen
    RED, BRIGHT_RED, ORANGE, GREEN = chosen.red, chosen.bright_red, chosen.orange, chosen.green


def swatches() -> list[Colour]:
    return [GREEN, palette.healthy, ORANGE, BRIGHT_RED, RED, *palette.tones.values()][:-1]


use(USUAL)


class Style(NamedTuple):
    face: Face
    size: float
    colour: Colour = TEXT

    def in_(self, colour: Colour) -> "Style":
        return self._replace(colour=colour)


BANNER = Style("display", 34, GOLD)
TITLE = Style("display", 24, GOLD)
HEADING = Style("display", 16, GOLD)
FIGURE = Style("bold", 28)
STRONG = Style("semibold", 14)
BODY = Style("sans", 14)
SMALL = Style("sans", 12.5, MUTED)
PROSE = Style("serif", 15)
STORY = Style("serif", 13.5)
