"""What a wall is worth, and how sieges between captains go."""

from functools import partial
from itertools import pairwise
from statistics import mean, stdev
from typing import NamedTuple

from games import CAPTAINS, for_each_seed, lead, play, replay, scenarios, winners, winning_seat
from msgspec.structs import replace
from reporting import Z_95, Options, Table, checked, main, share

from game.ai.battle.grid import grid_of
from game.ai.battle.regions import regions_of
from game.rules.battle.advance import Advanced
from game.rules.battle.entering_hexes import Escaped
from game.rules.battle.ladders import LadderClimbed
from game.rules.battle.movement import Moved
from game.rules.battle.position import Battle
from game.rules.battle.scenario import BattleScenario, with_handicap
from game.rules.board import mid_sentence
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
    lead: int  # the first side's, at the end
    taken: frozenset[str]  # the objectives that the garrison did not hold at the end
    collapsed_on: int | None  # the turn in which a culvert was collapsed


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
        for when, last in ("on turn 1", 1), ("at all", scenario.turns):
            collapsed = share(0 < (siege.collapsed_on or 0) <= last for siege in sieges)
            yield scenario.id, f"the culvert is collapsed {when}", games, collapsed, ""
        for objective in scenario.objectives:
            if objective.held_by == scenario.garrison:
                taken = share(objective.name in siege.taken for siege in sieges)
                yield scenario.id, f"the attacker ends with {mid_sentence(objective.name)}", games, taken, ""


def means(options: Options) -> Table:
    """The attacker is the first side."""
    yield "scenario", "the attacker has", "games", "wins", "mean lead", "points that it is worth"
    seeds = options.seeds(120)
    for scenario in scenarios(options.scenarios or ("helms-deep",)):
        assert isinstance(scenario, BattleScenario)
        usual: list[int] = []
        for words, variant in {"everything": scenario, **without_each_means(scenario)}.items():
            sieges = for_each_seed(partial(play_siege, variant), seeds, options.jobs)
            leads = [siege.lead for siege in sieges]
            usual = usual or leads
            gains = [with_it - without for with_it, without in zip(usual, leads, strict=True)]
            margin = Z_95 * stdev(gains) / len(gains) ** 0.5
            worth = "" if leads is usual else checked(f"{mean(gains):+.0f} ± {margin:.0f}", mean(gains) > 0)
            won = share(siege.winner == 0 for siege in sieges)
            yield scenario.id, words, str(len(seeds)), won, f"{mean(leads):+.0f}", worth


def without_each_means(scenario: BattleScenario) -> dict[str, BattleScenario]:
    units = scenario.units
    no_cunning = tuple(replace(side, cunning=0) for side in scenario.sides)
    return {
        "no ladders": replace(scenario, units=tuple(replace(unit, has_ladder=False) for unit in units)),
        "no rams": replace(scenario, units=tuple(unit for unit in units if not unit.is_ram)),
        "no way into the culvert": replace(scenario, sides=no_cunning),
    }


def with_even_forces(scenario: BattleScenario) -> BattleScenario:
    """The attacker is cut down to the garrison's worth."""
    attacker = scenario.enemy(scenario.garrison)

    def excess(cut: BattleScenario) -> int:
        return sum(unit.worth if unit.side == attacker else -unit.worth for unit in cut.units)

    cuts = (with_handicap(scenario, attacker, percent) for percent in range(100))
    return min((cut for cut in cuts if excess(cut) >= 0), key=excess, default=scenario)


def play_siege(scenario: BattleScenario, seed: int) -> Siege:
    match = play(scenario, CAPTAINS, seed)
    dawns = (battle for battle, _ in replay(match) if scenario.light(battle.state.turn) == "dawn")
    collapses = (battle.state.turn for battle, _ in replay(match) if battle.state.collapsed)
    at_dawn, holders = next(dawns, None), match.position.state.holders
    return Siege(
        winning_seat(match),
        ways_in(match),
        int(lead(at_dawn) < 0) if at_dawn else None,
        lead(match.position),
        frozenset(name for name, side in holders.items() if side != scenario.garrison),
        next(collapses, None),
    )


def ways_in(match: Match[Battle]) -> frozenset[str]:
    """The ways by which attacking troops came in from outside and then reached the ground behind the wall."""
    scenario, hexes = match.opening.scenario, grid_of(match.opening.ground).hexes
    regions = regions_of(scenario).all
    within_walls = [region for region in regions if region.is_walled or region.behind is not None]
    fortress = {hexes[cell] for region in within_walls for cell in region.cells}
    rim = {hexes[inside] for region in regions if region.is_walled for _, inside in region.entries}
    came_by: dict[str, str | None] = {}
    ways = set()
    for battle, event in replay(match):
        if not isinstance(event, Moved | Advanced | Escaped | LadderClimbed):
            continue
        for unit in (scenario.roster[id] for id in event.units):
            for start, end in pairwise(event.path) if unit.side != scenario.garrison and unit.armour else ():
                if end in fortress and start not in fortress:
                    came_by[unit.id] = _way(battle, event, start, end)
                if end in fortress and end not in rim and scenario.board.terrain[end] != "wall":
                    ways.add(came_by.get(unit.id))
    return frozenset(way for way in ways if way)


def _way(battle: Battle, event: Event, start: Hex, end: Hex) -> str | None:
    """A gate that was opened from within is no way in."""
    if isinstance(event, LadderClimbed):
        return "towers" if event.by_tower else "ladders"
    if start.level or end in battle.state.breached:
        return "a breach" if battle.scenario.board.terrain.get(end) == "wall" else "the culvert"
    return "the gate" if (start, end) in battle.ground.damage.gates else None


if __name__ == "__main__":
    main(__doc__, even_forces, course, means)
