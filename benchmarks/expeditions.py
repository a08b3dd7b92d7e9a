"""Measure the computer players and the balance of the expeditions, and print a Markdown table.

python benchmarks/expeditions.py                                  # everything
python benchmarks/expeditions.py long-dark --only tricks --games 10 --seed 500
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from statistics import mean
from typing import Any, NamedTuple

from measuring import Figure, report, seeds_of, share, trial_options

from game.ai.expedition.company_player import CompanyPlayer
from game.ai.expedition.shadow_player import ShadowPlayer
from game.ai.expedition.weights import CAPTAIN
from game.ai.levels import computer
from game.ai.player import Advice, Player
from game.content.scenarios import load_scenario
from game.files import MAPS
from game.rules.expedition import actions as do
from game.rules.expedition.paces import PACES
from game.rules.expedition.position import PaceName
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.hexes import Hex
from game.rules.match import Match
from game.rules.registry import rules_for
from game.rules.rule_set import Action
from game.rules.view import View

EXPEDITIONS = ("long-dark", str(MAPS / "balin" / "halls.toml"))
GAMES = {"balance": 200, "random": 40, "levels": 60, "tricks": 60}
# A crossing is counted under the first of these places that it comes to.
ROUTES = {
    "West Gate": "the Road",
    "The High Cistern": "the Upper Levels",
    "Caves of Thrym Thistlebeard": "the Deeps",
}
NEAR = 16  # hexes from the Company's aim, within which the camper and the hoarder wait
Maker = Callable[[int], Player]


class OnePace(CompanyPlayer):
    """It moves at one pace whenever it can."""

    pace: PaceName

    def options(self) -> Iterator[tuple[int, do.PaceAction]]:
        options = list(super().options())
        is_open = any(it.pace == self.pace for _, it in options)
        return (it for it in options if it[1].pace == self.pace or not (is_open and PACES[it[1].pace].hexes))


class Marcher(OnePace):
    pace = "march"


class Creeper(OnePace):
    pace = "creep"


class Groper(OnePace):
    pace = "grope"


class Sleeper(CompanyPlayer):
    """It rests whenever anyone has lost Endurance."""

    def rest_now(self) -> bool:
        is_hurt = any(it.endurance < it.max_endurance for it in self.position.party.heroes)
        return is_hurt and not self.view.why_not(do.Rest())

    def advise(self) -> Advice:
        return Advice(do.Rest(), "") if self.rest_now() else super().advise()


class Hoarder(ShadowPlayer):
    """It spends nothing until the Company is near the way out, or half the watches are gone."""

    def advise(self) -> Advice:
        exits = self.scenario.exits
        is_late = 2 * self.position.state.turn > self.scenario.watches
        is_near = bool(exits) and self.scenario.ground.distance(exits[0], self.horde.trail[-1].hex) <= NEAR
        return super().advise() if is_late or is_near else Advice(do.EndWatch(), "")


class Camper(ShadowPlayer):
    """It musters the dearest warband that it can, and keeps them all by the gate, ready to pounce."""

    def advise(self) -> Advice:
        gate, kinds = (*self.scenario.exits, self.scenario.start)[0], self.scenario.kinds
        away = self.scenario.ground.within(gate)
        musters = [it for it in self.view.actions() if isinstance(it, do.Muster)]
        if musters := [it for it in musters if not (kinds[it.kind].is_shy or kinds[it.kind].is_aquatic)]:
            best = max(
                musters, key=lambda it: (kinds[it.kind].wakes_at, -away[self.scenario.main_hex(it.lair)])
            )
            return Advice(best, "")
        for band in self.view.actors():
            hexes: list[Hex] = [it.to for it in self.view.actions(band) if isinstance(it, do.Prowl)]
            to = self.horde.quarry if self.horde.quarry in hexes else min(hexes, key=away.__getitem__)
            if to and (to == self.horde.quarry or away[to] < away[self.horde.band(band).hex]):
                return Advice(do.Prowl(band, to), "")
        return Advice(do.EndWatch(), "")


TRICKS: dict[str, type[CompanyPlayer] | type[ShadowPlayer]] = {
    "always marching": Marcher,
    "always creeping": Creeper,
    "always groping": Groper,
    "resting after every hurt": Sleeper,
    "camping by the gate": Camper,
    "hoarding coins": Hoarder,
}


class Trickster(NamedTuple):
    """A trick on the map, and the captain in a fight."""

    trick: type[CompanyPlayer] | type[ShadowPlayer]
    seed: int

    def choose(self, view: View[Any]) -> Action:
        if view.position.inner:
            return computer("captain", self.seed).choose(view)
        return self.trick(view, CAPTAIN, self.seed).advise().action


class Game(NamedTuple):
    winner: int  # a seat
    route: str
    end: str
    watches: int
    seconds: float
    counts: Counter[str]


def play(scenario: ExpeditionScenario, makers: tuple[Maker, Maker], seed: int) -> Game:
    started, match = time.process_time(), Match.begin(rules_for(scenario), scenario, seed)
    players = [make(seed) for make in makers]
    while decision := match.decision:
        match.play(players[scenario.seat(decision.side)].choose(match.view()))
    state = match.position.state
    route = next((ROUTES[it] for it in state.party.visited if it in ROUTES), "")
    counts = Counter(event.kind for step in match.history for event in step)
    winner = scenario.seat(state.outcome.winner)
    is_slain = len(state.party.heroes) < scenario.must_live
    end = (
        ("slain" if is_slain else "out of time")
        if winner
        else ("won with losses" if state.fallen else "won whole")
    )
    return Game(winner, route, end, state.turn, time.process_time() - started, counts)


def wins(scenario: ExpeditionScenario, player: Maker, other: str, seat: int, seeds: range) -> list[bool]:
    opponent = partial(computer, other)
    makers = (opponent, player) if seat else (player, opponent)
    return [play(scenario, makers, seed).winner == seat for seed in seeds]


def balance(scenario: ExpeditionScenario, seeds: range) -> Iterator[Figure]:
    captain = partial(computer, "captain")
    games = [play(scenario, (captain, captain), seed) for seed in seeds]
    won = (it.winner == 0 for it in games)
    yield share("between captains, the heroes win", won, "35 to 65%", lambda it: 35 <= it <= 65)
    for route in sorted({it.route for it in games if it.route and scenario.exit}):
        won = (it.winner == 0 for it in games if it.route == route)
        yield share(f"… setting out by {route}", won, "some", lambda it: it > 0)
    ends = Counter(it.end for it in games)
    yield Figure("how it ends", ", ".join(f"{end} {count}" for end, count in sorted(ends.items())))
    counts = sum((it.counts for it in games), Counter[str]())
    paces = ", ".join(f"{pace} {counts[f'pace_{pace}'] / len(games):.1f}" for pace in PACES)
    yield Figure("watches in a game", f"{mean(it.watches for it in games):.1f}: {paces}")
    met = ", ".join(f"{it} {counts[f'contact_{it}'] / len(games):.1f}" for it in ("won", "fled", "slipped"))
    yield Figure("contacts in a game", f"{met}; on a map {counts['skirmish'] / len(games):.2f}")
    slowest = max(it.seconds for it in games)
    seconds = f"{mean(it.seconds for it in games):.2f} s, the slowest {slowest:.2f} s"
    yield Figure("processor time for a game", seconds, "10 s at most", slowest <= 10)


def figures(scenario: ExpeditionScenario, part: str, seeds: range) -> Iterator[Figure]:
    if part == "balance":
        yield from balance(scenario, seeds)
    for name, trick in TRICKS.items() if part == "tricks" else ():
        seat = int(issubclass(trick, ShadowPlayer))
        yield share(
            f"{name} beats the captain", wins(scenario, partial(Trickster, trick), "captain", seat, seeds)
        )
    for seat, side in enumerate(scenario.sides):
        if part == "random":
            won = wins(scenario, partial(computer, "captain"), "random", seat, seeds)
            yield share(f"captain beats random, as {side.name}", won, "90% or more", lambda it: it >= 90)
        for level in ("recruit", "general") if part == "levels" else ():
            won = wins(scenario, partial(computer, level), "captain", seat, seeds)
            yield share(f"{level} beats captain, as {side.name}", won)


def main() -> int:
    options = trial_options(__doc__, GAMES, EXPEDITIONS)

    def found() -> Iterator[tuple[str, Figure]]:
        for scenario in map(load_scenario, options.scenarios):
            assert isinstance(scenario, ExpeditionScenario)
            for part in options.only:
                yield from (
                    (scenario.id, it) for it in figures(scenario, part, seeds_of(options, GAMES[part]))
                )

    return report("expedition", found())


if __name__ == "__main__":
    sys.exit(main())
