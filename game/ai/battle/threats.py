"""Where the enemy could get to next turn, and what he could bring against each cell."""

from game.ai.battle.fields import Edge
from game.ai.battle.grid import IN_ZONE, SHUT, Side
from game.ai.battle.situation import Situation
from game.rules.battle import charge, fire, oil, tables
from game.rules.battle.siege_towers import docking_tops


def docking_sites(situation: Situation, foot: int) -> list[Edge]:
    grid = situation.grid
    return [(foot, grid.cell[top]) for top in docking_tops(grid.ground, grid.hexes[foot])]


class Party:
    """Units of one hex that move alike. A group of units is a bit mask, with the strongest lowest."""

    def __init__(self, start: int, move: int, on_foot: bool) -> None:
        self.start, self.move, self.on_foot = start, move, on_foot
        self.group = 0
        self.has_ladder = False


class Opposition:
    """The units of a side that will be fit to act in its next Move phase."""

    def __init__(self, situation: Situation, side: str) -> None:
        battle, grid = situation.battle, situation.grid
        self.situation, self.grid = situation, grid
        self.limit = battle.scenario.side(side).stack
        recovered = battle.clock if side == situation.enemy else 0
        army = [unit for unit in battle.army(side) if unit.disrupted_until <= recovered]
        troops = sorted((unit for unit in army if not unit.is_leader), key=lambda unit: -unit.attack)
        # Leaders are taken to keep with the strongest unit of their hex.
        grades = {situation.cell(unit): unit.grade for unit in sorted(army, key=lambda unit: unit.grade)}
        self.cells = [situation.cell(unit) for unit in troops]
        self.attacks = [unit.attack + grades.pop(situation.cell(unit), 0) for unit in troops]
        self.foot = self.chargers = 0
        self.present: dict[int, int] = {}  # the attack in each cell
        parties: dict[tuple[int, int, bool], Party] = {}
        for number, unit in enumerate(troops):
            cell = self.cells[number]
            key = (cell, 0 if unit.is_docked else unit.move, unit.goes_on_walls)
            party = parties.setdefault(key, Party(*key))
            party.group |= 1 << number
            party.has_ladder |= unit.has_ladder
            self.foot |= unit.is_foot << number
            self.chargers |= ("charge" in unit.abilities) << number
            self.present[cell] = self.present.get(cell, 0) + self.attacks[number]
        self.parties = list(parties.values())
        self.barred: set[Edge] = set(situation.gates(battle.scenario.enemy(side)))
        self.shut = [] if battle.state.cunning[side] else [grid.cell[hex] for hex in battle.ground.tunnels]
        # Where a siege tower is docked or could be, and the cells that lie under a store of oil
        self.bridges = set(situation.bridges)
        self.under_oil: set[int] = set()
        for unit in troops if battle.scenario.has_abilities else ():
            if "siege-tower" in unit.abilities and not unit.is_docked:
                self.bridges.update(docking_sites(situation, situation.cell(unit)))
            if "oil" in unit.abilities:
                self.under_oil.update(grid.cell[hex] for hex in oil.below(battle, unit.hex))

        # Archers shoot before they move, so the volley on each cell is known: its fire, and any cover.
        self.volleys: dict[int, tuple[int, bool]] = {}
        for unit in troops if side == situation.enemy else ():
            if unit.is_archer and not (unit.kind == "FF" and battle.ground.terrain.get(unit.hex) == "stream"):
                reach, is_high = fire.fire_range(battle, unit), "high-ground" in unit.abilities
                for cell, has_cover, _ in grid.in_range(situation.cell(unit), reach, is_high, True):
                    strength, is_covered = self.volleys.get(cell, (0, True))
                    most = tables.MOST_SHOOTERS * unit.fire
                    self.volleys[cell] = min(most, strength + unit.fire), is_covered and has_cover


class Approach:
    """A cell from which another could be attacked: by whom, and with what strength at most, in hundredths."""

    def __init__(self, side: Side, group: int, room: int, force: int) -> None:
        self.start = side.start
        self.is_sheltered, self.is_wading = side.is_sheltered, side.is_wading
        self.group, self.room, self.force = group, room, force
        self.charge = 0  # what a charge would add to that


class Exposure:
    def __init__(self, approaches: list[Approach], pool: int) -> None:
        self.approaches = approaches
        self.pool = pool  # the strength of all who could come by any of them


