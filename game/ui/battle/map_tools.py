"""The tools in a battle."""

from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from functools import cache, partial
from itertools import pairwise

from msgspec.structs import replace

from game.rules.battle import deployment, fire, ladders, melee_targets, movement
from game.rules.battle import events as ev
from game.rules.battle.actions import Climb, RaiseLadder
from game.rules.battle.line_of_sight import sight, within
from game.rules.battle.position import Battle, Ladder, ids
from game.rules.battle.rules import BattleRules
from game.rules.battle.terrain import Ground
from game.rules.battle.units import Unit
from game.rules.hexes import Hex, distance
from game.rules.rule_set import Action, apply_events
from game.rules.text import capital
from game.rules.view import View
from game.ui.battle import counters
from game.ui.battle.hover_text import conditions
from game.ui.play.tools.map_tools import (
    COMING,
    GONE,
    PRESENT,
    MapTools,
    Row,
    Sightline,
    Zone,
    close_threats,
    hexes_off,
    threat,
)


class BattleTools(MapTools[Battle]):
    def sight(self, eye: Hex) -> list[Zone]:
        @cache
        def seen(hex: Hex) -> tuple[bool, bool]:
            line = sight(self._scratch(), eye, hex)
            return line.is_clear, line.has_cover and hex != eye

        return [
            Zone("hidden", "Out of sight", lambda hex: not seen(hex)[0]),
            Zone("covered", "In sight, with cover", lambda hex: all(seen(hex))),
        ]

    def line(self, eye: Hex, to: Hex) -> Sightline:
        battle, ground = self.position, self._scratch()
        hexes, obstacle, has_cover = sight(ground, eye, to)
        away = hexes_off(distance(eye, to))
        if obstacle:
            named = (it for it in hexes if obstacle.endswith(f" {ground.board.name(it)}"))
            stop = next(named, None) or next(it for it in hexes if it not in ground.terrain)
            return Sightline(hexes, f"Out of sight: {obstacle} is in the way.", stop)
        reach = max((fire.fire_range(battle, it) for it in battle.stack(eye) if it.fire), default=0)
        if reach:
            away += f", {'beyond' if distance(eye, to) > reach else 'within'} the range of {reach}"
        if not has_cover:
            return Sightline(hexes, f"In sight, {away}.")
        parapets = (b for a, b in pairwise(hexes) if ground.outer_hex(a, b) == a)
        cover = to if ground.is_tower(to) else next(parapets)
        what = f"the {'tower' if ground.is_tower(to) else 'parapet'} at {ground.board.name(cover)}"
        return Sightline(hexes, f"In sight, {away}. Cover from {what}: armour +1.", None, (cover,))

    def _scratch(self) -> Ground:
        """The ground keeps every line that it is asked for, and this tool asks for thousands."""
        ground = copy(self.position.ground)
        ground.sights = {}
        return ground

    def threats(self) -> list[Zone]:
        reached, struck, shot = (defaultdict[Hex, list[str]](list) for _ in range(3))
        if battle := next_turn(self.position, self.enemy):
            forecast = _Forecast(battle)
            for unit in battle.army(self.enemy):
                stands = forecast.stands(unit)
                shots = within(unit.hex, unit.range) if unit.fire else ()
                for found, hexes in (
                    (reached, stands),
                    (struck, forecast.blows(unit, stands)),
                    (shot, (hex for hex in shots if not fire.shot_fault(battle, unit, hex))),
                ):
                    for hex in hexes:
                        found[hex].append(unit.name)
        return [*close_threats(reached, struck), threat("shot", "Enemy can shoot", shot)]

    def rows(self) -> Iterator[Row]:
        battle, scenario = self.position, self.position.scenario
        alike: dict[tuple[str, str, str, str, Hex | None], list[Unit]] = defaultdict(list)
        for unit in battle.state.units.values():
            place = "in the tunnel" if unit.hex.level else f"at {scenario.board.name(unit.hex)}"
            moved = ["has moved"] * unit.has_moved
            state = ", ".join([place, *moved, *conditions(battle, unit)])
            alike[unit.side, PRESENT, unit.name, capital(state), unit.hex.surface].append(unit)
        for unit in sorted((scenario.roster[id] for id in battle.state.waiting), key=lambda it: it.arrives):
            when = self.arrival(unit.arrives, unit.area, unit.hex)
            alike[unit.side, COMING, unit.name, when, unit.hex].append(unit)
        for unit in (scenario.roster[id] for id in battle.state.lost):
            alike[unit.side, GONE, unit.name, "Fallen" if unit.is_leader else "Destroyed", None].append(unit)
        for (side, section, name, state, hex), (unit, *others) in alike.items():
            picture = partial(counters.counter, scenario, unit, is_dim=section == GONE)
            label = name + f" ×{len(others) + 1}" * bool(others)
            yield Row(side, section, label, f"{counters.figures(unit)} · {state}", picture, hex)


