"""A league of battle players with one idea each, to show that no one trick wins a scenario.

Each plays 30 games against the captain, and 200 if it then seems to do better than the captain does
in its seat: 80 in Minas Tirith, where games are long. The three that do best also play the general.
"""

from functools import cache, partial

from games import CAPTAINS, level, winners, wins
from one_idea_players import IDEAS, OneIdeaPlayer
from reporting import Options, Table, checked, main, share

from game.content.scenarios import load_scenario

FIRST_LOOK, CLOSER_LOOK = 30, 200
SHORTER_LOOKS = {"minas-tirith": 80}
MOST_GAIN = 10  # percentage points
FINALISTS = 3


def league(options: Options) -> Table:
    yield (
        "scenario",
        "side",
        "idea",
        "games",
        "beats the captain",
        "a captain would",
        "gain",
        "beats the general",
    )
    first = options.seeds(FIRST_LOOK)

    def closer(id: str) -> range:
        return options.seeds(SHORTER_LOOKS.get(id, CLOSER_LOOK))

    @cache
    def between_captains(id: str) -> list[int | None]:
        return winners(load_scenario(id), CAPTAINS, closer(id), options.jobs)

    def games(number: int, opponent: str, seeds: range) -> list[bool]:
        scenario, player = load_scenario(IDEAS[number].scenario), partial(OneIdeaPlayer, number)
        return wins(scenario, player, level(opponent), scenario.seat(IDEAS[number].side), seeds, options.jobs)

    rows, gains = {}, {}
    for number, idea in enumerate(IDEAS):
        if idea.scenario in (options.scenarios or [idea.scenario]):
            scenario = load_scenario(idea.scenario)
            usual = [winner == scenario.seat(idea.side) for winner in between_captains(idea.scenario)]
            won = games(number, "captain", first)
            if _percent(won) > _percent(usual):
                won += games(number, "captain", closer(idea.scenario)[len(first) :])
            gains[number] = _percent(won) - _percent(usual)
            gain = checked(f"{gains[number]:+.0f}", gains[number] <= MOST_GAIN)
            side = scenario.side(idea.side).name
            rows[number] = idea.scenario, side, idea.words, str(len(won)), share(won), share(usual), gain
    finalists = sorted(gains, key=lambda number: -gains[number])[:FINALISTS]
    for number, row in rows.items():
        yield *row, share(games(number, "general", first), most=49.99) if number in finalists else ""


def _percent(won: list[bool]) -> float:
    return 100 * sum(won) / len(won)


if __name__ == "__main__":
    main(__doc__, league)
