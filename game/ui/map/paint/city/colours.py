"""The colours that the parts of a city share."""

from game.rules.hexes import Hex
from game.ui.map.paint.marks import Colour, ramp
from game.ui.map.paint.masonry import Stonework
from game.ui.map.paint.terrain_layout import Land

MARBLE = (252, 250, 242)
MARBLE_SHADE = (164, 170, 188)
LINE = (52, 54, 68)
SLATE = (98, 120, 152)
GOLD = (232, 188, 84)
LAWN = (124, 158, 92)
WHITE_STONE = Stonework((238, 236, 228), (255, 254, 250), (166, 170, 184), (140, 144, 160), (104, 108, 128))
BLACK_STONE = Stonework((92, 97, 110), (176, 183, 197), (52, 54, 66), (46, 48, 60), (32, 33, 42))
# From the lowest tier to the fourth.
PAVING = ((172, 163, 148), (191, 181, 162), (209, 199, 176), (226, 216, 192))


def stonework(land: Land, hex: Hex) -> Stonework:
    return BLACK_STONE if land.city.tier(hex) == 1 and hex not in land.city.whitened else WHITE_STONE


def paving(land: Land, hex: Hex) -> Colour:
    return ramp(PAVING, (land.city.level(hex) - 1) / (len(PAVING) - 1))


def flat_colour(land: Land, hex: Hex) -> Colour | None:
    """A hex as one colour, where that differs from its terrain's in the country."""
    if hex in land.city.spurs:
        return MARBLE_SHADE if land[hex] == "rock" else paving(land, hex)
    if land[hex] in ("wall", "tower", "culvert"):
        return stonework(land, hex).top
    if land[hex] == "village":
        return SLATE
    return paving(land, hex) if land[hex] in ("court", "road") and land.city.tier(hex) else None
