"""Works out what earlier parts change in the current one, and puts each change into words."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.rules.campaign import forces
from game.rules.campaign.parts import PartGame
from game.rules.campaign.position import Campaign
from game.rules.campaign.scenario import Change, Counsel, Ending
from game.rules.text import listed, signed

# The most, in per cent, by which one part's losses weaken a side in a later part.
MOST_WEAKENING = 40


class CarriedChange(NamedTuple):
    """What carried over, and the change that it makes."""

    words: str
    change: Change


def carried_changes(campaign: Campaign) -> list[CarriedChange]:
    """The changes to the current part. One that would change nothing is left out."""
    part, found = campaign.part, []
    for side in campaign.scenario.sides:
        names = forces.names(part.scene, side.id)
        if missing := tuple(name for name in campaign.fallen if name in names):
            change = Change(side=side.id, without=missing)
            found.append(CarriedChange("The fallen do not rise again.", change))
    for carry in part.carries:
        is_barred = carry.unless and campaign.holds(carry.unless)
        if (not carry.when or campaign.holds(carry.when)) and not is_barred:
            found.append(CarriedChange(carry.words, _with_losses(campaign, carry.change)))
    found += (CarriedChange("A handicap.", change) for change in part.handicaps)
    return [carried for carried in found if change_words(campaign, carried.change)]


def _with_losses(campaign: Campaign, change: Change) -> Change:
    if not change.survivors_of:
        return change
    lost = campaign.state.results[change.survivors_of - 1].losses[campaign.scenario.seat(change.side)]
    return replace(change, weaker=min(change.weaker + lost * change.share // 100, MOST_WEAKENING))


def counsels_taken(campaign: Campaign) -> list[Counsel]:
    return [campaign.part.counsels_for(side)[label] for side, label in campaign.choices.items() if label]


def next_game(campaign: Campaign) -> PartGame:
    """The current part, with the carried changes and the counsels taken so far applied."""
    part, counsels = campaign.part, counsels_taken(campaign)
    inner = next((counsel.scene for counsel in counsels if counsel.scene), part.scene)
    changes = [carried.change for carried in carried_changes(campaign)]
    changes += (change for counsel in counsels for change in counsel.changes)
    for change in changes:
        inner = forces.changed(inner, change)
    return inner.opening(replace(inner.scenario, briefing=part.story), inner.cast)


def change_words(campaign: Campaign, change: Change) -> str:
    """What a change does, in the terms of the rules that the part is played by."""
    return " ".join(_change_sentences(campaign, change))


def _change_sentences(campaign: Campaign, change: Change) -> Iterator[str]:
    side = campaign.scenario.side(change.side).name
    attack, armour = campaign.part.scene.carry_over.stat_names
    lacks = [f"{change.weaker}% weaker"] if change.weaker else []
    lacks += [f"without {listed(change.without)}"] if change.without else []
    if lacks:
        yield f"{side}: {', and '.join(lacks)}."
    for what, shift in ((attack, change.attack), (armour, change.armour)):
        if shift:
            yield f"{listed(change.who) or side}: {what} {signed(shift)}."
    if change.light:
        yield f"Light {signed(change.light)} at the start."
    if change.drums:
        yield f"Drums {signed(change.drums)} at the start."


def ending(campaign: Campaign) -> Ending:
    """The first that fits. The last fits whatever has happened."""
    *others, last = campaign.scenario.endings
    return next((ending for ending in others if all(map(campaign.holds, ending.when))), last)
