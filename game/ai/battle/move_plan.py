"""A Move phase in the making: the orders so far, tried out on a copy of the battle."""

from collections.abc import Sequence

from game.ai.battle.assessment import Assessment
from game.ai.battle.strongpoints import posts
from game.ai.battle.threats import Exposure
from game.ai.battle.values import prospect
from game.ai.battle.weights import Weights
from game.ai.player import Advice
from game.rules.battle import action_table, movement
from game.rules.battle.actions import Move
from game.rules.battle.entering_hexes import enter
from game.rules.battle.events import Moved
from game.rules.battle.position import ids
from game.rules.battle.units import Unit, stacking_fault
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.pathfinding import Routes
from game.rules.rule_set import Action, apply_events

# Arrows count for this percentage where a melee could follow them.
ARROWS_THEN_STEEL = 150

Stack = tuple[Unit, ...]


class Plan:
    """Nothing in a Move phase rolls a die, so the whole of it can be settled in advance."""

    def __init__(self, situation: Assessment, doctrine: Weights) -> None:
        battle = situation.battle
        self.doctrine = doctrine.facing(len(battle.scenario.units))
        self.situation = situation
        self.threats = situation.threats
        self.posts = posts(self.situation, self.threats, self.doctrine)
        self.battle = battle.copy()
        self.side = battle.state.side
        self.orders: list[Advice] = []
        # The units that have their place for this turn, and those of them that have a target too.
        self.settled = {it.id for it in battle.army(self.side) if it.has_moved or it.is_disrupted}
        self.engaged: set[str] = set()
        self.ours = set(battle.held(self.side))
        self._limit = battle.scenario.side(self.side).stack
        self._has_reply = self.situation.turns_left > 0 or not battle.scenario.seat(self.side)
        self._routes: dict[tuple[Hex, int, bool, bool], Routes] = {}
        self._exposures: dict[Hex, Exposure] = {}

    # Questions

    def free(self) -> list[Unit]:
        """The units still to be given a place."""
        return [unit for unit in self.battle.army(self.side) if unit.id not in self.settled]

    def routes(self, party: Sequence[Unit]) -> Routes:
        """Friends never bar the way, so one search serves all like units of a hex for the whole phase."""
        start = party[0].hex
        if any(unit.id in self.settled for unit in party):
            return Routes({start: 0}, {})
        on_walls, is_foot = all(it.goes_on_walls for it in party), all(it.is_foot for it in party)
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
        if distance(leader.hex, hex) <= self.doctrine.leader_range:
            return True
        before = self.situation.battle.state.units
        return any(before[unit.id].hex == leader.hex for unit in troops)

    def exposure(self, hex: Hex) -> Exposure:
        if hex not in self._exposures:
            self._exposures[hex] = self.threats.exposure(hex, self.ours)
        return self._exposures[hex]

    def standing(self, hex: Hex, stack: Stack, exposure: Exposure | None = None) -> int:
        """What it is worth to end the turn so: the post held, less what the enemy may do about it."""
        armour = best = grade = troops = 0
        for unit in stack:
            if unit.armour:
                armour, best, troops = armour + unit.armour, max(best, unit.armour), troops + 1
            elif unit.grade > grade:
                grade = unit.grade
        if not troops:
            return 0
        worth = self.posts[hex].value if hex in self.posts else 0
        if not self._has_reply:
            return worth
        strength, is_sheltered = exposure or self.exposure(hex)
        harm = 0
        if strength:
            melee = prospect(stack, strength, armour + troops * is_sheltered + grade)
            harm, worth = melee.harm, worth * (200 - melee.headway - melee.cleared // 2) // 200
        volley, has_cover = self.threats.fire(hex)
        if volley:
            arrows = prospect(stack, volley, best + has_cover, is_fire=True).harm
            harm += arrows * (ARROWS_THEN_STEEL if harm else 100) // 100
        return worth - harm * self.doctrine.caution // 100

    # Orders

    def move(self, party: Sequence[Unit], to: Hex, reason: str) -> None:
        """Settle some units of one hex in another, or where they are."""
        start = party[0].hex
        if to != start:
            routes = self.routes(party)
            path = routes.path(to)
            self._note(party, to, reason)
            apply_events(
                self.battle,
                enter(self.battle, list(party), path[1:], Moved(ids(party), path, routes.cost[to])),
            )
            self._refresh(start, to)
        self.settled.update(ids(party))

    def attempt(self, action: Action, party: Sequence[Unit], reason: str) -> bool:
        """Give any other order, and settle the units, if the rules allow it."""
        if not action_table.is_legal(self.battle, action):
            return False
        start = self.battle.state.units[party[0].id].hex
        apply_events(self.battle, action_table.ORDERS[type(action)].resolve(self.battle, action, Dice(0)))
        self.orders.append(Advice(action, reason))
        self.settled.update(ids(party))
        self._refresh(start, self.battle.state.units[party[0].id].hex)
        return True

    def _note(self, party: Sequence[Unit], to: Hex, reason: str) -> None:
        """Write a move down: as part of an earlier one that went the same way, if that changes nothing."""
        before = self.situation.battle.state.units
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
    on_walls, points = all(it.goes_on_walls for it in others), min(it.points_left for it in others)
    return all(
        unit.goes_on_walls == on_walls or (unit.goes_on_walls and unit.points_left >= points)
        for unit in party
    )
