"""The general and the captain against the general of an earlier commit, on the battles as they stood then.

That commit is unpacked from git, and its general plays in a second process. Run this in a clone.
"""

import subprocess
import sys
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import msgspec
from earlier_commit import COMMIT, ITS_BATTLES, earlier_scenario, unpacked
from games import BATTLE_GAMES, level, wins_with_sides_swapped
from reporting import Options, Table, main, share

from game.rules.battle import tables
from game.rules.rule_set import Action
from game.rules.view import View

TARGETS = {"general": 80, "captain": 60}
# The old general expects the rule of its own commit, so both sides play by that.
tables.COLLAPSE_WITHIN = 3

# What the second process runs: it reads a position from each line, and answers with an action.
_PLAY_FOR_US = """
import sys, msgspec
from game.ai.levels import computer
from game.content.scenarios import load_scenario
from game.rules.battle.position import Battle, BattleState
from game.rules.battle.rules import RULES
from game.rules.view import View

scenario, players = load_scenario(sys.argv[1]), {}
for line in sys.stdin.buffer:
    seed, step, state = msgspec.json.decode(line, type=tuple[int, int, BattleState])
    players = {seed: players.get(seed) or computer("general", seed)}
    action = players[seed].choose(View(RULES, Battle(scenario, state), state.side, step))
    print(msgspec.json.encode([type(action).__name__, action]).decode(), flush=True)
"""


class OldGeneral:
    def __init__(self, checkout: Path, seed: int) -> None:
        self._checkout, self._seed = checkout, seed

    def choose(self, view: View[Any]) -> Action:
        process = _process(self._checkout, view.scenario.id)
        assert process.stdin and process.stdout
        process.stdin.write(msgspec.json.encode([self._seed, view.step, view.state]) + b"\n")
        process.stdin.flush()
        name, fields = msgspec.json.decode(process.stdout.readline())
        return msgspec.convert(
            fields, next(kind for kind in view.rules.action_types if kind.__name__ == name)
        )


@cache
def _process(checkout: Path, scenario: str) -> subprocess.Popen[bytes]:
    """With -c, Python looks for `game` in the working folder first."""
    command = [sys.executable, "-c", _PLAY_FOR_US, scenario]
    return subprocess.Popen(command, cwd=checkout, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def general(options: Options) -> Table:
    return _against_the_old_general("general", options)


def captain(options: Options) -> Table:
    return _against_the_old_general("captain", options)


def _against_the_old_general(name: str, options: Options) -> Iterator[tuple[str, ...]]:
    yield "scenario", "games", f"the {name} beats the general of {COMMIT}"
    with unpacked() as checkout:
        everywhere = []
        for id in options.scenarios or ITS_BATTLES:
            scenario, seeds = earlier_scenario(checkout, id), options.seeds(BATTLE_GAMES[id])
            old = partial(OldGeneral, checkout)
            won = wins_with_sides_swapped(scenario, level(name), old, seeds, options.jobs)
            everywhere += won
            yield id, str(len(won)), share(won, TARGETS[name])
        yield "all", str(len(everywhere)), share(everywhere, TARGETS[name])


if __name__ == "__main__":
    main(__doc__, general, captain)
