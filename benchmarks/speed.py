"""Frame times, the speed of the rules and the computer's thinking time. Run it on a quiet machine."""

import json
import multiprocessing
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import mean, median
from typing import NamedTuple

from games import CAPTAINS, level, play, scenarios
from reporting import Options, Table, checked, main

from game.bench.headless_app import LAP, HeadlessApp
from game.bench.meters import peak_bytes
from game.bench.trials import SIZE
from game.content.scenarios import load_scenario
from game.rules.match import Match
from game.rules.nesting import nested_positions
from game.rules.registry import rules_for
from game.rules.rule_set import Scenario


class BenchKey(NamedTuple):
    meaning: str
    least: float = 0
    most: float = 0


BENCH_KEYS = {
    "frame_ms": BenchKey("the median frame while dragging over painted ground, 14 pixels a frame"),
    "screen_copy_ms": BenchKey("a plain copy of the screen"),
    "frame_in_copies": BenchKey("the first as a multiple of the second", most=5),
    "new_ground_frame_ms": BenchKey("the same drag while the land ahead is being painted"),
    "fresh_frame_ms": BenchKey("a frame while the pointer wanders over the map"),
    "rough_seconds": BenchKey("from a zoom until the picture is sharp, at 60 frames a second"),
    "frame_p99_ms": BenchKey(
        "the 99th percentile of all dragged frames, 480 of them with a zoom every half second, "
        "and of two zooms at rest",
        most=16,
    ),
    "large_map_frame_ms": BenchKey("`frame_ms` on ten times the map, which should be about the same"),
    "actions_per_second": BenchKey(
        "twelve random games, listing each time who may act and one piece's actions", least=10_000
    ),
    "ai_turn_seconds": BenchKey("the slowest turn of a game between captains"),
    "peak_mb": BenchKey("the most memory resident, before the large map is opened", most=200),
}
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


def bench(options: Options) -> Table:
    runs = [json.loads(deeping("bench", "--json")) for _ in range(options.games or 3)]
    assert runs[0].keys() == BENCH_KEYS.keys(), "BENCH_KEYS must describe every key of `deeping bench`"
    yield "key", "what is measured", f"median of {len(runs)} runs", "worst", "target"
    for key, (meaning, least, most) in BENCH_KEYS.items():
        values = [run[key] for run in runs]
        middle, worst = median(values), min(values) if least else max(values)
        target = f"at least {least:,}" if least else f"at most {most}" if most else ""
        meets_target = least <= middle <= (most or middle)
        yield f"`{key}`", meaning, checked(_rounded(middle), meets_target), _rounded(worst), target


def city(options: Options) -> Table:
    """Minas Tirith against Helm's Deep, each in a process of its own, as turn 6 between captains begins."""
    runs = [
        [_in_a_process(id, options.seed) for id in ("helms-deep", "minas-tirith")]
        for _ in range(options.games or 3)
    ]
    yield f"median of {len(runs)} runs", "helms-deep", "minas-tirith", "ratio", "target"
    for number, words in enumerate(
        ("a frame while dragging, ms", "a frame while pointing, ms", "peak memory, MB")
    ):
        deep, tirith = (median(run[which][number] for run in runs) for which in (0, 1))
        is_memory = number == 2
        target = checked("under 250 MB", tirith < 250) if is_memory else checked("1.3", tirith <= 1.3 * deep)
        yield words, _rounded(deep), _rounded(tirith), f"{tirith / deep:.2f}", target


def _in_a_process(id: str, seed: int) -> tuple[float, float, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_frames_and_memory, id, seed).result()


def _frames_and_memory(id: str, seed: int) -> tuple[float, float, float]:
    """The memory includes the whole game's thinking, and a drag through every zoom."""
    whole = play(load_scenario(id), CAPTAINS, seed)
    turns = (
        step
        for step, events in enumerate(whole.history)
        if any(getattr(event, "turn", 0) == 6 for event in events)
    )
    app = HeadlessApp.showing(
        Match.resume(whole.rules, whole.opening, whole.dice, whole.history[: next(turns) + 1], 0), SIZE
    )
    app.paint_drag_path()
    dragging, pointing = median(app.drag(3 * LAP)), median(app.hover(3 * LAP))
    app.drag(4 * LAP, is_zooming=True)
    return dragging, pointing, peak_bytes() / 2**20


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
                *(f"{_rounded(cost)} s" for cost in seconds.values()),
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


def _rounded(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}" if figure >= 10 else f"{figure:.2g}"


if __name__ == "__main__":
    main(__doc__, bench, city, random_skirmishes, thinking)
