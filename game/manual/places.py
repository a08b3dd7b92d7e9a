"""The chapters of the manual, and how a place in one is named."""

import re
from typing import NamedTuple

# Each chapter's page in docs/. A rule set's chapter goes by the rule set's name.
PAGES = {
    "playing": "playing.md",
    "battle": "battle-rules.md",
    "skirmish": "skirmish-rules.md",
    "stances": "stance-rules.md",
    "expedition": "expedition-rules.md",
    "campaign": "campaign.md",
}


class Place(NamedTuple):
    """With no heading, the top of the chapter. `quote` is some words of one rule under the heading."""

    chapter: str
    heading: str = ""
    quote: str = ""


def slug(heading: str) -> str:
    """A heading as a link names it.

    >>> slug("Gates and rams")
    'gates-and-rams'
    """
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
