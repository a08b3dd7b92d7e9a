"""What any counter costs: a sum of terms, whose rates are data that self-play has fitted."""

from functools import cache

from game.content.schema import decode_table, read_toml
from game.files import ASSETS
from game.rules.battle.units import Unit

ARMIES = ASSETS / "armies"
TENTHS = 10
USUAL_MOVE = 4


@cache
def rates() -> dict[str, int]:
    """In tenths of a point, for each term."""
    return decode_table(dict[str, int], read_toml(ARMIES / "prices.toml"))


def figure_terms(unit: Unit) -> dict[str, int]:
    """How much of each term a counter's printed figures come to."""
    if unit.is_leader:
        return {"leader": 1, "grade": unit.grade}
    return {
        "counter": 1,
        "attack": unit.attack,
        "armour": unit.armour,
        "attack_by_armour": unit.attack * unit.armour,
        "speed": 0 if unit.is_engine else unit.move - USUAL_MOVE,
        "volley": unit.fire * unit.range * unit.is_archer,
        "mounted": unit.kind in ("C", "MF"),
        "monster": unit.kind == "D" and not unit.is_engine,
    }


def extras(unit: Unit) -> list[str]:
    """The terms for what it carries and can do. Each is priced alone, so a store costs the same on anyone."""
    flags = {
        "ram": unit.is_ram,
        "ladder": unit.has_ladder,
        "blasting_fire": unit.has_blasting_fire,
        "deed": unit.deed,
    }
    return [*(term for term, has_it in flags.items() if has_it), *unit.abilities]


def cost_of_extra(term: str) -> int:
    return _whole_points(rates()[term])


def cost_of(unit: Unit) -> int:
    figures = sum(rates()[term] * amount for term, amount in figure_terms(unit).items())
    return _whole_points(figures) + sum(map(cost_of_extra, extras(unit)))


def _whole_points(tenths: int) -> int:
    return max(1, (tenths + TENTHS // 2) // TENTHS)
