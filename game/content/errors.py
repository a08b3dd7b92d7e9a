"""Errors in scenarios and maps, and the collector that lets an author see them all at once."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

MOST_PROBLEMS = 100
_MOST_WITH_ONE_CURE = 10
_LONGEST_QUOTE = 80

# The path to a value in a TOML file, such as ("forces", 2, "at", 0).
Keys = tuple[str | int, ...]


class Problem(NamedTuple):
    """One error or warning. In a TOML file, its line is found from `at` and from the value it is `about`."""

    words: str
    at: Keys = ()
    about: str | None = None
    where: str = ""  # in a map: the layer, object or tile
    cure: str = ""  # in a map: kept out of `words`, since problems are grouped by it
    times: int = 1

    def under(self, keys: Keys, lead: str) -> "Problem":
        return self._replace(words=lead + self.words, at=(*keys, *self.at))


class ContentError(Exception):
    """One or more problems in a scenario or a map, without the name of its file."""

    def __init__(self, problem: str | Problem, *more: Problem) -> None:
        self.problems = (Problem(problem) if isinstance(problem, str) else problem, *more)
        super().__init__(" ".join(problem.words for problem in self.problems))


class MapError(ContentError):
    def __init__(self, where: str, cause: str, cure: str, times: int = 1) -> None:
        super().__init__(Problem(cause, where=where, cure=cure, times=times))


class LimitError(MapError):
    """A map is past a limit. `ErrorCollector.catch` lets it through, so that no more of the map is read."""


class ErrorCollector:
    """Collects problems while reading goes on, and raises them once there are more than `limit`.

    >>> errors = ErrorCollector()
    >>> with errors.catch("forces", 0):
    ...     raise ContentError("it has no side.")
    >>> [(problem.at, problem.words) for problem in errors.problems]
    [(('forces', 0), 'it has no side.')]
    """

    def __init__(self, limit: int | None = MOST_PROBLEMS) -> None:
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self._limit = limit

    def add(self, *problems: Problem) -> None:
        self.problems += problems
        if self._limit is not None and len(self.problems) > self._limit:
            self.raise_if_any()

    def error(self, where: str, cause: str, cure: str) -> None:
        self.add(Problem(cause, where=where, cure=cure))

    def warn(self, where: str, cause: str, cure: str, times: int = 1) -> None:
        self.warnings.append(Problem(cause, where=where, cure=cure, times=times))

    @contextmanager
    def catch(self, *keys: str | int, lead: str = "") -> Iterator[None]:
        """Collect a `ContentError` from the block, under some keys and with `lead` before its words."""
        try:
            yield
        except LimitError:
            raise
        except ContentError as error:
            self.add(*(problem.under(keys, lead) for problem in error.problems))

    def raise_if_any(self) -> None:
        if self.problems:
            problems, self.problems = self.problems, []
            raise ContentError(*problems)


def map_messages(problems: Iterable[Problem]) -> list[str]:
    """One line for each cure and place, and only so many lines for one cure."""
    groups: dict[str, dict[str, list[Problem]]] = {}
    for problem in problems:
        groups.setdefault(problem.cure, {}).setdefault(problem.where, []).append(problem)
    lines = []
    for cure, places in groups.items():
        for where, (first, *rest) in list(places.items())[:_MOST_WITH_ONE_CURE]:
            more = first.times - 1 + sum(other.times for other in rest if other.words != first.words)
            cause = f"{first.words} (and {more:,} more like it)" if more else first.words
            lines.append(f"{where}: {cause}. {cure}" if where else f"{cause}. {cure}")
        if len(places) > _MOST_WITH_ONE_CURE:
            lines.append(f"{len(places) - _MOST_WITH_ONE_CURE:,} more have the same fault. {cure}")
    return lines


def quoted(value: object) -> str:
    """A TOML value for a message: on one line, and cut short."""
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
