"""Who wins each part of a campaign between captains, and how it ends."""

from collections import Counter, defaultdict
from functools import partial
from typing import NamedTuple

from games import CAPTAINS, for_each_seed, play, scenarios
from reporting import Options, Table, main, share

from game.rules.campaign import carry_over
from game.rules.campaign.scenario import CampaignScenario


class Result(NamedTuple):
    parts: list[tuple[str, bool]]  # each part's title with its counsels, and whether the first side won it
    ending: str


def play_campaign(scenario: CampaignScenario, seed: int) -> Result:
    campaign, parts = play(scenario, CAPTAINS, seed).position, []
    for number, (part, result) in enumerate(zip(scenario.parts, campaign.state.results, strict=True), 1):
        counsels = (
            choice.counsel for choice in campaign.state.choices if choice.part == number and choice.counsel
        )
        parts.append((": ".join((part.title, *counsels)), result.outcome.winner == scenario.sides[0].id))
    return Result(parts, carry_over.ending(campaign).title)


def course(options: Options) -> Table:
    yield "part and counsel, or ending", "games", "won by"
    for scenario in scenarios(options.scenarios or ("balins-expedition",)):
        assert isinstance(scenario, CampaignScenario)
        results = for_each_seed(partial(play_campaign, scenario), options.seeds(100), options.jobs)
        wins = defaultdict[tuple[int, str], list[bool]](list)
        for result in results:
            for number, (title, is_won) in enumerate(result.parts, 1):
                wins[number, title].append(is_won)
        for (number, title), won in sorted(wins.items()):
            yield f"{number}. {title}", str(len(won)), f"{scenario.sides[0].name}, {share(won)}"
        endings, names = (
            Counter(result.ending for result in results),
            {side.id: side.name for side in scenario.sides},
        )
        for ending in scenario.endings:
            yield (
                f"*{ending.title}*",
                str(endings[ending.title]),
                names[ending.winner] if ending.winner else "nobody",
            )


if __name__ == "__main__":
    main(__doc__, course)
