"""Finds a board's fortress: its wards (walled areas), towers and entrances."""

from functools import lru_cache
from typing import NamedTuple

from game.ai.battle.values import power
from game.rules.battle.position import Battle
from game.rules.battle.terrain import Crossing, Damage, Ground
from game.rules.hexes import Hex
from game.rules.pathfinding import cheapest

# A ward is given up when the enemy inside has this percentage of its garrison's power.
OVERRUN = 90
_INWARD = (Crossing.UP, Crossing.GATE_IN, Crossing.DOORWAY)


class Fortress(NamedTuple):
    """A ward is ground that can be walked without passing a parapet, a gate or a tower's door."""

    ward: dict[Hex, Hex]  # each hex's ward, named by its first hex
    walled: frozenset[Hex]  # the wards that lie behind a parapet or gate
    entries: tuple[tuple[Hex, Hex], ...]  # (outside, inside), before any damage
    towers: dict[Hex, tuple[Hex, ...]]  # the wards that each tower opens on


def fortress(battle: Battle) -> Fortress:
    return _find_fortress(battle.scenario.ground(Damage()))


@lru_cache(maxsize=8)
def _find_fortress(ground: Ground) -> Fortress:
    def level_steps(hex: Hex) -> list[tuple[Hex, int]]:
        return [(other, 1) for other in ground.zone(hex) if not other.level]

    ward: dict[Hex, Hex] = {}
    for hex in ground.terrain:
        if hex not in ward and ground.cost(hex):
            ward |= dict.fromkeys(cheapest([hex], level_steps).cost, hex)
    sides = [(hex, other, how) for hex in ward for other, how in ground.crossings(hex).items()]
    entries = tuple((a, b) for a, b, how in sides if how in _INWARD and not ground.is_tower(a))
    walled = frozenset(ward[b] for a, b in entries if ward[a] != ward[b] and not ground.is_tower(b))
    towers = {
        hex: tuple(ward[b] for b, how in ground.crossings(hex).items() if how is Crossing.DOORWAY)
        for hex in ward
        if ground.is_tower(hex)
    }
    return Fortress(ward, walled, entries, towers)


def tenable_wards(battle: Battle) -> frozenset[Hex]:
    """The wards that the garrison can still hope to hold, with their towers."""
    fort, garrison = fortress(battle), battle.scenario.garrison
    balance = dict.fromkeys(fort.walled, 0)
    for unit in battle.state.units.values():
        if (ward := fort.ward.get(unit.hex)) in balance:
            balance[ward] += power([unit]) * (OVERRUN if unit.side == garrison else -100)
    wards = {ward for ward, lead in balance.items() if lead >= 0}
    return frozenset(wards | {tower for tower, doors in fort.towers.items() if wards.intersection(doors)})
