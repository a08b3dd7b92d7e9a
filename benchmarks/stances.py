"""Whether the choice of stance matters: the captain's heroes choosing freely, and held to one stance."""

from functools import partial

from games import level, scenarios, wins
from reporting import Options, Table, checked, main, share

from game.ai.stances.captain import Captain
from game.ai.stances.weights import Weights
from game.rules.stances.position import STANCES, Stance


def captain_held_to(stance: Stance, seed: int) -> Captain:
    return Captain(seed, Weights(held_to=stance))


def one_stance(options: Options) -> Table:
    yield "scenario", "games", "choosing freely", *(stance.capitalize() for stance in STANCES)
    seeds, captain = options.seeds(180), level("captain")
    for scenario in scenarios(options.scenarios or ("second-hall",)):
        free = wins(scenario, captain, captain, 0, seeds, options.jobs)
        held = (
            wins(scenario, partial(captain_held_to, stance), captain, 0, seeds, options.jobs)
            for stance in STANCES
        )
        yield (
            scenario.id,
            str(len(seeds)),
            share(free),
            *(checked(share(won), sum(won) < sum(free)) for won in held),
        )


if __name__ == "__main__":
    main(__doc__, one_stance)
