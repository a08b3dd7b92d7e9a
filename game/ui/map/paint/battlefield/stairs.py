"""Paints a battlefield's stairs, whose treads lighten and whose arrows point uphill."""

import math
from collections.abc import Iterator

from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.ui.map.paint import outlines
from game.ui.map.paint.battlefield.site import WHITE, Site
from game.ui.map.paint.marks import Mark, ZOrder, mix
from game.ui.map.paint.palette import INK, SHADOW
from game.ui.map.paint.shapes import sliced

TREAD, RISER = 0.375, 0.14
# A flight that runs within this many degrees of the page's axes is squared up to them.
SQUARING = 32
# The furthest hex of a flight that sways the direction of another.
FLIGHT = 8


def stair(site: Site, hex: Hex) -> Iterator[Mark]:
    middle, angle = site.land.centre(hex), uphill(site, hex)
    is_alone = not site.land.beside(hex, {"stair"})  # and so fills its hex
    flight = outlines.footprint(site.land, hex, lambda other: is_alone or site.land[other] == "stair")
    outline = [point.rotate(-angle) for point in flight.outline]
    along, here = [point.x / TREAD for point in outline], middle.rotate(-angle).x
    stone = site.surface(hex).colour if site.surface(hex).paving != "grass" else site.style.wall
    mark = Mark(ZOrder.PAVING, middle, 1.5)
    for number in range(math.floor(min(along)), math.ceil(max(along))):
        start = number * TREAD
        colour = mix(site.at_level(stone, site.level(hex)), WHITE, 0.3 + 0.22 * (start - here))
        for end, tone in ((TREAD, colour), (RISER, mix(site.style.wall, SHADOW, 0.55))):
            mark.fill([[point.rotate(angle) for point in sliced(outline, 0, start, start + end)]], tone)
    mark.stroke(flight.edges, INK, 0.04, 0.6)
    if any(site.step(hex, other) for other in neighbours(hex)):
        arrow = [middle + Vector2(point).rotate(angle) for point in ((-0.14, -0.3), (0.18, 0), (-0.14, 0.3))]
        mark.stroke([arrow], INK, 0.2, 0.85).stroke([arrow], WHITE, 0.09)
    yield mark


def uphill(site: Site, hex: Hex) -> float:
    """In degrees. Stairs side by side on one level run the same way, and one that joins no levels runs on."""
    land, middle = site.land, site.land.centre(hex)

    def is_in_flight(other: Hex) -> bool:
        is_near = land.centre(other).distance_to(middle) < 2 * FLIGHT
        return land[other] == "stair" and site.level(other) == site.level(hex) and is_near

    pairs = [(one, other) for one in outlines.region(hex, is_in_flight) for other in neighbours(one)]
    rise = sum(((land.centre(b) - land.centre(a)) * site.step(a, b) for a, b in pairs), Vector2())
    if rise.length() < 0.1:
        ways = [other for other in neighbours(hex) if site.body(other) == "ground"]
        rise = land.centre(ways[0]) - middle if ways else Vector2(1, 0)
    angle = Vector2(1, 0).angle_to(rise)
    square = 90 * round(angle / 90)
    return square if abs(angle - square) < SQUARING else 30 * round(angle / 30)
