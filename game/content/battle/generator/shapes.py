"""The shapes that plans draw with. Each is a list of a site's hexes."""

from collections.abc import Iterable
from itertools import pairwise
from math import isqrt

from game.content.battle.generator.site import Site, apart
from game.rules.hex_lines import trace
from game.rules.hexes import Hex, distance, neighbours


def oval(site: Site, u: int, v: int, across: int, deep: int) -> list[Hex]:
    """A natural blob, by its middle and its two radii."""
    return site.natural(lambda x, y: ((x - u) * deep) ** 2 + ((y - v) * across) ** 2 <= (across * deep) ** 2)


def clump(site: Site, middle: Hex, count: int, among: Iterable[Hex] | None = None) -> list[Hex]:
    """So many hexes round a middle, in an uneven patch."""
    close = [hex for hex in (site.hexes if among is None else among) if apart(hex, middle) <= count]
    return sorted(close, key=lambda hex: apart(hex, middle) * (150 + site.grain[hex]))[:count]


def fringe(site: Site, shape: Iterable[Hex], least: int, most: int) -> list[Hex]:
    """A shape and the hexes round it, to a depth that swells and shrinks."""
    return [
        hex
        for hex, steps in site.steps(shape).items()
        if steps <= min(most, max(least, least + (most - least + 1) * (site.grain[hex] + 60) // 120))
    ]


def hexagon(site: Site, middles: Iterable[Hex], radius: int, uneven: int = 0) -> list[Hex]:
    """The least shape with straight sides that has some hexes `radius` within it.

    `uneven` of its six sides stand one hex further out.
    """
    pushes = site.chance.shuffled([int(side < uneven) for side in range(6)])
    return _within(site, middles, [radius + push for push in pushes])


def castle_outline(site: Site, middle: Hex, radius: int) -> list[Hex]:
    """The outline of a castle that stands free: three-cornered, long, or with an outwork."""
    turn = site.chance.between(0, 5)
    pushes = site.chance.pick(((2, 0, 2, 0, 2, 0), (2, 0, 0, 2, 0, 0), (2, 1, 0, 0, 0, 0), (), ()))
    if pushes:
        return _within(site, [middle], [radius + pushes[side - turn] for side in range(6)])
    outwork = site.shifted(
        middle, site.chance.pick((-1, 1)) * (radius - 1), site.chance.between(-radius, 0) // 2
    )
    return [*dict.fromkeys([*hexagon(site, [middle], radius), *hexagon(site, [outwork], 2 + radius // 4, 2)])]


def _within(site: Site, middles: Iterable[Hex], radii: list[int]) -> list[Hex]:
    def reaches(hex: Hex) -> tuple[int, ...]:
        return hex.q, hex.q + hex.r, hex.r, -hex.q, -hex.q - hex.r, -hex.r

    furthest = map(max, zip(*map(reaches, middles), strict=True))
    limits = [reach + radius for reach, radius in zip(furthest, radii, strict=True)]
    return [hex for hex in site.hexes if all(map(int.__le__, reaches(hex), limits))]


def behind(site: Site, front: Hex, jut: int = 0) -> list[Hex]:
    """All that lies beyond a line across the map, with a bastion that juts so many hexes to `front`."""
    radius = jut + site.chance.between(1, 2)
    bastion = hexagon(site, [site.shifted(front, 0, radius)], radius) if jut else []
    line = site.uv(site.shifted(front, 0, jut))[1]
    return [*site.hewn(lambda _, v: v >= line), *bastion]


def hall(site: Site, left: int, right: int, near: int, far: int) -> list[Hex]:
    """A rectangle with its corners cut off."""
    across, deep = site.wide(1), site.deep(1)

    def holds(u: int, v: int) -> bool:
        side, end = min(u - left, right - u), min(v - near, far - v)
        return min(side, end) >= 0 and 2 * (side * deep + end * across) >= (2 + site.scale) * across * deep

    return site.hewn(holds)


def line(*points: Hex) -> list[Hex]:
    """Straight from point to point, with every loop and doubled corner cut out."""
    path = [points[0]]
    for hex in (hex for start, end in pairwise(points) for hex in trace(start, end)[0][1:]):
        first = next(index for index, earlier in enumerate(path) if distance(earlier, hex) <= 1)
        path[first + 1 :] = [] if path[first] == hex else [hex]
    return path


def winding(site: Site, *points: Hex) -> list[Hex]:
    """A line that strays a little between its points."""
    bends = [points[0]]
    for start, end in pairwise(points):
        straight = line(start, end)
        stray = min(1 + site.scale // 2, isqrt(len(straight)) // 2)
        side = site.chance.pick((-2, 2))
        for before, hex in list(pairwise(straight))[2 : -2 : 4 + site.scale]:
            side, heading = -side, neighbours(before).index(hex)
            for step in range(site.chance.between(min(1, stray), stray)):
                hex = neighbours(hex)[(heading + side // (1 + step % 2)) % 6]
            bends.append(hex)
        bends.append(end)
    return [hex for hex in line(*bends) if hex in site.terrain]


def widened(site: Site, path: Iterable[Hex], width: int) -> list[Hex]:
    hexes = list(path)
    for step in range(width - 1):
        sides = slice(3, 5) if step % 2 else slice(0, 2)
        hexes = [*dict.fromkeys(other for hex in hexes for other in (hex, *neighbours(hex)[sides]))]
    return [hex for hex in hexes if hex in site.terrain]
