"""Paints flat ground: the base colour, grass, roads, the hex grid and off-map hexes."""

from collections.abc import Iterator

from pygame import Vector2

from game.rules.board import OFF_MAP
from game.rules.hexes import Hex, neighbours
from game.ui.map.paint.marks import Colour, Mark, ZOrder, blot, mix
from game.ui.map.paint.palette import CRAG, EARTH, GRASS, INK, PAPER, ROAD, TABLE, TERRAIN
from game.ui.map.paint.roads_and_streams import courses, ribbon, road_links
from game.ui.map.paint.shapes import closed, near, noise, offset, rng_for, spread, warp
from game.ui.map.paint.terrain_layout import Land
from game.ui.map.paint.woods import broadleaf

LUSH = (148, 180, 120)
DRY = (228, 216, 158)
BLADE = (84, 110, 58)
FLOWERS = ((250, 246, 224), (244, 216, 104), (236, 226, 236))
# The colour that a terrain stains its ground, and how strongly.
WASHES: dict[str, tuple[Colour, float]] = {
    "woods": ((78, 112, 68), 0.9),
    "slope": ((218, 188, 132), 0.85),
    "stream": ((132, 170, 120), 0.45),
    "water": ((112, 160, 112), 0.7),
    "village": ((206, 182, 132), 0.9),
    "rock": (CRAG, 1),
    "chasm": (CRAG, 0.8),
    "fissure": (CRAG, 0.8),
    "rubble": ((160, 146, 124), 0.95),
    "stair": ((176, 162, 132), 0.85),
    "sky": (TERRAIN["sky"], 1),
    "road": (DRY, 0.35),
    "dike": (EARTH, 0.35),
    "court": (EARTH, 0.8),
    "wall": ((150, 142, 106), 0.6),
    "tower": ((150, 142, 106), 0.6),
}
ROAD_WIDTH = 0.36
GRID_WIDTH = 0.024
# The grid is firmer where it has other lines to compete with.
FAINTEST_GRID = 0.22
FIELD_GRID = 0.32
GRID_STRENGTHS = {"slope": 0.3, "court": 0.5, "floor": 0.5, "daylight": 0.5, "pillar": 0.5, "tomb": 0.5}


def wash(land: Land, hex: Hex) -> Iterator[Mark]:
    rng, middle = rng_for(hex, "wash"), land.centre(hex)
    is_amid_its_kind = len(land.beside(hex, {land[hex]})) == 6
    if land[hex] != "rock" or not is_amid_its_kind:
        dryness = 0.75 * noise(middle, 7) + 0.45 * noise(middle, 2.6, 3)
        meadow = mix(GRASS, DRY, dryness) if dryness > 0 else mix(GRASS, LUSH, -dryness)
        yield blot(ZOrder.MEADOW, near(rng, middle, 0.4), 1.8, meadow, 0.85)
    if land[hex] not in WASHES:
        return
    colour, strength = WASHES[land[hex]]
    yield blot(ZOrder.WASH, middle, 2 if is_amid_its_kind else 1.55, colour, strength)
    if not is_amid_its_kind:
        for corner in land.corners(hex)[::2]:
            at = warp(corner.lerp(middle, 0.15), 1.3, 0.3)
            yield blot(ZOrder.WASH, at, rng.uniform(0.5, 0.75), colour, strength * 0.7)


def tint(land: Land, hex: Hex, layer: ZOrder = ZOrder.GRID) -> Iterator[Mark]:
    """The colour of a map's own terrain: a mottled stain on the ground, under whatever stands there."""
    if colour := land.tints.get(hex):
        rng, middle = rng_for(hex, "tint"), land.centre(hex)
        mark = Mark(layer, middle, 1.6).on(layer, -1)
        mark.fill([[warp(corner, 0.9, 0.12) for corner in land.corners(hex)]], colour, 0.42)
        for at in spread(rng, middle, 0.6, 4):
            mark.blot(at, rng.uniform(0.45, 0.7), mix(colour, INK, rng.uniform(0, 0.25)), 0.5, 1.5)
        yield mark


