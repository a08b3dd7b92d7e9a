"""Maps each terrain to its painter functions, and caches the marks that they make for each hex."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from threading import Lock

from game.rules.board import OFF_MAP
from game.rules.hexes import Hex
from game.ui.map.paint import (
    buildings,
    fire_and_daylight,
    ground,
    halls,
    masonry,
    mountains,
    outlines,
    pillars_and_tombs,
    relief,
    roads_and_streams,
    time_of_day,
    water,
    woods,
)
from game.ui.map.paint.city import painters as city
from game.ui.map.paint.city import prow, ramparts
from game.ui.map.paint.marks import Mark
from game.ui.map.paint.palette import GRASS
from game.ui.map.paint.terrain_layout import Land

Painter = Callable[[Land, Hex], Iterator[Mark]]

# The painters of each terrain, in the open air or under ground.
PAINTERS: dict[str, tuple[Painter, ...]] = {
    "clear": (ground.grass,),
    "road": (ground.road,),
    "village": (buildings.village,),
    "woods": (woods.woods,),
    "slope": (relief.slope,),
    "water": (water.open_water,),
    "chasm": (water.embers,),
    "bridge": (buildings.bridge,),
    "rubble": (buildings.rubble,),
    "stair": (buildings.stair,),
    "wall": (masonry.wall,),
    "tower": (masonry.wall, masonry.tower),
    "culvert": (masonry.wall, masonry.culvert),
    "court": (buildings.court,),
    "dike": (relief.dike,),
    "pillar": (pillars_and_tombs.pillar,),
    "tomb": (pillars_and_tombs.tomb,),
    "fissure": (fire_and_daylight.blaze, pillars_and_tombs.hearth),
    "daylight": (fire_and_daylight.daylight,),
    OFF_MAP: (ground.off_map,),
}
BASIN_PAINTERS = {"water": water.lake, "chasm": water.chasm, "fissure": fire_and_daylight.fissure}
# No mark strays further than this from the centre of the nearest hex that makes it.
REACH = 4.0
HEXES_KEPT = 3000


class HexMarks:
    def __init__(self, land: Land) -> None:
        self.land = land
        self.lock = Lock()  # held while marks are made, since hexes that share one must have the same object
        self.ground = GRASS  # what shows where nothing is painted
        self.is_mottled = False  # whether the paper's mottling shows through crisp detail too
        self.marks = lru_cache(maxsize=HEXES_KEPT)(lambda hex: (*self._draw(hex), *ground.tint(land, hex)))
        self.night_fires = lru_cache(maxsize=HEXES_KEPT)(
            lambda hex: tuple(time_of_day.night_fires(land, hex))
        )
        self._prow = cache(lambda row: tuple(prow.prow(land, row)))
        self._basins: dict[Hex, tuple[Mark, ...]] = {}

    def lighting(self, light: str) -> time_of_day.Light:
        return time_of_day.LIGHTS[light]

    def _draw(self, hex: Hex) -> Iterator[Mark]:
        land, is_rock = self.land, self.land[hex] == "rock"
        painters = PAINTERS.get(land[hex], ())
        if hex in land.underground and land[hex] != OFF_MAP:
            yield from (halls.rock if is_rock else halls.floor)(land, hex)
        elif is_rock and not land.is_spur(hex):
            painters = (ground.wash, mountains.mountain)
        else:
            painters = city.painters(land, hex, painters) if land.is_city else (ground.wash, *painters)
        for painter in (*painters, ramparts.hexsides if land.is_city else masonry.hexsides, ground.grid):
            yield from painter(land, hex)
        if land.is_spur(hex):
            yield from self._prow(land.city.spurs[hex])
        if roads_and_streams.carries_stream(land, hex):
            yield from water.stream(land, hex)
        if kind := water.basin_kind(land, hex):
            yield from self._basin(hex, kind)

    def _basin(self, hex: Hex, kind: str) -> tuple[Mark, ...]:
        """A lake, chasm or fissure is drawn once, and all its hexes share the marks."""
        if hex not in self._basins:
            hexes = outlines.region(hex, lambda other: water.basin_kind(self.land, other) == kind)
            self._basins |= dict.fromkeys(hexes, tuple(BASIN_PAINTERS[kind](self.land, hexes)))
        return self._basins[hex]
