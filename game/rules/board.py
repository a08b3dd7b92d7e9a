"""The fixed board that a map describes: terrain, hexsides and named places."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Literal

from msgspec.structs import replace

from game.rules.artwork import Artwork
from game.rules.hexes import Hex, Layout, Record, distance
from game.rules.terrains import TERRAINS, Terrain

OFF_MAP = "-"
GREATEST_HEIGHT = 9
BRIGHTEST_LIGHT = 12
SMALL_MAP = 2500  # on a map of more hexes, no search covers the whole if it can help it
_TERRAINS_KEPT = 48

HexsideKind = Literal["parapet", "gate", "arch", "door"]
# What the `art` of a place may be in a city.
WHITE_WALL = "white-wall"
CITY_ART = ("fountain", "spire", WHITE_WALL)


class Hexside(Record, frozen=True):
    """A marked side. For a parapet or gate, `between` is the outer hex and then the inner."""

    kind: HexsideKind
    between: tuple[Hex, Hex]


class Place(Record, frozen=True):
    name: str
    hex: Hex
    mark: str = ""  # the number or letter by which the legend finds it
    region: str = ""
    art: str = ""  # the picture that the painter draws there
    battlefield: str = ""  # the file of the map on which a fight there is fought
    light: int = 0  # how many hexes a lamp or fire there lights, on a dark map


def mid_sentence(name: str) -> str:
    """A place's name as it reads inside a sentence.

    >>> mid_sentence("The West Door")
    'the West Door'
    """
    return "the" + name[3:] if name.startswith("The ") else name


class Area(Record, frozen=True):
    name: str
    hexes: tuple[Hex, ...]
    height: int = 0  # in levels above the rest of a skirmish map
    art: str = ""  # the prop that the painter draws in each hex, on a battlefield


class Label(Record, frozen=True):
    """Text on the map, centred on a hex."""

    text: str
    hex: Hex
    size: int = 2  # 1 a spot, 2 a feature, 3 a region
    angle: int = 0  # degrees clockwise
    shift: tuple[int, int] = (0, 0)  # right and down, in hundredths of a hex's width and height


class Board(Record, frozen=True, dict=True):
    """`rows` holds Tiled's rows from the top: terrain names between spaces, with "-" off the map."""

    layout: Layout
    rows: tuple[str, ...]
    hexsides: tuple[Hexside, ...] = ()
    places: tuple[Place, ...] = ()
    areas: tuple[Area, ...] = ()
    labels: tuple[Label, ...] = ()
    title: str = ""  # for the cartouche of a printed map
    caption: str = ""  # and the line beneath it
    artwork: Artwork | None = None  # the author's own tiles, if the map has any
    style: str = "country"  # how it is painted, which no rule consults: "city", or a battlefield's style
    is_dark: bool = False  # in a skirmish, only lamps, fires and daylight light it
    # In a city, the sides of hexes that play has changed, by which it keeps its tiers after a breach.
    former_sides: tuple[Hexside, ...] = ()
    own_terrains: tuple[Terrain, ...] = ()  # those that its map defines

    @cached_property
    def kinds(self) -> dict[str, Terrain]:
        """Every terrain that it may have, by name."""
        return TERRAINS | {terrain.name: terrain for terrain in self.own_terrains}

    def kinds_that(self, test: Callable[[Terrain], object]) -> frozenset[str]:
        return frozenset(name for name, terrain in self.kinds.items() if test(terrain))

    @property
    def as_painted(self) -> "Board":
        """The board with each of its own terrains replaced by the one that it is painted like."""
        if not self.own_terrains:
            return self
        looks = {terrain.name: terrain.painted_like for terrain in self.own_terrains}
        rows = (" ".join(looks.get(name, name) for name in row.split()) for row in self.rows)
        return replace(self, rows=tuple(rows), own_terrains=())

    @cached_property
    def terrain(self) -> dict[Hex, str]:
        """Every hex on the map, row by row."""
        return _terrain(self.layout, self.rows)

    @cached_property
    def step_costs(self) -> dict[Hex, int]:
        """What it costs a figure to enter each hex that it can, row by row. It must not be changed."""
        costs = {name: kind.step_cost for name, kind in self.kinds.items()}
        return {hex: cost for hex, name in self.terrain.items() if (cost := costs[name])}

    def hexes_of(self, *terrains: str) -> list[Hex]:
        """The hexes of some terrains, row by row. A row that has none is not taken apart."""
        return [
            self.layout.hex(col, row)
            for row, line in enumerate(self.rows)
            if any(name in line for name in terrains)
            for col, name in enumerate(line.split())
            if name in terrains
        ]

    @cached_property
    def columns(self) -> int:
        return max((len(line.split()) for line in self.rows), default=0)

    @cached_property
    def sides(self) -> dict[tuple[Hex, Hex], Hexside]:
        """Each marked hexside, under its two hexes in either order."""
        return {pair: side for side in self.hexsides for pair in (side.between, side.between[::-1])}

    @cached_property
    def heights(self) -> dict[Hex, int]:
        """The level of each raised hex. Where areas overlap, the highest counts."""
        raised = sorted((area for area in self.areas if area.height), key=lambda area: area.height)
        return {hex: area.height for area in raised for hex in area.hexes}

    def with_terrain(self, hexes: Iterable[Hex], terrain: str) -> "Board":
        """The board after play has changed some hexes."""
        rows, changed = [line.split() for line in self.rows], tuple(hexes)
        for col, row in map(self.layout.cell, changed):
            rows[row][col] = terrain
        artwork = self.artwork and self.artwork.without(changed)
        former = self.former_sides
        if self.style == "city":
            former += tuple(side for side in self.hexsides if any(hex in changed for hex in side.between))
        return replace(self, rows=tuple(map(" ".join, rows)), artwork=artwork, former_sides=former)

    def area(self, name: str) -> tuple[Hex, ...]:
        return next(area.hexes for area in self.areas if area.name == name)

    @cached_property
    def area_sets(self) -> dict[str, frozenset[Hex]]:
        """Each `area` as a set, for asking whether a hex is in it."""
        return {area.name: frozenset(area.hexes) for area in reversed(self.areas)}

    @cached_property
    def named_hexes(self) -> dict[str, tuple[Hex, ...]]:
        """The hexes of each area and place. An area and a place of one name count as one."""
        found = {area.name: area.hexes for area in self.areas}
        for place in self.places:
            found[place.name] = (*found.get(place.name, ()), place.hex)
        return found

    def name(self, hex: Hex) -> str:
        return self.layout.name(hex)

    def nearest_place(self, hex: Hex) -> Place | None:
        """Remembered, since a chronicle asks again for every unit that has moved."""
        known = self._nearest_places
        if hex not in known:
            known[hex] = min(self.places, key=lambda place: distance(hex, place.hex), default=None)
        return known[hex]

    @cached_property
    def _nearest_places(self) -> dict[Hex, Place | None]:
        return {}


@lru_cache(maxsize=_TERRAINS_KEPT)
def _terrain(layout: Layout, rows: tuple[str, ...]) -> dict[Hex, str]:
    """Shared by a board's copies: each save that is opened has its own, of every battlefield."""
    return {
        layout.hex(col, row): name
        for row, line in enumerate(rows)
        for col, name in enumerate(line.split())
        if name != OFF_MAP
    }
