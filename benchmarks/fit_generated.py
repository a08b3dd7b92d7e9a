"""Fits assets/generator/balance.toml to games between captains.

    python benchmarks/fit_generated.py play KIND SIZE FIRST_SEED COUNT >> games.jsonl
    python benchmarks/fit_generated.py fit games.jsonl

`play` makes battles with the attacker's points a little off what is thought even, and plays each once.
`fit` rewrites the weights. A few rounds of the two settle them.
"""

import json
import sys
from math import tanh
from pathlib import Path
from typing import Any

from games import CAPTAINS, lead, play, winning_seat
from generated import gets_in

from game.content.battle.generator import balance, forces
from game.content.battle.generator.battles import files_of, read_files
from game.content.battle.generator.blueprint import make_blueprint
from game.content.battle.generator.data_files import DATA
from game.content.battle.generator.plans import plan_name
from game.content.battle.generator.recipe import Recipe
from game.rules.dice import draw

Game = dict[str, Any]
SPREAD = 18  # percent, each way
CLEAR_LEAD = 12  # points, in a small battle
CAUTION = 3.0  # how strongly a weight is drawn towards 0
ROUNDS = 6
HEAD = """# The weights of the terms in generator/balance.py, whose sum forecasts the attacker's lead.
# `python benchmarks/fit_generated.py` fits them by self-play. A change here changes every code's armies.
"""


def play_one(recipe: Recipe) -> Game:
    blueprint = make_blueprint(recipe)
    garrison = forces.raise_army(blueprint, False, balance.garrison_points(blueprint))
    percent = 100 - SPREAD + draw(2 * SPREAD + 1, "trial", recipe.seed)
    points = balance.even_points(blueprint, garrison) * percent // 100
    attackers = forces.raise_army(blueprint, True, points, garrison)
    match = play(read_files(files_of(recipe.code, blueprint, (attackers, garrison))), CAPTAINS, recipe.seed)
    winner, margin = winning_seat(match), tanh(lead(match.position) / (CLEAR_LEAD * (1 + recipe.scale)))
    return {
        "recipe": recipe[:3],
        "plan": plan_name(recipe),
        "model": balance.model_of(blueprint),
        "terms": balance.ground_terms(blueprint) | balance.army_terms(attackers, garrison),
        # The margin says more than the result alone, so each counts for half.
        "result": (margin + {0: 1, 1: -1, None: 0}[winner]) / 2,
        "got_in": gets_in(match),
    }


def fitted(games: list[Game]) -> dict[str, float]:
    """Logistic regression with a ridge, by Newton's method. Terms are in hundredths."""
    names = sorted({name for game in games for name, amount in game["terms"].items() if amount})
    rows = [
        [(n, game["terms"][name] / 100) for n, name in enumerate(names) if game["terms"].get(name)]
        for game in games
    ]
    caution = [
        CAUTION / (50 if name in ("small", "larger") or name.endswith("_cost") else 1) for name in names
    ]
    weights = [0.0] * len(names)
    for _ in range(ROUNDS):
        system = [
            [0.0] * len(names) + [-ridge * weight] for ridge, weight in zip(caution, weights, strict=True)
        ]
        for n, ridge in enumerate(caution):
            system[n][n] = ridge
        for game, row in zip(games, rows, strict=True):
            forecast = tanh(sum(weights[n] * amount for n, amount in row) / 2)
            slope, error = (1 - forecast**2) / 4, (game["result"] - forecast) / 2
            for n, amount in row:
                equation = system[n]
                equation[-1] += error * amount
                for other, theirs in row:
                    equation[other] += slope * amount * theirs
        weights = [weight + step for weight, step in zip(weights, _solved(system), strict=True)]
    return dict(zip(names, weights, strict=True))


def _solved(system: list[list[float]]) -> list[float]:
    for n, pivot in enumerate(system):
        pivot[:] = [value / pivot[n] for value in pivot]
        for row in (row for row in system if row is not pivot):
            row[:] = [value - row[n] * ours for value, ours in zip(row, pivot, strict=True)]
    return [row[-1] for row in system]


def fit(path: Path) -> None:
    games, text = [json.loads(line) for line in path.read_text("utf-8").splitlines()], HEAD
    for model in ("siege", "field"):
        weights = fitted([game for game in games if game["model"] == model])
        text += f"\n[{model}]\n" + "".join(f"{name} = {round(1000 * weights[name])}\n" for name in weights)
    (DATA / "balance.toml").write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["play", kind, size, first, count]:
            for seed in range(int(first), int(first) + int(count)):
                print(json.dumps(play_one(Recipe(seed, kind, size))), flush=True)
        case ["fit", games_file]:
            fit(Path(games_file))
        case _:
            sys.exit(__doc__)
