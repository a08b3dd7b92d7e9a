"""What a side may build between parts."""

from game.rules.campaign.actions import WORKS, Build
from game.rules.campaign.position import Campaign
from game.rules.campaign.scenario import Work
from game.rules.refusals import Reason
from game.rules.text import counted

BUILDER = "stores"  # the actor whose actions these are


def offered(campaign: Campaign, side: str) -> list[Work]:
    """The works that a side might build now, whether or not it has stores enough.

    One that only changes parts which can no longer be played is left out.
    """
    ahead = campaign.scenario.ahead(campaign.number)

    def is_of_use(work: Work) -> bool:
        changed = (number in ahead for change in work.changes for number in change.parts)
        return not work.changes or work.heals or work.honours > 0 or any(changed)

    unbuilt = (work for work in campaign.scenario.works if work.name not in campaign.state.built)
    return [work for work in unbuilt if work.side == side and campaign.allows(work) and is_of_use(work)]


def candidates(campaign: Campaign, side: str) -> list[Build]:
    builds = (Build(work.name) for work in offered(campaign, side))
    return [build for build in builds if not fault(campaign, side, build)]


def fault(campaign: Campaign, side: str, build: Build) -> Reason | None:
    work, stores = campaign.scenario.work.get(build.work), campaign.stores(side)
    if work is None or work not in offered(campaign, side):
        return Reason(f"No work called {build.work!r} is open to this side.", WORKS)
    if work.cost > stores:
        return Reason(f"That takes {counted(work.cost, 'store')}, and you have {stores}.", WORKS)
    return None