def grass(land: Land, hex: Hex) -> Iterator[Mark]:
    """Tufts and flecks, thick in some places and thin in others, and here and there flowers or bushes."""
    rng, middle = rng_for(hex, "grass"), land.centre(hex)
    mark = Mark(ZOrder.TURF, middle, 1.25)
    growth = noise(middle, 3.5, 4)
    blades = []
    for root in (near(rng, middle, 0.9) for _ in range(round(3 + 3 * growth))):
        for lean in (-1.5, -0.5, 0.5, 1.5)[: rng.randint(3, 4)]:
            foot, height = root + Vector2(lean * 0.035, 0), rng.uniform(0.08, 0.17)
            blades.append([foot - (0.014, 0), foot + Vector2(lean * 0.04, -height), foot + Vector2(0.014, 0)])
    mark.fill(blades, BLADE, 0.5)
    for colour, alpha in ((BLADE, 0.2), (PAPER, 0.4)):
        points = (near(rng, middle, 1) for _ in range(8))
        flecks = [
            [at, at + Vector2(rng.uniform(0.07, 0.2), -0.012), at + Vector2(0.04, 0.024)] for at in points
        ]
        mark.fill(flecks, colour, alpha)
    if rng.random() < 0.1 + 0.2 * growth:
        drift = spread(rng, near(rng, middle, 0.6), 0.3, 7)
        mark.discs([(at, 0.02) for at in drift], rng.choice(FLOWERS), 0.8)
    yield mark
    if rng.random() < 0.14 * len(land.beside(hex, {"woods", "stream", "water", "village"})):
        for at in spread(rng, near(rng, middle, 0.7), 0.16, rng.randint(1, 3)):
            yield broadleaf(rng, at, rng.uniform(0.08, 0.13))


def road(land: Land, hex: Hex) -> Iterator[Mark]:
    middle = land.centre(hex)
    verge, track = Mark(ZOrder.VERGE, middle, 1.5), Mark(ZOrder.ROAD, middle, 1.5)
    is_end = len(road_links(land, hex)) < 2
    for course in courses(land, hex, road_links):
        verge.fill([ribbon(course, ROAD_WIDTH + 0.07, 0.035, taper=is_end)], mix(EARTH, INK, 0.3))
        track.fill([ribbon(course, ROAD_WIDTH, 0.03, taper=is_end)], ROAD)
        track.stroke([offset(course, side) for side in (-0.07, 0.07)], mix(ROAD, EARTH, 0.55), 0.03)
    yield from (verge, track)


def grid(land: Land, hex: Hex) -> Iterator[Mark]:
    """Three of a hex's sides, since its neighbours draw the rest; none where no one can stand."""

    def is_open(hex: Hex) -> bool:
        return land.board.terrain.get(hex, "rock") not in ("rock", "chasm", "fissure")

    corners = land.corners(hex)
    sides = [
        [corners[i - 1], corners[i]]
        for i, other in enumerate(neighbours(hex)[:3])
        if (is_open(hex) or is_open(other)) and "rock" not in (land[hex], land[other])
    ]
    if sides:
        alpha = GRID_STRENGTHS.get(land[hex], FAINTEST_GRID)
        if land.is_city:
            alpha = GRID_STRENGTHS["court"] if land.city.tier(hex) else max(alpha, FIELD_GRID)
        width = GRID_WIDTH * (1.5 if land.is_close_up else 1)
        yield Mark(ZOrder.GRID, land.centre(hex), 1.05).stroke(sides, INK, width, alpha)


def off_map(land: Land, hex: Hex) -> Iterator[Mark]:
    """A hex that is not on the map is cut out of the sheet."""
    corners = land.corners(hex)
    mark = Mark(ZOrder.PORTAL, land.centre(hex), 1.1)
    mark.fill([corners], TABLE).stroke([closed(corners)], TABLE, 0.06)
    cut = [[corners[i - 1], corners[i]] for i, other in enumerate(neighbours(hex)) if land[other] != OFF_MAP]
    yield mark.stroke(cut, mix(PAPER, TABLE, 0.35), 0.07)
