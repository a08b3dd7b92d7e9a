"""A rough reckoning of a fight: each side's staying power times its hitting power."""

from collections.abc import Iterable

from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.stances.fighters import Hero


def peril(scenario: ExpeditionScenario, kinds: Iterable[str], heroes: Iterable[Hero]) -> int:
    """The foes' strength, in per cent of the heroes'."""
    foes, company = [scenario.foes[kind] for kind in kinds], list(heroes)
    theirs = sum(foe.endurance for foe in foes) * sum(
        foe.might * foe.rank**2 * foe.weapon.damage for foe in foes
    )
    ours = sum(hero.endurance for hero in company) * sum(
        hero.rank**2 * hero.weapon.damage for hero in company
    )
    return 100 * theirs // max(1, ours)
