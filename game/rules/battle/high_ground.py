"""High ground: archers on a slope shoot one hex further at lower ground."""

from game.rules.battle.terrain import Ground
from game.rules.battle.units import Unit
from game.rules.hexes import Hex
from game.rules.odds import Factor
from game.rules.refusals import RuleId
from game.rules.terrains import MASONRY

HIGH_GROUND = RuleId("high-ground")
FROM_ABOVE = Factor("From high ground", "range +1", HIGH_GROUND)
_HIGH = MASONRY | {"slope"}


def looks_down(ground: Ground, start: Hex, target: Hex) -> bool:
    return ground.terrain.get(start) == "slope" and ground.terrain.get(target) not in _HIGH


def extra_range(ground: Ground, unit: Unit, target: Hex) -> int:
    return int("high-ground" in unit.abilities and looks_down(ground, unit.hex, target))


def longest_range(unit: Unit) -> int:
    """Wherever it stands, and whatever the light."""
    return unit.range + ("high-ground" in unit.abilities)
