"""The table of a league: players with one idea each, against the captain and then the general."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from games import CAPTAINS, PlayerFactory, level, winners, wins
from reporting import Options, Table, checked, share

from game.content.scenarios import load_scenario

FIRST_LOOK = 30
MOST_GAIN = 10  # percentage points
FINALISTS = 3


class Entrant(NamedTuple):
    scenario: str
    side: str
    idea: str
    player: PlayerFactory


def league_table(entrants: Sequence[Entrant], closer_look: Callable[[str], int], options: Options) -> Table:
    """One that seems to beat the captain's own score at a first look plays `closer_look(scenario)` games."""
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

    @cache
    def between_captains(id: str) -> list[int | None]:
        return winners(load_scenario(id), CAPTAINS, options.seeds(closer_look(id)), options.jobs)

    def games(entrant: Entrant, opponent: str, seeds: range) -> list[bool]:
        scenario = load_scenario(entrant.scenario)
        return wins(
            scenario, entrant.player, level(opponent), scenario.seat(entrant.side), seeds, options.jobs
        )

    rows, gains = {}, {}
    for entrant in entrants:
        id = entrant.scenario
        if id in (options.scenarios or [id]):
            scenario = load_scenario(id)
            usual = [winner == scenario.seat(entrant.side) for winner in between_captains(id)]
            won = games(entrant, "captain", first)
            if _percent(won) > _percent(usual) and (more := options.seeds(closer_look(id))[len(first) :]):
                won += games(entrant, "captain", more)
            gains[entrant] = _percent(won) - _percent(usual)
            gain = checked(f"{gains[entrant]:+.0f}", gains[entrant] <= MOST_GAIN)
            side = scenario.side(entrant.side).name
            rows[entrant] = id, side, entrant.idea, str(len(won)), share(won), share(usual), gain
    finalists = sorted(gains, key=lambda entrant: -gains[entrant])[:FINALISTS]
    for entrant, row in rows.items():
        yield *row, share(games(entrant, "general", first), most=49.99) if entrant in finalists else ""


def _percent(won: list[bool]) -> float:
    return 100 * sum(won) / len(won)
