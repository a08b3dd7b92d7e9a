"""A position as the side to move sees it: the facts that every part of its thinking starts from."""

from game.ai.battle.fields import Edge, Field
from game.ai.battle.regions import Region, regions_of
from game.ai.battle.theatre import grid_for
from game.ai.battle.values import Values, power
from game.ai.battle.weights import Weights
from game.rules.battle.position import Battle
from game.rules.battle.scenario import Objective
from game.rules.battle.units import Unit

BARRIER = 6  # movement points that a parapet or shut gate is taken to cost
HOLDS_ON = 130  # a region's holder has lost it when the enemy inside has this percentage of his power


class Situation:
    def __init__(self, battle: Battle, weights: Weights, seed: int) -> None:
        self.battle, self.weights, self.seed = battle, weights, seed
        self.side, self.enemy = battle.state.side, battle.enemy
        self.grid = grid = grid_for(battle)
        self.regions = regions_of(battle.scenario)
        self.values = Values(battle, weights)
        self.ours, self.theirs = battle.army(self.side), battle.army(self.enemy)
        self.enemy_stacks = {grid.cell[hex]: battle.stack(hex) for hex in sorted(battle.held(self.enemy))}
        self.ladders = {(grid.cell[ladder.foot], grid.cell[ladder.top]) for ladder in battle.state.ladders}
        self.bridges = {
            edge for edge in self.ladders if battle.is_bridged(grid.hexes[edge[0]], grid.hexes[edge[1]])
        }
        self.fallen_ladders = [grid.cell[hex] for hex in battle.state.fallen_ladders]
        self.our_presence, self.their_presence = self._presence(self.ours), self._presence(self.theirs)
        # Our power and the enemy's inside each region, and whether we hold it.
        self.inside = [
            (self._power_in(region, self.ours), self._power_in(region, self.theirs))
            for region in self.regions.all
        ]
        self.holds = [
            self._holds(region, *powers) for region, powers in zip(self.regions.all, self.inside, strict=True)
        ]
        self._enemy_distance: Field | None = None

    def cell(self, unit: Unit) -> int:
        return self.grid.cell[unit.hex]

    def is_ours(self, objective: Objective) -> bool:
        return self.battle.state.holders.get(objective.name) == self.side

    def is_held(self, cell: int) -> bool:
        """Whether a cell is behind a wall or a chokepoint of ours."""
        region = self.regions.of_cell.get(cell)
        return region is not None and self.holds[region]

    def gates(self, side: str) -> list[Edge]:
        """The unbreached gates that a side controls."""
        cell, gates = self.grid.cell, self.battle.state.gates
        return [(cell[gate.outer], cell[gate.inner]) for gate in gates if gate.points and gate.holder == side]

    def enemy_distance(self) -> Field:
        """About how many movement points the nearest enemy is from each cell."""
        if self._enemy_distance is None:
            entries = [edge for region in self.regions.all for edge in region.entries]
            barriers = {edge: BARRIER for start, end in entries for edge in ((start, end), (end, start))}
            self._enemy_distance = self.grid.field(dict.fromkeys(self.enemy_stacks, 0), barriers, {})
        return self._enemy_distance

    def _presence(self, army: list[Unit]) -> dict[int, int]:
        """The power that is near enough to each cell to fight there."""
        stacks: dict[int, int] = {}
        for unit in army:
            stacks[self.cell(unit)] = stacks.get(self.cell(unit), 0) + power(unit)
        presence: dict[int, int] = {}
        for cell, strength in stacks.items():
            for near in self.grid.nearby(cell):
                presence[near] = presence.get(near, 0) + strength
        return presence

    def _power_in(self, region: Region, army: list[Unit]) -> int:
        cells, number = region.cells, self.grid.cell
        return sum([power(unit) for unit in army if number[unit.hex] in cells])

    def _holds(self, region: Region, ours: int, theirs: int) -> bool:
        is_garrison = self.side == self.battle.scenario.garrison
        if not region.entries or not (ours or theirs):
            held = [self.is_ours(objective) for objective in region.objectives]
            return 2 * sum(held) > len(held) if held else is_garrison
        return HOLDS_ON * ours > 100 * theirs if is_garrison else 100 * ours >= HOLDS_ON * theirs
