"""Warns of heroes who begin a stance fight with only 1 Endurance."""

from collections.abc import Iterator

from game.content.errors import Problem
from game.rules.stances.scenario import StanceScenario


def scenario_warnings(scenario: StanceScenario) -> Iterator[Problem]:
    for number, heroes in enumerate([company.heroes for company in scenario.companies] or [scenario.heroes]):
        for hero in (hero for hero in heroes if hero.endurance == 1):
            words = f"{hero.name} is so hurt that any blow will fell them. Lower `hurt`."
            yield Problem(words, ("companies", number, "hurt"))
