"""Gathers the marks of each hex of a battlefield."""

from collections.abc import Callable, Iterator
from functools import partial

from game.content.battlefield_art import BattlefieldStyle
from game.rules.board import OFF_MAP
from game.rules.hexes import Hex, distance
from game.ui.map.paint import fire_and_daylight, masonry, outlines, water
from game.ui.map.paint.battlefield import drops, floors, pools, props, stairs, walls
from game.ui.map.paint.battlefield.site import Site
from game.ui.map.paint.hex_marks import PAINTERS, HexMarks
from game.ui.map.paint.marks import Colour, Mark, mix
from game.ui.map.paint.terrain_layout import Land
from game.ui.map.paint.time_of_day import LIGHTS, Light

SitePainter = Callable[[Site, Hex], Iterator[Mark]]

BODY_PAINTERS: dict[str, tuple[SitePainter, ...]] = {
    "rock": (walls.rock, drops.brink),
    "gulf": (drops.gulf,),
    "ground": (floors.floor, floors.road, drops.brink, drops.cliffs, floors.grid),
}
# Any terrain that is not here is painted as on other maps, unless a prop stands for it.
TERRAIN_PAINTERS: dict[str, tuple[SitePainter, ...]] = {
    "stair": (stairs.stair,),
    "rubble": (floors.rubble,),
    "stream": (pools.ripples,),
    "water": (pools.ripples,),
    "clear": (),
    "road": (),
    "chasm": (),
}


class BattlefieldMarks(HexMarks):
    def __init__(self, land: Land, style: BattlefieldStyle) -> None:
        super().__init__(land)
        self.site = Site(land, style)
        self.ground, self.is_mottled = self.site.rock_top, True
        self._lamplight = {lamp: props.lamplight(self.site, lamp) for lamp in self.site.lamps}
        self._sheets: dict[tuple[object, Hex], tuple[Mark, ...]] = {}

    def lighting(self, light: str) -> Light:
        """A battlefield has its own light at any hour."""
        return LIGHTS["day"]._replace(sky=self.site.style.light)

    def _draw(self, hex: Hex) -> Iterator[Mark]:
        site, land, terrain = self.site, self.land, self.land[hex]
        for painter in BODY_PAINTERS[site.body(hex)]:
            yield from painter(site, hex)
        yield from props.standing(site, hex)
        is_replaced = any(prop.terrain for prop in site.props(hex)) or (
            terrain == "bridge" and site.style.bridge
        )
        if not is_replaced:
            yield from self._terrain(hex)
        yield from masonry.hexsides(land, hex)
        yield from self._sheet(hex, partial(pools.is_wet, site), pools.shallows)
        yield from self._sheet(hex, partial(pools.is_deep, site), pools.deeps)
        yield from self._sheet(hex, lambda other: water.basin_kind(land, other) == "fissure", _fissure)
        yield from (mark for lamp, mark in self._lamplight.items() if distance(hex, lamp.hex) <= lamp.light)

    def _terrain(self, hex: Hex) -> Iterator[Mark]:
        terrain = self.land[hex]
        for own in TERRAIN_PAINTERS.get(terrain, ()):
            yield from own(self.site, hex)
        for usual in () if terrain in TERRAIN_PAINTERS else PAINTERS.get(terrain, ()):
            yield from usual(self.land, hex)

    def _sheet(
        self, hex: Hex, belongs: Callable[[Hex], bool], painter: Callable[[Site, list[Hex]], Iterator[Mark]]
    ) -> tuple[Mark, ...]:
        """Water or fire is drawn once, and all its hexes share the marks."""
        if (painter, hex) not in self._sheets and belongs(hex):
            hexes = outlines.region(hex, belongs)
            marks = tuple(painter(self.site, hexes))
            self._sheets |= {(painter, member): marks for member in hexes}
        return self._sheets.get((painter, hex), ())


def _fissure(site: Site, hexes: list[Hex]) -> Iterator[Mark]:
    return fire_and_daylight.fissure(site.land, hexes)


def flat_colour(site: Site, hex: Hex) -> Colour | None:
    """A hex as one colour, before it is lit. None where it is as on other maps."""
    style, terrain = site.style, site.land[hex]
    if terrain in ("fissure", "bridge", "tomb", OFF_MAP):
        return None
    surface = style.road if terrain == "road" and style.road else site.surface(hex)
    colours = {"water": style.deeps, "stream": style.shallows, "pillar": mix(style.wall, style.rock, 0.5)}
    ground = colours.get(terrain) or site.at_level(surface.colour, site.level(hex))
    return {"rock": style.rock, "gulf": style.gulf, "ground": ground}[site.body(hex)]
