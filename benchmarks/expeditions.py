"""How expeditions between captains go, and whether one simple trick beats the captain."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import permutations
from statistics import mean
from typing import Any, NamedTuple

from games import CAPTAINS, HALLS, for_each_seed, level, play, scenarios, winning_seat, wins
from league_table import Entrant, league_table
from reporting import Options, Table, checked, main, share

from game.ai.expedition.company_player import CompanyPlayer
from game.ai.expedition.shadow_player import ShadowPlayer
from game.ai.expedition.weights import CAPTAIN, Weights
from game.ai.levels import computer
from game.ai.player import Advice
from game.rules.expedition import actions as do
from game.rules.expedition.paces import PACES
from game.rules.expedition.passages import FAR
from game.rules.expedition.position import PaceName
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.rules.view import View

# A crossing is counted under the first of these places that it comes to.
ROUTES = {
    "West Gate": "the Road",
    "The High Cistern": "the Upper Levels",
    "Caves of Thrym Thistlebeard": "the Deeps",
}
NEAR = 16  # hexes from the Company's aim, within which the camper and the hoarder wait
MOST_SHARED = 1 / 3
LEAST_LOSS = 15  # percentage points, by always marching
ENDS = ("won whole", "won with losses", "lost by deaths", "lost on time")
CONTACTS = ("won", "fled", "slipped")


class OnePace(CompanyPlayer):
    """Moves at one pace whenever it can."""

    pace: PaceName

    def options(self) -> Iterator[tuple[int, do.PaceAction]]:
        options = list(super().options())
        is_open = any(action.pace == self.pace for _, action in options)
        return (
            (value, action)
            for value, action in options
            if action.pace == self.pace or not (is_open and PACES[action.pace].hexes)
        )


class Marcher(OnePace):
    pace = "march"


class Creeper(OnePace):
    pace = "creep"


class Groper(OnePace):
    pace = "grope"


class Sleeper(CompanyPlayer):
    """Rests whenever anyone has lost Endurance."""

    def rest_now(self) -> bool:
        is_hurt = any(hero.endurance < hero.max_endurance for hero in self.position.party.heroes)
        return is_hurt and not self.view.why_not(do.Rest())

    def advise(self) -> Advice:
        return Advice(do.Rest(), "") if self.rest_now() else super().advise()


class Runner(CompanyPlayer):
    """Takes the shortest way that it knows to the way out, at a march, and stops for nothing."""

    def options(self) -> Iterator[tuple[int, do.PaceAction]]:
        away = self.position.ground.within(self.position.scenario.exits[0])
        moves = (action for action in self.view.actions("company") if isinstance(action, do.Hasten))
        yield from ((-100 * away[action.to], action) for action in moves)
        yield -FAR, do.Rest()


class Harrier(ShadowPlayer):
    """Buys the cheapest warband that fights as soon as it can, and attacks at every chance."""

    def __init__(self, view: View[Any], weights: Weights, seed: int) -> None:
        super().__init__(view, weights._replace(masses=False, saves=False), seed)

    def musters(self) -> list[do.Muster]:
        kinds = self.scenario.kinds
        cheapest = min(
            (id for id, kind in kinds.items() if kind.cost and not kind.is_shy), key=lambda id: kinds[id].cost
        )
        return [muster for muster in super().musters() if muster.kind == cheapest]


class Hoarder(ShadowPlayer):
    """Spends nothing until the Company is near the way out, or half the watches are gone."""

    def advise(self) -> Advice:
        exits = self.scenario.exits
        is_late = 2 * self.position.state.turn > self.scenario.watches
        is_near = bool(exits) and self.position.ground.distance(exits[0], self.horde.trail[-1].hex) <= NEAR
        return super().advise() if is_late or is_near else Advice(do.EndWatch(), "")


class Camper(ShadowPlayer):
    """Musters the latest-waking warband that it can, and keeps them all by the gate."""

    def advise(self) -> Advice:
        gate, kinds = (*self.scenario.exits, self.scenario.start)[0], self.scenario.kinds
        away = self.position.ground.within(gate)
        musters = [action for action in self.view.actions() if isinstance(action, do.Muster)]
        unfit = {name for name, kind in kinds.items() if kind.is_shy or kind.is_aquatic}
        if musters := [muster for muster in musters if muster.kind not in unfit]:
            best = max(
                musters,
                key=lambda muster: (kinds[muster.kind].wakes_at, -away[self.scenario.main_hex(muster.lair)]),
            )
            return Advice(best, "")
        for band in self.view.actors():
            hexes: list[Hex] = [
                action.to for action in self.view.actions(band) if isinstance(action, do.Prowl)
            ]
            to = self.horde.quarry if self.horde.quarry in hexes else min(hexes, key=away.__getitem__)
            if to and (to == self.horde.quarry or away[to] < away[self.horde.band(band).hex]):
                return Advice(do.Prowl(band, to), "")
        return Advice(do.EndWatch(), "")


TRICKS: dict[str, type[CompanyPlayer] | type[ShadowPlayer]] = {
    "always marching": Marcher,
    "always creeping": Creeper,
    "always groping": Groper,
    "resting after every hurt": Sleeper,
    "running for the exit": Runner,
    "the cheapest warband, at once": Harrier,
    "camping by the gate": Camper,
    "hoarding coins": Hoarder,
}


class Trickster(NamedTuple):
    """Plays one trick on the map, and as the captain in a fight."""

    trick: type[CompanyPlayer] | type[ShadowPlayer]
    seed: int

    def choose(self, view: View[Any]) -> Action:
        if view.position.inner:
            return computer("captain", self.seed).choose(view)
        return self.trick(view, CAPTAIN, self.seed).advise().action


class Journey(NamedTuple):
    """How one game went."""

    is_won: bool  # by the heroes
    route: str
    end: str
    watches: int
    events: Counter[str]
    encounters: frozenset[str]


def play_journey(scenario: ExpeditionScenario, seed: int) -> Journey:
    match = play(scenario, CAPTAINS, seed)
    state, is_won = match.position.state, winning_seat(match) == 0
    route = next((ROUTES[place] for place in state.party.visited if place in ROUTES and scenario.exit), "")
    whole, with_losses, by_deaths, on_time = ENDS
    if is_won:
        end = with_losses if state.fallen else whole
    else:
        end = by_deaths if len(state.party.heroes) < scenario.must_live else on_time
    return Journey(
        is_won,
        route,
        end,
        state.turn,
        Counter(event.kind for step in match.history for event in step),
        frozenset(state.party.met),
    )


def summary(journeys: list[Journey]) -> dict[str, str]:
    def per_game(*kinds: str) -> str:
        return ", ".join(f"{mean(journey.events[kind] for journey in journeys):.1f}" for kind in kinds)

    figures = {"games": str(len(journeys))}
    for route in ROUTES.values():
        won = [journey.is_won for journey in journeys if journey.route == route]
        figures[f"the heroes win by {route}"] = (
            checked(f"{share(won)} of {len(won)}", any(won)) if won else ""
        )
    met = [journey.encounters for journey in journeys if journey.encounters]
    shared = mean(len(one & other) / len(one) for one, other in permutations(met, 2))
    ends = Counter(journey.end for journey in journeys)
    return figures | {
        f"games {', '.join(ENDS)}": ", ".join(str(ends[end]) for end in ENDS),
        "watches in a game": f"{mean(journey.watches for journey in journeys):.1f}",
        f"… of {', '.join(PACES)}": per_game(*(f"pace_{pace}" for pace in PACES)),
        f"contacts {', '.join(CONTACTS)}": per_game(*(f"contact_{end}" for end in CONTACTS)),
        "fights on a skirmish map": per_game("fought_on_map"),
        "encounters, and falls seen": per_game("encounter", "fall_seen"),
        "of a game’s encounters, those that another game had": checked(
            f"{shared:.0%}", shared <= MOST_SHARED
        ),
    }


def course(options: Options) -> Table:
    columns = {}
    for scenario in scenarios(options.scenarios or ("long-dark", HALLS)):
        assert isinstance(scenario, ExpeditionScenario)
        journeys = for_each_seed(partial(play_journey, scenario), options.seeds(100), options.jobs)
        columns[scenario.id] = summary(journeys)
    yield "between captains", *columns
    for name in next(iter(columns.values())):
        yield name, *(column[name] for column in columns.values())


def marching(options: Options) -> Table:
    yield "games", "the captain’s Company wins", "always marching wins", "difference"
    [scenario], seeds = scenarios(("long-dark",)), options.seeds(100)
    players = level("captain"), partial(Trickster, Marcher)
    free, marched = (wins(scenario, player, level("captain"), 0, seeds, options.jobs) for player in players)
    loss = 100 * (sum(free) - sum(marched)) / len(seeds)
    yield str(len(seeds)), share(free), share(marched), checked(f"{-loss:+.0f}", loss >= LEAST_LOSS)


def league(options: Options) -> Table:
    entrants = [
        Entrant(
            "long-dark",
            "shadow" if issubclass(trick, ShadowPlayer) else "company",
            idea,
            partial(Trickster, trick),
        )
        for idea, trick in TRICKS.items()
    ]
    return league_table(entrants, lambda id: 100, options)


if __name__ == "__main__":
    main(__doc__, course, marching, league)
