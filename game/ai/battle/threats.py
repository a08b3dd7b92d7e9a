"""Estimates the heaviest melee and volley that the enemy could bring on each hex next turn."""

from collections.abc import Container
from typing import NamedTuple

from msgspec.structs import replace

from game.rules.battle import fire, melee_targets, movement, tables
from game.rules.battle.line_of_sight import sight, within
from game.rules.battle.position import Battle
from game.rules.battle.terrain import Crossing
from game.rules.battle.units import Unit
from game.rules.hexes import Hex


class Exposure(NamedTuple):
    """The heaviest melee that could fall on a hex, and whether all of it would come against a shelter."""

    strength: int
    is_sheltered: bool


class _Approach(NamedTuple):
    """A hex from which another can be attacked."""

    start: Hex
    in_reach: int
    room: int
    is_wading: bool
    has_shelter: bool


class Threats:
    """Where the enemy can get to, as things stand.

    A group of enemies is a bit mask, the strongest lowest, so that
    "the best three not yet used" takes a few operations.
    """

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._limit = battle.scenario.side(battle.enemy).stack
        ready = [unit for unit in battle.army(battle.enemy) if unit.disrupted_until <= battle.clock]
        ready.sort(key=lambda unit: -unit.attack - unit.grade)
        self._units = {1 << number: unit for number, unit in enumerate(ready)}
        self._leaders = sum(bit for bit, unit in self._units.items() if unit.is_leader)
        self._foot = sum(bit for bit, unit in self._units.items() if unit.is_foot)
        self.occupants: dict[Hex, int] = {}  # the group in each hex now
        self.in_reach: dict[Hex, int] = {}  # the group that could reach each hex
        self.ladder_feet = set(battle.state.fallen_ladders)  # where the enemy could raise a ladder
        self._shooters: dict[Hex, list[Unit]] = {}
        self._fire: dict[Hex, tuple[int, bool]] = {}
        self._approaches_to: dict[Hex, list[_Approach]] = {}
        self._find_reach()

    def exposure(self, hex: Hex, ours: Container[Hex], without: int = 0) -> Exposure:
        """Fill each hex around with the strongest who can reach it, leaving out the group `without`."""
        used, strength, is_sheltered = without, 0, True
        for start, in_reach, room, is_wading, has_shelter in self._approaches(hex):
            if start in ours:
                continue
            group = in_reach & ~used
            troops = group & ~self._leaders
            if not troops:
                continue
            while troops and room:
                bit = troops & -troops
                strength += tables.STREAM_ATTACK if is_wading else self._units[bit].attack
                troops, used, room = troops ^ bit, used | bit, room - 1
            if leaders := group & self._leaders:
                strength += self._units[leaders & -leaders].grade
                used |= leaders & -leaders
            is_sheltered = is_sheltered and has_shelter
        return Exposure(strength, is_sheltered)

    def fire(self, hex: Hex) -> tuple[int, bool]:
        """The heaviest volley that could fall on a hex, and whether it has cover."""
        if hex not in self._shooters:
            return 0, False
        if hex not in self._fire:
            lines = [(unit, sight(self._battle.ground, unit.hex, hex)) for unit in self._shooters[hex]]
            clear = [(unit, line) for unit, line in lines if line.is_clear][: tables.MOST_SHOOTERS]
            self._fire[hex] = sum(unit.fire for unit, _ in clear), all(line.has_cover for _, line in clear)
        return self._fire[hex]

    def _approaches(self, hex: Hex) -> list[_Approach]:
        if hex not in self._approaches_to:
            battle, approaches = self._battle, self._approaches_to.setdefault(hex, [])
            for start in battle.ground.crossings(hex):
                if not (in_reach := self.in_reach.get(start, 0)):
                    continue
                room = self._limit
                if battle.ground.crossings(start)[hex] is Crossing.UP:
                    has_ladder = start in self.ladder_feet or battle.ladder(start, hex)
                    if not has_ladder or battle.ground.is_blocked(start, hex):
                        continue
                    in_reach, room = in_reach & (self._foot | self._leaders), 1
                is_wading = battle.ground.terrain.get(start) == "stream" and not hex.level
                has_shelter = bool(melee_targets.shelter(battle, start, hex))
                approaches.append(_Approach(start, in_reach, room, is_wading, has_shelter))
        return self._approaches_to[hex]

    def _find_reach(self) -> None:
        battle = self._battle
        parties: dict[tuple[Hex, int, bool], list[int]] = {}
        for bit, unit in self._units.items():
            self.occupants[unit.hex] = self.occupants.get(unit.hex, 0) | bit
            if unit.attack:
                parties.setdefault((unit.hex, unit.move, unit.goes_on_walls), []).append(bit)
            if unit.fire and not unit.hex.level:
                for hex in within(unit.hex, fire.fire_range(battle, unit)):
                    self._shooters.setdefault(hex, []).append(unit)
        for (start, move, _), bits in parties.items():
            # Leaders are taken to keep with their troops.
            group = sum(bits) | (self.occupants[start] & self._leaders)
            has_ladder = any(self._units[bit].has_ladder for bit in bits)
            rested = replace(self._units[bits[0]], disrupted_until=0, spent=0, has_moved=False)
            for hex, cost in movement.reach(battle, [rested]).cost.items():
                self.in_reach[hex] = self.in_reach.get(hex, 0) | group
                if has_ladder and cost + tables.RAISE_COST <= move:
                    self.ladder_feet.add(hex)
        # A hex that we leave is open to whoever can come next to it.
        behind = dict.fromkeys(battle.held(battle.state.side), 0)
        for hex in behind:
            for other in battle.ground.zone(hex):
                behind[hex] |= self.in_reach.get(other, 0)
        self.in_reach |= {hex: group for hex, group in behind.items() if group}
        for ladder in battle.state.ladders:
            if ladder.top not in behind and (climbers := self.occupants.get(ladder.foot, 0) & self._foot):
                self.in_reach[ladder.top] = self.in_reach.get(ladder.top, 0) | (climbers & -climbers)
