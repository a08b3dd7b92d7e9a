"""Marches that stand from turn to turn. They belong to the screen: the rules see one `March` at a time."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice
from typing import Any

from game.rules.battle import siege_towers
from game.rules.battle.group_move import March, middle_of
from game.rules.battle.ladders import RaiseLadder
from game.rules.battle.movement import MOST_SEARCHED
from game.rules.battle.position import Battle, ids
from game.rules.battle.siege_towers import Dock, docking_tops
from game.rules.battle.units import Unit, names
from game.rules.hexes import Hex, distance, neighbours
from game.rules.pathfinding import search_towards
from game.rules.place_words import place_near
from game.rules.rule_set import Action
from game.rules.view import View
from game.saves.format import MarchGoal
from game.ui.battle.siege_work import best_raising, units_of
from game.ui.play.session import Session

_MOST_TOLD = 2  # stacks named in one piece of news


Goals = Mapping[str, MarchGoal]  # by unit


def by_stack(units: Sequence[Unit]) -> dict[Hex, list[Unit]]:
    stacks: dict[Hex, list[Unit]] = {}
    for unit in units:
        stacks.setdefault(unit.hex, []).append(unit)
    return stacks


def formation_goals(units: Sequence[Unit], towards: Hex) -> Goals:
    """Where each unit ends up when the middle stack heads for a hex, as in a `March`."""
    middle = middle_of(by_stack(units))
    dq, dr = towards.q - middle.q, towards.r - middle.r
    return {unit.id: MarchGoal(Hex(unit.hex.q + dq, unit.hex.r + dr)) for unit in units}


def open_ground(battle: Battle, unit: Unit, towards: Hex) -> Mapping[Hex, float]:
    """The hexes that a unit could walk to, given time, with the cost: on a large map, those on the way."""
    steps = battle.pathfinder(unit.side).ignoring_zones.steps(unit.hex, unit.goes_on_walls, False)
    search = search_towards(unit.hex, steps, partial(distance, towards))
    return {hex: cost for hex, cost, _ in islice(search, MOST_SEARCHED)}


def assault_goals(
    battle: Battle, units: Sequence[Unit], wall: Hex, walkable: Mapping[Hex, float], standing: Goals
) -> Goals:
    """Stacks with ladders or siege towers spread along the foot of a wall, and the rest draw up behind them.

    At a gate a ram goes to it, and at a culvert blasting fire goes to its mouth.
    There are none unless `wall` is a wall hex that besiegers cannot walk to, or reach sooner by ladder.
    """
    ground = battle.ground

    @cache
    def is_foot(hex: Hex) -> bool:
        return any(ground.takes_ladder(hex, top) for top in ground.crossings(hex))

    gates = [gate.outer for gate in battle.state.gates if gate.inner == wall and gate.outer in walkable]
    mouths = [hex for hex in ground.mouths(wall) if hex in walkable] if wall.below in ground.tunnels else []
    feet = [foot for foot in neighbours(wall) if foot in walkable and ground.takes_ladder(foot, wall)]
    if not (gates or feet) or units[0].side == battle.scenario.garrison:
        return {}
    if wall in walkable:  # by a breach
        has_ladder = any(unit.has_ladder for unit in units) or any(battle.ladder(foot, wall) for foot in feet)
        by_ladder = min(walkable[foot] for foot in gates + feet) + max(unit.move for unit in units)
        if not has_ladder or walkable[wall] <= by_ladder:
            return {}
        walkable = {hex: cost for hex, cost in walkable.items() if cost <= by_ladder}
    stacks, goals, marchers = by_stack(units), dict[str, MarchGoal](), set(ids(units))
    taken = {unit.hex for unit in battle.state.units.values() if unit.id not in marchers}
    taken |= {goal.hex for id, goal in standing.items() if goal.wall and id not in marchers}
    nearest = sorted(walkable, key=lambda hex: (distance(hex, wall), hex))[:80]
    for start, party in sorted(stacks.items(), key=lambda item: distance(item[0], wall)):
        wants_foot = len(stacks) == 1 or any(map(_brings_way_up, party))
        free = [hex for hex in nearest if hex not in taken and ground.terrain[hex] != "stream"]
        suited = [hex for hex in free if is_foot(hex) == wants_foot] or free or [start]
        if any(map(_is_rolling_tower, party)):
            suited = [hex for hex in suited if _takes_tower(battle, hex)] or suited
        elif any(unit.is_ram for unit in party):
            suited = gates or suited
        elif any(unit.has_blasting_fire for unit in party):
            suited = mouths or suited
        end = min(suited, key=lambda hex: (distance(hex, wall), distance(hex, start)))
        taken.add(end)
        goals |= dict.fromkeys(ids(party), MarchGoal(end, wall))
    return goals


def _is_rolling_tower(unit: Unit) -> bool:
    return "siege-tower" in unit.abilities and not unit.is_docked


def _brings_way_up(unit: Unit) -> bool:
    return unit.has_ladder or _is_rolling_tower(unit)


def _takes_tower(battle: Battle, foot: Hex) -> bool:
    return battle.ground.terrain[foot] in battle.ground.open_ground and bool(
        docking_tops(battle.ground, foot)
    )


def parties(battle: Battle, goals: Goals) -> list[tuple[list[Unit], MarchGoal]]:
    """The acting side's units that share a hex and a goal. Those with least far to go come first."""
    found: dict[tuple[Hex, MarchGoal], list[Unit]] = {}
    for unit in battle.army(battle.state.side):
        if unit.id in goals:
            found.setdefault((unit.hex, goals[unit.id]), []).append(unit)
    ordered = sorted(found, key=lambda key: distance(key[0], key[1].wall or key[1].hex))
    return [(found[key], key[1]) for key in ordered]


