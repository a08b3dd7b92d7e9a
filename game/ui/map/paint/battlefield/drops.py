"""Paints where a battlefield's ground falls away: to a lower level, or into a gulf."""

from collections.abc import Iterator

from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.ui.map.paint.battlefield.site import WHITE, Site
from game.ui.map.paint.marks import Mark, ZOrder, mix
from game.ui.map.paint.palette import ABYSS, INK, SHADOW
from game.ui.map.paint.shapes import SHADOWS, Points, closed, moved, near, noise, rng_for

# The depth of a cliff's face on the page: for one level, for more, and where it looks away from the viewer.
CLIFF, HIGH_CLIFF, SIDE_CLIFF = 0.42, 0.56, 0.2
# The same into a gulf, where it fades away.
GULF_WALL = 1.7


def cliffs(site: Site, hex: Hex) -> Iterator[Mark]:
    """A bright lip, a face and a shadow along each hexside that drops to lower ground with no stair."""
    land, level = site.land, site.level(hex)
    corners, around, middle = land.corners(hex), neighbours(hex), land.centre(hex)
    lips: list[Points] = []
    faces: list[Points] = []
    for i, other in enumerate(around):
        fall = level - site.level(other)
        if fall <= 0 or site.body(other) != "ground" or site.step(hex, other):
            continue
        a, b, outwards = corners[i - 1], corners[i], (land.centre(other) - middle).normalize()
        lip = [
            a + (a - b) / 4 * (site.body(around[i - 1]) != "ground"),
            b + (b - a) / 4 * (site.body(around[(i + 1) % 6]) != "ground"),
        ]
        down = Vector2(0, CLIFF if fall == 1 else HIGH_CLIFF) if outwards.y > 0.1 else outwards * SIDE_CLIFF
        lips.append(lip)
        faces.append([*lip, *moved(lip[::-1], down)])
    if not lips:
        return
    shadow = Mark(ZOrder.CAVE_SHADOW, middle, 2.3)
    for width in (0.3, 0.6):
        shadow.stroke([moved(face[2:], SHADOWS * width / 3) for face in faces], SHADOW, width, 0.2)
    yield shadow
    mark = Mark(ZOrder.CAVE_SHADOW, middle, 2).on(ZOrder.CAVE_SHADOW, rank=1 + level)
    for a, b, foot_b, foot_a in faces:
        stone = mix(site.style.wall, SHADOW, 0.25 + 0.2 * (b.y < a.y - 0.1) + 0.2 * (b.y > a.y + 0.1))
        mark.fade([[a, b, foot_b, foot_a]], stone, mix(stone, ABYSS, 0.45))
        mark.stroke([(a.lerp(b, i / 3), foot_a.lerp(foot_b, i / 3)) for i in (1, 2)], ABYSS, 0.03, 0.5)
    mark.stroke(map(closed, faces), INK, 0.04)
    top = mix(site.at_level(site.surface(hex).colour, level), WHITE, 0.6)
    yield mark.stroke([[end.move_towards(middle, 0.05) for end in lip] for lip in lips], top, 0.07)


def gulf(site: Site, hex: Hex) -> Iterator[Mark]:
    """The depths, with mist or cloud drifting in them."""
    rng, middle, style = rng_for(hex, "gulf"), site.land.centre(hex), site.style
    wider = [corner + (corner - middle) / 2 for corner in site.land.corners(hex)]
    yield Mark(ZOrder.MEADOW, middle, 1.6).fill([wider], style.gulf)
    for _ in range(2):
        at = near(rng, middle, 0.8)
        if (thickness := 0.25 + 0.9 * noise(Vector2(at.x / 2, at.y), 1.7, 2)) > 0:
            yield Mark(ZOrder.WASH, at, 2).blot(at, rng.uniform(1.2, 2), style.mist, min(1, thickness), 2.2)


def brink(site: Site, hex: Hex) -> Iterator[Mark]:
    """The wall of a gulf, under the edge of a hex of ground or rock."""
    edges = [edge for edge in site.shape(hex).edges if edge.beyond == "gulf"]
    if not edges:
        return
    rng, middle, style = rng_for(hex, "brink"), site.land.centre(hex), site.style
    is_span = site.land[hex] == "bridge"
    wall = Mark(ZOrder.BANK, middle, 3.8)
    for a, b, outwards, _ in edges:
        if is_span:
            wall.fill([[a, b, *moved((b, a), Vector2(0, 0.2))]], mix(site.surface(hex).colour, ABYSS, 0.6))
        elif outwards.y > -0.6:
            down = outwards * 0.2 + Vector2(0, GULF_WALL * rng.uniform(0.6, 1.2) * (0.55 + 0.45 * outwards.y))
            shard = [a, b, b + down * 0.8, (a + b) / 2 + down, a + down * 0.7]
            stone = mix(style.wall, SHADOW, rng.uniform(0.15, 0.55))
            wall.fade([shard], stone, mix(stone, style.gulf, 0.75), to_clear=True)
    yield wall
    if site.body(hex) == "ground":
        lip = Mark(ZOrder.CAVE_SHADOW, middle, 1.5).stroke([edge[:2] for edge in edges], INK, 0.07)
        top = mix(site.at_level(site.surface(hex).colour, site.level(hex)), WHITE, 0.5)
        yield lip.stroke([moved(edge[:2], edge.outwards * -0.06) for edge in edges], top, 0.06)
