"""What carries over: which changes fall on the part in hand, and what each means in plain words."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.rules.campaign import forces
from game.rules.campaign.parts import PartGame
from game.rules.campaign.position import Campaign
from game.rules.campaign.scenario import Change, Counsel, Ending
from game.rules.text import listed, signed

# However ill a side has fared, one part's losses never cost it more of the next than this.
MOST_WEAKENING = 40


class CarriedChange(NamedTuple):
    """What carried over, and the change that it makes."""

    words: str
    change: Change


def legacies(campaign: Campaign) -> list[CarriedChange]:
    """Those of the part in hand. One that would change nothing is left out."""
    part, found = campaign.part, []
    for side in campaign.scenario.sides:
        names = forces.names(part.scene, side.id)
        if missing := tuple(name for name in campaign.fallen if name in names):
            found.append(
                CarriedChange("The fallen do not rise again.", Change(side=side.id, without=missing))
            )
    for carry in part.carries:
        if (not carry.when or campaign.is_so(carry.when)) and not (
            carry.unless and campaign.is_so(carry.unless)
        ):
            found.append(CarriedChange(carry.words, _with_losses(campaign, carry.change)))
    found += (CarriedChange("A handicap.", change) for change in part.handicaps)
    return [carried for carried in found if meaning(campaign, carried.change)]


def _with_losses(campaign: Campaign, change: Change) -> Change:
    if not change.survivors_of:
        return change
    lost = campaign.state.results[change.survivors_of - 1].losses[campaign.scenario.seat(change.side)]
    return replace(change, weaker=min(change.weaker + lost * change.share // 100, MOST_WEAKENING))


def counsels_taken(campaign: Campaign) -> list[Counsel]:
    return [campaign.part.counsels_for(side)[label] for side, label in campaign.choices.items() if label]


def next_scene(campaign: Campaign) -> PartGame:
    """The part in hand, as all that went before and the counsels taken so far have left it."""
    part, counsels = campaign.part, counsels_taken(campaign)
    scene = next((counsel.scene for counsel in counsels if counsel.scene), part.scene)
    changes = [carried.change for carried in legacies(campaign)] + [
        change for counsel in counsels for change in counsel.changes
    ]
    for change in changes:
        scene = forces.changed(scene, change)
    return scene.opening(replace(scene.scenario, briefing=part.story), scene.cast)


def meaning(campaign: Campaign, change: Change) -> str:
    """Why a change matters, in the terms of the rules that the part is played by."""
    return " ".join(_meanings(campaign, change))


def _meanings(campaign: Campaign, change: Change) -> Iterator[str]:
    side = campaign.scenario.side(change.side).name
    attack, armour = campaign.part.scene.carry_over.terms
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
    return next((ending for ending in others if all(map(campaign.is_so, ending.when))), last)
