"""What a counter gains by surviving sieges."""

from msgspec.structs import replace

from game.record.battle.ladder import ladder
from game.rules.battle.nesting import BEST_ARMOUR, BEST_GRADE
from game.rules.battle.units import Unit

_FIGURES = ("attack", "fire", "armour", "grade")


def promoted(unit: Unit, sieges: int) -> Unit:
    """Troops carry their rank in their name, so that they can be told apart in the battle."""
    rank = ladder().rank(sieges)
    if rank is None or unit.is_engine:
        return unit
    if unit.is_leader:
        return replace(unit, grade=min(unit.grade + rank.grade, BEST_GRADE))
    unit = replace(unit, name=f"{rank.name} {unit.name}", armour=min(unit.armour + rank.armour, BEST_ARMOUR))
    if unit.is_archer:
        return replace(unit, fire=unit.fire + (rank.attack + 1) // 2)
    return replace(unit, attack=unit.attack + rank.attack)


def gains(unit: Unit, sieges: int) -> str:
    """Such as "attack +1, armour +1", for a counter as its list has it."""
    veteran = promoted(unit, sieges)
    changes = {figure: getattr(veteran, figure) - getattr(unit, figure) for figure in _FIGURES}
    return ", ".join(f"{figure} +{change}" for figure, change in changes.items() if change)
