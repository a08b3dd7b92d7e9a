"""Heroes who come to a fight with nothing left."""

from collections.abc import Iterator

from game.content.errors import Problem
from game.rules.stances.scenario import StanceScenario


def scenario_warnings(scenario: StanceScenario) -> Iterator[Problem]:
    for number, heroes in enumerate([it.heroes for it in scenario.companies] or [scenario.heroes]):
        for hero in (it for it in heroes if it.endurance == 1):
            words = f"{hero.name} is so hurt that any blow will fell them. Lower `hurt`."
            yield Problem(words, ("companies", number, "hurt"))