class Threats:
    """The opposition's reach, given the cells held against it and the chances that it is silenced."""

    def __init__(
        self, opposition: Opposition, held: list[int], zones: list[int], silenced: dict[int, int]
    ) -> None:
        """`zones` has those of the `held` cells that have a zone of control."""
        self.opposition, self.silenced = opposition, silenced
        grid, situation = opposition.grid, opposition.situation
        self._grid, self._ladders = grid, situation.ladders
        self.strengths = [
            attack * (100 - silenced.get(opposition.cells[number], 0))
            for number, attack in enumerate(opposition.attacks)
        ]
        marks = {cell: IN_ZONE for source in zones for cell in grid.zones[source]}
        for cell in held + opposition.shut:
            marks[cell] = SHUT
        self.in_reach: dict[int, int] = {}  # the group that could reach each cell
        self.ladder_feet = set(situation.fallen_ladders)  # where a ladder could be raised
        for party in opposition.parties:
            for cell, cost in grid.flood(
                party.start, party.move, party.on_foot, marks, opposition.barred
            ).items():
                self.in_reach[cell] = self.in_reach.get(cell, 0) | party.group
                if party.has_ladder and cost + tables.RAISE_COST <= party.move:
                    self.ladder_feet.add(cell)
        # A held cell that is left would be open to whoever can come next to it.
        vacated = [(cell, self._beside(cell)) for cell in held]
        for cell, group in vacated:
            if group:
                self.in_reach[cell] = group
        for foot, top in sorted(situation.ladders):
            for party in opposition.parties:
                if party.start == foot and (climbers := party.group & opposition.foot):
                    self.in_reach[top] = self.in_reach.get(top, 0) | (climbers & -climbers)
        for foot, top in sorted(opposition.bridges):
            for party in opposition.parties:
                if party.start == foot and (climbers := party.group & opposition.foot):
                    self.in_reach[top] = self.in_reach.get(top, 0) | climbers
        self._exposures: dict[int, Exposure] = {}
        self._totals: dict[int, int] = {}

    def exposure(self, cell: int) -> Exposure:
        known = self._exposures.get(cell)
        if known is None:
            approaches, pool = [], 0
            for side in self._grid.sides[cell]:
                group, room = self.in_reach.get(side.start, 0), self.opposition.limit
                is_bridged = side.needs_ladder and (side.start, cell) in self.opposition.bridges
                if is_bridged:
                    group, room = group & self.opposition.foot, max(1, room - 1)
                elif group and side.needs_ladder:
                    has_ladder = side.start in self.ladder_feet or (side.start, cell) in self._ladders
                    group, room = group & self.opposition.foot if has_ladder else 0, 1
                if group:
                    approaches.append(Approach(side, group, room, self._force(group, room, side.is_wading)))
                    approaches[-1].is_sheltered &= not is_bridged
                    pool |= group
                    if chargers := group & self.opposition.chargers:
                        approaches[-1].charge = self._charge(side, cell, min(room, chargers.bit_count()))
            known = self._exposures[cell] = Exposure(approaches, self._total(pool))
        return known

    def _charge(self, side: Side, cell: int, chargers: int) -> int:
        grid = self._grid
        is_stopped = grid.is_rough(side.start) or side.start in self.opposition.present
        is_stopped = is_stopped or bool(charge.ground_that_stops(grid.ground, grid.hexes[cell]))
        return 0 if is_stopped else 100 * tables.CHARGE_BONUS * chargers

    def _beside(self, cell: int) -> int:
        group = 0
        for other in self._grid.zones[cell]:
            group |= self.in_reach.get(other, 0)
        return group

    def _force(self, group: int, room: int, is_wading: bool) -> int:
        """The attack of the strongest who fit in a hex."""
        force = 0
        while group and room:
            lowest = group & -group
            attack = self.opposition.attacks[lowest.bit_length() - 1]
            force += 100 * (min(attack, tables.STREAM_ATTACK) if is_wading else attack)
            group, room = group ^ lowest, room - 1
        return force

    def _total(self, group: int) -> int:
        total = self._totals.get(group, -1)
        if total < 0:
            total, rest = 0, group
            while rest:
                lowest = rest & -rest
                total += self.strengths[lowest.bit_length() - 1]
                rest ^= lowest
            self._totals[group] = total
        return total


def present_threats(situation: Situation, side: str) -> Threats:
    """What a side threatens while the other stands where it is."""
    troops = [
        unit for unit in situation.battle.army(situation.battle.scenario.enemy(side)) if not unit.is_leader
    ]
    held = [*dict.fromkeys(map(situation.cell, troops))]
    zones = [*dict.fromkeys(situation.cell(unit) for unit in troops if not unit.is_disrupted)]
    return Threats(Opposition(situation, side), held, zones, {})
