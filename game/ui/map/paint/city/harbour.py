"""Paints quays, and the piers and boats on the water beside them."""

from collections.abc import Iterator

from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.ui.map.paint import outlines
from game.ui.map.paint.city.colours import LINE, MARBLE, MARBLE_SHADE, PAVING
from game.ui.map.paint.marks import Mark, ZOrder, mix
from game.ui.map.paint.palette import INK, RAW_WOOD, SHADOW, TIMBER
from game.ui.map.paint.shapes import SHADOWS, bend, block, closed, moved, rng_for
from game.ui.map.paint.stones import pave
from game.ui.map.paint.terrain_layout import Land

QUAY_FACE = Vector2(0.03, 0.13)
PIER_LENGTH = 1.15


def quay(land: Land, hex: Hex) -> Iterator[Mark]:
    """Paving outside the walls, with a kerb, and bollards where it meets the water."""
    middle = land.centre(hex)
    outline, edges = outlines.footprint(land, hex, lambda other: land[other] == "court")
    wet = [
        (a, b)
        for a, b in edges
        if land.terrain_at((a + b) / 2 + (b - a).normalize().rotate(-90) * 0.4) == "water"
    ]
    face = Mark(ZOrder.CAVE_SHADOW, middle, 1.6).stroke(
        [moved(edge, QUAY_FACE) for edge in wet], SHADOW, 0.3, 0.3
    )
    yield face.fill([[a, b, b + QUAY_FACE, a + QUAY_FACE] for a, b in wet], mix(MARBLE_SHADE, LINE, 0.45))
    yield pave(Mark(ZOrder.CAVE, middle, 1.3), outline, PAVING[2], 0.46, 0.3)
    kerb = Mark(ZOrder.CAVE_EDGE, middle, 1.4).stroke(edges, LINE, 0.03, 0.7).stroke(wet, MARBLE, 0.07)
    yield kerb.discs([(((a + b) / 2).lerp(middle, 0.13), 0.045) for a, b in wet], LINE)


def shipping(land: Land, hex: Hex) -> Iterator[Mark]:
    rng, middle = rng_for(hex, "shipping"), land.centre(hex)
    if quays := land.beside(hex, {"court"}):
        shore = sum(map(land.centre, quays), Vector2()) / len(quays)
        if len(quays) > 1 and shore.distance_to(middle) > 1:
            out = (middle - shore).normalize()
            start = shore.lerp(middle, 0.36)
            yield _pier(start, out)
            berth = start + out * 0.95 + out.rotate(rng.choice((-90, 90))) * 0.42
            yield _boat(berth, out, 1.0, is_under_sail=False)
    elif (hex.q - hex.r) % 3 == 0 and _is_offshore(land, hex):
        yield _boat(middle, Vector2(1, 0).rotate(rng.uniform(-50, -15)), 1.4, is_under_sail=True)


def _is_offshore(land: Land, hex: Hex) -> bool:
    """Whether a hex is open water, two steps from a quay."""
    return len(land.beside(hex, {"water"})) == 6 and any(
        land.beside(other, {"court"}) for other in neighbours(hex)
    )


def _pier(start: Vector2, out: Vector2) -> Mark:
    middle, aside = start + out * PIER_LENGTH / 2, out.rotate(90) * 0.14
    deck = block(middle, out, PIER_LENGTH, 0.28)
    mark = Mark(ZOrder.STANDING, middle, 1).fill([moved(deck, SHADOWS * 0.12)], SHADOW, 0.35)
    planks = [[start + out * PIER_LENGTH * i / 10 + aside * side for side in (-1, 1)] for i in range(11)]
    mark.fill([deck], mix(TIMBER, RAW_WOOD, 0.45)).stroke([*planks, closed(deck)], INK, 0.016, 0.7)
    return mark.discs([(end, 0.035) for plank in planks[2::4] for end in plank], INK)


def _boat(at: Vector2, ahead: Vector2, length: float, *, is_under_sail: bool) -> Mark:
    bow, stern, beam = at + ahead * length / 2, at - ahead * length / 2, ahead.rotate(90) * length * 0.15
    hull = bend(bow, at + beam * 2.1, stern) + bend(stern, at - beam * 2.1, bow)
    mark = Mark(ZOrder.STANDING, at, length).fill([moved(hull, SHADOWS * 0.1)], SHADOW, 0.4)
    mark.fill([hull], mix(TIMBER, INK, 0.2)).stroke([hull], INK, 0.025)
    mark.fill([[point.lerp(at, 0.24) for point in hull]], mix(TIMBER, RAW_WOOD, 0.6))
    thwarts = [[at + ahead * length * i / 8 + beam * side for side in (-0.65, 0.65)] for i in (-2, -1, 1, 2)]
    mark.stroke(thwarts, INK, 0.02, 0.6)
    if not is_under_sail:
        spar = [at - ahead * length * 0.3, at + ahead * length * 0.3]
        return mark.stroke([spar], INK, 0.08).stroke([spar], MARBLE, 0.05)
    port, starboard = at - beam * 2.1, at + beam * 2.1
    sail = bend(port, at + ahead * length * 0.55, starboard) + bend(starboard, at + ahead * 0.1, port)
    mark.stroke([[stern - ahead * 0.35 + beam * side, stern] for side in (-0.7, 0.7)], MARBLE, 0.025, 0.5)
    mark.fill([moved(sail, SHADOWS * 0.16)], SHADOW, 0.3).fill([sail], MARBLE)
    return mark.stroke([sail, [port, starboard]], INK, 0.02)
