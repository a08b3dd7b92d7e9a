"""Matching the names that authors type."""

from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from heapq import nlargest
from unicodedata import normalize

_LONGEST = 100


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without the differences that do not count.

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
    return next(
        iter(get_close_matches(typed, nlargest(10, known, key=shared_letters), n=1, cutoff=0.75)), None
    )
