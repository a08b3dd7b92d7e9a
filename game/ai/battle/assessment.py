"""Sums up a position for the side to move: whether to press or hold, its goals, and what hexes are worth."""

from functools import cached_property
from typing import NamedTuple

from game.ai.battle import distances
from game.ai.battle.distances import UNREACHABLE, DistanceField, Edge
from game.ai.battle.fortress import fortress, tenable_wards
from game.ai.battle.threats import Threats
from game.ai.battle.values import POINT, expected, power
from game.rules.battle.combat_results import Attack
from game.rules.battle.position import Battle
from game.rules.battle.scenario import Objective
from game.rules.battle.terrain import Crossing
from game.rules.battle.units import Unit
from game.rules.battle.victory import score
from game.rules.dice import draw
from game.rules.hexes import Hex, distance

# A side presses (takes the offensive) with less than a safe lead, or this percentage of the enemy's power.
SAFE_LEAD = 12
UPPER_HAND = 125
# A garrison with under this percentage of it holds even when behind, until this few turns are left.
HOPELESS = 60
LAST_CHANCE_TURNS = 2
# The percentage of an objective's points that standing on it is worth, early and in the last turn.
EARLY_HOLD, LAST_HOLD = 60, 200
# What it is worth to win a hex, besides the harm done to those in it.
WALL_WON = 700
FOOTHOLD_CRUSHED = 650

# Extra costs of a route into a fortress, in movement points.
LADDER_COST = 5
NO_LADDER_AT_HAND = 10
LADDER_AT_HAND_WITHIN = 4
SHUT_GATE = 4
CROWDING = 2
MOST_NOISE = 7  # the most that seeded noise adds to a stretch of wall or an objective
WALL_SECTION = 4  # hexes of wall that share one draw of noise
DECISIVE_PLACE = 60  # points, for an objective that wins the battle
RICHEST = 20  # objectives of fewer points seem further off
ANY_ENEMY = 30


class Strongpoint(NamedTuple):
    """The value of standing on a hex, and the reason that a hint gives for it."""

    value: int
    reason: str


