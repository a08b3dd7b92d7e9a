"""A rough estimate of a fight: each side's total Endurance times its damage."""

from collections.abc import Iterable

from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.stances.fighters import Hero


def threat_of(scenario: ExpeditionScenario, kinds: Iterable[str], heroes: Iterable[Hero]) -> int:
    """The foes' strength, in per cent of the heroes'."""
    foes, company = [scenario.foes[kind] for kind in kinds], list(heroes)
    foe_damage = sum(foe.might * foe.rank**2 * foe.weapon.damage for foe in foes)
    hero_damage = sum(hero.rank**2 * hero.weapon.damage for hero in company)
    ours = hero_damage * sum(hero.endurance for hero in company)
    return 100 * foe_damage * sum(foe.endurance for foe in foes) // max(1, ours)
