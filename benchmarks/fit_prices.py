"""Fits assets/armies/prices.toml by self-play.

Captains fight with armies of random peoples, mixes and sizes. A unit's cost is a sum of terms, so one ridge
regression of the results on each side's terms says what every term is worth. A reasoned guess is its prior.

    python benchmarks/fit_prices.py games.jsonl --games 1500 --write

Games are added to the log, and all that are in it are used, so a fit can be made in several sittings.
"""

import re
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections import Counter
from math import sqrt, tanh
from pathlib import Path

import msgspec
from army_trials import allowance_for, fight, ground
from games import for_each_seed, lead

from game.content.battle.armies.buying import buy_by_shares
from game.content.battle.armies.counters import units_of
from game.content.battle.armies.lists import people, people_ids
from game.content.battle.armies.prices import ARMIES, extras, figure_terms, rates
from game.rules.dice import draw

ROTA = ("deeping-wall", "field", "great-gate", "field", "deeping-wall")  # the quick ones come oftener
# The greatest share that a random army gives to each arm and store. Those in the second table are
# left out of a role in which nobody would buy them, or they would seem cheap in the others.
MOST = {
    "foot": 100, "heavy": 100, "bows": 70, "horse": 80, "horse-bows": 40, "monsters": 60, "leaders": 40,
    "rams": 10, "towers": 20, "catapults": 30, "trebuchets": 30,
    "blasting-fire": 4, "fire-shot": 4, "oil": 16, "timbers": 2,
}  # fmt: skip
UNSUITED = {
    "besieger": ("horse", "horse-bows"),
    "garrison": ("horse", "horse-bows", "catapults"),
    "field": (),
}
BATCH = 20  # games between writings of the log
SIZES = range(80, 121)  # per cent of the usual points
ANCHOR = "rohan", "spearmen", 200  # whose cost in tenths stays the same, so that budgets keep their meaning
FIRST_GUESS = {
    "counter": 20, "attack": 25, "armour": 40, "attack_by_armour": 4, "speed": 12, "volley": 16,
    "mounted": 0, "monster": 0, "leader": 100, "grade": 120, "deed": 50, "ram": 60, "ladder": 30,
    "blasting_fire": 100, "catapult": 300, "fire-shot": 60, "siege-tower": 140, "great-ram": 140, "oil": 70,
    "shoring": 10, "charge": 30, "high-ground": 10, "rally": 20, "terror": 60,
}  # fmt: skip
# How far a rate is expected to be from its prior, in tenths: this much, and a share of the prior
DOUBT, SHARE_OF_PRIOR = 8, 0.4
DOUBTS = {"counter": 40, "mounted": 50, "monster": 80, "attack_by_armour": 3, "charge": 25, "ladder": 8}


class Trial(msgspec.Struct):
    seed: int
    ground: str
    armies: list[tuple[str, dict[str, int]]]
    winner: int | None
    lead: int

    @property
    def result(self) -> float:
        """For the first side, from -1 to 1: half for who won, and half for the margin, which is steadier."""
        won = 0 if self.winner is None else 1 - 2 * self.winner
        return (won + tanh(self.lead / (2 * ground(self.ground).degrees[1]))) / 2


