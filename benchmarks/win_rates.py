"""The balance of every scenario between captains, and each computer level against the one below."""

from games import BATTLE_GAMES, CAPTAINS, HALLS, level, scenarios, winners, wins, wins_with_sides_swapped
from reporting import Options, Table, main, share

from game.rules.rule_set import Scenario

BATTLES = tuple(BATTLE_GAMES)
OTHERS = ("mazarbul", "durins-bridge", "arena", "second-hall", "long-dark", HALLS)
# The least share of wins that is asked for, by rule set.
AGAINST_RANDOM = {"battle": 95, "skirmish": 95, "expedition": 90}
AGAINST_LEVEL_BELOW = {"battle": 70}
EVEN = 40, 60
GENERAL_AGAINST_CAPTAIN = 60  # outside battles


def balance(options: Options) -> Table:
    yield "scenario", "games", "first side", "wins", "second side", "wins"
    for scenario in scenarios(options.scenarios or (*BATTLES, *OTHERS, "balins-expedition")):
        seeds = options.seeds(100)
        results = winners(scenario, CAPTAINS, seeds, options.jobs)
        row = [scenario.id, str(len(seeds))]
        for seat, side in enumerate(scenario.sides):
            row += (
                side.name,
                share((winner == seat for winner in results), *EVEN),
            )
        yield row


def levels(options: Options) -> Table:
    yield "scenario", "games", "recruit beats random", "captain beats recruit"
    seeds = options.seeds(40)
    for scenario in scenarios(options.scenarios or (*BATTLES, *OTHERS)):
        recruit = _with_sides_swapped(scenario, "recruit", "random", seeds, options.jobs)
        captain = _with_sides_swapped(scenario, "captain", "recruit", seeds, options.jobs)
        yield scenario.id, str(len(seeds)), recruit, captain


def general(options: Options) -> Table:
    return _general_against_captain(options, OTHERS)


def general_in_battles(options: Options) -> Table:
    """A section of its own, because it takes far longer than the rest."""
    return _general_against_captain(options, BATTLES)


def against_random(options: Options) -> Table:
    yield "scenario", "games", "captain beats random as the first side", "as the second"
    seeds = options.seeds(40)
    for scenario in scenarios(options.scenarios or (*BATTLES, *OTHERS)):
        results = (
            wins(scenario, level("captain"), level("random"), seat, seeds, options.jobs) for seat in (0, 1)
        )
        least = AGAINST_RANDOM.get(scenario.rules, 0)
        yield scenario.id, str(len(seeds)), *(share(won, least) for won in results)


def _general_against_captain(options: Options, usual_scenarios: tuple[str, ...]) -> Table:
    yield "scenario", "games", "general beats captain"
    for scenario in scenarios(options.scenarios or usual_scenarios):
        seeds = options.seeds(BATTLE_GAMES.get(scenario.id, 100))
        yield (
            scenario.id,
            str(len(seeds)),
            _with_sides_swapped(scenario, "general", "captain", seeds, options.jobs),
        )


def _with_sides_swapped(
    scenario: Scenario, player: str, opponent: str, seeds: range, jobs: int | None
) -> str:
    won = wins_with_sides_swapped(scenario, level(player), level(opponent), seeds, jobs)
    return share(
        won, AGAINST_LEVEL_BELOW.get(scenario.rules, GENERAL_AGAINST_CAPTAIN * (player == "general"))
    )


if __name__ == "__main__":
    main(__doc__, balance, levels, general, general_in_battles, against_random)
