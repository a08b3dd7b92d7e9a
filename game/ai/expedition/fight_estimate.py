"""A rough estimate of a fight: each side's total Endurance times its damage."""

from collections.abc import Collection, Iterable

from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.stances.fighters import Hero


def strength_of(heroes: Collection[Hero]) -> int:
    damage = sum(
        max(hero.rank**2 * hero.weapon.damage, hero.bow_rank**2 * hero.bow.damage if hero.bow else 0)
        for hero in heroes
    )
    return damage * sum(hero.endurance for hero in heroes)


def threat_of(scenario: ExpeditionScenario, kinds: Iterable[str], heroes: Iterable[Hero]) -> int:
    """The foes' strength, in per cent of the heroes'."""
    foes = [scenario.foes[kind] for kind in kinds]
    damage = sum(foe.might * foe.rank**2 * foe.weapon.damage for foe in foes)
    return 100 * damage * sum(foe.endurance for foe in foes) // max(1, strength_of(list(heroes)))
