"""Warns of prizes and lairs that are cut off, and warbands that can never be raised."""

from collections.abc import Iterator

from game.content.errors import Problem
from game.rules.expedition.scenario import ExpeditionScenario


def scenario_warnings(scenario: ExpeditionScenario) -> Iterator[Problem]:
    reached = scenario.ground.within(scenario.start)
    for name in (site.name for site in scenario.sites if site.worth):
        if scenario.main_hex(name) not in reached:
            yield Problem(f"no way leads from the start to the prize {name!r}. Paint one.", ("prizes", name))
    for name in scenario.lairs:
        if scenario.main_hex(name) not in reached:
            yield Problem(f"no way leads from the lair {name!r} to the Company. Paint one.", ("lairs",), name)
    if not scenario.goal and any(site.worth for site in scenario.sites):
        yield Problem("prizes count only towards a `goal`. Remove them, or the `exit`.", ("prizes",))
    for id, kind in scenario.kinds.items():
        if kind.cost > scenario.purse:
            words = f"{kind.name} costs more than the purse holds. Lower the cost, or raise `purse`."
            yield Problem(words, ("warbands", id, "cost"))
        if not scenario.sources(id):
            words = f'{kind.name} has nowhere to rise. Give a place the trait "water".'
            yield Problem(words, ("warbands", id, "aquatic"))
