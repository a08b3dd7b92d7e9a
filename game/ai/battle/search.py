"""Improves an arrangement by local search: building up attacks, and moving units and stacks."""

from game.ai.battle.arrangement import IDLE, Arrangement
from game.ai.battle.grid import Side
from game.ai.battle.values import BEST_COLUMN
from game.rules.battle.tables import CHARGE_BONUS

EXACT_TRIALS = 3  # of the cells that look best for a party
COVERING = 5  # a cell is guessed to save each neighbour a fifth of his danger
ATTACK_POINT = 100  # in choosing who joins an attack
BUSY = 70  # for each point of attack that is taken from another


class Search:
    def __init__(self, arrangement: Arrangement, combines_attacks: bool = True) -> None:
        self.arrangement = arrangement
        self._combines_attacks = combines_attacks
        self._state = arrangement.situation.seed * 31 + arrangement.situation.battle.clock
        self.noise = 0
        in_reach: dict[int, list[int]] = {}
        starts = {side.start for target in arrangement.targets.values() for side in target.sides}
        for unit, choices in enumerate(arrangement.choices):
            for cell in choices.costs if choices.can_fight or choices.unit.is_leader else ():
                if cell in starts:
                    in_reach.setdefault(cell, []).append(unit)
        # For each target, who could attack it and by which side.
        self.attackers: dict[int, list[tuple[int, Side]]] = {}
        for cell, target in arrangement.targets.items():
            able = [
                (unit, side)
                for side in target.sides
                for unit in in_reach.get(side.start, [])
                if self._could_attack(unit, side, cell)
            ]
            if any(not arrangement.grades[unit] for unit, _ in able):
                self.attackers[cell] = able

    def random(self, below: int) -> int:
        """A linear congruential generator, seeded by the game and the turn."""
        self._state = (self._state * 1103515245 + 12345) % 2147483648
        return (self._state >> 8) % below

    def take_up_duties(self) -> None:
        """Send each engine to its work, if room can be made there."""
        arrangement = self.arrangement
        for unit, choices in enumerate(arrangement.choices):
            for cell in arrangement.goals.duties.get(choices.unit.id, {}):
                mark = len(arrangement.journal)
                if cell in choices.costs and cell != arrangement.at[unit] and arrangement.troops[cell]:
                    before = arrangement.value()
                    if self._make_room(unit, cell):
                        arrangement.place(unit, cell)
                    if arrangement.value() <= before:
                        arrangement.undo(mark)

    def build_attacks(self, targets: list[int]) -> None:
        """The attack that gains most for each unit that it takes is built first."""
        arrangement = self.arrangement
        promise: list[tuple[int, int]] = []
        for target in targets:
            mark, before = len(arrangement.journal), arrangement.value()
            self.build_attack(target)
            if changes := len(arrangement.journal) - mark:
                promise.append(((before - arrangement.value()) // (changes + 2), target))
                arrangement.undo(mark)
        for _, target in sorted(promise):
            self.build_attack(target)

    def build_attack(self, cell: int) -> None:
        """Add attackers one by one, the most suitable first, and keep as many as do best."""
        arrangement = self.arrangement
        target = arrangement.targets[cell]
        best, kept = arrangement.value(), len(arrangement.journal)
        queue = sorted(
            [
                (self._cost_to_send(unit, side), number)
                for number, (unit, side) in enumerate(self.attackers[cell])
            ]
        )
        used = [
            side.start
            for side in target.sides
            if any(arrangement.target[unit] == cell for unit in arrangement.members[side.start])
        ]
        sent: list[int] = []
        # Each side that is opened is filled before the next.
        for _, first in queue:
            unit, side = self.attackers[cell][first]
            if (
                unit in sent
                or arrangement.target[unit] == cell
                or (arrangement.grades[unit] and side.start not in used)
            ):
                continue
            if used and side.start not in used and not self._combines_attacks:
                continue
            for _, number in queue:
                unit, other = self.attackers[cell][number]
                if other is not side or unit in sent or not self._send(unit, side, cell):
                    continue
                sent.append(unit)
                used.append(side.start)
                value = arrangement.value()
                if value > best:
                    best, kept = value, len(arrangement.journal)
                if target.column == BEST_COLUMN:
                    break
            if target.column == BEST_COLUMN:
                break
        arrangement.undo(kept)

    def place_units(self, units: list[int]) -> None:
        """Try each stack as a whole, and then each unit. Those in front go first, to make room."""
        arrangement = self.arrangement
        away = arrangement.situation.enemy_distance()
        units = [unit for _, unit in sorted([(away[arrangement.at[unit]], unit) for unit in units])]
        seen: set[int] = set()
        for unit in units:
            cell = arrangement.at[unit]
            if cell not in seen:
                seen.add(cell)
                party = [
                    other for other in arrangement.members[cell] if len(arrangement.choices[other].costs) > 1
                ]
                if len(party) > 1 and self._move(party):
                    seen.add(arrangement.at[party[0]])
        for unit in units:
            if len(arrangement.choices[unit].costs) > 1:
                self._move([unit])

    def _move(self, party: list[int]) -> bool:
        """Guess at every cell that all of a party can reach, and try the best few exactly."""
        arrangement = self.arrangement
        start, code = arrangement.at[party[0]], 0
        best, mark = arrangement.value(), len(arrangement.journal)
        for unit in party:
            code += arrangement.codes[unit]
        is_leader = arrangement.grades[party[0]] > 0 and len(party) == 1
        guesses: list[tuple[int, int]] = []
        for cell, merit in arrangement.choices[party[0]].merits.items():
            if cell == start or (is_leader and not arrangement.troops[cell]):
                continue
            for unit in party[1:]:
                merits = arrangement.choices[unit].merits
                if cell not in merits:
                    break
                merit += merits[cell]
            else:
                stack = arrangement.profile_with(cell, party, code)
                if stack.fits:
                    merit += arrangement.cell_value(cell, stack) - arrangement.cell_values[cell]
                    guesses.append((-merit - self._help_given(cell, is_leader), cell))
        guesses.sort()
        best_cell = -1
        for _, cell in guesses[:EXACT_TRIALS]:
            for unit in party:
                arrangement.place(unit, cell)
            value = arrangement.value()
            if value > best:
                best, best_cell = value, cell
            arrangement.undo(mark)
        for unit in party if best_cell >= 0 else []:
            arrangement.place(unit, best_cell)
        return best_cell >= 0

    def _help_given(self, cell: int, is_leader: bool) -> int:
        """A guess at what a newcomer does for others: a leader for an attack, troops for neighbours."""
        arrangement, total = self.arrangement, 0
        if is_leader:
            return ATTACK_POINT * any(arrangement.target[unit] != IDLE for unit in arrangement.members[cell])
        if not arrangement.troops[cell] and cell in arrangement.threats.in_reach:
            for other in arrangement.grid.zones[cell]:
                if arrangement.troops[other]:
                    total += max(0, arrangement.posts[other] - arrangement.cell_values[other])
        return total // COVERING

    def _could_attack(self, unit: int, side: Side, target: int) -> bool:
        arrangement = self.arrangement
        choices, start, situation = arrangement.choices[unit], side.start, arrangement.situation
        is_manned = target in situation.enemy_stacks
        if choices.unit.is_leader:
            return is_manned
        if side.needs_ladder:
            if (start, target) in situation.ladders:
                return is_manned and choices.unit.is_foot
            return choices.can_raise(start) and (choices.unit.has_ladder or start in situation.fallen_ladders)
        # A unit in an enemy zone must attack a hex whose zone it is in.
        is_exerting = is_manned and any(
            not (enemy.is_disrupted or enemy.is_leader) for enemy in situation.enemy_stacks[target]
        )
        return is_manned and (
            start not in arrangement.zones or (is_exerting and start in arrangement.grid.zones[target])
        )

    def _cost_to_send(self, unit: int, side: Side) -> int:
        arrangement = self.arrangement
        here, merits = arrangement.at[unit], arrangement.choices[unit].merits
        attack = arrangement.grades[unit] or (1 if side.is_wading else arrangement.attacks[unit])
        attack += CHARGE_BONUS * (side.start in arrangement.choices[unit].charges)
        cost = (merits[here] - merits[side.start]) // 2 - ATTACK_POINT * attack
        if arrangement.target[unit] != IDLE:
            cost += BUSY * attack
        if here != side.start:
            cost += arrangement.posts[here] // (2 * len(arrangement.members[here])) + ATTACK_POINT // 2
        if not arrangement.troops[side.start]:
            cost += (
                10 * len(arrangement.threats.exposure(side.start).approaches)
                - arrangement.posts[side.start] // 4
            )
        return cost + (self.random(self.noise) if self.noise else 0)

    def _send(self, unit: int, side: Side, target: int) -> bool:
        """Put a unit into an attack, with any leader who would be left alone, if room can be made."""
        arrangement, cell = self.arrangement, side.start
        here = arrangement.at[unit]
        if arrangement.grades[unit]:
            is_led = any(
                arrangement.grades[other] >= arrangement.grades[unit] for other in arrangement.members[cell]
            )
            if is_led or not any(arrangement.target[other] == target for other in arrangement.members[cell]):
                return False
            arrangement.place(unit, cell)
            return True
        if arrangement.target[unit] == target or not arrangement.can_take(unit, cell, side, target):
            return False
        if here != cell and not self._make_room(unit, cell):
            return False
        arrangement.place(unit, cell, target)
        for leader in [] if arrangement.troops[here] else arrangement.members[here].copy():
            if cell in arrangement.choices[leader].costs:
                arrangement.place(leader, cell)
        return True

    def _make_room(self, unit: int, cell: int) -> bool:
        """Idle troops who are in an attacker's way go to the best cell that has room."""
        arrangement = self.arrangement
        mark = len(arrangement.journal)
        while not arrangement.profile_with(cell, [unit], arrangement.codes[unit]).fits:
            idle = [
                (arrangement.attacks[other], other)
                for other in arrangement.members[cell]
                if arrangement.target[other] == IDLE
                and not arrangement.grades[other]
                and len(arrangement.choices[other].costs) > 1
            ]
            if not (idle and self._step_aside(min(idle)[1])):
                arrangement.undo(mark)
                return False
        return True

    def _step_aside(self, unit: int) -> bool:
        arrangement = self.arrangement
        best, best_cell = 0, -1
        for cell, merit in arrangement.choices[unit].merits.items():
            if cell != arrangement.at[unit]:
                stack = arrangement.profile_with(cell, [unit], arrangement.codes[unit])
                if stack.fits:
                    merit += arrangement.cell_value(cell, stack) - arrangement.cell_values[cell]
                    if best_cell < 0 or merit > best:
                        best, best_cell = merit, cell
        if best_cell >= 0:
            arrangement.place(unit, best_cell)
        return best_cell >= 0
