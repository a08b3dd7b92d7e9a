"""The plan of a Move phase: the orders so far, applied to a copy of the battle."""

from collections.abc import Sequence

from game.ai.battle.assessment import Assessment
from game.ai.battle.strongpoints import find_strongpoints
from game.ai.battle.threats import Exposure
from game.ai.battle.values import mean_result
from game.ai.battle.weights import Weights
from game.ai.player import Advice
from game.rules.battle import action_table, movement
from game.rules.battle.entering_hexes import enter
from game.rules.battle.movement import Move, Moved
from game.rules.battle.position import ids
from game.rules.battle.units import Unit, stacking_fault
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.pathfinding import Routes
from game.rules.rule_set import Action, apply_events

# Harm by fire counts for this percentage where a melee could follow it.
FIRE_BEFORE_MELEE = 150

Stack = tuple[Unit, ...]


class Plan:
    """Nothing in a Move phase rolls a die, so the whole of it can be planned in advance."""

    def __init__(self, assessment: Assessment, weights: Weights) -> None:
        battle = assessment.battle
        self.weights = weights.scaled_to(len(battle.scenario.units))
        self.assessment = assessment
        self.threats = assessment.threats
        self.strongpoints = find_strongpoints(self.assessment, self.threats, self.weights)
        self.battle = battle.copy()
        self.side = battle.state.side
        self.orders: list[Advice] = []
        # The units that have their place for this turn, and those of them that have a target too.
        self.settled = {unit.id for unit in battle.army(self.side) if unit.has_moved or unit.is_disrupted}
        self.engaged: set[str] = set()
        self.ours = set(battle.held(self.side))
        self._limit = battle.scenario.side(self.side).stack
        self._has_reply = self.assessment.turns_left > 0 or not battle.scenario.seat(self.side)
        self._routes: dict[tuple[Hex, int, bool, bool], Routes] = {}
        self._exposures: dict[Hex, Exposure] = {}

    # Queries

    def free(self) -> list[Unit]:
        """The units still to be given a place."""
        return [unit for unit in self.battle.army(self.side) if unit.id not in self.settled]

    def routes(self, party: Sequence[Unit]) -> Routes:
        """Friends never bar the way, so one search serves all like units of a hex for the whole phase."""
        start = party[0].hex
        if any(unit.id in self.settled for unit in party):
            return Routes({start: 0}, {})
        on_walls, is_foot = all(unit.goes_on_walls for unit in party), all(unit.is_foot for unit in party)
        key = (start, min(unit.points_left for unit in party), on_walls, is_foot)
        if key not in self._routes:
            self._routes[key] = movement.reach(self.battle, list(party))
        return self._routes[key]

    def friends(self, hex: Hex) -> Stack:
        stack = self.battle.stack(hex)
        return stack if stack and stack[0].side == self.side else ()

    def fits(self, stack: Stack) -> bool:
        return not stacking_fault(stack, self._limit)

    def would_lead(self, leader: Unit, hex: Hex, troops: Sequence[Unit]) -> bool:
        """A leader keeps with the troops that he began with, or goes a little way to others."""
        if distance(leader.hex, hex) <= self.weights.leader_range:
            return True
        before = self.assessment.battle.state.units
        return any(before[unit.id].hex == leader.hex for unit in troops)

    def exposure(self, hex: Hex) -> Exposure:
        if hex not in self._exposures:
            self._exposures[hex] = self.threats.exposure(hex, self.ours)
        return self._exposures[hex]

    def hex_value(self, hex: Hex, stack: Stack, exposure: Exposure | None = None) -> int:
        """The value of ending the turn with a stack in a hex: its strongpoint, less the harm it risks."""
        armour = best = grade = troops = 0
        for unit in stack:
            if unit.armour:
                armour, best, troops = armour + unit.armour, max(best, unit.armour), troops + 1
            elif unit.grade > grade:
                grade = unit.grade
        if not troops:
            return 0
        worth = self.strongpoints[hex].value if hex in self.strongpoints else 0
        if not self._has_reply:
            return worth
        strength, is_sheltered = exposure or self.exposure(hex)
        harm = 0
        if strength:
            melee = mean_result(stack, strength, armour + troops * is_sheltered + grade)
            harm, worth = melee.harm, worth * (200 - melee.hex_won - melee.cleared // 2) // 200
        volley, has_cover = self.threats.fire(hex)
        if volley:
            arrows = mean_result(stack, volley, best + has_cover, is_fire=True).harm
            harm += arrows * (FIRE_BEFORE_MELEE if harm else 100) // 100
        return worth - harm * self.weights.caution // 100

    # Orders

    def move(self, party: Sequence[Unit], to: Hex, reason: str) -> None:
        """Settle some units of one hex in another, or where they are."""
        start = party[0].hex
        if to != start:
            routes = self.routes(party)
            path = routes.path(to)
            self._record_move(party, to, reason)
            moved = Moved(ids(party), path, routes.cost[to])
            apply_events(self.battle, enter(self.battle, list(party), path[1:], moved))
            self._refresh(start, to)
        self.settled.update(ids(party))

    def attempt(self, action: Action, party: Sequence[Unit], reason: str) -> bool:
        """Give any other order, and settle the units, if the rules allow it."""
        if not action_table.is_legal(self.battle, action):
            return False
        start = self.battle.state.units[party[0].id].hex
        apply_events(self.battle, action_table.ACTIONS[type(action)].resolve(self.battle, action, Dice(0)))
        self.orders.append(Advice(action, reason))
        self.settled.update(ids(party))
        self._refresh(start, self.battle.state.units[party[0].id].hex)
        return True

    def _record_move(self, party: Sequence[Unit], to: Hex, reason: str) -> None:
        """Record a move, merged into an earlier one between the same hexes if that changes nothing."""
        before = self.assessment.battle.state.units
        for index in reversed(range(len(self.orders))):
            earlier, why = self.orders[index]
            if not isinstance(earlier, Move):
                continue
            others = [before[id] for id in earlier.units]
            if others[0].hex == to:
                break
            if earlier.to == to and others[0].hex == party[0].hex and _keep_pace(party, others):
                self.orders[index] = Advice(Move(earlier.units + ids(party), to), why)
                return
        self.orders.append(Advice(Move(ids(party), to), reason))

    def _refresh(self, *hexes: Hex) -> None:
        for hex in hexes:
            if bool(self.battle.troops(hex)) != (hex in self.ours):
                self.ours ^= {hex}
                for other in self.battle.ground.crossings(hex):
                    self._exposures.pop(other, None)


def _keep_pace(party: Sequence[Unit], others: Sequence[Unit]) -> bool:
    """Whether some units can join a move without changing its path."""
    on_walls, points = all(unit.goes_on_walls for unit in others), min(unit.points_left for unit in others)
    return all(
        unit.goes_on_walls == on_walls or (unit.goes_on_walls and unit.points_left >= points)
        for unit in party
    )
