"""Works out what earlier parts change in the current one, and puts each change into words."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.rules.campaign import forces, growth, text_fitting
from game.rules.campaign.parts import PartGame
from game.rules.campaign.position import Campaign
from game.rules.campaign.scenario import CampaignScenario, Change
from game.rules.story_entries import is_called
from game.rules.text import listed, signed

# The most, in per cent, by which one part's losses weaken a side in a later part.
MOST_WEAKENING = 40


class CarriedChange(NamedTuple):
    """What carried over, and the change that it makes."""

    words: str
    change: Change


def scene(campaign: Campaign) -> PartGame:
    """The game that the current part is to be, as its file has it."""
    return next((one.scene for one in campaign.counsels_taken if one.scene), campaign.part.scene)


def carried_changes(campaign: Campaign) -> list[CarriedChange]:
    """The changes to the current part. One that would change nothing is left out."""
    part, game, found = campaign.part, scene(campaign), []
    for side in campaign.scenario.sides:
        names = forces.names(game, side.id)
        if missing := tuple(name for name in campaign.fallen if name in names):
            change = Change(side=side.id, without=missing)
            found.append(CarriedChange("The fallen do not rise again.", change))
    for carry in filter(campaign.allows, part.carries):
        found.append(CarriedChange(carry.words, _as_it_stands(campaign, carry.change)))
    for work in campaign.works:
        changes = (_as_it_stands(campaign, one) for one in work.changes if campaign.number in one.parts)
        found += (CarriedChange(f"{work.name}.", change) for change in changes)
    found += (CarriedChange("A handicap.", change) for change in part.handicaps)
    return [carried for carried in found if change_words(campaign.scenario, game, carried.change)]


def counselled_changes(campaign: Campaign, *sides: str) -> list[Change]:
    counsels = (counsel for counsel in campaign.counsels_taken if counsel.side in sides)
    return [_as_it_stands(campaign, change) for counsel in counsels for change in counsel.changes]


def _as_it_stands(campaign: Campaign, change: Change) -> Change:
    """With the losses counted, and with no word of the fallen or of those who are not in this part."""
    if result := campaign.results.get(change.survivors_of):
        lost = result.losses[campaign.scenario.seat(change.side)]
        change = replace(change, weaker=min(change.weaker + lost * change.share // 100, MOST_WEAKENING))
    here = [name for name in forces.names(scene(campaign), change.side) if name not in campaign.fallen]
    who, without, brings = (
        tuple(wanted for wanted in named if any(is_called(name, wanted) for name in here))
        for named in (change.who, change.without, change.brings)
    )
    if change.who and not who:
        change = replace(change, attack=0, armour=0)
    return replace(change, who=who, without=without, brings=brings)


def next_game(campaign: Campaign) -> PartGame:
    """The current part, with the carried changes and the counsels taken so far applied."""
    scenario, game = campaign.scenario, scene(campaign)
    changes = [carried.change for carried in carried_changes(campaign)]
    changes += counselled_changes(campaign, *campaign.choices)
    brought = [name for change in changes for name in change.brings]
    for side in scenario.sides:
        absent = (name for name in reserves(scenario, campaign.number, side.id) if name not in brought)
        game = forces.changed(game, Change(side=side.id, without=tuple(absent)))
    usual = game
    for change in changes:
        game = forces.changed(game, change)
    for person in scenario.roster:
        game = forces.with_person(
            game, scenario.sides[0].id, person.name, growth.growth_of(campaign, person.name)
        )
    for side in scenario.sides if scenario.scales_quotas else ():
        game = forces.with_quota_scaled(game, usual, side.id)
    return game.opening(text_fitting.retold(campaign, game.scenario), game.cast)


def reserves(scenario: CampaignScenario, number: int, side: str) -> list[str]:
    """The names of a side's pieces that are in a part only if some change brings them."""
    part = scenario.part(number)
    changes = [carry.change for carry in part.carries]
    changes += (one for work in scenario.works for one in work.changes if number in one.parts)
    for page, offering in enumerate(scenario.parts, 1):
        counsels = (counsel for counsel in offering.counsels if (counsel.instead or page) == number)
        changes += (change for counsel in counsels for change in counsel.changes)
    return [name for change in changes if change.side == side for name in change.brings]


def change_words(scenario: CampaignScenario, game: PartGame, change: Change) -> str:
    """What a change does, in the terms of the rules that a part is played by."""
    return " ".join(_change_sentences(scenario.side(change.side).name, game, change))


def _change_sentences(side: str, game: PartGame, change: Change) -> Iterator[str]:
    numbers = [f"{change.weaker}% weaker"] if change.weaker else []
    for word, names in (("without", change.without), ("joined by", change.brings)):
        numbers += [f"{word} {listed(forces.counted(game, change.side, names))}"] if names else []
    if numbers:
        yield f"{side}: {', and '.join(numbers)}."
    shifts = zip(game.carry_over.stat_names, (change.attack, change.armour), strict=True)
    if bonus := ", ".join(f"{what} {signed(shift)}" for what, shift in shifts if shift):
        yield f"{listed(change.who) or side}: {bonus}."
    if change.light:
        yield f"Light {signed(change.light)} at the start."
    if change.drums:
        yield f"Drums {signed(change.drums)} at the start."