def next_turn(battle: Battle, side: str) -> Battle | None:
    """The start of a side's next Move phase if nothing changes till then, or None if it has no more."""
    scenario, later = battle.scenario, battle.copy()
    if battle.state.phase == "setup":
        clock = 2 + scenario.seat(side)
    else:
        clock = battle.clock + 1 + (battle.state.side == side)
    if battle.state.outcome or clock // 2 > scenario.turns:
        return None
    rested = ids(it for it in battle.state.units.values() if 0 < it.disrupted_until < clock)
    apply_events(later, [ev.AdvanceSettled(), ev.Recovered(rested), ev.TurnBegan(clock // 2, side)])
    apply_events(later, deployment.reinforce(later))
    apply_events(later, [ev.PhaseBegan(side, "move")])
    return later


class _Forecast:
    """What the acting side could do with a Move phase, counting the ladders that it could raise in it."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._targets: dict[Hex, list[Hex]] = {}
        self._raisers: dict[Ladder, list[str]] = defaultdict(list)
        side = battle.state.side
        for unit in battle.army(side):
            routes = movement.reach(battle, [unit]).cost
            for hex in routes if unit.has_ladder or battle.state.fallen_ladders else ():
                if hex in battle.ground.by_walls:
                    moved = battle.copy()
                    moved.change(unit.id, hex=hex, spent=routes[hex])
                    for it in _legal_work(moved, unit.id):
                        if isinstance(it, RaiseLadder):
                            self._raisers[Ladder(hex, it.top, side)].append(unit.id)

    def stands(self, unit: Unit) -> set[Hex]:
        """Where a unit can be at the end of the phase, if friends make room."""
        battle = self._battle.copy()
        battle.state.ladders += tuple(
            it for it, by in self._raisers.items() if it.foot == unit.hex and by != [unit.id]
        )
        climbs = _legal_work(battle, unit.id) if unit.hex in battle.ground.by_walls else ()
        return {
            *movement.reach(self._battle, [unit]).cost,
            *(it.to for it in climbs if isinstance(it, Climb)),
        }

    def blows(self, unit: Unit, stands: set[Hex]) -> set[Hex]:
        battle = self._battle
        if melee_targets.fighter_fault(unit) or not unit.attack:
            return set()
        for hex in stands - self._targets.keys():
            there, around = replace(unit, hex=hex), battle.ground.crossings(hex)
            level = (it for it in around if not battle.ladder(hex, it))
            self._targets[hex] = [it for it in level if not melee_targets.blow_fault(battle, there, it)]
        rungs = (*battle.state.ladders, *self._raisers) if unit.is_foot else ()
        tops = {
            ladder.top
            for ladder in rungs
            if ladder.foot in stands and battle.ground.takes_ladder(ladder.foot, ladder.top)
        }
        return tops.union(*(self._targets[hex] for hex in stands))


def _legal_work(battle: Battle, id: str) -> list[Action]:
    view = View(BattleRules(), battle, battle.state.side, 0)
    return [it for it in ladders.ladder_work(battle, battle.state.units[id]) if not view.why_not(it)]


def dots(battle: Battle) -> list[tuple[Hex, str]]:
    return list({unit.hex: unit.side for unit in battle.state.units.values()}.items())


TOOLS = BattleTools
