"""The plans of holds under the mountain. Each hollows out solid rock, and has its halls walled."""

from collections.abc import Iterable

from game.content.battle.generator import routes, scenery
from game.content.battle.generator.shapes import (
    behind,
    castle_outline,
    clump,
    fringe,
    hall,
    hexagon,
    line,
    oval,
    widened,
    winding,
)
from game.content.battle.generator.site import Site
from game.content.battle.generator.walls import Water, enclose, fortify, inner_wards
from game.rules.hexes import Hex


def _hollow(site: Site, *shapes: Iterable[Hex]) -> None:
    """Rock everywhere but in these, and always at the edge of the map."""
    site.paint(site.hexes, "rock")
    for shape in shapes:
        site.paint(shape, "floor")
    site.paint(site.edge, "rock")


def _passage(site: Site, *points: Hex, width: int = 2, terrain: str = "floor") -> None:
    site.paint(widened(site, [hex for hex in line(*points) if hex in site.terrain], width), terrain, ["rock"])


def _ways_out(site: Site, entry: int, keep: Hex) -> None:
    """The attacker's tunnel, and a stair from the deeps behind the keep."""
    site.muster = site.at(entry, 0)
    _passage(site, site.muster, site.at(entry, 20), width=3)
    _passage(
        site, keep, site.at(site.uv(keep)[0] + site.chance.pick((-12, 12)), 100), width=1, terrain="stair"
    )


def great_hall(site: Site) -> None:
    """A pillared hall, cut by a chasm and closed by a wall."""
    chance, scale = site.chance, site.scale
    half, tilt = min(42, site.wide(6 + 3 * scale)), chance.between(-10, 10)
    keep = site.at(50, 82)
    nave, inner = hall(site, 50 - half, 50 + half, 4, 58), hall(site, 56 - half, 44 + half, 66, 96)
    _hollow(site, nave, inner, hall(site, 60 - half, 40 + half, 45, 80))
    _ways_out(site, 50, keep)
    cleft = winding(site, site.at(0, 30 - tilt), site.at(50, 32), site.at(100, 30 + tilt))
    scenery.landmark(site, "chasm", widened(site, cleft, 2), "chasm")
    routes.bridges(site, [site.at(u, 32) for u in (50, 58 - half, 42 + half)])
    enclose(site, behind(site, site.at(50, 62)))
    inner_wards(site, site.shifted(keep, 0, 1), "floor")
    fortify(site, keep, [site.at(50, 58)])
    scenery.pillars(site, site.hexes)
    scenery.strew(site, "rubble", 1 + scale, 2)
    site.name("hall", site.at(50, 14))


