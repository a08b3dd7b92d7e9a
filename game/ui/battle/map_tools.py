"""The battle's map tools: lines of sight, enemy threats, the list of units and the minimap's dots."""

from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from functools import cache, partial
from itertools import pairwise

from msgspec.structs import replace

from game.rules.battle import (
    action_table,
    deployment,
    fire,
    ladders,
    melee_targets,
    movement,
    siege_towers,
    uncertain_help,
)
from game.rules.battle.advance import AdvanceSettled
from game.rules.battle.high_ground import longest_range
from game.rules.battle.ladders import Climb, RaiseLadder
from game.rules.battle.line_of_sight import sight, within
from game.rules.battle.position import Battle, Ladder, ids
from game.rules.battle.terrain import Ground
from game.rules.battle.turn import PhaseBegan, Recovered, TurnBegan
from game.rules.battle.units import Unit
from game.rules.hexes import Hex, distance
from game.rules.odds import percent
from game.rules.rule_set import Action, apply_events
from game.rules.text import capital
from game.ui.battle import counters
from game.ui.battle.hover_text import conditions
from game.ui.play.tools.rule_set_interface import (
    COMING,
    GONE,
    PRESENT,
    ForceRow,
    MapTools,
    Sightline,
    Zone,
    close_threats,
    distance_text,
    threat,
)


class BattleTools(MapTools[Battle]):
    def sight(self, eye: Hex) -> list[Zone]:
        @cache
        def seen(hex: Hex) -> tuple[bool, bool]:
            line = sight(self._uncached_ground(), eye, hex)
            return line.is_clear, line.has_cover and hex != eye

        return [
            Zone("hidden", "Out of sight", lambda hex: not seen(hex)[0]),
            Zone("covered", "In sight, with cover", lambda hex: all(seen(hex))),
        ]

    def line(self, eye: Hex, to: Hex) -> Sightline:
        battle, ground = self.position, self._uncached_ground()
        hexes, has_cover, obstacle, blocked_at = sight(ground, eye, to)
        away = distance_text(distance(eye, to))
        if obstacle:
            return Sightline(hexes, f"Out of sight: {obstacle} is in the way.", blocked_at)
        reach = max((fire.fire_range(battle, unit) for unit in battle.stack(eye) if unit.fire), default=0)
        if reach:
            away += f", {'beyond' if distance(eye, to) > reach else 'within'} the range of {reach}"
        if not has_cover:
            return Sightline(hexes, f"In sight, {away}.")
        parapets = (b for a, b in pairwise(hexes) if ground.outer_hex(a, b) == a)
        cover = to if ground.is_tower(to) else next(parapets)
        what = f"the {'tower' if ground.is_tower(to) else 'parapet'} at {ground.board.name(cover)}"
        return Sightline(hexes, f"In sight, {away}. Cover from {what}: armour +1.", None, (cover,))

    def _uncached_ground(self) -> Ground:
        """A copy with its own cache, because this tool asks for thousands of lines of sight."""
        ground = copy(self.position.ground)
        ground.sights = {}
        return ground

    def threats(self) -> list[Zone]:
        reached, struck, shot = (defaultdict[Hex, list[str]](list) for _ in range(3))
        if battle := next_turn(self.position, self.enemy):
            forecast = Forecast(battle)
            for unit in battle.army(self.enemy):
                stands = forecast.stands(unit)
                shots = within(unit.hex, longest_range(unit)) if unit.fire else ()
                for found, hexes in (
                    (reached, stands),
                    (struck, forecast.blows(unit, stands)),
                    (shot, (hex for hex in shots if not fire.aim_fault(battle, unit, hex))),
                ):
                    for hex in hexes:
                        found[hex].append(unit.name)
        return [*close_threats(reached, struck), threat("shot", "Enemy can shoot", shot)]

    def rows(self) -> Iterator[ForceRow]:
        battle, scenario = self.position, self.position.scenario
        alike: dict[tuple[str, str, str, str, Hex | None], list[Unit]] = defaultdict(list)
        for unit in battle.state.units.values():
            place = "in the tunnel" if unit.hex.level else f"at {scenario.board.name(unit.hex)}"
            moved = ["has moved"] if unit.has_moved else []
            state = ", ".join([place, *moved, *conditions(battle, unit)])
            alike[unit.side, PRESENT, unit.name, capital(state), unit.hex.surface].append(unit)
        for unit in sorted(
            (scenario.roster[id] for id in battle.state.waiting), key=lambda unit: unit.arrives
        ):
            when = self.arrival(unit.name, unit.arrives, unit.area, unit.hex)
            if uncertain_help.is_uncertain(battle, unit) and not battle.awaits_story(unit.name):
                odds = uncertain_help.chances(battle, unit).items()
                when = "Turn " + ", ".join(f"{turn} ({percent(chance)})" for turn, chance in odds)
            alike[unit.side, COMING, unit.name, when, unit.hex].append(unit)
        for unit in (scenario.roster[id] for id in battle.state.lost):
            alike[unit.side, GONE, unit.name, "Fallen" if unit.is_leader else "Destroyed", None].append(unit)
        for (side, section, name, state, hex), (unit, *others) in alike.items():
            picture = partial(counters.counter, scenario, unit, is_dim=section == GONE)
            label = f"{name} ×{len(others) + 1}" if others else name
            yield ForceRow(side, section, label, f"{counters.figures(unit)} · {state}", picture, hex)


