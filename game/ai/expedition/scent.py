"""Where the Shadow thinks the Company is, and where it thinks the Company will be."""

from game.rules.expedition.ground import FAR
from game.rules.expedition.paces import PACES
from game.rules.expedition.position import Expedition
from game.rules.hexes import Hex

_GUESSES = 6
_STRIDE = 3  # hexes a watch, between creeping and marching


class Scent:
    """`ways` holds, for each guess, its weight and the Company's path from there to its aim."""

    def __init__(self, position: Expedition) -> None:
        self.position, self.ground = position, position.scenario.ground
        self.ways = [way for hex, weight in self._guesses() for way in self._ways(hex, weight)]
        self.total = max(1, sum(weight for weight, _ in self.ways))

    def delay(self, hex: Hex, move: int, wait: int = 0) -> int:
        """In tenths of a watch, how long a warband at a hex would take to meet the Company, on average."""
        away = self.ground.within(hex)

        def meeting(path: list[Hex]) -> int:
            for step, there in enumerate(path):
                steps, watches = away.get(there, FAR), step // _STRIDE
                if steps <= 1 + move * (watches - wait) and watches >= wait:
                    return 10 * step // _STRIDE + steps
            return 100 + min(50, away.get(path[len(path) // 2], FAR))

        return sum(weight * min(150, meeting(path)) for weight, path in self.ways) // self.total

    def _guesses(self) -> list[tuple[Hex, int]]:
        """Since its last trace it has made no noise, and so has gone no faster than a creep."""
        position, horde = self.position, self.position.horde
        if horde.quarry:
            return [(horde.quarry, 10)]
        trace, creep = horde.trail[-1], PACES["creep"]
        most = max(1, creep.hexes * (position.state.turn - trace.watch))
        if trace.how == "heard" and trace.watch == position.state.turn:
            return [(trace.hex, 10)]
        watched = {hex for band in horde.bands for hex in self.ground.within(band.hex, creep.shows)}
        near = self.ground.within(trace.hex)
        weights = {
            hex: 2 * steps + self._to_go(trace.hex) - self._to_go(hex)
            for hex, steps in near.items()
            if steps <= most and hex not in watched
        }
        guesses: list[tuple[Hex, int]] = []
        for hex in sorted(weights, key=lambda it: -weights[it]):
            if len(guesses) < _GUESSES and all(self.ground.distance(it, hex) > 3 for it, _ in guesses):
                guesses.append((hex, max(1, weights[hex]) ** 2))
        return guesses or [(trace.hex, 1)]

    def _aims(self, hex: Hex) -> list[Hex]:
        """The way out, or the two prizes that tempt it most."""
        scenario = self.position.scenario
        if scenario.exit:
            return [scenario.exits[0]]
        prizes = [it for it in scenario.sites if it.worth and it.name not in self.position.state.claimed]
        hearts = {scenario.heart_of(it.name): it.worth for it in prizes}
        return sorted(hearts, key=lambda it: 10 * (self.ground.distance(it, hex) + 4) // hearts[it])[:2]

    def _to_go(self, hex: Hex) -> int:
        return min(self.ground.distance(aim, hex) for aim in self._aims(hex))

    def _ways(self, hex: Hex, weight: int) -> list[tuple[int, list[Hex]]]:
        """The shortest way to each of its aims."""
        ways = []
        for aim in self._aims(hex):
            away, path = self.ground.within(aim), [hex]
            while away.get(path[-1], 0) > 0:
                path.append(min(self.ground.exits[path[-1]], key=away.__getitem__))
            # It must halt at a prize, to search it.
            ways.append((weight, path if self.position.scenario.exit else path + path[-1:] * 2 * _STRIDE))
        return ways
