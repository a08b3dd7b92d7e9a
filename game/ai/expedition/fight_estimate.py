"""A rough reckoning of a fight: each side's staying power times its hitting power."""

from collections.abc import Iterable

from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.stances.fighters import Hero


def peril(scenario: ExpeditionScenario, kinds: Iterable[str], heroes: Iterable[Hero]) -> int:
    """The foes' strength, in per cent of the heroes'."""
    foes, company = [scenario.foes[kind] for kind in kinds], list(heroes)
    theirs = sum(it.endurance for it in foes) * sum(it.might * it.rank**2 * it.weapon.damage for it in foes)
    ours = sum(it.endurance for it in company) * sum(it.rank**2 * it.weapon.damage for it in company)
    return 100 * theirs // max(1, ours)
