"""The general and the captain against the general of an earlier commit, on the battles as they stood then.

That commit is unpacked from git, and its general plays in a second process. Run this in a clone.
"""

from functools import partial

from earlier_commit import BEFORE_BATTLE_PLANS, ITS_BATTLES, EarlierPlayer, earlier_scenario, unpacked
from games import BATTLE_GAMES, level, wins_with_sides_swapped
from reporting import Options, Table, main, share

from game.rules.battle import tables

TARGETS = {"general": 80, "captain": 60}
# The old general expects the rule of its own commit, so both sides play by that.
tables.COLLAPSE_WITHIN = 3


def general(options: Options) -> Table:
    return _against_the_old_general("general", options)


def captain(options: Options) -> Table:
    return _against_the_old_general("captain", options)


def _against_the_old_general(name: str, options: Options) -> Table:
    yield "scenario", "games", f"the {name} beats the general of {BEFORE_BATTLE_PLANS}"
    with unpacked(BEFORE_BATTLE_PLANS) as checkout:
        everywhere = []
        for id in options.scenarios or ITS_BATTLES:
            scenario, seeds = earlier_scenario(checkout, id), options.seeds(BATTLE_GAMES[id])
            old = partial(EarlierPlayer, checkout, id, "general")
            won = wins_with_sides_swapped(scenario, level(name), old, seeds, options.jobs)
            everywhere += won
            yield id, str(len(won)), share(won, TARGETS[name])
        yield "all", str(len(everywhere)), share(everywhere, TARGETS[name])


if __name__ == "__main__":
    main(__doc__, general, captain)
