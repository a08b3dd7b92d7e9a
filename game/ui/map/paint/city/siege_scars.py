"""Paints what a siege leaves outside a city: burnt farms and trenches."""

from collections.abc import Iterator

from game.rules.hexes import Hex
from game.ui.map.paint.buildings import SOOT
from game.ui.map.paint.marks import Mark, ZOrder, mix
from game.ui.map.paint.palette import EARTH, INK, RAW_WOOD, SHADOW, STONE, STONE_LIT, TIMBER
from game.ui.map.paint.roads_and_streams import courses, dike_links
from game.ui.map.paint.shapes import (
    SHADOWS,
    block,
    moved,
    near,
    normals,
    polar,
    rng_for,
    spread,
)
from game.ui.map.paint.stones import boulders
from game.ui.map.paint.terrain_layout import Land

ASH = (92, 82, 76)
TRENCH = (112, 86, 60)
# A farm's buildings: how far each is along and across the yard, its length and its width.
BUILDINGS = ((-0.08, -0.3, 1.0, 0.5), (0.26, 0.36, 0.56, 0.42))
ZIGZAG = 0.08


def burnt_farm(land: Land, hex: Hex) -> Iterator[Mark]:
    """Roofless walls and charred rafters on scorched ground."""
    rng, middle = rng_for(hex, "farm"), land.centre(hex)
    along = polar(1, rng.uniform(0, 360))
    yield Mark(ZOrder.BANK, middle, 1.3).blot(middle, 1.3, ASH, 0.75).blot(middle, 0.85, SOOT, 0.4)
    mark = Mark(ZOrder.STANDING, middle, 1.3)
    boulders(mark, rng, [(at, rng.uniform(0.04, 0.09)) for at in spread(rng, middle, 0.85, 14)], STONE)
    for ahead, aside, length, width in BUILDINGS:
        at = middle + along * ahead + along.rotate(90) * aside
        a, b, c, d = floor = block(at, along, length, width)
        walls = [[a.lerp(d, 0.6), a, b, c, c.lerp(d, rng.uniform(0.2, 0.4))], [d.lerp(c, 0.25), d]]
        count = round(length / 0.15)
        rafters = [
            [a.lerp(b, i / count), near(rng, at + along * length * (i / count - 0.5), 0.17)]
            for i in range(1, count)
        ]
        mark.fill([floor], mix(ASH, SOOT, 0.65))
        mark.stroke([moved(wall, SHADOWS * 0.08) for wall in walls], SHADOW, 0.12, 0.45)
        mark.stroke(walls, INK, 0.11).stroke(walls, mix(STONE, STONE_LIT, 0.3), 0.07)
        mark.stroke(
            [*rafters, [near(rng, d, 0.1), near(rng, b.lerp(at, 0.4), 0.1)]], mix(TIMBER, SOOT, 0.35), 0.036
        )
        mark.blot(rng.choice(floor).lerp(at, 0.2), 0.3, SOOT, 0.7)
    yield mark


def trench(land: Land, hex: Hex) -> Iterator[Mark]:
    """A zigzag cut in raw earth, with stakes on the side towards the city."""
    rng, middle = rng_for(hex, "trench"), land.centre(hex)
    outwards = land.city.outwards(middle)
    layers = (ZOrder.BANK, ZOrder.EARTHWORK, ZOrder.VERGE, ZOrder.ROAD)
    spoil, bank, lip, cut = marks = [Mark(layer, middle, 1.8) for layer in layers]
    lines = [[middle + outwards.rotate(90) * i * 0.17 for i in range(-4, 5)]]
    if land.beside(hex, {"dike"}):
        lines = courses(land, hex, dike_links)
    for course in lines:
        if (course[-1] - course[0]).rotate(90).dot(outwards) > 0:
            course.reverse()
        ribs = list(zip(course, normals(course), strict=True))
        line = [at + front * ZIGZAG * (0, 1, 0, -1)[i % 4] for i, (at, front) in enumerate(ribs)]
        clods = [
            (near(rng, at + front * side, 0.05), rng.uniform(0.17, 0.25))
            for at, front in ribs
            for side in (-0.22, 0.28)
        ]
        spoil.discs([(at + SHADOWS * 0.06, size) for at, size in clods], mix(EARTH, INK, 0.42))
        bank.discs(clods, mix(EARTH, STONE, 0.1))
        bank.discs([(at - SHADOWS * 0.06, size * 0.45) for at, size in clods], RAW_WOOD, 0.25)
        lip.stroke([line], mix(EARTH, INK, 0.75), 0.36).stroke([line], mix(TIMBER, RAW_WOOD, 0.4), 0.31)
        cut.stroke([line], mix(TRENCH, INK, 0.7), 0.23).stroke([moved(line, SHADOWS * 0.04)], TRENCH, 0.14)
        fence = [at + front * 0.6 for at, front in ribs[::2]]
        stakes = [[at - polar(0.1, angle), at + polar(0.1, angle)] for at in fence for angle in (55, 125)]
        cut.stroke([fence, *stakes], INK, 0.05, 0.8).stroke(stakes, RAW_WOOD, 0.022)
    yield from marks
