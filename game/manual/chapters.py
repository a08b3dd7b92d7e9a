"""The list of the manual's chapters, and `ManualLocation`, which points into one."""

import re
from functools import cache
from typing import NamedTuple

from game.content.listing import listings


@cache
def pages() -> dict[str, str]:
    """Each chapter's page in docs/. A rule set's chapter goes by the rule set's name."""
    return {"playing": "playing.md"} | {rules: listing.manual_page for rules, listing in listings().items()}


class ManualLocation(NamedTuple):
    """With no heading, the top of the chapter. `quote` is one passage under the heading."""

    chapter: str
    heading: str = ""
    quote: str = ""
    start: int = 0  # where in that passage a rule begins


def slug(heading: str) -> str:
    """The anchor by which a Markdown link names a heading.

    >>> slug("Gates and rams")
    'gates-and-rams'
    """
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
