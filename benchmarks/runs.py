"""Whether a run's ladder gets harder: how often the captain wins each rung, with the veterans that he brings.

So that every rung is tried in every run, an army that does not win goes on as it was before that siege.
"""

from functools import partial
from typing import NamedTuple

from games import CAPTAINS, for_each_seed, play
from msgspec.structs import replace
from reporting import Options, Table, main, share

from game.content.battle.generator.data_files import folks
from game.record import runs
from game.record.battle.ladder import ladder
from game.record.battle.siege import NextSiege
from game.record.counting import grade_of
from game.saves.record_file import Seat, Siege

SEATS: tuple[Seat, Seat] = (0, 1)


class Fought(NamedTuple):
    is_won: bool
    veterans: int  # who took part
    counters: int


def rungs(options: Options) -> Table:
    """The peoples take turns. Half of the runs besiege, and half defend."""
    yield (
        "siege",
        "enemy, besieging and defending",
        "runs",
        "won",
        "besieging",
        "defending",
        "veterans, of the army",
    )
    seeds = options.seeds(30)
    by_seat = [for_each_seed(partial(_climb, seat), seeds, options.jobs) for seat in SEATS]
    for index, rung in enumerate(ladder().rungs):
        halves = [[climb[index] for climb in climbs] for climbs in by_seat]
        whole = [*halves[0], *halves[1]]
        rates = (share(one.is_won for one in fought) for fought in (whole, *halves))
        veterans = 100 * sum(one.veterans for one in whole) // sum(one.counters for one in whole)
        yield (
            f"{index + 1}, {rung.size} {rung.kind}",
            "{}%, {}%".format(*rung.enemy),
            str(len(whole)),
            *rates,
            f"{veterans}%",
        )


def _climb(seat: Seat, seed: int) -> list[Fought]:
    people = list(folks())[seed % len(folks())]
    run, fought = runs.new_run(people, people, seat, "captain", seed), []
    for _ in ladder().rungs:
        game, fielded = NextSiege(run).game()
        match = play(game.match.scenario, CAPTAINS, game.match.dice.seed)
        assert match.outcome
        grade = grade_of(match.outcome, people)
        fought.append(Fought(grade > 0, len(run.veterans), len(fielded)))
        if grade > 0:
            run = runs.after_siege(
                replace(run, game=game.id, fielded=fielded), grade, match.position.state.lost
            )
        else:
            run = replace(run, sieges=(*run.sieges, Siege(game=game.id, title="", grade=1)))
    return fought


if __name__ == "__main__":
    main(__doc__, rungs)
