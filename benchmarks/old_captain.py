"""The captain against the captain of an earlier commit, on the scenarios as they stood then.

That commit is unpacked from git, and its captain plays in a second process. Run this in a clone.
"""

from functools import partial

from earlier_commit import BEFORE_OTHER_PLANS, EarlierPlayer, earlier_scenario, unpacked
from games import level, wins_with_sides_swapped
from reporting import Options, Table, main, share

GAMES = 100
NO_WEAKER = 50


def skirmishes(options: Options) -> Table:
    return _against_the_old_captain(options, "mazarbul", "durins-bridge", "arena")


def stance_fights(options: Options) -> Table:
    return _against_the_old_captain(options, "second-hall")


def expeditions(options: Options) -> Table:
    return _against_the_old_captain(options, "long-dark")


def _against_the_old_captain(options: Options, *usual_scenarios: str) -> Table:
    yield "scenario", "games", f"the captain beats the captain of {BEFORE_OTHER_PLANS}"
    with unpacked(BEFORE_OTHER_PLANS) as checkout:
        for id in options.scenarios or usual_scenarios:
            scenario, old = earlier_scenario(checkout, id), partial(EarlierPlayer, checkout, id, "captain")
            won = wins_with_sides_swapped(scenario, level("captain"), old, options.seeds(GAMES), options.jobs)
            yield id, str(len(won)), share(won, NO_WEAKER)


if __name__ == "__main__":
    main(__doc__, skirmishes, stance_fights, expeditions)