def mountain_gate(site: Site) -> None:
    """A door in a cliff at the head of a dale, with the halls behind it."""
    chance, scale = site.chance, site.scale
    middle, half = chance.between(40, 60), site.wide(3 + scale) + 2
    keep, front = site.at(middle + chance.between(-8, 8), 84), site.at(middle, 50)
    scenery.mountains(site, site.natural(lambda u, v: v > 44 - max(0, abs(u - middle) - half) * 6 // 5))
    site.paint(hall(site, middle - half, middle + half, 30, 70), "clear")
    inside = behind(site, front, chance.between(0, 1))
    site.paint(inside, "rock")
    halls = {*hall(site, middle - half, middle + half, 30, 75), *hall(site, 20, 80, 68, 94)}
    site.paint(filter(halls.__contains__, inside), "floor")
    enclose(site, inside)
    inner_wards(site, keep, "floor")
    _passage(site, keep, site.at(chance.pick((25, 75)), 100), width=1, terrain="stair")
    fortify(site, keep, [front], Water(site.shifted(front, 3 + scale, 0), site.at(80, 0, 12)))
    scenery.pillars(site, site.hexes)
    scenery.countryside(site, 2)


def mere(site: Site) -> None:
    """A cavern round a black lake, with a wall across each shore."""
    chance, scale = site.chance, site.scale
    middle, keep = chance.between(44, 56), site.at(50, 84, 4)
    _hollow(site, oval(site, 50, 42, 44, 38), oval(site, 50, 76, 34, 20), clump(site, keep, 19))
    _ways_out(site, chance.pick((35, 65)), keep)
    lake = oval(site, middle, 48, max(12, 40 - site.wide(4 + 2 * scale)), 19)
    scenery.landmark(site, "pool", lake, "water")
    enclose(site, behind(site, site.at(50, 55)))
    inner_wards(site, keep, "floor")
    water = Water(site.at(72, 52), site.at(middle, 34), site.at(70, 90))
    fortify(site, keep, [site.at(22, 52), site.at(82, 52)], water)
    scenery.strew(site, "pillar", 4 + 4 * scale)
    scenery.strew(site, "rubble", 2 + scale, 2)
    site.name("cavern", site.at(50, 16))


def citadel(site: Site) -> None:
    """A ring of walls in a vast cave, behind a moat."""
    chance, scale = site.chance, site.scale
    radius = 3 + scale + scale // 2
    middle = site.inland(site.at(50, 70, 6), radius + 1)
    ward = castle_outline(site, middle, radius)
    _hollow(site, oval(site, 50, 34, 42, 32), fringe(site, ward, 4, 6))
    _ways_out(site, chance.between(30, 70), middle)
    away = site.steps(ward)
    moat = [hex for hex in site.hexes if away[hex] == 3 or (away[hex] == 4 and site.grain[hex] > 0)]
    role, terrain = chance.pick((("fire", "fissure"), ("chasm", "chasm"), ("pool", "water")))
    scenery.landmark(site, role, [hex for hex in moat if site.is_open(hex)], terrain)
    routes.bridges(site, [site.shifted(middle, across * radius, -radius - 2) for across in (0, -1, 1)])
    enclose(site, ward, "floor")
    inner_wards(site, site.shifted(middle, 0, scale), "floor")
    fortify(site, middle, [site.shifted(middle, -1, -radius), site.shifted(middle, radius, 0)])
    scenery.strew(site, "pillar", 4 + 4 * scale)
    scenery.strew(site, "rubble", 2 + scale, 3)
    site.name("cavern", site.at(50, 10))


def mines(site: Site) -> None:
    """Three galleries from the upper workings, each barred where it reaches the lower."""
    chance, scale = site.chance, site.scale
    keep, doors = site.at(50, 84, 3), [site.at(u, 60) for u in (50, 16, 84)]
    _hollow(site, oval(site, 50, 16, 30, 12), hall(site, 12, 88, 68, 94), hexagon(site, [keep], 2))
    _ways_out(site, 50, keep)
    for door in doors:
        u = site.uv(door)[0]
        working = site.at(u, 36 + chance.between(-4, 4))
        _passage(site, site.at((u + 50) // 2, 18), working, door, site.at(u, 74), width=2 + scale // 2)
        site.paint(hexagon(site, [working], 1 + bool(scale), 2), "floor")
        site.paint(hexagon(site, [door], 1 + bool(scale), 2 - scale % 2 * 2), "floor")
    pit = clump(site, site.at(chance.pick((33, 67)), 46), 4 + 6 * scale, site.having("rock"))
    scenery.landmark(site, "pit", pit, "chasm")
    enclose(site, behind(site, doors[0]))
    inner_wards(site, site.shifted(keep, 0, 1), "floor")
    fortify(site, keep, doors)
    scenery.pillars(site, site.hewn(lambda _, v: v > 66))
    scenery.strew(site, "pillar", 2 + scale)
    scenery.strew(site, "rubble", 2 + 2 * scale, 2)
    site.name("workings", site.at(50, 16))


def forges(site: Site) -> None:
    """Twin halls along a river of fire, one walled further forward than the other."""
    chance, scale = site.chance, site.scale
    half, middle = min(43, site.wide(7 + 3 * scale)), chance.between(46, 54)
    keep = site.at(50 - half // 2, 84)
    _hollow(site, hall(site, 50 - half, middle, 6, 95), hall(site, middle, 50 + half, 18, 88))
    _ways_out(site, 50 - half // 2, keep)
    flow = winding(site, site.at(middle + 10, 0), site.at(middle, 30), site.at(middle, 100))
    scenery.landmark(site, "fire", widened(site, flow, 2), "fissure")
    routes.bridges(site, [site.at(middle, v) for v in (24, 76, 40)][: 2 + bool(scale)])
    enclose(site, site.hewn(lambda u, v: v >= (60 if u < middle else 52)))
    inner_wards(site, keep, "floor")
    fortify(site, keep, [site.at(50 - half // 2, 56), site.at(50 + half // 2, 48)])
    scenery.pillars(site, site.hewn(lambda u, _: u < middle))
    scenery.pillars(site, site.hewn(lambda u, _: u > middle), "fissure")
    site.name("smithy", site.at(50 + half // 2, 32))


def tombs(site: Site) -> None:
    """A walled vault at the head of an avenue of tombs, with a passage to each of its side doors."""
    scale = site.scale
    radius, half = 3 + scale + scale // 2, site.wide(2 + scale) + 3
    middle = site.inland(site.at(50, 74), radius + 1)
    vault, reach = hexagon(site, [middle], radius, site.chance.between(0, 2)), radius + 3 + scale
    avenue, transept = (
        hall(site, 50 - half, 50 + half, 3, 70),
        hall(site, 8, 92, 10, 12 + site.deep(3 + scale)),
    )
    _hollow(site, vault, avenue, transept)
    _ways_out(site, 50, middle)
    doors = [site.shifted(middle, across * (radius + 2), -1) for across in (-1, 1)]
    for across, door in zip((-1, 1), doors, strict=True):
        corner = site.inland(site.shifted(middle, across * reach, -1), 2)
        _passage(site, corner, site.at(site.uv(corner)[0], 20))
        _passage(site, middle, door, corner, width=3)
    enclose(site, vault)
    keep = site.shifted(middle, 0, 1 + scale // 2)
    inner_wards(site, keep, "floor")
    fortify(site, keep, [site.shifted(middle, 0, -radius), *doors])
    scenery.pillars(site, transept)
    scenery.pillars(site, site.hexes, "tomb")
    scenery.strew(site, "pillar", 1)
    site.name("vault", site.at(50, 30))


def stairs(site: Site) -> None:
    """Halls that climb across the mountain, joined by flights of stairs."""
    chance, scale = site.chance, site.scale
    keep, split = site.at(68, 84), chance.between(26, 30)
    lowest, upper = hall(site, 5, 62, 4, split), hall(site, 22, 94, split + 12, 95)
    _hollow(site, lowest, upper)
    _ways_out(site, 25, keep)
    _passage(site, site.at(42, 15), site.at(42, 50), width=3 + scale, terrain="stair")
    _passage(site, site.at(55, 14), site.at(80, 16), site.at(82, 50), terrain="stair")
    gulf = oval(site, 6, 72, 22, 30)
    scenery.landmark(site, "chasm", gulf, "chasm")
    front = site.at(58, 58)
    enclose(site, behind(site, front, 2))
    inner_wards(site, keep, "floor")
    fortify(site, keep, [front], Water(site.at(36, 60), site.at(18, 52)))
    scenery.pillars(site, site.hexes)
    site.name("stair", site.at(42, split + 6))


PLANS = (great_hall, mere, mountain_gate, citadel, mines, forges, tombs, stairs)
