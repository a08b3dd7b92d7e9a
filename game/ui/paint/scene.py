"""Which marks each hex makes."""

from collections.abc import Iterator
from functools import lru_cache

from game.rules.hexes import Hex
from game.ui.paint import light, palette
from game.ui.paint.land import Land
from game.ui.paint.marks import Layer, Mark
from game.ui.paint.shapes import closed

# No mark strays further than this from the centre of the hex that made it.
REACH = 4.0
HEXES_KEPT = 4000


class Scene:
    """The marks of a land, made when first asked for."""

    def __init__(self, land: Land) -> None:
        self.land = land
        self.marks = lru_cache(maxsize=HEXES_KEPT)(lambda hex: tuple(self._draw(hex)))
        self.night_fires = lru_cache(maxsize=HEXES_KEPT)(lambda hex: tuple(light.night_fires(land, hex)))

    def _draw(self, hex: Hex) -> Iterator[Mark]:
        land = self.land
        mark = Mark(Layer.TURF, land.centre(hex), 1.1)
        mark.fill([land.corners(hex)], palette.TERRAIN.get(land[hex], palette.TABLE))
        yield mark.stroke([closed(land.corners(hex))], palette.INK, 0.02, 0.2)
