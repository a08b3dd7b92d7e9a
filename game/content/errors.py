"""An author's mistakes, and gathering them so that all are told at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

MOST_TOLD = 100
_LONGEST_QUOTE = 80

# The way to a value in a TOML file, such as ("forces", 2, "at", 0).
Keys = tuple[str | int, ...]


class Problem(NamedTuple):
    """A cause and its cure. Its line is found from `at`, and from the value `about` which it speaks."""

    words: str
    at: Keys = ()
    about: str | None = None


class ContentError(Exception):
    """One or more mistakes in a scenario, told without the name of its file."""

    def __init__(self, problem: str | Problem, *more: Problem) -> None:
        self.problems = (Problem(problem) if isinstance(problem, str) else problem, *more)
        super().__init__(" ".join(it.words for it in self.problems))


class ErrorCollector:
    """Gathers mistakes while the reading goes on.

    >>> slips = ErrorCollector()
    >>> with slips.at("forces", 0):
    ...     raise ContentError("it has no side.")
    >>> slips.problems
    [Problem(words='it has no side.', at=('forces', 0), about=None)]
    """

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def add(self, *problems: Problem) -> None:
        self.problems += problems
        if len(self.problems) > MOST_TOLD:
            self.settle()

    @contextmanager
    def at(self, *keys: str | int, lead: str = "") -> Iterator[None]:
        """Note a `ContentError` as lying under some keys, with some words before it, and carry on below the block."""
        try:
            yield
        except ContentError as slip:
            self.add(*(it._replace(words=lead + it.words, at=(*keys, *it.at)) for it in slip.problems))

    def settle(self) -> None:
        """Raise all that has been gathered, if anything."""
        if self.problems:
            problems, self.problems = self.problems, []
            raise ContentError(*problems)


def quoted(value: object) -> str:
    """A value as it stands in a message: on one line, and cut short."""
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
