"""Measure the computer players and the balance of the skirmishes, and print a Markdown table.

python benchmarks/skirmishes.py                                # everything
python benchmarks/skirmishes.py mazarbul --only balance --games 10 --seed 500
"""

import sys
import time
from collections.abc import Iterator

from measuring import Figure, report, seeds_of, share, trial_options

from game.ai.levels import computer
from game.content.scenarios import load_scenario
from game.rules.match import Match
from game.rules.registry import rules_for
from game.simulation import Series, reports

FIGHTS = ("mazarbul", "durins-bridge", "arena")
GAMES = {"balance": 100, "random": 40, "recruit": 40, "captain": 40, "general": 40, "speed": 5}
BELOW = {"recruit": "random", "captain": "recruit", "general": "captain"}
SLOWEST_DECISION = {"captain": 0.2, "general": 1.0}  # seconds of processor time


class Trials:
    """The figures of one fight."""

    def __init__(self, fight: str, jobs: int | None) -> None:
        self.scenario, self.jobs = load_scenario(fight), jobs

    def figures(self, part: str, seeds: range) -> Iterator[Figure]:
        names = [side.name for side in self.scenario.sides]
        if part == "balance":
            winners = self.winners(("captain", "captain"), seeds)
            for seat, name in enumerate(names):
                wins = (it == seat for it in winners)
                yield share(f"between captains, {name} wins", wins, "35 to 65%", lambda it: 35 <= it <= 65)
        elif part == "random":
            for seat, name in enumerate(names):
                won = self.wins("captain", "random", seat, seeds)
                yield share(f"captain beats random, as {name}", won, "95% or more", lambda it: it >= 95)
        elif part == "speed":
            for level, limit in SLOWEST_DECISION.items():
                slowest = max(self.slowest_decision(level, seed) for seed in seeds)
                name = f"the {level}’s slowest decision"
                yield Figure(name, f"{slowest:.3f} s", f"{limit} s at most", slowest <= limit)
        else:
            won = [it for seat in (0, 1) for it in self.wins(part, BELOW[part], seat, seeds[seat::2])]
            yield share(f"{part} beats {BELOW[part]}, sides swapped", won)

    def winners(self, players: tuple[str, str], seeds: range) -> list[int | None]:
        """By seat."""
        games = reports(Series(self.scenario, players), seeds, self.jobs)
        sides = (game.outcome.winner if game.outcome else None for game in games)
        return [self.scenario.seat(side) if side else None for side in sides]

    def wins(self, player: str, opponent: str, seat: int, seeds: range) -> list[bool]:
        return [it == seat for it in self.winners((opponent, player) if seat else (player, opponent), seeds)]

    def slowest_decision(self, level: str, seed: int) -> float:
        match = Match.begin(rules_for(self.scenario), self.scenario, seed)
        player, slowest = computer(level, seed), 0.0
        while match.decision:
            started = time.process_time()
            action = player.choose(match.view())
            slowest = max(slowest, time.process_time() - started)
            match.play(action)
        return slowest


def main() -> int:
    options = trial_options(__doc__, GAMES, FIGHTS, has_jobs=True)
    found = (
        (fight, figure)
        for fight in options.scenarios
        for part in options.only
        for figure in Trials(fight, options.jobs).figures(part, seeds_of(options, GAMES[part]))
    )
    return report("fight", found)


if __name__ == "__main__":
    sys.exit(main())
