"""Matches the names that authors type to known names, and suggests one for a misspelling."""

from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from heapq import nlargest
from unicodedata import normalize

from game.content.errors import ContentError, Problem, quoted

_LONGEST = 100
_MOST_LISTED = 40


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name with its letter case, spacing and apostrophes normalised.

    >>> fold("  Helm’s  DEEP ")
    "helm's deep"
    """
    return " ".join(normalize("NFKC", name).replace("’", "'").split()).lower()


def near_miss(name: str, known: Iterable[str]) -> str | None:
    """The known name that was probably meant.

    >>> near_miss("Parapit", ["gate", "parapet"])
    'parapet'
    """
    typed = fold(name[:_LONGEST])
    matcher = SequenceMatcher(b=typed)

    def shared_letters(option: str) -> float:
        matcher.set_seq1(option[:_LONGEST])
        return matcher.quick_ratio()

    # A true comparison is slow, so only the likeliest get one.
    matches = get_close_matches(typed, nlargest(10, known, key=shared_letters), n=1, cutoff=0.75)
    return matches[0] if matches else None


def choose(name: str, known: Iterable[str], what: str) -> str:
    """The known name that an author means, whatever its letter case or surrounding spaces."""
    options = list(known)
    if name in options:
        return name
    folded = {fold(option): option for option in options}
    if fold(name) in folded:
        return folded[fold(name)]
    if near := near_miss(name, folded):
        cure = f"Did you mean {folded[near]!r}?"
    elif options:
        more = " and more" if len(options) > _MOST_LISTED else ""
        cure = f"There are: {', '.join(options[:_MOST_LISTED])}{more}."
    else:
        cure = "There are none, so add one."
    raise ContentError(Problem(f"there is no {what} called {quoted(name)}. {cure}", about=name))
