"""Fits the battle player's weights by self-play, and rewrites assets/battle-weights.toml.

Each step scales every weight up or down at random, and sets a captain with those weights against one
with the opposite changes, once from each side. The weights then move towards the one more likely to
win. This is simultaneous perturbation stochastic approximation (SPSA), on the weights' logarithms.
"""

import multiprocessing
import random
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import count
from math import exp, log, sqrt, tanh
from typing import Any

from games import play
from msgspec.structs import asdict

from game.ai.battle.commander import Commander
from game.ai.battle.levels import SKILLS
from game.ai.battle.weights import FITTED, WEIGHTS_FILE, Weights
from game.content.scenarios import load_scenario
from game.rules.battle.victory import score
from game.rules.match import Match

# The short battles are played more often.
SCENARIOS = ("helms-deep", "azanulbizar", *["dimrill-gate"] * 2, *["deeping-wall"] * 4)
PERTURBATION = 0.3
LEAD_SCALE = 3  # times the root of an army's worth: the lead that leaves little doubt who is the better

Logarithms = dict[str, float]
_scenario = cache(load_scenario)


def weights_of(logarithms: Logarithms) -> Weights:
    return Weights(**{name: round(exp(value)) for name, value in logarithms.items()})


def advantage(match: Match[Any]) -> float:
    """From -1 to 1 for the first side. It is part result and part lead, which tells more in one game."""
    scenario, winner = match.opening.scenario, match.outcome and match.outcome.winner
    first, second = (score(match.position, side.id).total for side in scenario.sides)
    result = 0 if winner is None else 1 - 2 * scenario.seat(winner)
    scale = LEAD_SCALE * sqrt(sum(unit.worth for unit in scenario.units))
    return (result + tanh((first - second) / scale)) / 2


def duel(name: str, more: Weights, less: Weights, seed: int) -> float:
    """How much better the first weights do than the second, over a game from each side."""
    first, second = (
        partial(Commander, skill=SKILLS["captain"]._replace(weights=weights)) for weights in (more, less)
    )
    scenario = _scenario(name)
    return advantage(play(scenario, (first, second), seed)) - advantage(play(scenario, (second, first), seed))


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=200, help="each is a duel in every scenario")
    parser.add_argument(
        "--rate", type=float, default=0.03, help="how far one duel moves the weights at first"
    )
    parser.add_argument("--scenarios", nargs="+", default=SCENARIOS, help="ids or files")
    parser.add_argument("--seed", type=int, default=0, help="the first seed: keep it under a million")
    parser.add_argument("--jobs", type=int, help="processes; by default, one for each core")
    given = parser.parse_args()
    logarithms = {name: log(max(1, value)) for name, value in asdict(FITTED).items()}
    chance, seeds = random.Random(given.seed), count(given.seed)
    with ProcessPoolExecutor(given.jobs, multiprocessing.get_context("spawn")) as pool:
        for number in range(given.rounds):
            duels = []
            for name in given.scenarios:
                signs = {weight: chance.choice((-1, 1)) for weight in logarithms}
                more, less = (
                    weights_of({weight: value + step * signs[weight] for weight, value in logarithms.items()})
                    for step in (PERTURBATION, -PERTURBATION)
                )
                duels.append((signs, pool.submit(duel, name, more, less, next(seeds))))
            rate = given.rate * (1 - number / given.rounds / 2)
            for signs, result in duels:
                for weight, sign in signs.items():
                    logarithms[weight] += rate * sign * result.result()
            lines = (f"{name} = {value}\n" for name, value in asdict(weights_of(logarithms)).items())
            heading = (
                "# Fitted by benchmarks/fit_weights.py. game/ai/battle/weights.py says what each means.\n"
            )
            WEIGHTS_FILE.write_text(heading + "".join(lines), "utf-8", newline="\n")
            print(f"round {number + 1} of {given.rounds}", flush=True)


if __name__ == "__main__":
    main()
