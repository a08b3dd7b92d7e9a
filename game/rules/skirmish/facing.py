"""Fronts, sides and rears, and who engages whom."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from game.rules.hex_lines import bearing
from game.rules.hexes import Hex, distance, neighbours
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish

Arc = Literal["front", "side", "rear"]
_ARCS: tuple[Arc, ...] = ("front", "front", "side", "rear", "side", "front")
FACINGS = range(6)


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
    """Towards as many neighbouring enemies as can be, or else towards the nearest."""
    enemies = [theirs for enemy in skirmish.enemies(figure) for theirs in enemy.hexes if theirs != hex]
    if not enemies:
        return figure.facing if hex == figure.hex else bearing(figure.hex, hex)
    near = [theirs for theirs in enemies if skirmish.ground.touches(hex, theirs)]
    if not near:
        return bearing(hex, min(enemies, key=lambda theirs: distance(hex, theirs)))

    def merit(facing: int) -> tuple[int, bool, bool]:
        ahead = front(hex, facing)
        is_unchanged = facing == figure.facing and hex == figure.hex
        return sum(front_hex in near for front_hex in ahead), is_unchanged, ahead[0] in near

    return max(FACINGS, key=merit)
