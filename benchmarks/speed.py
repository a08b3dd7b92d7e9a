"""The speed of random skirmishes, and the computer's thinking time. Run it on a quiet machine."""

import json
import subprocess
import sys
import time
from collections import Counter
from statistics import mean

from games import level, scenarios
from reporting import Options, Table, checked, main, rounded

from game.rules.match import Match
from game.rules.nesting import nested_positions
from game.rules.registry import rules_for
from game.rules.rule_set import Scenario

_SKIRMISH_LIMITS = {"captain": ("decision", 0.2), "general": ("decision", 1)}
# The seconds allowed, by scenario, level and what is timed.
THINKING_LIMITS: dict[str, dict[str, tuple[str, float]]] = {
    "helms-deep": {"captain": ("turn", 0.5), "general": ("turn", 3)},
    "minas-tirith": {"captain": ("turn", 1), "general": ("turn", 5)},
    "mazarbul": _SKIRMISH_LIMITS,
    "durins-bridge": _SKIRMISH_LIMITS,
    "arena": _SKIRMISH_LIMITS,
    "second-hall": {"captain": ("mean game", 0.2)},
    "long-dark": {"captain": ("game", 10)},
    "balins-expedition": {"captain": ("game", 30)},
}


def deeping(*arguments: str) -> str:
    return subprocess.check_output([sys.executable, "-m", "game", *arguments], text=True)


def random_skirmishes(options: Options) -> Table:
    yield "scenario", "random games", "time in one process", "options taken"
    for name in options.scenarios or ("arena",):
        how = "--games", str(options.games or 60), "--seed", str(options.seed), "--jobs", "1", "--json"
        result = json.loads(deeping("simulate", name, "--players", "random,random", *how))
        taken = [count > 0 for kind, count in result["counts"].items() if kind[:-1] == "option_"]
        yield name, str(result["games"]), f"{result['seconds']:.0f} s", f"{sum(taken)} of {len(taken)}"


def thinking(options: Options) -> Table:
    yield (
        "scenario",
        "level",
        "games",
        "slowest decision",
        "slowest turn",
        "mean game",
        "slowest game",
        "limit",
    )
    for scenario in scenarios(options.scenarios or tuple(THINKING_LIMITS)):
        limits = THINKING_LIMITS.get(scenario.id, {"captain": ("game", 0), "general": ("game", 0)})
        for name, (limited, limit) in limits.items():
            seeds = options.seeds(5 if len(limits) > 1 else 30)
            decisions, turns, games = zip(*(timed_game(scenario, name, seed) for seed in seeds), strict=True)
            seconds = {
                "decision": max(decisions),
                "turn": max(turns),
                "mean game": mean(games),
                "game": max(games),
            }
            target = checked(f"{limited}: {limit} s", seconds[limited] <= limit) if limit else ""
            yield (
                scenario.id,
                name,
                str(len(seeds)),
                *(f"{rounded(cost)} s" for cost in seconds.values()),
                target,
            )


def timed_game(scenario: Scenario, name: str, seed: int) -> tuple[float, float, float]:
    """Processor seconds for the slowest decision, the slowest turn of one side, and the whole game."""
    match, players = Match.begin(rules_for(scenario), scenario, seed), (level(name)(seed), level(name)(seed))
    slowest, turns = 0.0, Counter[object]()
    while decision := match.decision:
        started, turn = (
            time.process_time_ns(),
            tuple(layer.state.turn for layer in nested_positions(match.position)),
        )
        match.play(players[scenario.seat(decision.side)].choose(match.view()))
        cost = time.process_time_ns() - started
        turns[turn, decision.side] += cost
        slowest = max(slowest, cost)
    return slowest / 1e9, max(turns.values()) / 1e9, turns.total() / 1e9


if __name__ == "__main__":
    main(__doc__, random_skirmishes, thinking)
