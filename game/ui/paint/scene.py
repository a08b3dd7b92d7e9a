"""Which marks each hex makes."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from game.rules.board import OFF_MAP
from game.rules.hexes import Hex
from game.ui.paint import (
    buildings,
    glows,
    ground,
    halls,
    light,
    masonry,
    monuments,
    mountains,
    outlines,
    relief,
    routes,
    waters,
    woods,
)
from game.ui.paint.land import Land
from game.ui.paint.marks import Mark

Painter = Callable[[Land, Hex], Iterator[Mark]]

# What each terrain has, in the open air or under ground.
FEATURES: dict[str, tuple[Painter, ...]] = {
    "clear": (ground.grass,),
    "road": (ground.road,),
    "village": (buildings.village,),
    "woods": (woods.woods,),
    "slope": (relief.slope,),
    "water": (waters.open_water,),
    "chasm": (waters.embers,),
    "bridge": (buildings.bridge,),
    "rubble": (buildings.rubble,),
    "stair": (buildings.stair,),
    "wall": (masonry.wall,),
    "tower": (masonry.wall, masonry.tower),
    "culvert": (masonry.wall, masonry.culvert),
    "court": (buildings.court,),
    "dike": (relief.dike,),
    "pillar": (monuments.pillar,),
    "tomb": (monuments.tomb,),
    "fissure": (glows.blaze, monuments.hearth),
    "daylight": (glows.daylight,),
    OFF_MAP: (ground.blank,),
}
HOLLOWS = {"water": waters.lake, "chasm": waters.chasm, "fissure": glows.fissure}
# No mark strays further than this from the centre of the nearest hex that makes it.
REACH = 4.0
HEXES_KEPT = 3000


class Scene:
    """The marks of a land, made when first asked for."""

    def __init__(self, land: Land) -> None:
        self.land = land
        self.marks = lru_cache(maxsize=HEXES_KEPT)(lambda hex: tuple(self._draw(hex)))
        self.night_fires = lru_cache(maxsize=HEXES_KEPT)(lambda hex: tuple(light.night_fires(land, hex)))
        self._hollows: dict[Hex, tuple[Mark, ...]] = {}

    def _draw(self, hex: Hex) -> Iterator[Mark]:
        land, is_rock = self.land, self.land[hex] == "rock"
        if hex in land.underground and land[hex] != OFF_MAP:
            yield from (halls.rock if is_rock else halls.floor)(land, hex)
        else:
            yield from ground.wash(land, hex)
            if is_rock:
                yield from mountains.mountain(land, hex)
        for painter in (*FEATURES.get(land[hex], ()), masonry.hexsides, ground.grid):
            yield from painter(land, hex)
        if routes.carries_stream(land, hex):
            yield from waters.stream(land, hex)
        if kind := waters.hollow(land, hex):
            yield from self._hollow(hex, kind)

    def _hollow(self, hex: Hex, kind: str) -> tuple[Mark, ...]:
        """A lake, chasm or fissure is drawn once, and all its hexes share the marks."""
        if hex not in self._hollows:
            hexes = outlines.region(hex, lambda other: waters.hollow(self.land, other) == kind)
            self._hollows |= dict.fromkeys(hexes, tuple(HOLLOWS[kind](self.land, hexes)))
        return self._hollows[hex]
