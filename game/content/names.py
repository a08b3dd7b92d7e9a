"""Matching the names that authors type."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from unicodedata import normalize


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
    return next(iter(get_close_matches(fold(name[:200]), list(known), n=1, cutoff=0.75)), None)
