"""The plans of fortresses in the open. Each shapes the land, marks out the wards, and has them built."""

from game.content.battle.generator import routes, scenery
from game.content.battle.generator.shapes import (
    behind,
    castle_outline,
    clump,
    fringe,
    hexagon,
    oval,
    widened,
    winding,
)
from game.content.battle.generator.site import Site
from game.content.battle.generator.walls import Water, enclose, fortify, inner_wards
from game.rules.hexes import Hex


def valley(site: Site) -> None:
    """A wall across a gorge, with its citadel on a rock at one end."""
    chance, scale = site.chance, site.scale
    middle, neck, lean = chance.between(42, 58), chance.between(50, 56), chance.between(-4, 4)
    half, flare = site.wide(4 + 2 * scale) + 2, chance.between(6, 12)

    def is_mountain(u: int, v: int) -> bool:
        width = half + max(0, neck - 6 - v) * flare // 10 - max(0, v - 78) * half // 34
        return abs(u - middle - lean * (v - neck) // 10) > width

    scenery.mountains(site, site.natural(is_mountain))
    front = site.at(middle, neck)
    enclose(site, behind(site, front, chance.between(0, 2)))
    keep = site.shifted(front, -2 - 2 * scale, 4 - scale)
    if scale == 2:
        enclose(site, hexagon(site, [keep], 4, 2), "court")
    if scale or chance.one_in(2):
        enclose(site, hexagon(site, [site.shifted(keep, -1, scale // 2)], 2, scale % 2), "court")
    head = site.at(middle + lean * (100 - neck) // 10, 100)
    fortify(site, keep, [front], Water(site.shifted(front, 3 + scale, 0), site.at(75, 0, 12), head))
    if not chance.one_in(3):
        scenery.ditch(site, 3 + scale)
    scenery.town(site, 12)
    scenery.countryside(site)


def spur(site: Site) -> None:
    """Wards in line along a ridge that runs out from the mountain."""
    chance, scale = site.chance, site.scale
    foot = chance.between(35, 65)
    root = site.inland(site.at(foot, 82), 3)
    tip = site.shifted(root, chance.between(-2, 2), -3 - 2 * scale)
    ward = hexagon(site, [root, tip], 3 + scale // 2 + scale % 2)
    site.paint(fringe(site, ward, 1, 2), "slope")
    scenery.mountains(site, site.natural(lambda u, v: v > 62 + abs(u - foot) * 3 // 5))
    enclose(site, ward, "court")
    inner_wards(site, root)
    water = Water(site.shifted(tip, 4, 0), site.at(100, 25, 15))
    fortify(site, root, [site.shifted(tip, -3, -3)], water)
    scenery.byway(site, 0, 35)
    scenery.town(site, 25 + 12 * scale)
    scenery.countryside(site, 4)


def hill(site: Site) -> None:
    """Rings on a hill in open country."""
    chance, scale = site.chance, site.scale
    radius = 3 + 2 * scale
    top = site.inland(site.at(chance.between(35, 65), 68), radius + 2)
    scenery.corner_feature(site, 0, chance.pick((15, 90)))
    scenery.corner_feature(site, 100, chance.pick((20, 85)))
    ward = castle_outline(site, top, radius)
    site.paint(fringe(site, ward, 1, 3), "slope")
    enclose(site, ward, "clear" if scale else "court")
    inner_wards(site, top)
    gates = [site.shifted(top, -2, -radius), site.shifted(top, -radius, 3)]
    fortify(site, top, gates, Water(site.shifted(top, radius, -2), site.at(100, 45, 25)))
    scenery.town(site, 25 + 12 * scale)
    scenery.countryside(site)


def river(site: Site) -> None:
    """A castle with its back to a broad river, beside the bridge that it guards."""
    chance, scale = site.chance, site.scale
    radius = 3 + scale
    middle = site.inland(site.at(chance.between(42, 58), 60), radius + 1)
    bend = site.shifted(middle, 0, radius)
    course = winding(site, site.at(0, 75, 15), bend, site.shifted(bend, radius, -2), site.at(100, 35, 20))
    scenery.landmark(site, "river", widened(site, course, 3 + scale // 2), "water")
    scenery.farmland(site)
    enclose(
        site,
        [*castle_outline(site, middle, radius), *hexagon(site, [site.shifted(middle, -scale, 0)], radius)],
        "court",
    )
    keep = site.shifted(middle, scale, scale)
    inner_wards(site, keep)
    spans = routes.bridges(site, [site.at(8, 75)])
    gates = [site.shifted(middle, -1, -radius)]
    fortify(site, keep, gates, Water(site.shifted(middle, radius, -radius), site.at(85, 0, 10)))
    for span in spans:
        routes.road(site, span[0], site.gates[0].outer)
        routes.road(site, span[-1], site.at(25, 100, 15))
    scenery.town(site, 35 + 10 * scale)
    scenery.countryside(site, 4)


def headland(site: Site) -> None:
    """A wall and ditch across the neck of a cape."""
    chance, scale = site.chance, site.scale
    middle, tilt = chance.between(40, 60), chance.between(-4, 4)
    cape = {*oval(site, middle, 66, site.wide(5 + 2 * scale), 28)}
    cape.update(site.natural(lambda u, v: v < 42 + tilt * (u - middle) // 10))
    scenery.landmark(site, "sea", [hex for hex in site.hexes if hex not in cape], "water")
    crag = clump(site, site.at(middle + chance.pick((-22, 22)), 84), 4 + 5 * scale)
    site.paint(fringe(site, crag, 0, 1), "slope", ["clear"])
    site.paint(crag, "rock")
    front, keep = site.at(middle, 48), site.at(middle, 76)
    enclose(site, behind(site, front, chance.between(1, 3)))
    inner_wards(site, keep)
    fortify(site, keep, [site.shifted(front, -1, 0)], Water(site.shifted(front, 4, 1), site.at(100, 10)))
    scenery.ditch(site, 2)
    scenery.town(site, 35 + 10 * scale)
    scenery.countryside(site)


def city(site: Site) -> None:
    """Half rings of streets and houses, under a mountain or on a haven."""
    chance, scale = site.chance, site.scale
    site.style, middle = "city", chance.between(35, 65)
    radius = 5 + 3 * scale
    heart = site.at(middle, 88)
    shore = 78 - chance.between(0, 6)
    if chance.one_in(2):
        scenery.mountains(site, site.natural(lambda u, v: v > shore + 14 - abs(u - middle) // 2))
        scenery.corner_feature(site, 100, 5)
    else:
        scenery.landmark(site, "sea", site.natural(lambda u, v: v > shore + 8 + (middle - u) // 3), "water")
    enclose(site, hexagon(site, [heart], radius, 2))
    site.paint((hex for hex in site.hexes if site.ward[hex]), "court", ["clear", "slope"])
    keep = site.shifted(heart, 0, -1 - scale // 2)
    inner_wards(site, keep)
    gates = [site.shifted(heart, 0, -radius), site.shifted(heart, -radius, -3)][: 1 + bool(scale)]
    fortify(site, keep, gates, Water(site.shifted(heart, radius - 1, -radius // 2), site.at(100, 20, 15)))
    scenery.byway(site, 0 if len(gates) == 1 else 100, 12)
    scenery.town(site, 75)
    scenery.countryside(site, 2)


def island(site: Site) -> None:
    """A castle in a lake, reached by a neck of land and a bridge."""
    chance, scale = site.chance, site.scale
    radius = 3 + scale + scale // 2
    middle = site.inland(site.at(chance.between(42, 58), 66), radius + 2)
    u, v = site.uv(middle)
    ward = castle_outline(site, middle, radius)
    lake = [*fringe(site, ward, 3, 4), *oval(site, u + 25, v + 12, 40, 32)]
    scenery.landmark(site, "lake", [*dict.fromkeys(lake)], "water")
    site.paint([hex for hex in fringe(site, ward, 1, 1) if site.uv(hex)[1] <= v], "clear")
    enclose(site, ward, "court")
    site.features["lake"] = scenery.middle_of(site, site.having("water"))
    routes.bridges(site, [site.shifted(middle, 2, -radius - 3)])
    neck = winding(site, site.shifted(middle, -radius, -2), site.shifted(middle, -radius - 3, -radius - 3))
    site.paint(widened(site, neck, 3), "clear", ["water"])
    keep = site.shifted(middle, 0, scale)
    inner_wards(site, keep)
    gates = [site.shifted(middle, 2, -radius), site.shifted(middle, -radius, -2)]
    fortify(site, keep, gates)
    scenery.town(site, 25 + 12 * scale)
    scenery.countryside(site, 4)


def bailey(site: Site) -> None:
    """A walled town on the plain, with a citadel on a mound at one corner."""
    chance, scale = site.chance, site.scale
    radius = 3 + scale
    middle = site.inland(site.at(chance.between(40, 48), 62), radius + 2)
    keep = site.inland(site.shifted(middle, radius + 1, chance.between(1, 3)), 3 + scale)
    scenery.corner_feature(site, chance.pick((0, 100)), 5)
    site.paint(fringe(site, hexagon(site, [keep], 2 + scale), 1, 2), "slope")
    scenery.farmland(site)
    enclose(site, hexagon(site, [middle, site.shifted(middle, -scale, scale)], radius, 3), "clear")
    if scale == 2:
        enclose(site, hexagon(site, [site.shifted(keep, -1, 0)], 4), "court")
    enclose(site, hexagon(site, [keep], 2, scale % 2 * 2), "court")
    gates = [site.shifted(middle, 1, -radius), site.shifted(middle, -radius, radius)]
    fortify(site, keep, gates, Water(site.shifted(middle, -radius, -2), site.at(0, 25, 15)))
    if site.style != "city":
        scenery.ditch(site, 2)
    scenery.town(site, 70)
    scenery.countryside(site)


def ravine(site: Site) -> None:
    """A castle on a shelf, between the mountain and a cleft."""
    chance, scale = site.chance, site.scale
    radius, tilt = 3 + scale + scale // 2, chance.between(-14, 14)
    middle = site.inland(site.at(50 + tilt, 80), radius)
    scenery.mountains(site, site.natural(lambda u, v: v > 92 - abs(u - 50 - tilt) // 2))
    brink = site.shifted(middle, 0, -radius - 4)
    cleft = winding(site, site.at(0, 40 - tilt), brink, site.at(100, 40 + tilt))
    scenery.landmark(site, "ravine", widened(site, cleft, 2), "chasm")
    enclose(site, hexagon(site, [middle, site.shifted(middle, 2, 0)], radius), "court")
    inner_wards(site, site.shifted(middle, 1, scale))
    routes.bridges(site, [brink, site.at(15, 35), site.at(85, 35)])
    water = Water(site.shifted(middle, radius + 2, -2), site.at(90, 35))
    fortify(site, site.shifted(middle, 1, 1), [site.shifted(middle, -1, -radius)], water)
    scenery.town(site, 25 + 12 * scale)
    scenery.countryside(site)


def saddle(site: Site) -> None:
    """A fort astride the road, between two peaks."""
    chance, scale = site.chance, site.scale
    radius, tilt = 3 + scale, chance.between(-14, 14)
    middle = site.inland(site.at(50, 62, 4), radius + 2)
    u, v = site.uv(middle)
    reach = 52 - site.wide(radius)
    for side in (-1, 1):
        peak = oval(site, u + 50 * side, v + tilt * side + 6, reach, chance.between(20, 32))
        scenery.mountains(site, peak)
        ridge = winding(
            site, site.shifted(middle, side * radius, 1), site.at(50 + 50 * side, v + tilt * side)
        )
        site.paint(widened(site, ridge, 3), "rock")
    ends = [site.shifted(middle, side * (1 + scale), 0) for side in (-1, 1)]
    enclose(site, hexagon(site, ends, radius), "clear" if scale == 2 else "court")
    keep = site.shifted(middle, 2 + 2 * scale, 1)
    inner_wards(site, keep)
    water = Water(site.shifted(middle, -radius, -radius), site.at(15, 0, 10))
    fortify(site, keep, [site.shifted(middle, 0, -radius)], water, site.shifted(middle, -1, radius))
    scenery.town(site, 25 + 12 * scale)
    scenery.countryside(site, 4)


def fork(site: Site) -> None:
    """A stronghold on the tongue of land where two rivers meet."""
    chance, scale = site.chance, site.scale
    middle, width = chance.between(40, 60), 2 + (scale > 0)
    front, meeting = site.at(middle, 44), site.at(middle, 92)
    half = 6 + 2 * scale

    def arm(side: int) -> list[Hex]:
        source = site.at(50 + 50 * side, chance.between(5, 30))
        bends = site.shifted(front, side * half, 2), site.shifted(meeting, side * (half - 2), -2)
        return widened(site, winding(site, source, *bends, meeting, site.at(middle + 12, 100)), width)

    scenery.landmark(site, "river", [*arm(-1), *arm(1)], "water")
    keep = site.at(middle, 72)
    site.paint(clump(site, keep, 7), "clear")
    enclose(site, behind(site, front, chance.between(2, 3)))
    scenery.farmland(site)
    inner_wards(site, keep)
    fortify(site, keep, [front], Water(site.shifted(front, -4, 1), site.at(20, 0, 10)))
    scenery.town(site, 45)
    scenery.countryside(site, 4)


PLANS = (valley, hill, river, spur, city, headland, ravine, bailey, island, saddle, fork)
