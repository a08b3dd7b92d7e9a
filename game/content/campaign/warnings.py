"""Endings that are never reached, and conditions that never hold."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.content.errors import Keys, Problem
from game.rules.campaign.scenario import CampaignScenario, Condition, Ending


def scenario_warnings(scenario: CampaignScenario) -> Iterator[Problem]:
    for number, part in enumerate(scenario.parts):
        for index, carry in enumerate(part.carries):
            yield from _too_many_wins(carry.when, number, ("parts", number, "carries", index, "when"))
    for number, ending in enumerate(scenario.endings):
        for condition in ending.when:
            yield from _too_many_wins(condition, len(scenario.parts), ("endings", number, "when"))
        if first := next((it for it in scenario.endings[:number] if _hides(it, ending)), None):
            words = f"{ending.title!r} is never reached, as {first.title!r} fits first. Swap them."
            yield Problem(words, ("endings", number))


def _hides(first: Ending, later: Ending) -> bool:
    """Whether each condition of the first is one of the later's, or asks only for fewer wins."""
    return all(
        any(it.times >= needed.times and replace(it, times=needed.times) == needed for it in later.when)
        for needed in first.when
    )


def _too_many_wins(it: Condition | None, played: int, at: Keys) -> Iterator[Problem]:
    if it and it.won_by and it.times > (most := 1 if it.part else played):
        yield Problem(f"this never holds: it asks for {it.times} won of {most} played. Ask for fewer.", at)
