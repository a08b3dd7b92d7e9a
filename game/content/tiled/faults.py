"""What is wrong with a map, gathered so that the author hears it all at once."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

MOST_OF_A_KIND = 10


class MapFault(Exception):
    """One thing wrong. Faults with the same cure are of one kind, so the particulars belong in the cause."""

    def __init__(self, where: str, cause: str, cure: str) -> None:
        super().__init__(where, cause, cure)
        self.where, self.cause, self.cure = where, cause, cure

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}. {self.cure}" if self.where else f"{self.cause}. {self.cure}"


class PastLimit(MapFault):
    """A fault after which no more of the map is read."""


class Tally:
    """Faults without a flood: one line for each object or layer, and only so many lines of a kind."""

    def __init__(self) -> None:
        self._kinds: dict[str, dict[str, MapFault]] = {}
        self._repeats: Counter[tuple[str, str]] = Counter()

    def add(self, fault: MapFault, times: int = 1) -> None:
        first = self._kinds.setdefault(fault.cure, {}).setdefault(fault.where, fault)
        if first is fault or first.cause != fault.cause:
            self._repeats[fault.cure, fault.where] += times

    def lines(self) -> tuple[str, ...]:
        lines = []
        for cure, faults in self._kinds.items():
            for where, fault in list(faults.items())[:MOST_OF_A_KIND]:
                more = self._repeats[cure, where] - 1
                cause = f"{fault.cause} (and {more:,} more like it)" if more else fault.cause
                lines.append(str(MapFault(where, cause, cure)))
            if len(faults) > MOST_OF_A_KIND:
                lines.append(f"{len(faults) - MOST_OF_A_KIND:,} more have the same fault. {cure}")
        return tuple(lines)


class Findings:
    def __init__(self) -> None:
        self.problems, self.warnings = Tally(), Tally()

    def warn(self, where: str, cause: str, cure: str, times: int = 1) -> None:
        self.warnings.add(MapFault(where, cause, cure), times)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A fault ends the block and is noted, and reading goes on after it."""
        try:
            yield
        except PastLimit:
            raise
        except MapFault as fault:
            self.problems.add(fault.with_traceback(None))
