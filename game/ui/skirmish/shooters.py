"""Who can shoot at each hex. A missile has no greatest range, so a hex is studied only when asked about."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from heapq import nsmallest

from game.rules.hexes import Hex, distance
from game.rules.skirmish.terrain import Ground

# Of more places to shoot from than these, only the nearest to a hex are tried. No bundled fight has so many.
MOST_EYES = 200


class Shooters(Mapping[Hex, Sequence[str]]):
    def __init__(self, ground: Ground, shooters: Sequence[tuple[str, Sequence[Hex]]]) -> None:
        """Each shooter has a name, and the hexes from which it could shoot."""
        self._ground, self._shooters = ground, shooters
        self._eyes = [*dict.fromkeys(eye for _, eyes in shooters for eye in eyes)]
        self._last_to_see: Hex | None = None  # it will most likely see the next hex too
        self._is_seen, self._names = cache(self._find_any), cache(self._find_all)

    def __contains__(self, hex: object) -> bool:
        return hex in self._ground.floor and self._is_seen(hex)

    def __getitem__(self, hex: Hex) -> Sequence[str]:
        if hex not in self:
            raise KeyError(hex)
        return self._names(hex)

    def __iter__(self) -> Iterator[Hex]:
        return filter(self._is_seen, self._ground.floor)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _find_any(self, hex: Hex) -> bool:
        if self._last_to_see and self._sees(self._last_to_see, hex):
            return True
        eye = next((eye for eye in self._nearest(hex) if self._sees(eye, hex)), None)
        self._last_to_see = eye or self._last_to_see
        return eye is not None

    def _find_all(self, hex: Hex) -> list[str]:
        near = set(self._nearest(hex))
        return [
            name for name, eyes in self._shooters if any(eye in near and self._sees(eye, hex) for eye in eyes)
        ]

    def _nearest(self, hex: Hex) -> list[Hex]:
        return nsmallest(MOST_EYES, self._eyes, key=lambda eye: distance(eye, hex))

    def _sees(self, eye: Hex, hex: Hex) -> bool:
        return eye != hex and bool(self._ground.lines(eye, hex))
