"""Play a campaign between captains, and print who wins each part and how it ends, as Markdown tables.

python benchmarks/campaign.py [--games N] [--seed N] [SCENARIO]
"""

import time
from collections import Counter, defaultdict

from measuring import command, print_table

from game.content.scenarios import load_scenario
from game.rules.campaign import carry_over
from game.simulation import Series, play_out


def main() -> None:
    parser = command(__doc__)
    parser.add_argument("scenario", nargs="?", default="balins-expedition")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=700_000)
    options = parser.parse_args()
    scenario = load_scenario(options.scenario)
    first = scenario.sides[0]
    won: dict[tuple[int, str], list[bool]] = defaultdict(list)
    endings, seconds = Counter[str](), []
    for seed in range(options.seed, options.seed + options.games):
        started = time.process_time()
        campaign = play_out(Series(scenario, ("captain", "captain")), seed)[0].position
        seconds.append(time.process_time() - started)
        for number, (part, result) in enumerate(
            zip(campaign.scenario.parts, campaign.state.results, strict=True), 1
        ):
            counsels = (it.counsel for it in campaign.state.choices if it.part == number and it.counsel)
            won[number, ": ".join((part.title, *counsels))].append(result.outcome.winner == first.id)
        ending = carry_over.ending(campaign)
        endings[f"{ending.title} ({ending.winner or 'drawn'})"] += 1
    parts = ((name, f"{sum(wins)} of {len(wins)}") for (_, name), wins in sorted(won.items()))
    print_table(("part", f"won by {first.name}"), parts)
    print()
    print_table(("ending", "games"), ((name, str(count)) for name, count in endings.most_common()))
    print(f"\nThe slowest game took {max(seconds):.1f} s of processor time.")


if __name__ == "__main__":
    main()
