"""Paints the rock of a cross-section: folded beds (strata), veins of ore and fossils."""

from collections.abc import Iterator
from random import Random

from pygame import FRect, Vector2

from game.ui.map.paint.cross_section.layout import SectionLayout
from game.ui.map.paint.marks import Colour, Mark, ZOrder, mix, ramp, spanning
from game.ui.map.paint.shapes import Points, jagged, lump, noise, polar, rng_for, tapered

# The rock from the highest summit down to the foot of the map.
ROCK = ((128, 122, 138), (98, 92, 108), (76, 70, 84), (58, 53, 64), (44, 40, 51), (32, 28, 38), (24, 18, 24))
TINTS = ((176, 132, 84), (0, 0, 6), (96, 124, 156), (0, 0, 6), (150, 92, 84), (190, 180, 170), (84, 124, 112))
GRAIN = (214, 200, 186)
JOINT = (4, 3, 8)
ORES = ((226, 176, 84), (196, 210, 226), (196, 116, 72))
BED = 1.15
# The furthest that a bed is folded from its level.
FOLD = 5.5
SAMPLES = 12


def rock_colour(section: SectionLayout, at: Vector2) -> Colour:
    depth = at.y - section.summit + 1.5 * noise(at, 9, 5)
    return ramp(ROCK, depth / max(1, section.land.bounds.bottom - section.summit))


def _level(bed: float, x: float) -> Vector2:
    """A point on the top of a bed, or with a fraction, within it."""
    at = Vector2(x, bed * BED * 0.3)
    fold = 3.4 * noise(at, 17, 1) + 1.1 * noise(at, 6, 2) + 0.14 * noise(at, 1.3, 3)
    return Vector2(x, bed * BED + fold + 0.5 * noise(Vector2(x / 9, bed), 1.3, 4))


def beds(section: SectionLayout, tile: FRect) -> Iterator[Mark]:
    """The stretch of each bed that belongs to a tile. They grow plainer with depth below the snows."""
    xs = [tile.left + tile.w * i / SAMPLES for i in range(SAMPLES + 1)]
    first, last = round(tile.top / BED), round(tile.bottom / BED)
    lines = {bed: [_level(bed, x) for x in xs] for bed in range(first, last + 1)}
    for bed in range(first, last):
        top, foot = lines[bed], lines[bed + 1]
        if all(at.y < section.surface(at.x) - 1 for at in foot):
            continue
        rng, kind = rng_for(bed, tile.left, "bed"), rng_for(bed, "bed")
        strength = 1.1 - 0.6 * min(1, max(0, (bed * BED - section.summit) / section.land.bounds.h))
        mark = spanning(ZOrder.FACE, [top, foot])
        mark.fill([top + foot[::-1]], kind.choice(TINTS), kind.uniform(0.07, 0.2) * strength)
        mark.stroke([top], JOINT, 0.05, 0.42)
        mark.stroke([[at + Vector2(0, 0.05) for at in top]], GRAIN, 0.03, 0.12)
        yield kind.choice((_jointed, _layered, _pebbly, _cleft))(mark, rng, top, foot)


def _inside(top: Points, foot: Points, along: float, down: float) -> Vector2:
    i = min(int(along), SAMPLES - 1)
    return top[i].lerp(foot[i], down) * (i + 1 - along) + top[i + 1].lerp(foot[i + 1], down) * (along - i)


def _jointed(mark: Mark, rng: Random, top: Points, foot: Points) -> Mark:
    joints = [
        [_inside(top, foot, along + rng.uniform(-0.1, 0.1), down) for down in (course, course + 0.5)]
        for course in (0, 0.5)
        for along in (i + rng.uniform(0.1, 1.5) for i in range(0, SAMPLES, 2))
    ]
    parting = [a.lerp(b, 0.5) for a, b in zip(top, foot, strict=True)]
    return mark.stroke([parting, *joints], JOINT, 0.03, 0.34)


def _layered(mark: Mark, rng: Random, top: Points, foot: Points) -> Mark:
    for colour, alpha in ((JOINT, 0.34), (GRAIN, 0.1)):
        starts = [(rng.randrange(SAMPLES - 1), rng.uniform(0.12, 0.9)) for _ in range(8)]
        leaves = [
            [top[j].lerp(foot[j], down) for j in range(i, min(i + 4, SAMPLES + 1))] for i, down in starts
        ]
        mark.stroke(leaves, colour, 0.026, alpha)
    return mark


def _pebbly(mark: Mark, rng: Random, top: Points, foot: Points) -> Mark:
    for colour, alpha in ((JOINT, 0.3), (GRAIN, 0.1)):
        points = [_inside(top, foot, rng.uniform(0, SAMPLES), rng.uniform(0.15, 0.9)) for _ in range(20)]
        mark.fill([lump(rng, at, 0.03 + 0.1 * rng.random() ** 3, 5) for at in points], colour, alpha)
    return mark


def _cleft(mark: Mark, rng: Random, top: Points, foot: Points) -> Mark:
    clefts = [
        [
            _inside(top, foot, i / 2 + 0.6, rng.uniform(0.05, 0.3)),
            _inside(top, foot, i / 2, rng.uniform(0.6, 1)),
        ]
        for i in range(2 * SAMPLES)
    ]
    return mark.stroke(clefts, JOINT, 0.025, 0.3)


def vein(section: SectionLayout, tile: FRect) -> Iterator[Mark]:
    """Perhaps a branching seam of ore, the likelier the deeper."""
    rng = rng_for(tile.topleft, "vein")
    start = Vector2(rng.uniform(tile.left, tile.right), rng.uniform(tile.top, tile.bottom))
    if rng.uniform(4, 50) < start.y - section.surface(start.x):
        run = polar(rng.uniform(2.5, 4.2), rng.choice((-140, -50, 35, 150)))
        yield seam(rng, start, run, rng.choice(ORES))


def fossil(section: SectionLayout, tile: FRect) -> Iterator[Mark]:
    """Perhaps a coiled shell, in the beds that lie below the plain."""
    rng = rng_for(tile.topleft, "fossil")
    at = Vector2(rng.uniform(tile.left, tile.right), rng.uniform(tile.top, tile.bottom))
    if at.y > section.plain + 2 and rng.random() < 0.5:
        size, turn = rng.uniform(0.4, 0.75), rng.uniform(0, 360)
        coil = [at + polar(size * 0.965**i, turn + 15 * i) for i in range(80)]
        yield Mark(ZOrder.VEIN, at, 1).stroke([coil, *zip(coil, coil[24:], strict=False)], GRAIN, 0.026, 0.24)


def seam(rng: Random, start: Vector2, run: Vector2, ore: Colour, alpha: float = 0.42) -> Mark:
    trunk = jagged(rng, [start, start + run], 0.2, 4)
    twigs = [
        jagged(rng, [at, at + run.rotate(rng.uniform(-60, 60)) * rng.uniform(0.15, 0.4)], 0.25, 2)
        for at in trunk[1:13:3]
    ]
    root = jagged(rng, [start, start - run * 0.3], 0.2, 2)
    mark = spanning(ZOrder.VEIN, [trunk, root, *twigs]).stroke([trunk], ore, 0.26, alpha / 9)
    branches = [tapered(twig, 0.05) for twig in twigs]
    mark.fill([tapered(trunk, 0.085), tapered(root, 0.085), *branches], ore, alpha)
    return mark.discs([(at, 0.028) for at in rng.sample(trunk, 4)], mix(ore, (255, 255, 255), 0.6), 0.9)
