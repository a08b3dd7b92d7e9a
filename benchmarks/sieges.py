"""What a wall is worth, and how sieges between captains go."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from game.ai.battle.fortress import fortress
from games import CAPTAINS, for_each_seed, play, scenarios, winners, winning_seat
from reporting import Options, Table, main, share

from game.rules.battle.advance import Advanced
from game.rules.battle.entering_hexes import Escaped
from game.rules.battle.ladders import LadderClimbed
from game.rules.battle.movement import Moved
from game.rules.battle.position import Battle
from game.rules.battle.scenario import BattleScenario, with_handicap
from game.rules.battle.victory import score
from game.rules.hexes import Hex
from game.rules.match import Match
from game.rules.rule_set import Event

WAYS_IN = ("ladders", "the gate", "the culvert")
HEADINGS = ("scenario", "between captains", "games", "share", "target")


class Siege(NamedTuple):
    """How one game went. Sides are given by seat."""

    winner: int | None
    ways_in: frozenset[str]
    leader_at_dawn: int | None  # None if it ended before dawn


def even_forces(options: Options) -> Table:
    yield HEADINGS
    seeds = options.seeds(100)
    for scenario in scenarios(options.scenarios or ("deeping-wall",)):
        assert isinstance(scenario, BattleScenario)
        attacker = scenario.seat(scenario.enemy(scenario.garrison))
        results = winners(with_even_forces(scenario), CAPTAINS, seeds, options.jobs)
        won = share((winner == attacker for winner in results), most=24.99)
        yield scenario.id, "an attacker as strong as the garrison wins", str(len(seeds)), won, "under 25%"


def course(options: Options) -> Table:
    yield HEADINGS
    seeds = options.seeds(60)
    for scenario in scenarios(options.scenarios or ("helms-deep",)):
        assert isinstance(scenario, BattleScenario)
        sieges, games = for_each_seed(partial(play_siege, scenario), seeds, options.jobs), str(len(seeds))
        for way in WAYS_IN:
            got_in = share((way in siege.ways_in for siege in sieges), least=20)
            yield scenario.id, f"the attacker gets in by {way}", games, got_in, "20% or more"
        at_dawn = share((siege.leader_at_dawn is not None for siege in sieges), least=50.01)
        yield scenario.id, "still being fought at dawn", games, at_dawn, "over 50%"
        upsets = share(siege.leader_at_dawn not in (None, siege.winner) for siege in sieges)
        yield scenario.id, "the side ahead at dawn does not win", games, upsets, ""


def with_even_forces(scenario: BattleScenario) -> BattleScenario:
    """The attacker is cut down to the garrison's worth."""
    attacker = scenario.enemy(scenario.garrison)

    def excess(cut: BattleScenario) -> int:
        return sum(unit.worth if unit.side == attacker else -unit.worth for unit in cut.units)

    cuts = (with_handicap(scenario, attacker, percent) for percent in range(100))
    return min((cut for cut in cuts if excess(cut) >= 0), key=excess, default=scenario)


def play_siege(scenario: BattleScenario, seed: int) -> Siege:
    match = play(scenario, CAPTAINS, seed)
    at_dawn = next(
        (battle for battle, _ in replay(match) if scenario.light(battle.state.turn) == "dawn"), None
    )
    totals = [score(at_dawn, side.id).total for side in scenario.sides] if at_dawn else []
    return Siege(winning_seat(match), ways_in(match), totals.index(max(totals)) if totals else None)


def replay(match: Match[Battle]) -> Iterator[tuple[Battle, Event]]:
    """Each event, with the position just before it."""
    battle = match.opening.copy()
    for event in (event for step in match.history for event in step):
        yield battle, event
        event.apply(battle)


def ways_in(match: Match[Battle]) -> frozenset[str]:
    """The ways by which attacking troops came in from outside and then reached the ground behind the wall."""
    scenario, fort = match.opening.scenario, fortress(match.opening)
    rim = {inside for _, inside in fort.entries}
    came_by: dict[str, str | None] = {}
    ways = set()

    def is_inside(hex: Hex) -> bool:
        return fort.ward.get(hex) in fort.walled or hex in fort.towers

    for battle, event in replay(match):
        if not isinstance(event, Moved | Advanced | Escaped | LadderClimbed):
            continue
        for unit in (scenario.roster[id] for id in event.units):
            for start, end in pairwise(event.path) if unit.side != scenario.garrison and unit.armour else ():
                if is_inside(end) and not is_inside(start):
                    came_by[unit.id] = _way(battle, event, start, end)
                if is_inside(end) and end not in rim and scenario.board.terrain[end] != "wall":
                    ways.add(came_by.get(unit.id))
    return frozenset(way for way in ways if way)


def _way(battle: Battle, event: Event, start: Hex, end: Hex) -> str | None:
    """A gate that was opened from within is none of the three."""
    ladders, the_gate, the_culvert = WAYS_IN
    if isinstance(event, LadderClimbed):
        return ladders
    if start.level or end in battle.state.breached:
        return the_culvert
    return the_gate if (start, end) in battle.ground.damage.gates else None


if __name__ == "__main__":
    main(__doc__, even_forces, course)
