"""Paints a spur of rock as the keel of a ship, with a walk along its top and tunnels through it."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from pygame import Vector2

from game.rules.hexes import Hex
from game.ui.map.paint import masonry
from game.ui.map.paint.city.colours import LINE, MARBLE, WHITE_STONE
from game.ui.map.paint.city.streets import STREET
from game.ui.map.paint.marks import Mark, ZOrder, mix, spanning
from game.ui.map.paint.palette import SHADOW, TIMBER
from game.ui.map.paint.shapes import SHADOWS, Points, block, closed, moved, rng_for, tapered
from game.ui.map.paint.terrain_layout import Land

SUNLIT = (236, 226, 204)
SHADED = (142, 142, 160)
HALF_WIDTH = 0.92
HALF_WALK = 0.33
TAPER = 3.4
FACET = 0.36
TUNNEL_WIDTH = 0.74


def prow(land: Land, row: tuple[Hex, ...]) -> Iterator[Mark]:
    rng = rng_for(row[0], "prow")
    ahead = (land.centre(row[-1]) - land.centre(row[0])).normalize()
    root = land.centre(row[0]) - ahead * 0.9
    length = root.distance_to(land.centre(row[-1])) + 1
    count = round(length / FACET)

    def flank(side: int, width: Callable[[], float], end: float) -> Points:
        runs = (end * i / count for i in range(count + 1))
        return [
            root
            + ahead * run
            + ahead.rotate(90 * side) * width() * (1 - max(0, 1 - (end - run) / TAPER) ** 2)
            for run in runs
        ]

    feet = [flank(side, lambda: HALF_WIDTH * rng.uniform(0.9, 1.06), length) for side in (-1, 1)]
    brinks = [flank(side, lambda: HALF_WALK, length - 0.4) for side in (-1, 1)]
    outline, walk = feet[0] + feet[1][::-1], brinks[0] + brinks[1][::-1]
    shadow = spanning(ZOrder.TOWER_SHADOW, [outline, moved(outline, SHADOWS)])
    for reach in (0.25, 0.55, 0.85):
        shadow.fill([moved(outline, SHADOWS * reach)], SHADOW, 0.15)
    yield shadow

    mark = spanning(ZOrder.TOWER, [outline])
    for side, foot, brink in zip((-1, 1), feet, brinks, strict=True):
        colour = SHADED if ahead.rotate(90 * side).dot(SHADOWS) > 0 else SUNLIT
        ribs = list(zip(brink, foot, strict=True))
        facets = [
            [a, b, b.lerp(d, rng.uniform(0.4, 1)), a.lerp(c, 0.25)] for (a, b), (c, d) in pairwise(ribs)
        ]
        rng.shuffle(facets)
        mark.fill([foot + brink[::-1]], colour)
        mark.fill(facets[::2], SHADOW, 0.2).fill(facets[1::2], MARBLE, 0.3)
        clefts = [[b, b.lerp(a, 0.5) + ahead * rng.uniform(-0.07, 0.07), a] for a, b in ribs]
        mark.fill([tapered(cleft, 0.035) for cleft in clefts], LINE, 0.55)
    mark.stroke([closed(outline)], LINE, 0.04)
    mark.stroke([closed(walk)], LINE, 0.12).fill([walk], mix(MARBLE, SUNLIT, 0.7))
    mark.stroke(zip(*brinks, strict=True), LINE, 0.012, 0.18).stroke([closed(walk)], MARBLE, 0.07)
    for hex in row:
        if land[hex] == "floor":
            _tunnel(mark, land, hex, ahead)
    yield mark


def _tunnel(mark: Mark, land: Land, hex: Hex, ahead: Vector2) -> None:
    """The street runs into a cutting on each side, and in at an arch. Dashes show its way under the walk."""
    middle, across = land.centre(hex), ahead.rotate(90)
    leans = [(land.centre(other) - middle).dot(ahead) for other in land.beside(hex, {"road"})]
    middle += ahead * 0.42 * sum(leans) / (len(leans) or 1)
    aside = ahead * TUNNEL_WIDTH / 2
    mark.fill([block(middle, across, 2 * HALF_WALK + 0.2, TUNNEL_WIDTH)], mix(STREET, TIMBER, 0.2), 0.75)
    dashes = [
        [middle + side + across * (i * 0.2 + end) for end in (-0.05, 0.05)]
        for side in (aside, -aside)
        for i in (-1, 0, 1)
    ]
    mark.stroke(dashes, LINE, 0.035, 0.8)
    for out in (across, -across):
        cutting = block(middle + out * (HALF_WALK + 0.37), out, 0.6, TUNNEL_WIDTH)
        cheeks = [cutting[:2], cutting[2:]]
        mark.fill([cutting], mix(STREET, SHADOW, 0.08)).stroke(cheeks, LINE, 0.1).stroke(cheeks, MARBLE, 0.06)
        masonry.arch(mark, middle + out * (HALF_WALK + 0.33), -out, STREET, WHITE_STONE)
