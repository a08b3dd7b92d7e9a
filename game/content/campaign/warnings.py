"""Warns of campaign endings that are never reached, and conditions that never hold."""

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
        rivals = (earlier for earlier in scenario.endings[:number] if earlier in scenario.open_endings)
        first = next((earlier for earlier in rivals if _hides(earlier, ending)), None)
        if first and ending in scenario.open_endings:
            words = f"{ending.title!r} is never reached, as {first.title!r} fits first. Swap them."
            yield Problem(words, ("endings", number))


def _hides(first: Ending, later: Ending) -> bool:
    """Whether each condition of the first is one of the later's, or asks only for fewer wins."""
    return all(
        any(has.times >= needed.times and replace(has, times=needed.times) == needed for has in later.when)
        for needed in first.when
    )


def _too_many_wins(condition: Condition | None, played: int, at: Keys) -> Iterator[Problem]:
    if condition and condition.won_by and condition.times > (most := 1 if condition.part else played):
        words = f"this never holds: it asks for {condition.times} won of {most} played. Ask for fewer."
        yield Problem(words, at)
