"""Paints a city's paving, laid in rings about its heart, and its streets."""

import math
from collections.abc import Iterator
from itertools import pairwise

from pygame import Vector2

from game.rules.board import OFF_MAP
from game.rules.hexes import Hex, neighbours
from game.ui.map.paint import outlines
from game.ui.map.paint.city.colours import LINE, MARBLE, paving
from game.ui.map.paint.marks import Colour, Mark, ZOrder, mix
from game.ui.map.paint.roads_and_streams import courses, ribbon, road_links
from game.ui.map.paint.shapes import Points, arc, closed, normals, offset, polar, rng_for
from game.ui.map.paint.terrain_layout import Land

FLAG_WIDTH = 0.3
FLAG_LENGTH = 0.46
STREET = (240, 224, 184)
STREET_WIDTH = 0.58


def ground(land: Land, hex: Hex) -> Iterator[Mark]:
    """The plain colour of a hex's tier. It runs on under any rock."""
    outline, _ = outlines.footprint(
        land, hex, lambda other: land[other] in ("rock", OFF_MAP) or land.city.level(other) > 0
    )
    mark, colour = Mark(ZOrder.BANK, land.centre(hex), 1.3), paving(land, hex)
    yield mark.fill([outline], colour).stroke([closed(outline)], colour, 0.04)


def flagstones(land: Land, hex: Hex) -> Iterator[Mark]:
    rng, flags = rng_for(hex, "flags"), list(_flags(land, hex))
    mark = Mark(ZOrder.EARTHWORK, land.centre(hex), 1.3)
    rng.shuffle(flags)
    mark.fill(flags[:4], MARBLE, 0.17).fill(flags[4:7], LINE, 0.05)
    yield mark.stroke([flag[:3] for flag in flags], LINE, 0.014, 0.2)


def _flags(land: Land, hex: Hex) -> Iterator[Points]:
    """The stones whose middles are in a hex."""
    heart, middle = land.city.heart, land.centre(hex)
    reach, bearing = (middle - heart).as_polar()
    others = [land.centre(other) for other in neighbours(hex)]
    for ring in range(max(1, int((reach - 1) / FLAG_WIDTH)), int((reach + 1) / FLAG_WIDTH) + 1):
        inner, outer = ring * FLAG_WIDTH, (ring + 1) * FLAG_WIDTH
        count = round(math.tau * outer / FLAG_LENGTH)
        step, shift = 360 / count, ring * 0.38 % 1
        nearest = round(bearing / step)
        for index in range(nearest - 3, nearest - 3 + min(count, 7)):
            start, end = (index + shift - 1) * step, (index + shift) * step
            at = heart + polar((inner + outer) / 2, (start + end) / 2)
            own = at.distance_squared_to(middle)
            if own < 1 and own < min(map(at.distance_squared_to, others)):
                corners = ((inner, start), (outer, start), (outer, end), (inner, end))
                yield [heart + polar(*corner) for corner in corners]


def street_links(land: Land, hex: Hex) -> list[Hex]:
    """As a road's, but a street also runs into tunnels and up to the back of a gate."""
    tunnels = [other for other in land.beside(hex, {"floor"}) if other in land.city.spurs]
    gates = [
        other
        for other in land.beside(hex, {"wall"})
        if not land.side(hex, other) and any(land.side(other, far) == "gate" for far in neighbours(other))
    ]
    ways = [
        other for other in road_links(land, hex) if land[other] in ("road", "bridge") or land.side(hex, other)
    ]
    return ways + tunnels + gates


def street(land: Land, hex: Hex) -> Iterator[Mark]:
    middle, colour = land.centre(hex), mix(STREET, paving(land, hex), 0.12)
    kerb, way = Mark(ZOrder.VERGE, middle, 1.6), Mark(ZOrder.ROAD, middle, 1.6)
    if len(street_links(land, hex)) < 2:
        yield _circus(middle, colour)
    for course in courses(land, hex, street_links):
        kerb.fill([ribbon(course, STREET_WIDTH + 0.17, 0)], mix(colour, LINE, 0.5))
        kerb.fill([ribbon(course, STREET_WIDTH + 0.12, 0)], MARBLE)
        way.fill([ribbon(course, STREET_WIDTH, 0)], colour)
        sides = [offset(course, side * STREET_WIDTH / 2) for side in (-1, 1)]
        joints = [[left, right] for left, right in zip(*sides, strict=True)]
        for index, ((a, b), across) in enumerate(zip(pairwise(course), normals(course), strict=False)):
            shares = (-0.1, 0.1) if index % 2 else (-0.2, 0, 0.2)
            joints += [[a + across * share, b + across * share] for share in shares]
        way.stroke(joints, mix(colour, LINE, 0.24), 0.013)
    yield from (kerb, way)


def _circus(at: Vector2, colour: Colour) -> Mark:
    """The round place in which a street ends, with a star set in its paving."""
    mark = Mark(ZOrder.PAVING, at, 1).discs([(at, 0.83)], mix(colour, LINE, 0.5)).discs([(at, 0.805)], MARBLE)
    mark.discs([(at, 0.745)], colour).stroke([arc(at, 0.6, 0, 360)], LINE, 0.016, 0.3)
    star = [at + polar(0.2 if i % 2 else 0.56, 22.5 * i) for i in range(16)]
    return mark.fill([star], mix(colour, LINE, 0.25))
