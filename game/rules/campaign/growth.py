"""How the people of the roster grow: which gains may be awarded, and what each person has become."""

from game.rules.campaign.actions import HONOURS, Award
from game.rules.campaign.position import Campaign
from game.rules.campaign.scenario import Gain
from game.rules.nesting import Growth
from game.rules.refusals import Reason
from game.rules.text import counted

MOST_POINTS = 5  # of each quality


def growth_of(campaign: Campaign, person: str) -> Growth:
    gains = campaign.gains_of(person)
    return Growth(
        attack=min(sum(gain.attack for gain in gains), MOST_POINTS),
        armour=min(sum(gain.armour for gain in gains), MOST_POINTS),
        strength=min(sum(gain.strength for gain in gains), MOST_POINTS),
        is_wounded=person in campaign.wounded,
    )


def offered(campaign: Campaign, person: str) -> list[Gain]:
    """The gains that a living person might have now, whether or not there are honours enough."""
    awards, gain = campaign.state.awards, campaign.scenario.gain
    gone = [award.gain for award in awards if award.person == person or gain[award.gain].is_item]
    return [
        gain
        for gain in campaign.scenario.gains
        if gain.name not in gone and person in (gain.who or (person,)) and campaign.allows(gain)
    ]


def candidates(campaign: Campaign, side: str, person: str) -> list[Award]:
    awards = (Award(person, gain.name) for gain in offered(campaign, person))
    return [award for award in awards if not fault(campaign, side, award)]


def fault(campaign: Campaign, side: str, award: Award) -> Reason | None:
    scenario, person = campaign.scenario, award.person
    if scenario.seat(side) or all(person != each.name for each in scenario.roster):
        return Reason(f"This side has nobody called {person!r} on its roster.", HONOURS)
    if person in campaign.fallen:
        return Reason(f"{person} has fallen.", HONOURS)
    if scenario.gain.get(award.gain) not in offered(campaign, person):
        return Reason(f"No gain called {award.gain!r} is open to {person}.", HONOURS)
    if (cost := scenario.gain[award.gain].cost) > campaign.honours:
        return Reason(f"That takes {counted(cost, 'honour')}, and you have {campaign.honours}.", HONOURS)
    return None
