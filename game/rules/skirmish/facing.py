"""Fronts, sides and rears, and who engages whom."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from game.rules.hex_lines import bearing
from game.rules.hexes import Hex, distance, neighbours
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.terrain import Ground, Obstacles

Arc = Literal["front", "side", "rear"]
_ARCS: tuple[Arc, ...] = ("front", "front", "side", "rear", "side", "front")
FACINGS = range(6)
# How much worse it is to be come at from each way, counted round from straight ahead.
_EXPOSURE = (0, 1, 8, 16, 8, 1)
# In MA: the enemies that a figure guards its flanks against, and those that it listens for.
_NEAR, _FAR = 5, 30


@cache
def front(hex: Hex, facing: int) -> tuple[Hex, ...]:
    """The hex straight ahead, and the one on either hand of it."""
    around = neighbours(hex)
    return around[facing], around[facing - 1], around[(facing + 1) % 6]


def arc(figure: Figure, source: Hex) -> Arc:
    """Where something that comes from a hex beside it meets a figure."""
    if figure.posture == "prone" or figure.is_stooping:
        return "rear"
    found = _ARCS[(bearing(figure.hex, source) - figure.facing) % 6]
    return "side" if found == "front" and source not in neighbours(figure.hex) else found


def is_beside(skirmish: Skirmish, hexes: Iterable[Hex], other: Figure) -> bool:
    """Whether any of some hexes is next to a figure, with no shut door or edge between."""
    return any(skirmish.ground.touches(hex, theirs) for hex in hexes for theirs in other.hexes)


def faced_hex(skirmish: Skirmish, figure: Figure, target: Figure) -> Hex | None:
    """The front hex in which a figure can reach a target."""
    for hex in front(figure.hex, figure.facing):
        if target.id in skirmish.occupants.get(hex, ()) and skirmish.ground.is_in_reach(figure.hex, hex):
            return hex
    return None


def fronts(skirmish: Skirmish, side: str) -> dict[Hex, tuple[str, ...]]:
    """Each hex in front of an armed, upright enemy of a side, and the ids of those enemies."""
    found: dict[Hex, tuple[str, ...]] | None = skirmish.memo.get(("fronts", side))
    if found is None:
        found = {}
        for enemy in skirmish.state.figures.values():
            if enemy.side != side and enemy.weapon and not enemy.is_down and not enemy.is_stooping:
                for hex in front(enemy.hex, enemy.facing):
                    if skirmish.ground.touches(enemy.hex, hex):
                        found[hex] = (*found.get(hex, ()), enemy.id)
        skirmish.memo["fronts", side] = found
    return found


def engagers(skirmish: Skirmish, figure: Figure, hexes: Iterable[Hex] | None = None) -> list[Figure]:
    """The enemies that engage a figure, where it is or would be. A large one takes two, or one as large."""
    threats = fronts(skirmish, figure.side)
    ids = [id for hex in hexes or figure.hexes for id in threats.get(hex, ())]
    if not ids:
        return []
    found = [skirmish[id] for id in dict.fromkeys(ids)]
    if figure.is_terror:
        return [enemy for enemy in found if enemy.is_large or "secret-fire" in enemy.abilities]
    return [] if figure.is_large and len(found) == 1 and not found[0].is_large else found


def default_facing(skirmish: Skirmish, figure: Figure, hex: Hex) -> int:
    """Towards as many neighbouring enemies as can be, and with its flanks away from those who are coming."""
    enemies = skirmish.enemies(figure)
    theirs = [part for enemy in enemies for part in enemy.hexes if part != hex]
    if not theirs:
        return figure.facing if hex == figure.hex else bearing(figure.hex, hex)
    around = neighbours(hex)
    aims = [way for way in FACINGS if around[way] in theirs and skirmish.ground.is_in_reach(hex, around[way])]
    is_pressed, pressure = bool(aims), _pressure(skirmish, hex, enemies)
    aims = aims or [_way_to_enemy(skirmish, hex, theirs)]
    if not is_pressed and not any(pressure):
        return aims[0]
    weapon = skirmish.weapon(figure)
    must_aim = is_pressed or (weapon is not None and (weapon.is_missile or weapon.reach > 1))

    def merit(facing: int) -> tuple[int, int, bool, bool]:
        faced = sum(_ARCS[way - facing] == "front" for way in aims) if must_aim else 0
        exposure = sum(weight * _EXPOSURE[way - facing] for way, weight in enumerate(pressure))
        is_unchanged = is_pressed and facing == figure.facing and hex == figure.hex
        return faced, -exposure, is_unchanged, facing in aims

    return max(FACINGS, key=merit)


def _ways_in(skirmish: Skirmish) -> Ground:
    """The ground as enemies will come over it, with every door open."""
    return skirmish.scenario.ground(Obstacles(broken=skirmish.state.broken))


def _pressure(skirmish: Skirmish, hex: Hex, enemies: list[Figure]) -> list[int]:
    """For each side of a hex, how many enemies would come that way, the nearer counting for more."""
    weights, ground = [0] * len(FACINGS), _ways_in(skirmish)
    for enemy in enemies:
        if distance(hex, enemy.hex) <= _NEAR:
            away = ground.approaches((enemy.hex,), _NEAR)
            own = away.get(hex, 0)
            for way, to in enumerate(neighbours(hex)):
                if away.get(to, own) < own and ground.touches(hex, to):
                    weights[way] += _NEAR + 1 - own
    return weights


def _way_to_enemy(skirmish: Skirmish, hex: Hex, theirs: list[Hex]) -> int:
    """Towards the nearest enemy in sight or, with none, the way by which the nearest would come."""
    nearest = sorted(theirs, key=lambda part: distance(hex, part))
    if seen := next((part for part in nearest if skirmish.ground.lines(hex, part)), None):
        return bearing(hex, seen)
    ground = _ways_in(skirmish)
    away = ground.approaches(tuple(theirs), _FAR)
    steps = (to for to, _ in ground.exits(hex) if to in away)
    return bearing(hex, min(steps, key=lambda to: (away[to], distance(to, nearest[0])), default=nearest[0]))