class Assessment:
    """Depends only on the seed and the position, so nothing need be remembered between turns."""

    def __init__(self, battle: Battle, seed: int) -> None:
        self.battle = battle
        self.seed = seed
        self.side = battle.state.side
        self.fortress = fortress(battle)
        # An army that holds the gates but is drawn up in the open is fighting a field battle.
        self.is_garrison = self.side == battle.scenario.garrison and any(
            self.is_inside(unit.hex)
            for unit in battle.scenario.units
            if unit.side == self.side and not unit.arrives
        )
        self.turns_left = battle.scenario.turns - battle.state.turn
        self.objectives = {objective.hex: objective for objective in battle.scenario.objectives}
        self._fields: dict[tuple[tuple[tuple[Hex, int], ...], bool, bool], DistanceField] = {}

    @cached_property
    def threats(self) -> Threats:
        return Threats(self.battle)

    @cached_property
    def tenable(self) -> frozenset[Hex]:
        return tenable_wards(self.battle)

    @cached_property
    def is_pressing(self) -> bool:
        """True when behind or much the stronger, unless a weaker garrison has reinforcements coming."""
        battle = self.battle
        ours, theirs = power(battle.army(self.side)), power(battle.army(battle.enemy))
        if 100 * ours >= UPPER_HAND * theirs:
            return True
        coming = (battle.scenario.roster[id] for id in battle.state.waiting)
        coming = (unit for unit in coming if not battle.awaits_story(unit.name))
        if self.is_garrison and ours < theirs and any(unit.side == self.side for unit in coming):
            return False
        if self.is_garrison and 100 * ours < HOPELESS * theirs and self.turns_left > LAST_CHANCE_TURNS:
            return False
        return self.lead < (1 if self.is_garrison else SAFE_LEAD + 2 * self.turns_left)

    @cached_property
    def lead(self) -> int:
        return score(self.battle, self.side).total - score(self.battle, self.battle.enemy).total

    @cached_property
    def objectives_to_win(self) -> list[Objective]:
        return [objective for objective in self.objectives.values() if not self.is_ours(objective)]

    def is_defended(self, hex: Hex) -> bool:
        """Whether a hex is behind walls that this side means to hold."""
        return self.is_garrison and self.fortress.ward.get(hex.surface) in self.tenable

    def is_inside(self, hex: Hex) -> bool:
        """Whether a hex is on or behind any wall."""
        return self.fortress.ward.get(hex) in self.fortress.walled or hex in self.fortress.towers

    def is_given_up(self, hex: Hex) -> bool:
        """Whether a hex is in a ward from which this side is falling back."""
        return self.is_garrison and self.is_inside(hex) and not self.is_defended(hex) and not self.is_pressing

    def open_sides(self, hex: Hex) -> int:
        """The number of hexes from which a hex can be attacked without a ladder."""
        crossings = self.battle.ground.crossings
        return sum(crossings(other)[hex] is not Crossing.UP for other in crossings(hex))

    def is_ours(self, objective: Objective) -> bool:
        return self.battle.state.holders.get(objective.name) == self.side

    def value_of(self, objective: Objective) -> int:
        """An objective's own points score only at the end, so their value rises as it nears."""
        share = max(EARLY_HOLD, LAST_HOLD // (1 + self.turns_left))
        return objective.points * POINT * share // 100 + POINT * self._points_sooner(objective)

    def is_decisive(self, objective: Objective) -> bool:
        """Whether a side wins by taking it."""
        return any(side.wins_by_taking == objective.name for side in self.battle.scenario.sides)

    def _points_sooner(self, objective: Objective) -> int:
        """What an objective is worth before the end: its points for each turn, and the battle itself."""
        return objective.points_per_turn * self.turns_left + DECISIVE_PLACE * self.is_decisive(objective)

    def capture_value(self, hex: Hex) -> int:
        """What clearing the enemy from a hex would be worth."""
        value = self.value_of(self.objectives[hex]) if hex in self.objectives else 0
        if self.is_defended(hex):
            return value + FOOTHOLD_CRUSHED
        is_wall = not self.is_garrison and hex in self._wall_hexes
        return value + (WALL_WON if is_wall else 0)

    def gain(self, attack: Attack) -> int:
        """What a melee is worth to this side. In its last turn only what is destroyed or taken counts."""
        mean = expected(attack)
        if self.turns_left:
            return mean.harm + self.capture_value(attack.target) * mean.hex_won // 100
        objective = self.objectives.get(attack.target)
        return mean.points + (self.value_of(objective) * mean.cleared // 100 if objective else 0)

    def noise(self, *key: object) -> int:
        """A small number that is fixed for a key throughout a game, and differs from game to game."""
        return draw(MOST_NOISE + 1, "whim", self.seed, self.side, *key)

    def goals(self) -> dict[Hex, int]:
        """The objectives still to be won, and failing those the enemy, each with a starting cost."""
        goals = dict.fromkeys(sorted(self.battle.held(self.battle.enemy)), ANY_ENEMY)
        for objective in self.objectives_to_win:
            points = objective.points + self._points_sooner(objective)
            goals[objective.hex] = max(0, RICHEST - points) // 2 + self.noise(objective.name) // 2
        return goals

    def field_to(self, goals: dict[Hex, int], *, on_foot: bool, has_ladder: bool) -> DistanceField:
        """Distances to some goals for one kind of troops, by the weakest stretch of wall if need be."""
        key = (tuple(goals.items()), on_foot, has_ladder)
        if key not in self._fields:
            ground, barriers = self.battle.ground, self._barriers(on_foot, has_ladder)
            self._fields[key] = distances.field(ground, goals, barriers, self._tolls, on_foot=on_foot)
        return self._fields[key]

    def _barriers(self, on_foot: bool, has_ladder: bool) -> dict[Edge, int]:
        battle = self.battle
        barriers = dict.fromkeys(distances.own_gates(battle, self.side), 0)
        if on_foot:
            barriers |= self._climb_costs(has_ladder)
            for ram in (unit for unit in battle.army(self.side) if unit.is_ram):
                for gate in battle.state.gates:
                    if gate.holder != self.side and distance(ram.hex, gate.outer) <= 2 * ram.move:
                        barriers[gate.outer, gate.inner] = SHUT_GATE + gate.points
        return barriers

    @cached_property
    def enemy_distance(self) -> DistanceField:
        """Roughly how many movement points the enemy is from each hex, counting walls."""
        battle = self.battle
        over = {side: LADDER_COST for a, b in self.fortress.entries for side in ((a, b), (b, a))}
        return distances.field(battle.ground, dict.fromkeys(battle.held(battle.enemy), 0), over, {})

    def distance_of_enemy(self, hex: Hex) -> int:
        return self.enemy_distance.get(hex, UNREACHABLE)

    @cached_property
    def _wall_hexes(self) -> frozenset[Hex]:
        return frozenset(inside for _, inside in self.fortress.entries)

    @cached_property
    def _tolls(self) -> dict[Hex, int]:
        """Extra costs of hexes: enemies must be fought through, and friends in combat are best gone round."""
        battle = self.battle
        theirs = battle.held(battle.enemy)
        tolls = {hex: _toll(battle.stack(hex)) for hex in theirs}
        for hex in battle.held(self.side) if self.is_pressing else ():
            if not theirs.isdisjoint(battle.ground.crossings(hex)):
                tolls[hex] = CROWDING * len(battle.troops(hex))
        return tolls

    def _climb_costs(self, has_ladder: bool) -> dict[Edge, int]:
        """The cost of climbing each parapet. Troops with no ladder of their own go where the ladders are."""
        battle, state = self.battle, self.battle.state
        if self.is_garrison and not has_ladder:
            return {}
        ladders = {unit.hex for unit in battle.army(self.side) if unit.has_ladder}
        ladders.update(state.fallen_ladders)
        costs = {}
        for foot, top in self.fortress.entries if ladders else ():
            if battle.ground.takes_ladder(foot, top):
                cost = LADDER_COST + self.noise(top.q // WALL_SECTION, top.r // WALL_SECTION)
                if not has_ladder and all(distance(foot, hex) > LADDER_AT_HAND_WITHIN for hex in ladders):
                    cost += NO_LADDER_AT_HAND
                costs[foot, top] = cost
        return costs | {(ladder.foot, ladder.top): LADDER_COST for ladder in state.ladders}


def _toll(stack: tuple[Unit, ...]) -> int:
    return sum(unit.armour + unit.grade for unit in stack if not unit.is_disrupted)
