"""Measure stance combat: its balance, whether stances matter, and the computer players. Prints a table.

python benchmarks/stances.py                                   # everything
python benchmarks/stances.py --only stances --games 60 --seed 500
"""

import sys
import time
from collections.abc import Iterator
from functools import cache
from itertools import product

from measuring import Figure, report, seeds_of, share, trial_options

from game.ai.levels import computer
from game.ai.player import Player
from game.ai.stances.captain import Captain
from game.ai.stances.weights import Weights
from game.content.scenarios import load_scenario
from game.rules.match import Match
from game.rules.stances import actions as do
from game.rules.stances.position import STANCES
from game.rules.stances.rules import StanceRules
from game.rules.stances.scenario import StanceScenario

FIGHT = "second-hall"
GAMES = {"balance": 180, "stances": 180, "levels": 60, "speed": 30}
BELOW = {"recruit": "random", "captain": "recruit", "general": "captain"}
SLOWEST_FIGHT = 0.2  # seconds of processor time, on average


def player(name: str, seed: int) -> Player:
    """A level, or the captain held to a stance."""
    held = [Captain(seed, Weights(held_to=stance)) for stance in STANCES if stance == name]
    return held[0] if held else computer(name, seed)


@cache
def wins(heroes: str, loremaster: str, seeds: range) -> list[bool]:
    """Whether the heroes win each game. The seeds go round the pairings of company and warband."""
    scenario = load_scenario(FIGHT)
    assert isinstance(scenario, StanceScenario)
    pairings, won = list(product(scenario.companies, scenario.warbands)), []
    for seed in seeds:
        company, warband = pairings[seed % len(pairings)]
        match = Match.begin(StanceRules(), scenario, seed)
        match.play(do.ChooseCompany(company.name))
        match.play(do.ChooseWarband(warband.name))
        players = player(heroes, seed), player(loremaster, seed)
        while decision := match.decision:
            match.play(players[scenario.seat(decision.side)].choose(match.view()))
        won.append(match.outcome is not None and match.outcome.winner == scenario.players)
    return won


def figures(part: str, seeds: range) -> Iterator[Figure]:
    if part == "balance":
        won = wins("captain", "captain", seeds)
        yield share("between captains, the heroes win", won, "35 to 65%", lambda it: 35 <= it <= 65)
    elif part == "stances":
        free = 100 * sum(wins("captain", "captain", seeds)) / len(seeds)
        for stance in STANCES:
            won = wins(stance, "captain", seeds)
            name = f"held to {stance.capitalize()}, they win"
            yield share(name, won, f"under {free:.0f}%", lambda it: it < free)
    elif part == "levels":
        for level, below in BELOW.items():
            as_loremaster = [not it for it in wins(below, level, seeds)]
            yield share(f"{level} beats {below}, sides swapped", wins(level, below, seeds) + as_loremaster)
    else:
        started = time.process_time()
        wins.__wrapped__("captain", "captain", seeds)
        each = (time.process_time() - started) / len(seeds)
        yield Figure(
            "a fight between captains", f"{each:.2f} s", f"{SLOWEST_FIGHT} s at most", each <= SLOWEST_FIGHT
        )


def main() -> int:
    options = trial_options(__doc__, GAMES)
    found = (it for part in options.only for it in figures(part, seeds_of(options, GAMES[part])))
    return report("fight", ((FIGHT, it) for it in found))


if __name__ == "__main__":
    sys.exit(main())
