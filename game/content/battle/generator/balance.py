"""Sizes the attacker's army to the defender's, the ground and the timetable.

The attacker's lead is forecast as a sum of terms. `benchmarks/fit_generated.py` fits their weights to games
between captains.
"""

from collections.abc import Sequence
from functools import cache

from game.content.battle.armies.prices import cost_of
from game.content.battle.generator.blueprint import Blueprint
from game.content.battle.generator.chance import Chance
from game.content.battle.generator.data_files import DATA
from game.content.battle.generator.forces import Counter, raise_army
from game.content.battle.generator.plans import plan_name
from game.content.schema import decode_table, read_toml
from game.rules.hexes import distance
from game.rules.terrains import MASONRY

PERCENT_A_STEP = 8  # of the attacker's points, for each step of difficulty
_GARRISON_POINTS = (240, 480, 840)
_LEAST, _MOST = 70, 260  # the attacker's points, as a percentage of the garrison's
_HALVINGS = 7


@cache
def weights() -> dict[str, dict[str, int]]:
    """For sieges and for fields, in thousandths of the logarithm of the odds."""
    return decode_table(dict[str, dict[str, int]], read_toml(DATA / "balance.toml"))


def model_of(blueprint: Blueprint) -> str:
    return "siege" if blueprint.site.gates else "field"


def garrison_points(blueprint: Blueprint) -> int:
    recipe = blueprint.recipe
    return _GARRISON_POINTS[recipe.scale] * Chance("garrison", *recipe[:3]).between(92, 112) // 100


def even_points(blueprint: Blueprint, garrison: list[Counter]) -> int:
    """The points whose army is forecast to come nearest to a draw."""
    rates, ground = weights()[model_of(blueprint)], ground_terms(blueprint)
    least, most = (garrison_points(blueprint) * percent // 100 for percent in (_LEAST, _MOST))
    leads = {}
    for _ in range(_HALVINGS):
        points = (least + most) // 2
        terms = ground | army_terms(raise_army(blueprint, True, points, garrison), garrison)
        leads[points] = sum(rates.get(term, 0) * amount for term, amount in terms.items())
        least, most = (points, most) if leads[points] < 0 else (least, points)
    return min(leads, key=lambda points: abs(leads[points]))


def ground_terms(blueprint: Blueprint) -> dict[str, int]:
    """In hundredths. Lengths are scaled to those of a small battle, on which the weights are fitted."""
    site, recipe = blueprint.site, blueprint.recipe
    prizes = [site.features[role] for role in site.objectives]
    reach = site.steps(blueprint.camp[:1], site.is_ground)
    faces = [
        min(reach[other] for other in site.around[hex] if other in reach)
        for hex in site.having(*MASONRY)
        if any(other in reach for other in site.around[hex])
    ]
    lengths = {
        "march": blueprint.march,
        "frontage": len(faces),
        "near_frontage": sum(steps <= min(faces) + 3 for steps in faces),
        "depth": sum(distance(prize, blueprint.camp[0]) for prize in prizes) // len(prizes),
        "spread": max(distance(one, other) for one in prizes for other in prizes),
        "rough": sum(site.terrain[hex] not in ("clear", "road", "floor") for hex in reach if reach[hex] <= 6),
    }
    return {
        **{term: 200 * length // (2 + recipe.scale) for term, length in lengths.items()},
        plan_name(recipe): 100,
        "larger" if recipe.scale else "small": 100,
        "turns": 100 * (blueprint.turns - 2 * recipe.scale),
        "night": 100 * (blueprint.nightfall == 1),
        "inner_ward": 100 * (recipe.scale == 0 and "inner_gate" in site.features),
    }


def army_terms(attackers: Sequence[Counter], garrison: Sequence[Counter]) -> dict[str, int]:
    """Each side's sums, in hundredths of the garrison's worth."""
    terms: dict[str, int] = {}
    worth = sum(unit.worth for _, unit in garrison)
    for side, counters in (("attacker", attackers), ("garrison", garrison)):
        units = [unit for _, unit in counters]
        blades = [unit for unit in units if unit.attack and not unit.fire]
        sums = {
            "cost": sum(map(cost_of, units[1:])) // 4,  # the rest are corrections to this
            "blades": 5 * len(blades),
            "attack": sum(unit.attack for unit in blades),
            "armour": sum(unit.armour for unit in blades),
            "fire": sum(unit.fire * unit.range for unit in units if unit.is_archer),
            "speed": sum(unit.move - 4 for unit in blades),
            "ladders": 5 * sum(unit.has_ladder for unit in units),
            "stores": 5 * sum(unit.has_blasting_fire or "oil" in unit.abilities for unit in units),
            "late": sum(counter.unit.worth for counter in counters if counter.is_late),
            "heroes_and_engines": sum(
                cost_of(unit) for unit in units[1:] if unit.is_leader or unit.hit_points
            )
            // 4,
        }
        terms |= {f"{side}_{term}": 100 * amount // worth for term, amount in sums.items()}
    return terms