class StandingMarches:
    """The goals are kept for each step of the history, so that undoing an order brings back those before."""

    def __init__(self, session: Session[Any], tell: Callable[[str], object]) -> None:
        self._session, self._tell = session, tell
        self._by_step: dict[int, Goals] = {0: session.marches()}
        session.marches = lambda: self._all
        self._last_run = range(0)  # the steps of the history that the last marches took
        self._opened: int | None = None  # the clock of the Move phase that is open

    @property
    def goals(self) -> Goals:
        """Those of the side whose view is shown."""
        units, side = self._battle.state.units, self._session.viewer
        return {id: goal for id, goal in self._all.items() if id in units and units[id].side == side}

    @property
    def _all(self) -> Goals:
        return self._by_step[max(step for step in self._by_step if step <= len(self._session.match.history))]

    @property
    def _battle(self) -> Battle:
        return self.view.position

    @property
    def view(self) -> View[Battle]:
        """Of the position as it is now, which a run of orders changes as it goes."""
        return self._session.view

    def play(self, action: Action) -> None:
        """Play any other order. In the Move phase it replaces the marches of the units that it names."""
        self._forget_undone()
        is_moving = self._battle.state.phase == "move"
        self._session.play(action)
        if is_moving:
            self.cancel(units_of(action))

    def open_phase(self) -> bool:
        """Go on with the marches, once, when a Move phase opens. Returns whether there were any."""
        battle = self._battle
        before, self._opened = self._opened, battle.clock if battle.state.phase == "move" else None
        if is_due := self._opened not in (None, before) and bool(self.goals):
            self.go_on()
        return is_due

    def _forget_undone(self) -> None:
        now, self._last_run = len(self._session.match.history), range(0)
        self._by_step = {step: goals for step, goals in self._by_step.items() if step <= now}

    def cancel(self, units: Collection[str]) -> None:
        halted = set(units)
        self._keep({id: goal for id, goal in self._all.items() if id not in halted})

    def begin(self, goals: Goals, first_move: March | None) -> None:
        """Give some units new goals, and take them as far as they can go now."""
        self._session.wait("Marching", partial(self._begin, goals, first_move))

    def _begin(self, goals: Goals, first_move: March | None) -> None:
        self._forget_undone()
        if first_move:
            self._session.play(first_move)
        else:
            self._advance(goals)
        self._keep({**self._all, **goals})
        self._report([*self._settle(goals, has_moved=True)])

    def go_on(self) -> None:
        """Take every standing march a turn further."""
        self._session.wait("Marching", self._go_on)

    def _go_on(self) -> None:
        self._forget_undone()
        news = [*self._settle(self.goals, has_moved=False)]
        self._advance(self.goals)
        self._report([*news, *self._settle(self.goals, has_moved=True)])

    @property
    def can_take_back(self) -> bool:
        """Whether the last thing done was several stacks' marches, which Undo would take one by one."""
        match = self._session.match
        return len(match.history) == self._last_run.stop and 1 < len(self._last_run) <= match.undoable

    def take_back(self) -> None:
        self._session.wait("Undoing the marches", self._take_back)

    def _take_back(self) -> None:
        for _ in self._last_run:
            self._session.undo()

    def _keep(self, goals: Goals) -> None:
        self._by_step[len(self._session.match.history)] = goals
        self._session.mark_unsaved()

    def _advance(self, goals: Goals) -> None:
        first = len(self._session.match.history)
        for party, goal in parties(self._battle, goals):
            if not self.view.why_not(march := March(ids(party), goal.hex)):
                self._session.play(march)
            if raising := self._raising(self._battle.own(ids(party)), goal):
                self._session.play(raising)
        self._last_run = range(first, len(self._session.match.history))

    def _raising(self, party: list[Unit], goal: MarchGoal) -> RaiseLadder | Dock | None:
        docks = [
            dock
            for unit in party
            if unit.hex == goal.hex
            for dock in siege_towers.candidates(self._battle, unit)
        ]
        for dock in sorted(docks, key=lambda dock: dock.top != goal.wall) if goal.wall else ():
            if not self.view.why_not(dock):
                return dock
        carriers = [unit for unit in party if unit.has_ladder and unit.hex == goal.hex]
        return best_raising(self._battle, carriers, goal.wall) if goal.wall else None

    def _settle(self, goals: Goals, *, has_moved: bool) -> Iterator[tuple[str, list[Unit]]]:
        """End the marches that are over, and give the reason for each."""
        battle = self._battle
        enemies = battle.held(battle.enemy)
        for party, goal in parties(battle, goals):
            hex = party[0].hex
            is_fresh = not any(unit.spent or unit.is_disrupted for unit in party)
            if hex == goal.hex:
                # A carrier who came too late to raise the ladder raises it next turn, and so a tower docks.
                is_late = has_moved and all(unit.spent for unit in filter(_brings_way_up, party))
                is_carrying = goal.wall and any(map(_brings_way_up, party))
                tops = {ladder.top for ladder in battle.state.ladders if ladder.foot == hex}
                has_raised = goal.wall in tops if goal.wall in neighbours(hex) else bool(tops)
                if is_carrying and not has_raised and (is_late or not has_moved):
                    continue
                why = "Arrived"
            elif hex in battle.zones(battle.enemy) or not (goal.wall or enemies.isdisjoint(neighbours(hex))):
                why = "Met the enemy and halted"
            elif has_moved and is_fresh:
                why = "Halted, with no way nearer"
            else:
                continue
            self.cancel(ids(party))
            yield why, party

    def _report(self, news: list[tuple[str, list[Unit]]]) -> None:
        board, lines = self._battle.scenario.board, []
        for why in dict.fromkeys(why for why, _ in news):
            told = [
                f"{names(party)} {place_near(board, party[0].hex)}" for each, party in news if each == why
            ]
            lines.append(f"{why}: {'; '.join(told) if len(news) <= _MOST_TOLD else _count(len(told))}.")
        if lines:
            self._tell(" ".join(lines))


def _count(stacks: int) -> str:
    return f"{stacks} stack{'s' * (stacks > 1)}"
