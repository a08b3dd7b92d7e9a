"""Checks a loaded campaign, so that an impossible file is refused when it is opened."""

from collections.abc import Iterator

from game.rules.campaign.position import CampaignState
from game.rules.campaign.scenario import CampaignScenario, Part


def faults(scenario: CampaignScenario, state: CampaignState) -> Iterator[str]:
    sides = [side.id for side in scenario.sides]
    for number, part in enumerate(scenario.parts, 1):
        yield from (f"part {number} {fault}" for fault in _part_faults(part, number, sides))
    if any(ending.winner not in (None, *sides) for ending in scenario.endings):
        yield "an ending is won by an unknown side"
    if not 1 <= state.turn <= len(scenario.parts):
        yield f"there is no part {state.turn}"
    elif len(state.results) != state.turn - 1 and not state.outcome:
        yield f"part {state.turn} is in hand, but {len(state.results)} have been played"
    for result in state.results:
        if result.outcome.winner not in (None, *sides) or not all(0 <= loss <= 100 for loss in result.losses):
            yield "a part has an impossible result"
    for choice in state.choices:
        if not 1 <= choice.part <= min(state.turn, len(scenario.parts)) or choice.side not in sides:
            yield "a counsel was taken in an unknown part, or by an unknown side"
        elif choice.counsel not in (scenario.parts[choice.part - 1].counsels_for(choice.side) or [""]):
            yield f"part {choice.part} has no counsel called {choice.counsel!r}"
    is_ready = {choice.side for choice in state.choices if choice.part == state.turn} == set(sides)
    if not state.outcome and is_ready != (state.scene is not None):
        yield "a part must be open just when both sides are ready for it"


def _part_faults(part: Part, number: int, sides: list[str]) -> Iterator[str]:
    for inner in (part.scene, *(counsel.scene for counsel in part.counsels if counsel.scene)):
        inner.rules.restore(inner.scenario, inner.state)
        if {*map(inner.inner_side, sides)} != {side.id for side in inner.scenario.sides}:
            yield "is not fought between the campaign’s two sides"
    counselled = (change for counsel in part.counsels for change in counsel.changes)
    for change in (*(carry.change for carry in part.carries), *counselled, *part.handicaps):
        if change.side not in sides:
            yield f"changes the unknown side {change.side!r}"
        if change.survivors_of >= number:
            yield f"counts the survivors of part {change.survivors_of}, which does not come before it"
    if any(counsel.side not in sides for counsel in part.counsels):
        yield "has a counsel for an unknown side"
