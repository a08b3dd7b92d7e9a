"""Turns the wards that a plan has marked out into a stronghold: walls, gates, a culvert, towers and a keep.

A hex is wall if it borders a lower ward anywhere but at rock. So a wall follows the ground, and has no gap.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.content.battle.generator import routes
from game.content.battle.generator.shapes import hexagon
from game.content.battle.generator.site import CLOSED, Gate, Site, apart, nearest
from game.rules.hexes import Hex, distance, neighbours
from game.rules.terrains import MASONRY

_SMALLEST_YARD = 7
_CORNER = 10  # of the 18 hexes within two steps, so many lie outside a corner
_TOWERS_APART, _LONGEST_CURTAIN, _GATES_APART = 3, 5, 4


class Water(NamedTuple):
    """Near where a stream goes under the outer wall, where it runs to, and where it rises."""

    culvert: Hex
    outfall: Hex
    source: Hex | None = None  # a pool just inside, if there is none


def enclose(site: Site, shape: Iterable[Hex], paving: str = "") -> None:
    """Mark out the next ward inwards. With `paving`, whatever stood there is levelled."""
    number = max(site.ward.values()) + 1
    for hex in shape:
        site.ward[hex] = number
        site.terrain[hex] = paving or site.terrain[hex]


def inner_wards(site: Site, keep: Hex, paving: str = "court") -> None:
    """The wards that the size calls for, round the keep and within the outer one."""
    outer = {hex for hex in site.hexes if site.ward[hex]}
    if site.scale == 2 and not site.chance.one_in(4):
        enclose(site, filter(outer.__contains__, hexagon(site, [keep], 4, 3)), paving)
        enclose(site, hexagon(site, [site.shifted(keep, 0, 1)], 2), paving)
    elif site.scale:
        enclose(site, hexagon(site, [keep], 1 + site.scale, site.chance.between(0, 2)), paving)


def fortify(
    site: Site, keep: Hex, gates: Sequence[Hex], water: Water | None = None, rear: Hex | None = None
) -> None:
    """Build on the wards. The keep and the outer gates, the main one first, go near the hexes given.

    `rear` is near a gate to the country behind, if the stronghold cuts the map in two.
    """
    floor = "floor" if "floor" in site.terrain.values() else "clear"
    site.muster = nearest((hex for hex in site.edge if site.is_open(hex) and not site.ward[hex]), site.muster)
    innermost = max(site.ward.values())
    keep = nearest((hex for hex in site.hexes if site.ward[hex] == innermost and site.is_open(hex)), keep)
    routes.open_way(site, site.muster, keep, floor)
    _tidy_wards(site, keep)
    site.paint([hex for hex in site.hexes if _is_rim(site, hex)], "wall")
    site.paint([hex for hex in site.having("wall") if _is_junction(site, hex)], "tower")
    _add_gates(site, gates, rear, keep)
    door = site.rear = _add_keep(site, keep, floor)
    if water:
        _add_culvert(site, water)
    _add_towers(site)
    _add_streets(site, door)
    _add_objectives(site)


def parapets(site: Site) -> Iterator[tuple[Hex, Hex]]:
    """Each as the hex outside it and the hex behind it."""
    for hex in site.having(*MASONRY):
        yield from ((other, hex) for other in _below(site, hex) if site.terrain[other] not in MASONRY)


def _below(site: Site, hex: Hex) -> list[Hex]:
    return [to for to in site.around[hex] if site.ward[to] < site.ward[hex] and site.terrain[to] != "rock"]


def _is_rim(site: Site, hex: Hex) -> bool:
    return bool(site.ward[hex] and site.is_open(hex) and _below(site, hex))


def _is_junction(site: Site, hex: Hex) -> bool:
    """Where a wall meets an inner one, only a tower keeps the two walks apart."""
    return any(site.ward[other] > site.ward[hex] and site.is_open(other) for other in site.around[hex])


def _tidy_wards(site: Site, keep: Hex) -> None:
    """Leave no scrap of a ward by itself, no pocket of ground, and no wall that is built against another."""
    ward = site.ward
    for number in range(max(ward.values()), 0, -1):
        within = {hex for hex in site.hexes if ward[hex] >= number and site.is_open(hex)}
        joined = site.steps([keep], within.__contains__)
        ward.update({hex: number - 1 for hex in site.hexes if hex in within and hex not in joined})
    for number in range(max(ward.values())):
        for part in site.parts(hex for hex in site.hexes if ward[hex] == number and site.is_open(hex)):
            if len(part) < _SMALLEST_YARD and site.muster not in part:
                beside = [other for hex in part for other in site.around[hex] if site.is_open(other)]
                if not number and any(site.touches(hex, ["rock"]) for hex in part):
                    site.paint(part, "rock")
                else:
                    ward.update(dict.fromkeys(part, max([number, *(ward[other] for other in beside)])))

    def is_squeezed(hex: Hex) -> bool:
        beside = (other for other in site.around[hex] if ward[other] == ward[hex] and site.is_open(other))
        return _is_junction(site, hex) and all(_is_rim(site, other) for other in beside)

    while squeezed := [hex for hex in site.hexes if _is_rim(site, hex) and is_squeezed(hex)]:
        ward.update({hex: ward[hex] + 1 for hex in squeezed})


def _ways_through(site: Site, outside: Hex) -> list[Gate]:
    """Each straight way through a wall, from the ground that can be walked to from a hex."""
    ways = []
    for outer in site.steps([outside], site.is_ground):
        for wall in (hex for hex in site.around[outer] if site.terrain[hex] == "wall"):
            inner = neighbours(wall)[neighbours(outer).index(wall)]
            is_inward = site.ward.get(inner) == site.ward[wall] > site.ward[outer]
            if is_inward and site.is_ground(inner) and site.terrain[outer] != "stream":
                ways.append(Gate(outer, wall, inner))
    return ways


def _bend(site: Site, hex: Hex) -> int:
    near = {far for other in neighbours(hex) for far in neighbours(other)}
    return sum(site.ward.get(other, site.ward[hex]) < site.ward[hex] for other in near)


def _best_way(site: Site, ways: Iterable[Gate], place: Hex, clearance: int) -> Gate | None:
    """The way nearest to a place that is clear of the gates, and in a plain stretch of wall if it can be."""

    def drawback(way: Gate) -> int:
        cramped = site.touches(way.wall, ("tower", *CLOSED)) + site.touches(way.outer, CLOSED)
        return apart(way.outer, place) + 40 * (_bend(site, way.wall) >= _CORNER) + 10 * cramped

    free = [
        way
        for way in ways
        if site.reserved.isdisjoint(way[1:])
        and all(distance(way.wall, gate.wall) >= clearance for gate in site.gates)
    ]
    return min(free, key=drawback, default=None)


def _add_gates(site: Site, places: Sequence[Hex], rear: Hex | None, keep: Hex) -> None:
    def add(role: str, ways: list[Gate], place: Hex, clearance: int) -> Gate | None:
        if gate := _best_way(site, ways, place, clearance):
            site.gates.append(gate)
            site.reserved.update(gate)
            site.name(role, gate.wall, role in ("gate", "inner_gate"))
        return gate

    ways = _ways_through(site, site.muster)
    ways = [way for way in ways if site.ward[way.wall] == 1] or ways
    for role, place in zip(("gate", "postern", "postern"), places, strict=False):
        add(role, ways, place, _GATES_APART)
    if rear:
        beyond = nearest((hex for hex in site.hexes if site.is_ground(hex) and not site.ward[hex]), rear)
        add("rear_gate", [way for way in _ways_through(site, beyond) if site.ward[way.wall] == 1], rear, 2)
    last: Gate | None = site.gates[0]
    while last and site.ward[last.inner] < site.ward[keep]:
        # To one side, so that the way in turns under the inner wall.
        place = site.shifted(last.inner, site.chance.pick((-3, 3)), 2)
        last = add("inner_gate", _ways_through(site, last.inner), place, 2)


def _add_keep(site: Site, place: Hex, floor: str) -> Hex:
    """A tower that stands clear, or under the mountain a seat in a shaft of light. Returns its doorstep."""
    gate = site.gates[-1] if site.ward[site.gates[-1].wall] > 1 else site.gates[0]
    yard = list(site.steps([gate.inner], site.is_ground))

    def drawback(hex: Hex) -> int:
        hemmed_in = 6 - sum(map(site.is_ground, site.around[hex]))
        return apart(hex, place) + 50 * hemmed_in + 1000 * (hex in site.reserved)

    keep = min(yard, key=drawback)
    beside = [hex for hex in site.around[keep] if site.is_ground(hex)]
    if floor == "floor" or keep in site.reserved:
        site.paint([keep, *beside[: 6 if site.scale == 2 else 2]], "daylight", ["floor"])
        site.name("seat", keep, True)
        site.reserved.add(keep)
        return keep
    door = nearest(beside, gate.inner)
    site.paint(beside, "court", ["clear", "slope"])
    site.terrain[keep] = "tower"
    site.arches.append((door, keep))
    site.reserved.update((keep, door))
    site.name("keep", keep, True)
    return door


def _add_culvert(site: Site, water: Water) -> None:
    ways = [way for way in _ways_through(site, site.muster) if way.outer not in site.reserved]
    way = _best_way(site, (way for way in ways if site.ward[way.wall] == 1), water.culvert, 3)
    if way is None:
        return
    site.terrain[way.wall] = "culvert"
    beside = [hex for hex in site.around[way.wall] if hex not in way]
    site.reserved.update(beside)
    routes.stream(site, way.outer, water.outfall)
    if water.source:
        routes.stream(site, way.inner, water.source)
    else:
        site.terrain[way.inner] = "stream"
        clear = [hex for hex in site.around[way.inner] if all(map(site.is_ground, site.around[hex]))]
        site.paint([hex for hex in clear if hex not in site.reserved and site.is_ground(hex)][:1], "water")
    site.reserved.update(way)
    site.name("culvert", way.wall)


def _add_towers(site: Site) -> None:
    def room(hex: Hex) -> int:
        towers = (tower for tower in built if site.ward[tower] == site.ward[hex] or distance(tower, hex) < 2)
        return min((distance(hex, tower) for tower in towers), default=_LONGEST_CURTAIN)

    def build(hexes: Iterable[Hex], clearance: int) -> None:
        for hex in hexes:
            if room(hex) >= clearance:
                built.append(hex)

    gates = [gate.wall for gate in site.gates]
    built = [hex for hex in site.having("tower") if hex != site.features.get("keep")]
    walls = [hex for hex in site.having("wall") if hex not in gates and len(site.around[hex]) == 6]
    walls = [hex for hex in walls if any(site.terrain[other] == "wall" for other in site.around[hex])]
    build((hex for hex in walls if _bend(site, hex) >= _CORNER), _TOWERS_APART)
    build((hex for hex in walls if distance(hex, gates[0]) == 1), 2)
    build(sorted(walls, key=lambda hex: -_bend(site, hex)), _LONGEST_CURTAIN - 1)
    site.paint(built, "tower")
    for tower in built:
        level = [hex for hex in site.around[tower] if site.ward[hex] == site.ward[tower]]
        walks = [hex for hex in level if site.terrain[hex] in ("wall", "culvert")]
        yard = [hex for hex in level if site.is_ground(hex)]
        site.arches += [(hex, tower) for hex in (walks if len(walks) > 1 else walks + yard[:1])]


def _add_streets(site: Site, door: Hex) -> None:
    """A road to each outer gate, and on from each gate to the next or to the keep."""
    edge = set(site.edge)
    for gate in site.gates:
        if gate == site.gates[0]:
            routes.road(site, gate.outer, site.muster)
        elif not site.ward[gate.outer]:
            away = gate.outer
            for _ in range(4):
                away = neighbours(away)[neighbours(gate.wall).index(gate.outer)]
            exits = [hex for hex in site.steps([gate.outer], site.is_ground) if hex in edge]
            routes.road(site, gate.outer, nearest(exits or [site.muster], away))
        onward = (other.outer for other in site.gates if site.ward[other.outer] == site.ward[gate.inner])
        routes.road(site, gate.inner, next(onward, door))


def _add_objectives(site: Site) -> None:
    """Besides the gates and the keep: open ground in the outer ward, and a tower away from the gate."""
    gate, taken = site.gates[0], [site.features[role] for role in site.objectives]

    def drawback(hex: Hex, steps: int) -> int:
        return abs(distance(hex, gate.wall) - steps) + sum(
            3 * max(0, 3 - distance(hex, other)) for other in taken
        )

    yard = [hex for hex in site.steps([gate.inner], site.is_ground) if site.terrain[hex] != "stream"]
    court = min(yard, key=lambda hex: drawback(hex, 3 + site.scale) + 2 * site.touches(hex, MASONRY))
    site.name("undercroft" if "seat" in site.features else "court", court, True)
    site.reserved.add(court)
    taken.append(court)
    outside = site.steps([site.muster], site.is_ground)
    towers = [hex for hex in site.having("tower") if any(other in outside for other in site.around[hex])]
    if towers:
        site.name("tower", min(towers, key=lambda hex: drawback(hex, 4 + site.scale)), True)
