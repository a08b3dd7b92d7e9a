"""A campaign taken through its pages with results that are given, and not played for."""

from functools import cache

from game.content.scenarios import load_scenario
from game.rules.campaign import routes
from game.rules.campaign.events import PartEnded
from game.rules.campaign.position import Campaign, CampaignState, Result
from game.rules.campaign.rules import RULES
from game.rules.dice import Dice
from game.rules.match import Match
from game.rules.rule_set import Outcome, apply_events


@cache
def balins_expedition():
    return load_scenario("balins-expedition")


def result(winner="dwarves", **facts):
    return Result(outcome=Outcome(winner, "clear", "So it went."), **facts)


def then(campaign, result, *counsels):
    """After one more part. `counsels` are the labels that the sides take, by default their first."""
    campaign = campaign.copy()
    for side, label in zip(campaign.scenario.sides, (*counsels, "", ""), strict=False):
        routes.counselled(campaign, side.id, label).apply(campaign)
    PartEnded(result).apply(campaign)
    apply_events(campaign, routes.onward(campaign))
    return campaign


def after(scenario, *results):
    campaign = Campaign(scenario, CampaignState(turn=1))
    for one in results:
        campaign = then(campaign, one)
    return campaign


def match_at(campaign, seed=0):
    return Match(RULES, campaign, Dice(seed))


def having(campaign, *actions):
    match = match_at(campaign)
    for action in actions:
        match.play(action)
    return match.position
