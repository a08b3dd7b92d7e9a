"""Whether a battle is still open at half time, and whether its first half matters."""

from functools import partial
from statistics import median
from typing import Any

from earlier_commit import BEFORE_BATTLE_PLANS, ITS_BATTLES, earlier_scenario, unpacked
from games import (
    BATTLE_GAMES,
    CAPTAINS,
    for_each_seed,
    lead,
    level,
    play,
    replay,
    winning_seat,
    wins_with_sides_swapped,
)
from reporting import Options, Table, main, share

from game.content.scenarios import load_scenario
from game.rules.battle.scenario import BattleScenario
from game.rules.rule_set import Action
from game.rules.view import View


class LateStarter:
    """A recruit until half time, and then a captain."""

    def __init__(self, seed: int) -> None:
        self._first, self._second = level("recruit")(seed), level("captain")(seed)

    def choose(self, view: View[Any]) -> Action:
        is_late = view.state.turn > view.position.scenario.turns // 2
        return (self._second if is_late else self._first).choose(view)


def leader(options: Options) -> Table:
    yield "scenario", "games", "the side ahead at half time wins", "the side doing better than usual wins"
    for id in options.scenarios or BATTLE_GAMES:
        scenario, seeds = load_scenario(id), options.seeds(BATTLE_GAMES.get(id, 100))
        assert isinstance(scenario, BattleScenario)
        games = for_each_seed(partial(_lead_and_winner, scenario), seeds, options.jobs)
        usual = median(half for half, _ in games)
        ahead, better = (
            [winner == (half < par) for half, winner in games if half != par] for par in (0, usual)
        )
        yield id, str(len(games)), share(ahead, most=70), share(better)


def early_play(options: Options) -> Table:
    yield (
        "scenario",
        "games",
        "the late starter beats the captain",
        f"in the scenario of {BEFORE_BATTLE_PLANS}",
    )
    with unpacked(BEFORE_BATTLE_PLANS) as checkout:
        for id in options.scenarios or ITS_BATTLES:
            seeds = options.seeds(BATTLE_GAMES[id])
            now, then = (
                wins_with_sides_swapped(scenario, LateStarter, level("captain"), seeds, options.jobs)
                for scenario in (load_scenario(id), earlier_scenario(checkout, id))
            )
            yield id, str(len(seeds)), share(now, most=100 * sum(then) / len(then)), share(then)


def _lead_and_winner(scenario: BattleScenario, seed: int) -> tuple[int, int | None]:
    """A battle that ends before half time is counted as it ended."""
    match = play(scenario, CAPTAINS, seed)
    halves = (battle for battle, _ in replay(match) if battle.state.turn > scenario.turns // 2)
    return lead(next(halves, match.position)), winning_seat(match)


if __name__ == "__main__":
    main(__doc__, leader, early_play)
