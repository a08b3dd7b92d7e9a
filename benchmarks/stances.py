"""Stance fights: whether the choice of stance matters, and a league of players with one idea each.

A league player is the captain but for its one idea.
"""

from collections.abc import Iterator
from functools import partial

from games import level, scenarios, wins
from league_table import Entrant, league_table
from msgspec.structs import replace
from reporting import Options, Table, checked, main, share

from game.ai.player import Advice
from game.ai.stances.captain import Captain
from game.ai.stances.weights import Weights
from game.content.scenarios import load_scenario
from game.rules.board import mid_sentence
from game.rules.rule_set import Action
from game.rules.stances import actions as do
from game.rules.stances.position import STANCES, Fight, Stance
from game.rules.stances.scenario import StanceScenario
from game.rules.view import View

CLOSER_LOOK = 400


def captain_held_to(stance: Stance, seed: int) -> Captain:
    return Captain(seed, Weights(held_to=stance))


class WeakestHunter(Captain):
    """Turns every attack and engagement on the enemy with least Endurance that the rules allow."""

    def advise(self, view: View[Fight]) -> Advice:
        advice, fight = super().advise(view), view.position
        if not isinstance(action := advice.action, do.Attack | do.Engage):
            return advice
        aimed = (replace(action, target=enemy.id) for enemy in (*fight.heroes, *fight.foes))
        legal = (other for other in aimed if not view.why_not(other))
        return advice._replace(action=min(legal, key=lambda other: fight[other.target].endurance))


class OneLineUp(Captain):
    def __init__(self, choice: Action, seed: int) -> None:
        super().__init__(seed)
        self.choice = choice

    def advise(self, view: View[Fight]) -> Advice:
        return super().advise(view) if view.why_not(self.choice) else Advice(self.choice, "")


def entrants(scenario: StanceScenario, id: str) -> Iterator[Entrant]:
    heroes, loremaster = scenario.players, scenario.loremaster
    for stance in STANCES:
        yield Entrant(id, heroes, f"always {stance.capitalize()}", partial(captain_held_to, stance))
    for side in (heroes, loremaster):
        yield Entrant(id, side, "hunt the weakest", WeakestHunter)
    for name in (company.name for company in scenario.companies):
        yield Entrant(id, heroes, f"always {mid_sentence(name)}", partial(OneLineUp, do.ChooseCompany(name)))
    for name in (warband.name for warband in scenario.warbands):
        yield Entrant(
            id, loremaster, f"always {mid_sentence(name)}", partial(OneLineUp, do.ChooseWarband(name))
        )


def league(options: Options) -> Table:
    players: list[Entrant] = []
    for id in options.scenarios or ("second-hall",):
        scenario = load_scenario(id)
        assert isinstance(scenario, StanceScenario)
        players += entrants(scenario, id)
    return league_table(players, lambda id: CLOSER_LOOK, options)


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
    main(__doc__, one_stance, league)
