"""The plans of battles without walls. Each lays out three things to fight for, and the defender's ground."""

from game.content.battle.generator import routes, scenery
from game.content.battle.generator.shapes import clump, fringe, oval, widened, winding
from game.content.battle.generator.site import Site, nearest
from game.content.battle.generator.walls import enclose
from game.rules.hexes import Hex


def _highway(site: Site, *by: Hex) -> None:
    """From the attacker's edge to the far one."""
    site.muster = nearest(filter(site.is_open, site.edge), site.at(50, 0, 15))
    here = site.muster
    for goal in (*by, site.at(50, 100, 25)):
        here = site.rear = routes.road(site, here, goal)[-1]


def _knoll(site: Site, role: str, top: Hex) -> None:
    site.paint(clump(site, top, 10 + 10 * site.scale), "slope", ["clear", "woods"])
    site.reserved.update(site.around[top])
    _prize(site, role, top)


def _village(site: Site, middle: Hex) -> None:
    _prize(site, "village", middle)
    scenery.hamlet(site, site.features["village"], 4 + 3 * site.scale)


def _prize(site: Site, role: str, place: Hex) -> None:
    hex = scenery.open_ground(site, place)
    site.features.pop(role, None)
    site.name(role, hex, True)
    site.reserved.add(hex)


def _ruin(site: Site, middle: Hex) -> None:
    site.paint(clump(site, middle, 3 + 2 * site.scale), "rubble", ["clear", "slope", "woods"])
    _prize(site, "ruin", middle)


def _finish(site: Site, woods: int = 3) -> None:
    """The defender sets up from just before the foremost objective."""
    scenery.countryside(site, woods)
    line = min(site.uv(site.features[role])[1] for role in site.objectives) - site.deep(1)
    enclose(site, site.hewn(lambda _, v: v >= max(line, 42)))


