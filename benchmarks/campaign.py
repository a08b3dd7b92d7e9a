"""Who wins a campaign between captains: the whole, each part and counsel, and how it ends."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from games import CAPTAINS, for_each_seed, play, scenarios
from reporting import Options, Table, main, share

from game.rules.campaign import routes
from game.rules.campaign.scenario import CampaignScenario


class Course(NamedTuple):
    """`parts` and `counsels` say whether the first side won each part, by its number and any label."""

    parts: dict[int, bool]
    counsels: dict[tuple[int, str], bool]
    works: tuple[str, ...]
    ending: str
    winner: str | None


def play_campaign(scenario: CampaignScenario, seed: int) -> Course:
    campaign, first = play(scenario, CAPTAINS, seed).position, scenario.sides[0].id
    parts = {number: result.outcome.winner == first for number, result in campaign.results.items()}
    counsels = {}
    for choice in (choice for choice in campaign.state.choices if choice.counsel):
        played = campaign.path[choice.part - 1]
        counsels[choice.page or played, choice.counsel] = parts[played]
    ending = routes.ending_reached(campaign)
    assert ending
    return Course(parts, counsels, campaign.state.built, ending.title, ending.winner)


def course(options: Options) -> Table:
    yield "part, counsel, work or ending", "games", "first side wins the part", "and the campaign"
    for scenario in scenarios(options.scenarios or ("balins-expedition",)):
        assert isinstance(scenario, CampaignScenario)
        games = for_each_seed(partial(play_campaign, scenario), options.seeds(100), options.jobs)
        yield from _rows(scenario, games)


def _rows(scenario: CampaignScenario, games: list[Course]) -> Table:
    def row(label: str, some: list[Course], parts_won: list[bool]) -> tuple[str, ...]:
        whole = [game.winner == scenario.sides[0].id for game in some]
        return label, str(len(some)), share(parts_won) if parts_won else "", share(whole) if some else ""

    for side in scenario.sides:
        yield (
            f"**Won by {side.name}**",
            str(len(games)),
            "",
            share([game.winner == side.id for game in games]),
        )
    for number, part in enumerate(scenario.parts, 1):
        played = [game for game in games if number in game.parts]
        yield row(f"**{part.title}**", played, [game.parts[number] for game in played])
        for key in ((number, counsel.label) for counsel in part.counsels):
            chosen = [game for game in games if key in game.counsels]
            yield row(key[1], chosen, [game.counsels[key] for game in chosen])
    for work in scenario.works:
        yield row(f"Work: {work.name}", [game for game in games if work.name in game.works], [])
    endings = Counter(game.ending for game in games)
    for ending in scenario.endings:
        yield f"*{ending.title}*", str(endings[ending.title]), "", ""
    routes_taken = len({tuple(game.parts) for game in games})
    yield f"{routes_taken} different chains of parts", "", "", ""


if __name__ == "__main__":
    main(__doc__, course)
