"""Whether the luck shown after a game is unbiased, over games between recruits."""

from collections import defaultdict
from statistics import mean, stdev

from games import level, play, scenarios
from reporting import Options, Table, main

from game.rules.luck import Luck
from game.rules.statistics import statistics_of


def fairness(options: Options) -> Table:
    yield "scenario", "measure", "rolls", "mean luck", "called lucky", "called unlucky"
    for scenario in scenarios(options.scenarios or ("deeping-wall", "arena", "long-dark")):
        by_measure = defaultdict[str, list[Luck]](list)
        for seed in options.seeds(100):
            for part in statistics_of(play(scenario, (level("recruit"), level("recruit")), seed)):
                for measure in part.tally.measures:
                    lucks = (part.luck(side.id, measure) for side in part.scenario.sides)
                    by_measure[measure.name] += (luck for luck in lucks if luck.rolls)
        for name, samples in by_measure.items():
            if len(samples) > 1:
                gains = [luck.gave - luck.expected for luck in samples]
                yield (
                    scenario.id,
                    name,
                    f"{sum(luck.rolls for luck in samples):,}",
                    f"{mean(gains):+.2f} ± {1.96 * stdev(gains) / len(gains) ** 0.5:.2f}",
                    f"{mean(luck.worse > 5 / 6 for luck in samples):.0%}",
                    f"{mean(luck.better > 5 / 6 for luck in samples):.0%}",
                )


if __name__ == "__main__":
    main(__doc__, fairness)
