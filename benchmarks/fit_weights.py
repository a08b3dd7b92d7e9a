"""Fits the battle player's weights by self-play, and rewrites assets/battle-weights.toml.

Each duel scales every weight up or down at random, and sets a player with those weights against one
with the opposite changes, once from each side. After a round of duels, each weight moves the way that
won more, if that is beyond chance. This is simultaneous perturbation (SPSA), on the weights' logarithms.
The dice explain over half of the variance of a result, so each game's luck is taken off it.
"""

import multiprocessing
import random
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial
from itertools import count
from math import copysign, exp, hypot, log, sqrt, tanh
from statistics import mean
from typing import Any

from games import lead, play, replay
from msgspec.structs import asdict, replace

from game.ai.battle.commander import Commander
from game.ai.battle.levels import SKILLS
from game.ai.battle.weights import FITTED, WEIGHTS_FILE, Weights
from game.content.scenarios import load_scenario
from game.rules.battle import fire, melee_targets
from game.rules.battle.combat_results import DIE, Attack
from game.rules.battle.events import Attacked
from game.rules.match import Match

# The short battles are played more often.
SCENARIOS = ("helms-deep", "azanulbizar", *["dimrill-gate"] * 2, *["deeping-wall", "great-gate"] * 4)
PERTURBATION = 0.5
BEYOND_CHANCE = 1.3  # standard errors
MOST_STEPS = 1  # of the perturbation, in a round
HEADING = "# Fitted by benchmarks/fit_weights.py. game/ai/battle/weights.py says what each means.\n"
LEAD_SCALE = 2  # times the root of an army's worth: the lead that leaves little doubt who is the better
# What a roll is worth against each point of fresh troops destroyed, by regression on results. These
# only lessen the noise: luck averages to nothing, whatever they are.
FINISHED, SHAKEN, SHAKEN_BY_FIRE, GRADE, REPULSE, LUCK_SCALE = 0.65, 0.55, 0.25, 8, 0.35, 0.35

Logarithms = dict[str, float]
_scenario = cache(load_scenario)


def weights_of(logarithms: Logarithms) -> Weights:
    return replace(FITTED, **{name: round(exp(value)) for name, value in logarithms.items()})


def advantage(match: Match[Any]) -> float:
    """From -1 to 1 for the first side. It is part result and part lead, which tells more in one game."""
    scenario, winner = match.opening.scenario, match.outcome and match.outcome.winner
    result = 0 if winner is None else 1 - 2 * scenario.seat(winner)
    size = sqrt(sum(unit.worth for unit in scenario.units))
    return (result + tanh(lead(match.position) / size / LEAD_SCALE)) / 2 - LUCK_SCALE * luck(match) / size


def luck(match: Match[Any]) -> float:
    """What the first side's rolls gave above their mean, less the same for the second side's."""
    total = 0.0
    for battle, event in replay(match):
        if isinstance(event, Attacked):
            troops = [unit for unit in battle.own(event.units) if not unit.is_leader]
            rules = fire if isinstance(event, fire.Fired) else melee_targets
            gains = [*map(partial(_gain, rules.build_attack(battle, troops, event.target)), DIE)]
            total += (gains[event.die - 1] - mean(gains)) * (-1) ** battle.scenario.seat(battle.state.side)
    return total


def _gain(attack: Attack, die: int) -> float:
    harm = attack.harm(die)
    troops = (unit for unit in harm.destroyed if not unit.is_leader)
    return (
        sum(unit.worth * (FINISHED if unit.is_disrupted else 1) for unit in troops)
        + sum(unit.worth for unit in harm.disrupted) * (SHAKEN_BY_FIRE if attack.is_fire else SHAKEN)
        + GRADE * (len(harm.reduced) + sum(unit.grade for unit in harm.destroyed))
        - REPULSE * attack.strength * attack.is_repulse(die)
    )


def duel(level: str, name: str, more: Weights, less: Weights, seed: int) -> float:
    """How much better the first weights do than the second, over a game from each side."""
    first, second = (
        partial(Commander, skill=SKILLS[level]._replace(weights=weights)) for weights in (more, less)
    )
    scenario = _scenario(name)
    return advantage(play(scenario, (first, second), seed)) - advantage(play(scenario, (second, first), seed))


def fitted(pool: Executor, logarithms: Logarithms, level: str, names: list[str], seed: int) -> Logarithms:
    """The weights after a duel in each of the named scenarios."""
    chance = random.Random(seed)
    signs = [{weight: chance.choice((-1, 1)) for weight in logarithms} for _ in names]
    more, less = (
        [weights_of({name: logarithms[name] + step * way for name, way in ways.items()}) for ways in signs]
        for step in (PERTURBATION, -PERTURBATION)
    )
    results = list(pool.map(partial(duel, level), names, more, less, count(seed)))
    after = {}
    for name, value in logarithms.items():
        errors = sum(ways[name] * won for ways, won in zip(signs, results, strict=True)) / hypot(*results)
        evidence = min(MOST_STEPS, max(0, abs(errors) - BEYOND_CHANCE) / 2)
        after[name] = value + copysign(PERTURBATION * evidence, errors)
        if evidence:
            print(f"{name}: {errors:+.1f} standard errors, so {exp(value):.0f} to {exp(after[name]):.0f}")
    return after


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--duels", type=int, default=200, help="in each scenario, in a round")
    parser.add_argument("--weights", nargs="+", default=[*asdict(FITTED)], help="by default, all")
    parser.add_argument("--level", choices=SKILLS, default="captain", help="of both players")
    parser.add_argument("--scenarios", nargs="+", default=SCENARIOS, help="ids or files")
    parser.add_argument("--seed", type=int, default=0, help="the first seed: keep it under a million")
    parser.add_argument("--jobs", type=int, help="processes; by default, one for each core")
    given = parser.parse_args()
    logarithms = {name: log(max(1, getattr(FITTED, name))) for name in given.weights}
    names = [*given.scenarios] * given.duels
    with ProcessPoolExecutor(given.jobs, multiprocessing.get_context("spawn")) as pool:
        for number in range(given.rounds):
            logarithms = fitted(pool, logarithms, given.level, names, given.seed + number * len(names))
            lines = (f"{name} = {value}\n" for name, value in asdict(weights_of(logarithms)).items())
            WEIGHTS_FILE.write_text(HEADING + "".join(lines), "utf-8", newline="\n")
            print(f"round {number + 1} of {given.rounds}", flush=True)


if __name__ == "__main__":
    main()
