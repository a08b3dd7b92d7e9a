"""Fits a campaign's text, and that of its parts, to what has happened."""

import re
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from game.rules.campaign.position import Campaign
from game.rules.campaign.scenario import Passage, Retelling
from game.rules.rule_set import Scenario
from game.rules.story_entries import Epilogue, StoryEntry
from game.rules.text import listed

BLANKS = ("leader", "living", "fallen")
BLANK = re.compile(r"\{(\w*)\}")
T = TypeVar("T", StoryEntry, Epilogue)


def told(campaign: Campaign, opening: str, passages: Iterable[Passage]) -> str:
    """Some fixed words, and then each passage as it fits."""
    text = opening
    for passage in passages:
        words = _filled(campaign, passage.words if campaign.allows(passage) else passage.otherwise)
        text = text + "\n\n" if passage.paragraph else text
        text += f" {words}" if words and not text.endswith("\n") else words
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def story(campaign: Campaign) -> str:
    """Of the current part."""
    return told(campaign, campaign.part.story, campaign.part.passages)


def retold(campaign: Campaign, scenario: Scenario) -> Scenario:
    """The current part's scenario, with the page for its briefing and its own story retold."""
    fitting = [retelling for retelling in campaign.part.retellings if campaign.allows(retelling)]

    def reworded(entry: T, retellings: Iterable[Retelling]) -> T:
        first = next(iter(retellings), None)
        if first is None:
            return entry
        return replace(entry, title=first.title or entry.title, text=_filled(campaign, first.words))

    return replace(
        scenario,
        briefing=story(campaign),
        story=tuple(reworded(one, (r for r in fitting if r.story == one.id)) for one in scenario.story),
        epilogues=tuple(
            reworded(one, (r for r in fitting if r.epilogue == one.title)) for one in scenario.epilogues
        ),
    )


def _filled(campaign: Campaign, words: str) -> str:
    living = campaign.living
    names = dict(zip(BLANKS, (living[:1], living, campaign.fallen), strict=True))
    return BLANK.sub(lambda blank: listed(names.get(blank[1], ())) or "nobody", words)
