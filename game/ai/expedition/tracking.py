"""Guesses from the Shadow's trail where the Company is, and which paths it will take."""

from functools import lru_cache

from game.rules.expedition.paces import PACES
from game.rules.expedition.passages import FAR, Ground
from game.rules.expedition.position import Expedition
from game.rules.hexes import Hex

Path = tuple[Hex, ...]

_GUESSES = 4
_PATHS = 5  # from each guess
_DETOUR = 16  # hexes: the most that the Company is thought to go out of its way
_STRIDE = 3  # hexes a watch, between creeping and marching
NEVER = 60  # a meeting later than this is as good as none, since the warband would have gone home


class Tracker:
    """`paths` holds the paths that the Company may take from where it may be, each with its weight."""

    def __init__(self, position: Expedition) -> None:
        self.position, self.ground = position, position.ground
        self.paths = [way for hex, weight in self._guesses() for way in self._paths_from(hex, weight)]
        self.total = max(1, sum(weight for weight, _ in self.paths))

    def delay(self, hex: Hex, move: int, wait: int = 0) -> int:
        """In tenths of a watch, how long a warband at a hex would take to meet the Company, on average."""
        return (
            sum(weight * self._meeting(hex, move, wait, path)[0] for weight, path in self.paths) // self.total
        )

    def meeting_hex(self, hex: Hex, move: int) -> Hex:
        """Where it would meet the Company, on the likeliest path."""
        return self._meeting(hex, move, 0, max(self.paths)[1])[1] if self.paths and move else hex

    def _meeting(self, hex: Hex, move: int, wait: int, path: Path) -> tuple[int, Hex]:
        away = self.ground.within(hex)
        for step in range(wait * _STRIDE, len(path)):
            steps = away.get(path[step], FAR)
            if steps <= 1 + move * (step // _STRIDE - wait):
                return min(NEVER, 10 * step // _STRIDE + steps), path[step]
        soon = path[min(len(path) - 1, 2 * _STRIDE)]
        return NEVER + min(20, away.get(soon, FAR)), soon

    def _guesses(self) -> list[tuple[Hex, int]]:
        """Since its last trace it has made no noise, and so has gone no faster than a creep."""
        turn, horde, creep = self.position.state.turn, self.position.horde, PACES["creep"]
        trace = horde.trail[-1]
        if horde.quarry or (trace.how == "heard" and trace.watch == turn):
            return [(horde.quarry or trace.hex, 1)]
        most = max(1, creep.hexes * (turn - trace.watch))
        watched = {hex for band in horde.bands for hex in self.ground.within(band.hex, creep.shows)}
        weights = {
            hex: 2 * steps + self._to_go(trace.hex) - self._to_go(hex)
            for hex, steps in self.ground.within(trace.hex, most).items()
            if hex not in watched
        }
        guesses: list[tuple[Hex, int]] = []
        for hex in sorted(weights, key=lambda hex: -weights[hex]):
            if len(guesses) < _GUESSES and all(self.ground.distance(guess, hex) > 3 for guess, _ in guesses):
                guesses.append((hex, max(1, weights[hex]) ** 2))
        return guesses or [(trace.hex, 1)]

    def _aims(self, hex: Hex) -> list[Hex]:
        """The way out, or the two prizes that are worth most for their distance."""
        scenario = self.position.scenario
        if scenario.exit:
            return [scenario.exits[0]]
        worths = {scenario.main_hex(site.name): site.worth for site in self.position.unclaimed}
        costs = {aim: 10 * (self.ground.distance(aim, hex) + 4) // worth for aim, worth in worths.items()}
        return sorted(costs, key=costs.__getitem__)[:2]

    def _to_go(self, hex: Hex) -> int:
        return min(self.ground.distance(aim, hex) for aim in self._aims(hex))

    def _paths_from(self, hex: Hex, weight: int) -> list[tuple[int, Path]]:
        scenario = self.position.scenario
        if not scenario.exit:
            # It must halt at a prize, to search it.
            paths = (self.ground.shortest_path(hex, aim) for aim in self._aims(hex))
            return [(weight, path + path[-1:] * 2 * _STRIDE) for path in paths]
        places = tuple(scenario.main_hex(site.name) for site in scenario.sites)
        paths_on = _alternative_paths(self.ground, hex, scenario.exits[0], places)
        trail, distance = self.position.horde.trail, self.ground.distance
        behind = [trace.hex for trace in trail if distance(trace.hex, hex) > 2][-1:]

        def likelihood(path: Path) -> int:
            soon = path[min(4, len(path) - 1)]
            turns_back = any(distance(earlier, soon) < distance(earlier, hex) for earlier in behind)
            return 1000 // (10 + len(path) - len(paths_on[0])) // (6 if turns_back else 1)

        likeliest = sorted(paths_on, key=likelihood, reverse=True)[:_PATHS]
        total = sum(map(likelihood, likeliest))
        return [(100 * weight * likelihood(path) // total, path) for path in likeliest]


@lru_cache(1024)
def _alternative_paths(ground: Ground, start: Hex, end: Hex, places: tuple[Hex, ...]) -> list[Path]:
    """The shortest way, and then those by other places that never double back and differ from the rest."""
    found = [ground.shortest_path(start, end)]
    lengths = {place: ground.distance(place, start) + ground.distance(end, place) for place in places}
    for place in sorted(places, key=lengths.__getitem__):
        if lengths[place] <= len(found[0]) + _DETOUR:
            path = ground.shortest_path(start, place) + ground.shortest_path(place, end)[1:]
            hexes = set(path)
            if len(hexes) + 1 >= len(path) and all(len(hexes.difference(other)) > 8 for other in found):
                found.append(path)
    return found
