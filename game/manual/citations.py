"""Finds the rule behind a refusal, a modifier or a decision.

The rules speak in plain sentences and know nothing of the manual. assets/manual/CHAPTER.toml ties the two:
under each heading, some words quoted from a rule, and patterns for all that the game says because of it.
"""

import re
import tomllib
from functools import cache, lru_cache

import msgspec

from game.files import ASSETS, read_text
from game.manual.places import Place


class Concordance(msgspec.Struct, forbid_unknown_fields=True):
    see_also: list[str]  # the chapters to look in next
    decisions: dict[str, str]  # the heading for each
    rules: dict[str, dict[str, list[str]]]


@cache
def concordance(chapter: str) -> Concordance:
    return msgspec.convert(tomllib.loads(read_text(ASSETS / "manual" / f"{chapter}.toml")), Concordance)


@cache
def patterns(chapter: str) -> list[tuple[re.Pattern[str], Place]]:
    return [
        (re.compile(pattern), Place(chapter, heading, quote))
        for heading, rules in concordance(chapter).rules.items()
        for quote, said in rules.items()
        for pattern in said
    ]


@lru_cache(maxsize=256)
def rule_for(words: str, chapter: str) -> Place | None:
    """The rule with the longest match, in the first chapter to have one.

    >>> rule_for("A parapet is crossed, up or down, only by ladder.", "battle").heading
    'Fortifications'
    """
    for name in (chapter, *concordance(chapter).see_also):
        found = [(len(match[0]), place) for it, place in patterns(name) if (match := it.search(words))]
        if found:
            return max(found)[1]
    return None


def topic(chapter: str, decision: str) -> Place:
    """Where to begin reading about a decision."""
    return Place(chapter, concordance(chapter).decisions.get(decision, ""))
