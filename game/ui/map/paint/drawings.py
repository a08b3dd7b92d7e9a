"""Prepares the SVG drawings that are kept as data in assets."""

import re

from pygame import Color

from game.ui.map.paint.marks import Colour, fading, mix

# The length of a drawing's unit in map units.
UNIT = 0.01
SHADE = (52, 26, 40)
OUTLINE = 'stroke="#1c1216" stroke-width="3" stroke-linejoin="round"'


def outlined(halves: str, shapes: str, light: Colour) -> str:
    """Halves with their mirror image, and then shapes. A six-digit fill darkens towards its foot."""

    def shaded(fill: re.Match[str]) -> str:
        red, green, blue, _ = Color(fill[1])
        top, foot = mix((red, green, blue), light, 0.14), mix((red, green, blue), SHADE, 0.22)
        return f'fill="{fading(top, foot)}"'

    whole = re.sub(r'fill="(#\w{6})"', shaded, f'{halves}<g transform="scale(-1 1)">{halves}</g>{shapes}')
    return f"<g {OUTLINE}>{whole}</g>"
