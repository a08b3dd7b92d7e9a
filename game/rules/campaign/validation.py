"""Checks a loaded campaign, so that an impossible file is refused when it is opened."""

from collections.abc import Iterator

from game.rules.campaign.position import Campaign, CampaignState
from game.rules.campaign.scenario import MOST_PARTS, CampaignScenario, Change, Part


def faults(scenario: CampaignScenario, state: CampaignState) -> Iterator[str]:
    """Each check may take for granted those before it, so read only the first fault."""
    yield from _scenario_faults(scenario)
    campaign = Campaign(scenario, state)
    yield from _path_faults(campaign)
    yield from _choice_faults(campaign)
    yield from _spending_faults(campaign)


def _scenario_faults(scenario: CampaignScenario) -> Iterator[str]:
    sides = [side.id for side in scenario.sides]
    if len(scenario.parts) > MOST_PARTS:
        yield f"it has more than {MOST_PARTS} parts"
    for number, part in enumerate(scenario.parts, 1):
        yield from (f"part {number} {fault}" for fault in _part_faults(scenario, part, number))
    if any(ending.winner not in (None, *sides) for ending in scenario.endings):
        yield "an ending is won by an unknown side"
    if not scenario.parts[-1].routes and not scenario.open_endings:
        yield "no ending follows the last part"
    if any(person.name not in scenario.people for person in scenario.roster):
        yield "someone on its roster is not one of its people"
    if len(scenario.gain) < len(scenario.gains) or len(scenario.work) < len(scenario.works):
        yield "its gains and works do not each have a name of their own"
    for work in scenario.works:
        if work.side not in sides or any(change.side not in sides for change in work.changes):
            yield f"the work {work.name!r} names an unknown side"
        if any(not 1 <= number <= len(scenario.parts) for change in work.changes for number in change.parts):
            yield f"the work {work.name!r} changes an unknown part"


def _part_faults(scenario: CampaignScenario, part: Part, number: int) -> Iterator[str]:
    sides, later = [side.id for side in scenario.sides], range(number + 1, len(scenario.parts) + 1)
    for inner in (part.scene, *(counsel.scene for counsel in part.counsels if counsel.scene)):
        inner.rules.restore(inner.scenario, inner.state)
        if {*map(inner.inner_side, sides)} != {side.id for side in inner.scenario.sides}:
            yield "is not fought between the campaign’s two sides"
    changes: list[Change] = [change for counsel in part.counsels for change in counsel.changes]
    for change in (*(carry.change for carry in part.carries), *changes, *part.handicaps):
        if change.side not in sides:
            yield f"changes the unknown side {change.side!r}"
        if change.survivors_of >= number:
            yield f"counts the survivors of part {change.survivors_of}, which does not come before it"
    if {*(one.side for one in part.counsels), *(one.side for one in part.rewards)} - {*sides}:
        yield "has a counsel or a reward for an unknown side"
    if any(one.instead and (one.instead not in later or one.side != sides[0]) for one in part.counsels):
        yield "has a counsel that leads where it cannot"
    titles = [ending.title for ending in scenario.endings]
    if any(route.ending not in titles if route.ending else route.to not in later for route in part.routes):
        yield "leads to neither a later part nor an ending"


def _path_faults(campaign: Campaign) -> Iterator[str]:
    scenario, state = campaign.scenario, campaign.state
    if state.turn < 1 or campaign.number > len(scenario.parts):
        yield f"there is no part {campaign.number}"
    if len(campaign.path) != state.turn or campaign.path[-1] != campaign.number:
        yield "the parts that were passed over do not lie before the one in hand"
    if len(state.results) not in (state.turn - 1, state.turn - (not state.outcome)):
        yield f"part {state.turn} is in hand, but {len(state.results)} have been played"
    sides = [side.id for side in scenario.sides]
    for result in state.results:
        if result.outcome.winner not in (None, *sides) or not all(0 <= loss <= 100 for loss in result.losses):
            yield "a part has an impossible result"
        if any(name not in scenario.people or name in result.fallen for name in result.wounded):
            yield "someone is wounded who has fallen, or is not one of its people"


def _choice_faults(campaign: Campaign) -> Iterator[str]:
    scenario, state = campaign.scenario, campaign.state
    sides = [side.id for side in scenario.sides]
    for choice in state.choices:
        is_known = 1 <= choice.part <= state.turn and choice.page in (0, *state.skipped)
        if not is_known or choice.side not in sides:
            yield "a counsel was taken in an unknown part, or by an unknown side"
        counsels = scenario.part(choice.page or campaign.path[choice.part - 1]).counsels_for(choice.side)
        may_be_none = all(counsel.when or counsel.unless for counsel in counsels.values())
        if choice.counsel not in counsels and (choice.counsel or not may_be_none):
            yield f"part {choice.part} has no counsel called {choice.counsel!r}"
    if not state.outcome and (len(campaign.choices) == len(sides)) != (state.scene is not None):
        yield "a part must be open just when both sides are ready for it"


def _spending_faults(campaign: Campaign) -> Iterator[str]:
    scenario, state = campaign.scenario, campaign.state
    sides, roster = [side.id for side in scenario.sides], [person.name for person in scenario.roster]
    if any(one.side not in sides or min(one.stores, one.honours) < 0 for one in state.earnings):
        yield "a side has had an impossible reward"
    if any(award.person not in roster or award.gain not in scenario.gain for award in state.awards):
        yield "an unknown gain was awarded, or a gain to an unknown person"
    if any(name not in scenario.work for name in state.built):
        yield "an unknown work was built"
    awards = {(one.gain, "" if scenario.gain[one.gain].is_item else one.person) for one in state.awards}
    if len(awards) < len(state.awards) or len(set(state.built)) < len(state.built):
        yield "a gain was awarded or a work built twice"
    if min(campaign.honours, *map(campaign.stores, sides)) < 0:
        yield "more has been spent than was earned"