def random_army(name: str, seat: int, seed: int) -> tuple[str, dict[str, int]]:
    def lot(sides: int, what: str) -> int:
        return draw(sides, "trial", seed, seat, what)

    people_id = people_ids()[lot(len(people_ids()), "people")]
    allowed = allowance_for(name, seat, people_id)
    # Squares make most shares small and a few large. Armies that differ widely tell the most.
    shares = {arm: most * lot(11, arm) ** 2 // 100 for arm, most in MOST.items()}
    shares = {arm: share for arm, share in shares.items() if share and arm not in UNSUITED[allowed.task.role]}
    shares["foot"] = shares.get("foot", 0) + 5
    shares["ladders"] = 1 + sum(shares.values()) * (2 + lot(5, "ladders")) // 130
    points = allowed.points * SIZES[lot(len(SIZES), "size")] // 100
    return people_id, buy_by_shares(allowed.people, points, allowed.task, shares, 2 * seed + seat)


def trial(seed: int) -> Trial:
    name = ROTA[seed % len(ROTA)]
    armies = [random_army(name, seat, seed) for seat in (0, 1)]
    battle = fight(name, [*armies], seed)
    assert battle.state.outcome
    winner = battle.state.outcome.winner
    return Trial(seed, name, armies, battle.scenario.seat(winner) if winner else None, lead(battle))


def terms_of(people_id: str, army: dict[str, int]) -> Counter[str]:
    terms: Counter[str] = Counter()
    for unit in units_of(people(people_id), army):
        terms.update(figure_terms(unit))
        terms.update(extras(unit))
    return terms


def ridge(rows: list[list[float]], values: list[float], penalties: list[float]) -> list[tuple[float, float]]:
    """Each coefficient, with its variance for a noise of 1, by Gauss-Jordan elimination."""
    size = len(penalties)
    table = [
        [sum(row[i] * row[j] for row in rows) + penalties[i] * (i == j) for j in range(size)]
        + [float(i == j) for j in range(size)]
        + [sum(row[i] * value for row, value in zip(rows, values, strict=True))]
        for i in range(size)
    ]
    for i in range(size):
        pivot = table[i] = [cell / table[i][i] for cell in table[i]]
        for j in range(size):
            if j != i:
                table[j] = [cell - table[j][i] * other for cell, other in zip(table[j], pivot, strict=True)]
    return [(table[i][-1], table[i][size + i]) for i in range(size)]


def fitted(trials: list[Trial], prior: dict[str, float]) -> dict[str, tuple[float, float]]:
    """Each rate and its standard error. First each ground says what a point is worth to each of its sides."""
    rows: list[list[float]] = []
    residuals: list[float] = []
    for name in sorted({trial.ground for trial in trials}):
        games = [trial for trial in trials if trial.ground == name]
        terms = [[terms_of(*army) for army in trial.armies] for trial in games]
        means = [
            {key: sum(pair[seat][key] for pair in terms) / len(games) for key in prior} for seat in (0, 1)
        ]
        centred = [
            [{key: pair[seat][key] - means[seat][key] for key in prior} for seat in (0, 1)] for pair in terms
        ]
        costs = [[1.0, *(sum(prior[key] * side[key] for key in prior) for side in pair)] for pair in centred]
        slopes = [slope for slope, _ in ridge(costs, [trial.result for trial in games], [0, 0, 0])]
        for trial, cost, (first, second) in zip(games, costs, centred, strict=True):
            rows.append([slopes[1] * first[key] + slopes[2] * second[key] for key in prior])
            residuals.append(trial.result - sum(a * b for a, b in zip(slopes, cost, strict=True)))
    noise = sum(residual**2 for residual in residuals) / len(residuals)
    doubts = [DOUBTS.get(key, DOUBT + SHARE_OF_PRIOR * abs(rate)) for key, rate in prior.items()]
    changes = ridge(rows, residuals, [noise / doubt**2 for doubt in doubts])
    return {
        key: (prior[key] + change, sqrt(noise * variance))
        for key, (change, variance) in zip(prior, changes, strict=True)
    }


def anchored(fit: dict[str, tuple[float, float]]) -> dict[str, tuple[int, int]]:
    people_id, recruit, cost = ANCHOR
    scale = cost / sum(fit[key][0] * amount for key, amount in terms_of(people_id, {recruit: 1}).items())
    return {key: (round(scale * rate), round(scale * error)) for key, (rate, error) in fit.items()}


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("log", type=Path, help="the games so far, one to a line")
    parser.add_argument("--games", type=int, default=0, help="how many more to play")
    parser.add_argument("--jobs", type=int, help="processes; by default, one for each core")
    parser.add_argument("--write", action="store_true", help="rewrite the rates")
    given = parser.parse_args()
    trials = msgspec.json.Decoder(Trial).decode_lines(given.log.read_bytes()) if given.log.exists() else []
    first = max((trial.seed for trial in trials), default=-1) + 1
    for start in range(first, first + given.games, BATCH):
        batch = for_each_seed(trial, range(start, min(start + BATCH, first + given.games)), given.jobs)
        trials += batch
        with given.log.open("ab") as log:
            log.write(msgspec.json.Encoder().encode_lines(batch))
    if len(trials) < 100:
        parser.error("a fit needs at least 100 games: give --games")
    fit, path = anchored(fitted(trials, dict(FIRST_GUESS))), ARMIES / "prices.toml"
    text = path.read_text("utf-8")
    print(f"{len(trials)} games\n| term | was | is | standard error |\n|---|---|---|---|")
    for key, (rate, error) in fit.items():
        print(f"| {key} | {rates()[key]} | {rate} | {error} |")
        text = re.sub(rf"(?m)^{key} = .*$", f"{key} = {rate}", text)
    if given.write:
        path.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
