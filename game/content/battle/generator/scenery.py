"""Landforms, and the woods, houses, earthworks and pillars that are added once the ways are laid."""

from collections.abc import Iterable

from game.content.battle.generator import routes
from game.content.battle.generator.shapes import clump, fringe, oval
from game.content.battle.generator.site import LAYOUT, Site, apart, nearest
from game.rules.hexes import Hex
from game.rules.terrains import MASONRY


def middle_of(site: Site, shape: list[Hex]) -> Hex:
    """The hex of a shape that lies deepest within it, and not at the edge of the map."""
    inside = set(shape)
    depth = site.steps([*(hex for hex in site.hexes if hex not in inside), *site.edge])
    return max(shape, key=depth.__getitem__)


def landmark(site: Site, role: str, shape: list[Hex], terrain: str) -> None:
    site.paint(shape, terrain)
    if len(shape) > 3:
        site.name(role, middle_of(site, shape))


def mountains(site: Site, shape: list[Hex]) -> None:
    """Rock, with foothills."""
    site.paint(fringe(site, shape, 0, 2), "slope", ["clear"])
    landmark(site, "mountain", shape, "rock")


def corner_feature(site: Site, u: int, v: int) -> None:
    """Crags, a mere, a forest or a hill, to fill a part of the map that a plan has no use for."""
    shape = oval(site, u, v, site.chance.between(16, 26), site.chance.between(18, 28))
    shape = [hex for hex in shape if site.terrain[hex] == "clear" and not site.ward[hex]]
    role, terrain = site.chance.pick(
        (("mountain", "rock"), ("lake", "water"), ("wood", "woods"), ("hill", "slope"))
    )
    if terrain == "rock":
        mountains(site, shape)
    else:
        landmark(site, role, shape, terrain)


def ditch(site: Site, steps: int) -> None:
    """A bank and ditch before the walls, open where roads and streams pass."""
    away = site.steps(hex for hex in site.having(*MASONRY) if site.ward[hex] == 1)
    last = site.uv(site.gates[0].wall)[1] + site.deep(2 + site.scale)
    ring = [hex for hex in _spare(site, "clear") if away[hex] == steps and site.uv(hex)[1] <= last]
    for part in site.parts(ring):
        if len(part) > 2:
            landmark(site, "dike", part, "dike")


def countryside(site: Site, woods: int = 3) -> None:
    """A hamlet by the road, and some woods, which keep clear of the walls and of the way to the gate."""
    walls = site.steps(site.having(*MASONRY))
    spare = [hex for hex in _spare(site, "clear", "slope") if walls.get(hex, 9) > 2]
    before_gate = site.shifted(site.gates[0].outer, 0, -3) if site.gates else site.muster
    spare = [hex for hex in spare if min(apart(hex, site.muster), apart(hex, before_gate)) > 12]
    roadside = [hex for hex in spare if site.terrain[hex] == "clear" and site.touches(hex, ["road"])]
    if roadside and "village" not in site.features:
        hamlet(site, site.chance.pick(roadside), 3 + site.scale)
    for _ in range(site.scale + 1):
        if plain := [hex for hex in spare if all(site.terrain[to] == "clear" for to in site.around[hex])]:
            knoll = clump(site, site.chance.pick(plain), site.chance.between(3, 6 + 4 * site.scale), plain)
            site.paint(knoll, site.chance.pick(("slope", "slope", "woods")))
    margin = site.steps([*site.edge, *site.having("rock", "water")])
    for _ in range(woods + site.scale * 2):
        spare = [hex for hex in spare if site.terrain[hex] in ("clear", "slope")]
        if seeds := [hex for hex in spare if margin[hex] <= 1 + site.scale]:
            size = site.chance.between(4, 12 + 8 * site.scale)
            wood = clump(site, site.chance.pick(seeds), size, spare)
            landmark(site, "wood", site.parts(wood)[0], "woods")


def hamlet(site: Site, middle: Hex, count: int) -> None:
    if houses := clump(site, middle, count, _spare(site, "clear")):
        site.paint(houses, "village")
        site.name("village", houses[0])


def town(site: Site, percent: int) -> None:
    """Houses on so much of the ground within the walls as is clear of them and of the streets."""
    plots = [
        hex
        for hex in site.having("court", "clear")
        if site.ward[hex] and hex not in site.reserved and not site.touches(hex, MASONRY)
    ]
    site.paint(sorted(plots, key=site.grain.__getitem__)[: len(plots) * percent // 100], "village")


def byway(site: Site, u: int, v: int) -> None:
    """A second road, from a fork before the gate to another edge."""
    fork = site.shifted(site.gates[0].outer, 0, -3)
    if highway := [hex for hex in site.having("road") if not site.ward[hex]]:
        routes.road(site, nearest(highway, fork), site.at(u, v, 10))


def farmland(site: Site) -> None:
    """Now and then the lowland is tilled, and the stronghold is a city."""
    if site.chance.one_in(3):
        site.style = "city"


def pillars(site: Site, shape: Iterable[Hex], terrain: str = "pillar") -> None:
    """Ranks of them. Each has floor all round, so none bars a way."""
    first = site.features.get("gate", site.muster)
    gate_col, gate_row = LAYOUT.cell(first)
    for hex in shape:
        col, row = LAYOUT.cell(hex)
        if (row - gate_row) % 2 and (col - gate_col) % 3 == 1 and _stands_clear(site, hex):
            site.terrain[hex] = terrain


def strew(site: Site, terrain: str, count: int, size: int = 1) -> None:
    """Heaps of rubble, or lone pillars, on open floor."""
    for _ in range(count):
        if clear := [
            hex for hex in site.having("floor") if _stands_clear(site, hex) and hex not in site.reserved
        ]:
            site.paint(clump(site, site.chance.pick(clear), size, clear), terrain)


def open_ground(site: Site, place: Hex) -> Hex:
    """The nearest hex to a place that the attacker can march to and fight on."""
    reached = site.steps([site.muster], site.is_open)
    return nearest((hex for hex in reached if site.terrain[hex] not in ("stream", "dike")), place)


def _spare(site: Site, *terrains: str) -> list[Hex]:
    return [hex for hex in site.having(*terrains) if not site.ward[hex] and hex not in site.reserved]


def _stands_clear(site: Site, hex: Hex) -> bool:
    floors = sum(site.terrain[other] in ("floor", "daylight") for other in site.around[hex])
    return site.terrain[hex] == "floor" and floors == 6 and hex not in site.features.values()
