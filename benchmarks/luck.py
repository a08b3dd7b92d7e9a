"""Whether luck is fairly reckoned: `python benchmarks/luck.py SCENARIO GAMES`.

Over many games the mean luck should be zero, and luck called 1 in 6 or rarer should come, each way, in at
most one game of six.
"""

from collections import defaultdict
from statistics import mean, stdev

from measuring import command

from game.content.scenarios import load_scenario
from game.rules.luck import Luck
from game.rules.statistics import statistics_of
from game.simulation import Series, play_out


def main(name: str, games: int) -> None:
    series, found = Series(load_scenario(name), ("recruit", "recruit")), defaultdict[str, list[Luck]](list)
    for seed in range(games):
        for chapter in statistics_of(play_out(series, seed)[0]):
            for measure in chapter.tally.measures:
                lucks = (chapter.luck(side.id, measure) for side in chapter.scenario.sides)
                found[measure.name] += (it for it in lucks if it.rolls)
    for measure_name, all_ in found.items():
        if len(all_) > 1:
            gains = [it.gave - it.expected for it in all_]
            print(
                f"{measure_name}: {sum(it.rolls for it in all_)} rolls, "
                f"mean luck {mean(gains):+.2f} ± {stdev(gains) / len(gains) ** 0.5:.2f}, "
                f"lucky {mean(it.worse > 5 / 6 for it in all_):.0%}, "
                f"unlucky {mean(it.better > 5 / 6 for it in all_):.0%}"
            )


if __name__ == "__main__":
    parser = command(__doc__)
    parser.add_argument("scenario")
    parser.add_argument("games", type=int)
    options = parser.parse_args()
    main(options.scenario, options.games)
