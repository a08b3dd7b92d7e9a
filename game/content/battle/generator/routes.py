"""Lays roads, streams and bridges over ground that is already there."""

from collections.abc import Callable, Iterable

from game.content.battle.generator.shapes import winding
from game.content.battle.generator.site import CLOSED, Site, apart, nearest
from game.rules.hexes import DIRECTIONS, Hex
from game.rules.pathfinding import cheapest
from game.rules.terrains import MASONRY

DROPS = ("water", "chasm", "fissure")
_ROAD_COSTS = {"road": 6, "bridge": 6, "slope": 14, "woods": 14, "dike": 30, "village": 40, "stream": 70}
_USUAL_COST, _CLOSED_COST, _UNDER_WALLS, _STRAYING = 10, 300, 25, 6
_LONGEST_SPAN, _SMALLEST_BANK = 6, 10


def _route(site: Site, start: Hex, goal: Hex, cost: Callable[[Hex], int | None]) -> list[Hex]:
    """The cheap way that keeps near a winding line. It ends as near to the goal as it can come."""
    astray = site.steps(winding(site, start, goal))
    costs = {
        hex: price + _STRAYING * min(astray[hex], 4) + _UNDER_WALLS * site.touches(hex, MASONRY)
        for hex in site.hexes
        if site.ward[hex] == site.ward[start] and site.terrain[hex] not in MASONRY and (price := cost(hex))
    }
    routes = cheapest([start], lambda hex: [(to, costs[to]) for to in site.around[hex] if to in costs])
    path, edge = routes.path(nearest(routes.cost, goal)), set(site.edge)
    # One that makes for an edge leaves the map where it first meets it.
    ends = (n for n, hex in enumerate(path) if n and hex in edge and goal in edge and apart(hex, goal) < 16)
    return list(path[: next(ends, len(path)) + 1])


def road(site: Site, start: Hex, goal: Hex) -> list[Hex]:
    """It keeps to its ward, shares the roads that there are, and bridges streams. Paving is left as it is."""

    def cost(hex: Hex) -> int | None:
        if not site.is_open(hex) or (site.terrain[hex] == "stream" and hex in site.reserved):
            return None
        return _ROAD_COSTS.get(site.terrain[hex], _USUAL_COST) + 20 * (len(site.around[hex]) < 6)

    path = _route(site, start, goal, cost)
    site.paint(path, "bridge", ["stream"])
    site.paint(path, "road", ["clear", "slope", "woods", "dike", *["court"] * (site.style == "city")])
    site.reserved.update(path)
    return path


def stream(site: Site, start: Hex, goal: Hex) -> list[Hex]:
    """It ends early at any other water."""

    def cost(hex: Hex) -> int | None:
        if hex in site.reserved or not site.is_open(hex) or site.terrain[hex] in ("bridge", "stair"):
            return None
        return _USUAL_COST + 20 * (site.terrain[hex] == "slope") + 20 * (len(site.around[hex]) < 6)

    path = _route(site, start, goal, cost)
    wet = (n for n, hex in enumerate(path) if n > 1 and site.touches(hex, ("stream", *DROPS)))
    path = path[: next(wet, len(path)) + 1]
    site.paint(path, "stream")
    if len(path) > 4:
        site.name("stream", path[len(path) * 2 // 3])
    return path


def open_way(site: Site, start: Hex, goal: Hex, floor: str) -> None:
    """Tunnel and bridge as little as will join two hexes. This comes before any wall is built."""
    routes = cheapest(
        [start], lambda hex: [(to, 1 if site.is_open(to) else _CLOSED_COST) for to in site.around[hex]]
    )
    site.paint(routes.path(goal), "bridge", DROPS)
    site.paint(routes.path(goal), floor, CLOSED)


def bridges(site: Site, places: Iterable[Hex]) -> list[list[Hex]]:
    """A short, straight span near each place. Each is returned with its two ends, the attacker's first."""
    banks = [part for part in site.parts(filter(site.is_open, site.hexes)) if len(part) >= _SMALLEST_BANK]
    bank = {hex: number for number, part in enumerate(banks) for hex in part}
    spans = []
    for start in (hex for hex in bank if len(site.around[hex]) == 6 and site.touches(hex, DROPS)):
        for q, r in DIRECTIONS:
            span = [start, Hex(start.q + q, start.r + r)]
            while site.terrain.get(span[-1]) in DROPS and len(span) < _LONGEST_SPAN + 2:
                span.append(Hex(span[-1].q + q, span[-1].r + r))
            if bank.get(span[-1], bank[start]) != bank[start] and site.uv(start)[1] <= site.uv(span[-1])[1]:
                spans.append(span)
    built: list[list[Hex]] = []
    for place in places:
        if spans:
            built.append(min(spans, key=lambda span: apart(span[1], place) + 5 * len(span)))
            site.paint(built[-1][1:-1], "bridge")
            site.reserved.update(built[-1])
            spans = [span for span in spans if apart(span[1], built[-1][1]) >= 12]
    for role, span in zip(("bridge", "second_bridge"), built, strict=False):
        site.name(role, span[len(span) // 2])
    return built
