"""The abilities that a scenario can give to a unit, and who may have each. Each rule has its own file."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.rules.battle import tables
from game.rules.battle.position import Battle
from game.rules.battle.units import CLASS_NAMES, FOOT, Ability, Unit


class AbilityInfo(NamedTuple):
    classes: frozenset[str]
    title: str
    summary: str  # for the player
    needs: str = ""  # for the author, if `is_equipped` says no
    is_equipped: Callable[[Unit], object] = lambda unit: True


_ENGINES = frozenset({"D"})
ABILITIES: dict[Ability, AbilityInfo] = {
    "catapult": AbilityInfo(
        _ENGINES,
        "Catapult",
        f"least range {tables.LEAST_CATAPULT_RANGE}; breaks walls, gates and engines",
        f"`fire`, and a `range` of {tables.LEAST_CATAPULT_RANGE} or more",
        lambda unit: unit.fire and unit.range >= tables.LEAST_CATAPULT_RANGE,
    ),
    "fire-shot": AbilityInfo(
        _ENGINES,
        "Fire shot",
        "lobs fire over walls at houses",
        "the ability 'catapult'",
        lambda unit: "catapult" in unit.abilities,
    ),
    "siege-tower": AbilityInfo(
        _ENGINES,
        "Siege tower",
        "docks, for a whole stack to fight and cross",
        "a `move` of 1 or more",
        lambda unit: unit.move,
    ),
    "great-ram": AbilityInfo(
        _ENGINES, "Great ram", "each blow takes 1 more off a gate", "`ram = true`", lambda unit: unit.is_ram
    ),
    "oil": AbilityInfo(FOOT | _ENGINES, "Oil", "one store, to pour from above"),
    "shoring": AbilityInfo(FOOT, "Shoring", "mends a gate from behind"),
    "charge": AbilityInfo(
        frozenset({"C", "D", "MF"}),
        "Charge",
        f"attack +{tables.CHARGE_BONUS} after {tables.CHARGE_HEXES} hexes of open ground",
        "an `attack` of 1 or more",
        lambda unit: unit.attack,
    ),
    "high-ground": AbilityInfo(
        frozenset({"FF", "MF"}),
        "High ground",
        "range +1 from a slope at lower ground",
        "`fire` and `range`",
        lambda unit: unit.fire,
    ),
    "rally": AbilityInfo(frozenset({"E"}), "Rally", "in his hex or the next"),
    "terror": AbilityInfo(frozenset(CLASS_NAMES), "Terror", "unled foes beside it attack a column lower"),
}


def ability_faults(unit: Unit) -> Iterator[str]:
    """Each ability that a unit cannot have, with the cure."""
    for ability in unit.abilities:
        info = ABILITIES[ability]
        if unit.kind not in info.classes:
            classes = " or ".join(sorted(info.classes))
            yield f"class {unit.kind} cannot have {ability!r}. Remove it, or give it to class {classes}."
        elif not info.is_equipped(unit):
            yield f"{ability!r} needs {info.needs}. Add that, or remove it."


def with_abilities(battle: Battle, units: list[Unit]) -> list[Unit]:
    """Those with an ability or a deed."""
    return [unit for unit in units if unit.abilities or unit.deed]