def ford(site: Site) -> None:
    """A stream that can be waded anywhere, at a price, and has one bridge."""
    tilt = site.chance.between(-14, 14)
    scenery.landmark(site, "lake", oval(site, 100, 48 + tilt, 18, 20), "water")
    scenery.mountains(site, oval(site, 0, 95, 24, 30))
    bends = site.at(0, 40 - tilt), site.at(28, 52, 4), site.at(60, 42, 4), site.at(100, 48 + tilt)
    course = winding(site, *bends)
    site.paint(course, "stream", ["clear", "slope"])
    site.name("stream", course[len(course) // 4])
    village = site.at(55, 68, 5)
    _highway(site, village)
    _prize(site, "bridge", nearest(site.having("bridge") or site.having("road"), site.at(50, 48)))
    _village(site, village)
    _knoll(site, "hill", site.at(24, 66, 4))
    _finish(site)


def ridge(site: Site) -> None:
    """A long height, with crags on it and a road through the gap."""
    tilt, gap = site.chance.between(-14, 14), site.at(50, 58, 4)
    for side, role in ((-1, "hill"), (1, "second_hill")):
        end, brow = site.at(50 + 50 * side, 62 + tilt * side), site.shifted(gap, side * 3, 0)
        crest = winding(site, end, brow)
        site.paint(fringe(site, crest, 2, 2 + site.scale), "slope")
        scenery.mountains(site, clump(site, end, site.chance.between(8, 16) * (1 + site.scale)))
        _prize(site, role, site.shifted(gap, side * (4 + site.scale), 0))
    mere = oval(site, 92, 14, 16, 12)
    scenery.landmark(site, "lake", mere, "water")
    routes.stream(site, scenery.open_ground(site, site.at(0, 30, 8)), site.at(88, 16))
    _highway(site, gap)
    _prize(site, "gap", gap)
    _finish(site, 4)


def crossroads(site: Site) -> None:
    """A market town among fields, where the roads meet."""
    site.style, middle = "city", site.at(50, 58, 6)
    routes.stream(site, site.at(72, 100, 8), site.at(100, 22, 10))
    _highway(site, middle)
    for u in (0, 100):
        routes.road(site, middle, site.at(u, 55, 25))
    _prize(site, "village", middle)
    scenery.hamlet(site, middle, 12 + 10 * site.scale)
    _ruin(site, site.at(68, 50, 4))
    _knoll(site, "hill", site.at(22, 70, 5))
    _finish(site)


def defile(site: Site) -> None:
    """A pass that a crag splits in two."""
    chance = site.chance
    lean, half = chance.between(-3, 3), min(38 - 5 * site.scale, site.wide(6 + 2 * site.scale))
    scenery.mountains(
        site, site.natural(lambda u, v: abs(u - 50 - lean * (v - 50) // 10) > half + abs(v - 55) // 4)
    )
    crag = site.at(50, 48, 3)
    scenery.mountains(site, clump(site, crag, 8 + 12 * site.scale))
    left, right = (site.shifted(crag, side * (3 + 2 * site.scale), 1) for side in (-1, 1))
    routes.stream(site, scenery.open_ground(site, site.at(70, 100)), site.at(72, 0))
    _highway(site, scenery.open_ground(site, left))
    _prize(site, "gap", left)
    _ruin(site, right)
    _village(site, site.at(48, 76, 4))
    _finish(site, 2)


def crossings(site: Site) -> None:
    """A river too deep to wade, and its bridges."""
    tilt = site.chance.between(-16, 16)
    course = winding(site, site.at(0, 44 - tilt), site.at(50, 44, 6), site.at(100, 44 + tilt))
    scenery.landmark(site, "river", widened(site, course, 2 + site.scale // 2), "water")
    scenery.corner_feature(site, site.chance.pick((0, 100)), 100)
    spans = routes.bridges(site, [site.at(u, 44) for u in (50, 20, 80)])
    village = site.at(50, 72, 6)
    _highway(site, village)
    highway, fork = site.having("road"), site.at(50, 20)
    for span in (span for span in spans if site.terrain[span[0]] != "road"):
        routes.road(site, span[-1], village)
        routes.road(site, span[0], nearest(highway, fork))
    for role, span in zip(("bridge", "second_bridge"), spans, strict=False):
        _prize(site, role, span[-2])
    _village(site, village)
    _finish(site)


def forest(site: Site) -> None:
    """Glades in a great wood, joined by rides."""
    site.paint(site.natural(lambda _, v: v > 24), "woods")
    glades = [site.at(50, 62, 5), site.at(20, 58, 6), site.at(80, 60, 6)]
    for glade in glades:
        site.paint(clump(site, glade, 14 + 16 * site.scale), "clear")
        for end in (site.at(site.uv(glade)[0], 15, 8), glades[0]):
            site.paint(widened(site, winding(site, glade, end), 2 + site.scale // 2), "clear")
    site.paint(clump(site, site.at(30, 90, 8), 5 + 6 * site.scale), "water")
    _highway(site, glades[0])
    _prize(site, "glade", glades[0])
    _ruin(site, glades[1])
    _knoll(site, "hill", glades[2])
    site.name("wood", scenery.middle_of(site, site.having("woods")))
    _finish(site, 0)


def barrows(site: Site) -> None:
    """An old earthwork from the hills to the water, with burial mounds behind it."""
    tilt = site.chance.between(-8, 8)
    bank = winding(site, site.at(0, 48 - tilt), site.at(50, 46), site.at(100, 48 + tilt))
    scenery.landmark(site, "dike", bank, "dike")
    scenery.mountains(site, oval(site, 0, 55, 14, 40))
    scenery.landmark(site, "sea", site.natural(lambda u, v: u > 98 - v // 5), "water")
    site.paint(clump(site, nearest(bank, site.at(76, 47)), 4), "clear", ["dike"])
    for u, v in ((24, 88), (44, 84), (72, 86)):
        site.paint(clump(site, site.at(u, v, 4), 4 + 3 * site.scale), "slope", ["clear"])
    gap = nearest(bank, site.at(50, 46))
    _highway(site, gap)
    _prize(site, "gap", gap)
    _knoll(site, "barrow", site.at(32, 70, 4))
    _ruin(site, site.at(66, 68, 4))
    _finish(site, 2)


PLANS = (ford, ridge, crossroads, defile, crossings, forest, barrows)