def next_turn(battle: Battle, side: str) -> Battle | None:
    """The start of a side's next Move phase if nothing changes till then, or None if it has no more."""
    scenario, later = battle.scenario, battle.copy()
    if battle.state.phase == "setup":
        clock = 2 + scenario.seat(side)
    else:
        clock = battle.clock + 1 + (battle.state.side == side)
    if battle.state.outcome or clock // 2 > scenario.turns:
        return None
    rested = ids(unit for unit in battle.state.units.values() if 0 < unit.disrupted_until < clock)
    apply_events(later, [AdvanceSettled(), Recovered(rested), TurnBegan(clock // 2, side)])
    apply_events(later, deployment.reinforce(later))
    apply_events(later, [PhaseBegan(side, "move")])
    return later


class Forecast:
    """What the acting side could do with a Move phase, counting the ladders and bridges that it could set."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._targets: dict[Hex, list[Hex]] = {}
        self._reach = cache(lambda unit: movement.reach(battle, [unit]).cost)
        self._raisers = cache(self._raisers_at)
        army = battle.army(battle.state.side)
        self._carriers = [unit for unit in army if unit.has_ladder or battle.state.fallen_ladders]

    def _raisers_at(self, foot: Hex) -> dict[Ladder, list[str]]:
        """Each ladder or bridge that could be set from a hex, and who could set it."""
        battle, side = self._battle, self._battle.state.side
        raisers: dict[Ladder, list[str]] = defaultdict(list)
        for unit in (unit for unit in battle.stack(foot) if unit.side == side):
            for dock in siege_towers.candidates(battle, unit):
                if action_table.is_legal(battle, dock):
                    raisers[Ladder(foot, dock.top, side, tower=unit.id)].append(unit.id)
        for unit in self._carriers if foot in battle.ground.by_walls else ():
            if distance(unit.hex, foot) <= unit.points_left + 1 and foot in (routes := self._reach(unit)):
                moved = battle.copy()
                moved.change(unit.id, hex=foot, spent=routes[foot])
                for action in _legal_work(moved, unit.id):
                    if isinstance(action, RaiseLadder):
                        raisers[Ladder(foot, action.top, side)].append(unit.id)
        return raisers

    def stands(self, unit: Unit) -> set[Hex]:
        """Where a unit can be at the end of the phase, if friends make room."""
        if unit.hex not in self._battle.ground.by_walls:
            return {*self._reach(unit)}
        battle = self._battle.copy()
        raisers = self._raisers(unit.hex)
        battle.state.ladders += tuple(ladder for ladder, by in raisers.items() if by != [unit.id])
        climbed_to = (action.to for action in _legal_work(battle, unit.id) if isinstance(action, Climb))
        return {*self._reach(unit), *climbed_to}

    def blows(self, unit: Unit, stands: set[Hex]) -> set[Hex]:
        battle = self._battle
        if melee_targets.fighter_fault(unit) or not unit.attack:
            return set()
        for hex in stands - self._targets.keys():
            there, around = replace(unit, hex=hex), battle.ground.crossings(hex)
            level = (other for other in around if not battle.ladder(hex, other))
            self._targets[hex] = [to for to in level if not melee_targets.strike_fault(battle, there, to)]
        raised = (ladder for foot in stands for ladder in self._raisers(foot))
        rungs = (*battle.state.ladders, *raised) if unit.is_foot else ()
        tops = {
            ladder.top
            for ladder in rungs
            if ladder.foot in stands and battle.ground.takes_ladder(ladder.foot, ladder.top)
        }
        return tops.union(*(self._targets[hex] for hex in stands))


def _legal_work(battle: Battle, id: str) -> list[Action]:
    candidates = ladders.ladder_actions(battle, battle.state.units[id])
    return [action for action in candidates if action_table.is_legal(battle, action)]


def dots(battle: Battle) -> list[tuple[Hex, str]]:
    return list({unit.hex: unit.side for unit in battle.state.units.values()}.items())


TOOLS = BattleTools
