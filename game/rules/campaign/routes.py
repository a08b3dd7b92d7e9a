"""Where a campaign goes: by a counsel before a part, and by the result after it."""

from collections.abc import Iterator

from game.rules.campaign import text_fitting
from game.rules.campaign.events import Counselled, PageTurned, Rewarded
from game.rules.campaign.position import Campaign, Choice, Earning
from game.rules.campaign.scenario import Ending, Reward, Route
from game.rules.rule_set import Ended, Event, Outcome


def counselled(campaign: Campaign, side: str, label: str) -> Counselled:
    """The event of a side's going on. With no label it takes the first counsel that is offered, if any."""
    counsels = campaign.counsels_for(side)
    label = label or next(iter(counsels), "")
    instead = counsels[label].instead if label else 0
    return Counselled(Choice(campaign.state.turn, side, label, campaign.number if instead else 0), instead)


def with_counsel(campaign: Campaign, side: str, label: str) -> Campaign:
    """The campaign as it would stand if the side took that counsel."""
    supposed = campaign.copy()
    counselled(campaign, side, label).apply(supposed)
    return supposed


def onward(campaign: Campaign) -> Iterator[Event]:
    """What follows once the current part has its result."""
    if _is_last(campaign):
        end = _ending(campaign)
        words = text_fitting.told(campaign, end.words, end.passages)
        yield Ended(Outcome(end.winner, end.degree if end.winner else "draw", words))
        return
    for reward in [reward for reward in campaign.part.rewards if _fits(campaign, reward)]:
        turn, side, words = campaign.state.turn, reward.side, reward.words
        yield Rewarded(
            Earning(part=turn, side=side, words=words, stores=reward.stores, honours=reward.honours)
        )
    yield PageTurned(_route(campaign).to)


def ending_reached(campaign: Campaign) -> Ending | None:
    """None unless the campaign has been played to one of its endings."""
    state = campaign.state
    return _ending(campaign) if len(state.results) == state.turn and _is_last(campaign) else None


def _is_last(campaign: Campaign) -> bool:
    return bool(_route(campaign).ending) or campaign.number == len(campaign.scenario.parts)


def _ending(campaign: Campaign) -> Ending:
    if title := _route(campaign).ending:
        return next(ending for ending in campaign.scenario.endings if ending.title == title)
    *others, last = campaign.scenario.open_endings
    return next((ending for ending in others if all(map(campaign.holds, ending.when))), last)


def _route(campaign: Campaign) -> Route:
    """The first that fits. The last fits whatever has happened."""
    *others, last = campaign.part.routes or (Route(),)
    return next((route for route in others if _fits(campaign, route)), last)


def _fits(campaign: Campaign, thing: Route | Reward) -> bool:
    return thing.won_by in ("", campaign.state.results[-1].outcome.winner) and campaign.allows(thing)
