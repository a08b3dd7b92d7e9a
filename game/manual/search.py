"""Searching the manual. Each word asked for is found at the start of a word, in any letter case."""

import re
from typing import NamedTuple

from game.manual.chapters import ManualLocation, pages
from game.manual.markdown import Section, chapter

_LEAD_IN = 24  # letters of an excerpt before the hit


class SearchHit(NamedTuple):
    location: ManualLocation  # its quote is the passage that fits best
    excerpt: str


def spans(query: str, text: str) -> list[tuple[int, int]]:
    """Where a query's words are in some text.

    >>> spans("ram gate", "A Ram at the gates cannot scramble.")
    [(2, 5), (13, 17)]
    """
    return sorted(match.span() for word in query.split() for match in _pattern(word).finditer(text))


def search(query: str, first: str) -> list[SearchHit]:
    """The sections with every word: the best first, and those of one chapter before any other."""
    found = [
        section
        for name in pages()
        for section in chapter(name)
        if query.split() and _share_found(query, " ".join([section.heading, *section.passages])) == 1
    ]
    found.sort(key=lambda section: (section.chapter == first, _rank(query, section)), reverse=True)
    return [_hit(query, section) for section in found]


def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(r"(?<!\w)" + re.escape(words.strip().replace("'", "’")), re.IGNORECASE)


def _share_found(query: str, text: str) -> float:
    """The fraction of a query's words that are in some text."""
    words = query.split()
    return sum(bool(_pattern(word).search(text)) for word in words) / len(words)


def _rank(query: str, section: Section) -> tuple[float, int, int]:
    text = " ".join(section.passages)
    return _share_found(query, section.heading), len(_pattern(query).findall(text)), len(spans(query, text))


def _hit(query: str, section: Section) -> SearchHit:
    phrase = _pattern(query)
    passages = section.passages
    best = max(passages, key=lambda text: (bool(phrase.search(text)), _share_found(query, text)), default="")
    start = match.start() if (match := phrase.search(best)) else min(spans(query, best), default=(0, 0))[0]
    cut = best.rfind(" ", 0, max(0, start - _LEAD_IN)) + 1
    return SearchHit(section.location._replace(quote=best), f"…{best[cut:]}" if cut else best)
