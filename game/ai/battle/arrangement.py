"""Where each unit is to end the phase and what it is to attack, with a value that is kept up to date.

The value is what the attacks would gain by the exact odds, plus ground held and progress made, less
what the enemy's reply could do. A change costs only the cells around it, so thousands can be tried.
"""

from game.ai.battle.cells import PerCell, per_cell
from game.ai.battle.choices import Choices
from game.ai.battle.goals import Goals
from game.ai.battle.grid import Side
from game.ai.battle.situation import Situation
from game.ai.battle.targets import melee_gains, shots
from game.ai.battle.threats import Threats
from game.ai.battle.values import BEST_COLUMN, SECOND_BLOW, Member, Profile, column_of
from game.frame_gate import give_way
from game.rules.battle import charge, tables, terror
from game.rules.battle.fire import fire_range

IDLE = -1  # the target of a unit that attacks nothing
LONE_LEADER = 600
_BITS_FOR_A_KIND = 5


class Target:
    """An enemy stack or an empty stretch of wall, and the attack that is arranged on it."""

    def __init__(self, situation: Situation, goals: Goals, cell: int) -> None:
        self.sides, self.ladder_value = situation.grid.sides[cell], goals.ladder_tops.get(cell, 0)
        stack = situation.enemy_stacks.get(cell)
        self.profile = situation.values.profile(stack) if stack else None
        self.gains = (
            melee_gains(situation, cell, self.profile, goals.prizes.get(cell, 0)) if self.profile else []
        )
        self.takes_charge = not charge.what_stops(situation.battle, situation.grid.hexes[cell])
        self.column, self.value = -1, 0


class Arrangement:
    def __init__(self, situation: Situation, goals: Goals, choices: list[Choices], threats: Threats) -> None:
        grid, values, weights = situation.grid, situation.values, situation.weights
        self.situation, self.goals, self.choices, self.grid = situation, goals, choices, grid
        self.at = [unit.start for unit in choices]
        self.target = [IDLE] * len(choices)
        self.members: PerCell[list[int]] = per_cell(grid.size, list)
        self.attacks = [unit.unit.attack for unit in choices]
        self.grades = [unit.unit.grade for unit in choices]
        empty_tops = [cell for cell in goals.ladder_tops if not situation.battle.stack(grid.hexes[cell])]
        self.targets = {
            cell: Target(situation, goals, cell) for cell in [*situation.enemy_stacks, *empty_tops]
        }
        self._shots: dict[tuple[int, int, bool], dict[int, int]] = {}
        self.posts = per_cell(grid.size, int)
        for cell, post in goals.posts.items():
            self.posts[cell] = post.value
        self.zones = {grid.cell[hex] for hex in situation.battle.zones(situation.enemy)}
        terrible = terror.terrible(situation.battle, situation.enemy)
        self._dread = {cell for unit in terrible for cell in grid.within(situation.cell(unit), 1)}
        self.caution = weights.caution * goals.caution // 100 if values.replies else 0

        # A stack is known by the sum of its units' codes, so that like stacks share one profile.
        kinds: dict[object, int] = {}
        self._members: list[Member] = []
        self.codes: list[int] = []
        for unit in choices:
            member = values.member(unit.unit, unit.unit.disrupted_until > situation.battle.clock)
            self._members.append(member)
            self.codes.append(
                1
                << _BITS_FOR_A_KIND
                * kinds.setdefault((member.build, member.value, member.is_terrible), len(kinds))
            )
        self._limit = situation.battle.scenario.side(situation.side).stack
        self._profiles: dict[int, Profile] = {}
        self._stack_codes = per_cell(grid.size, int)
        self.troops = per_cell(grid.size, int)  # how many of ours are in each cell
        self.silenced = per_cell(grid.size, int)  # the percentage chance for each of the enemy's
        self.cell_values = per_cell(grid.size, int)
        self._fears: dict[int, int] = {}
        self._effort, self._blocking, self._expected = (
            weights.enemy_effort,
            weights.blocking,
            weights.enemy_strength,
        )
        self._fear_of_fire, self._fire_and_melee = weights.fear_of_fire, weights.fire_and_melee
        self._forced_attack, self._fear_of_oil, self._terror = (
            weights.forced_attack,
            weights.fear_of_oil,
            weights.terror,
        )
        self.threats = threats
        self._stakes = per_cell(grid.size, int)
        self._total = 0
        self._stale_cells: list[int] = []
        self._stale_targets: list[int] = []
        self.journal: list[tuple[int, int, int]] = []  # each change, as the unit and what it had before
        for number, unit in enumerate(choices):
            self._enter(number, unit.start, IDLE)
        self.face(threats)

    def place(self, unit: int, cell: int, target: int = IDLE) -> None:
        self.journal.append((unit, self.at[unit], self.target[unit]))
        self._leave(unit)
        self._enter(unit, cell, target)

    def undo(self, changes: int) -> None:
        """Take back all but the first so many changes."""
        while len(self.journal) > changes:
            unit, cell, target = self.journal.pop()
            self._leave(unit)
            self._enter(unit, cell, target)

    def value(self) -> int:
        while self._stale_targets:
            self._update_target(self._stale_targets.pop())
        while self._stale_cells:
            cell = self._stale_cells.pop()
            value = self.cell_value(cell, self.profile(cell)) if self.members[cell] else 0
            self._total += value - self.cell_values[cell]
            self.cell_values[cell] = value
        return self._total

    def face(self, threats: Threats) -> None:
        """Value everything against other threats."""
        self.threats = threats
        for cell, stake in self.goals.stakes.items():
            at_risk = (
                stake
                if cell in threats.in_reach or (self.troops[cell] and threats.exposure(cell).approaches)
                else 0
            )
            self._total += self._stakes[cell] - at_risk
            self._stakes[cell] = at_risk
        self.refresh()

    def aim_archers(self) -> None:
        """Value each archer's cells by the shots from them, knowing whom our melee may disrupt."""
        situation, old = self.situation, self._shots
        self.value()
        disruption = per_cell(self.grid.size, int)
        for cell, target in self.targets.items():
            if target.profile is not None and target.column >= 0:
                disruption[cell] = self.silenced[cell] - target.profile.cleared[target.column]
        self._shots = {}
        for number, choices in enumerate(self.choices):
            unit = choices.unit
            if unit.is_archer and situation.values.turns_left:
                key = unit.fire, fire_range(situation.battle, unit), "high-ground" in unit.abilities
                if key not in self._shots:
                    self._shots[key] = shots(situation, key[0], key[1], key[2], disruption)
                before, after, merits = old.get(key, {}), self._shots[key], choices.merits
                self._total -= merits[self.at[number]]
                for cell in merits:
                    merits[cell] += after.get(cell, 0) - before.get(cell, 0)
                self._total += merits[self.at[number]]

    def refresh(self) -> None:
        for cell in self.at:
            self._touch(cell)

    def threats_now(self) -> Threats:
        """What the enemy could do against the units as they are arranged."""
        self.value()
        clock, held, zones = self.situation.battle.clock, [], []
        for number, cell in enumerate(self.at):
            if not self.grades[number]:
                if cell not in held:
                    held.append(cell)
                if cell not in zones and self.choices[number].unit.disrupted_until <= clock:
                    zones.append(cell)
        silenced = {cell: self.silenced[cell] for cell in self.targets if self.silenced[cell]}
        return Threats(self.threats.opposition, held, zones, silenced)

    def profile(self, cell: int) -> Profile:
        return self.profile_with(cell, [], 0)

    def profile_with(self, cell: int, party: list[int], code: int) -> Profile:
        """The stack in a cell, if some other units joined it. `code` is the sum of theirs."""
        code += self._stack_codes[cell]
        profile = self._profiles.get(code)
        if profile is None:
            profile = self._profiles[code] = Profile(
                [self._members[unit] for unit in self.members[cell] + party], self._limit
            )
        return profile

    def cell_value(self, cell: int, stack: Profile, fears_melee: bool = True) -> int:
        """The value of ending the turn with a stack in a cell: its post, less the harm that it risks."""
        give_way()
        if not stack.troops:
            return -LONE_LEADER
        held = self.posts[cell] + self._stakes[cell]
        if not self.caution:
            return held
        threats = self.threats
        exposure = threats.exposure(cell)
        strength, open_strength, pool = 0, 0, exposure.pool
        for approach in exposure.approaches:
            start = approach.start
            if self.troops[start]:
                continue
            force = approach.force
            if approach.charge and not stack.is_braced:
                force, pool = force + approach.charge, pool + approach.charge
            if start in self.targets:
                # A stack that we silence cannot attack, and may be in the way of others.
                silenced = self.silenced[start]
                force = force * (10_000 - silenced * self._blocking) // 10_000
                pool += threats.opposition.present.get(start, 0) * (threats.silenced.get(start, 0) - silenced)
            strength += force
            if not approach.is_sheltered:
                open_strength += force
        harm = lost = ratio = 0
        if strength and pool > 0 and fears_melee:
            armour = stack.armour if open_strength else stack.armour + stack.troops
            ratio = min(strength, pool) * self._expected // (100 * armour)
            if ratio >= 50:
                if stack.is_terrible:
                    ratio = max(50, ratio - self._terror)
                column, beyond = min(ratio // 100, BEST_COLUMN), ratio % 100
                harm, lost = self._worst(stack, column, armour), stack.hex_lost[column]
                if 0 < column < BEST_COLUMN:
                    harm += (self._worst(stack, column + 1, armour) - harm) * beyond // 100
                    lost += (stack.hex_lost[column + 1] - lost) * beyond // 100
        volley = threats.opposition.volleys.get(cell)
        if volley is not None and (column := column_of(volley[0], stack.best_armour + volley[1])) >= 0:
            harm += stack.fire[column] * self._fear_of_fire // 100
            if ratio >= 50:
                chance = stack.silenced_by_fire[column] * SECOND_BLOW[min(ratio // 100, BEST_COLUMN)]
                softened = min(100, chance * self._fire_and_melee // 10_000)
                harm += max(0, stack.value - harm) * softened // 100
                lost += (100 - lost) * softened // 100
        if cell in threats.opposition.under_oil:
            harm += stack.fire[tables.OIL_COLUMN] * self._fear_of_oil // 100
        if not harm:
            return held * (100 - lost) // 100
        return held * (100 - lost) // 100 - harm * self._fear(cell) * self.caution // 10_000

    def loss(self, cell: int, stack: Profile, column: int) -> int:
        """What an enemy melee at some odds would cost us."""
        held = self.posts[cell] + self._stakes[cell]
        return (
            held * stack.hex_lost[column] // 100
            + stack.melee[column] * self._fear(cell) * self.caution // 10_000
        )

    def danger(self) -> int:
        """What the enemy's melee takes off the value."""
        self.value()
        total = 0
        for cell in {cell for cell in self.at if self.troops[cell]}:
            total += self.cell_value(cell, self.profile(cell), False) - self.cell_values[cell]
        return total

    def can_take(self, unit: int, cell: int, side: Side, target: int) -> bool:
        """Whether the ladder that an attack needs, if any, is there and free."""
        if not side.needs_ladder or (cell, target) in self.situation.bridges:
            return True
        ladders, borrowed = self.situation.ladders, 0
        for other in self.members[cell]:
            aim = self.target[other]
            if other != unit and aim != IDLE:
                if aim == target:
                    return False
                borrowed += (cell, aim) not in ladders and not self.choices[other].unit.has_ladder
        if (cell, target) in ladders or self.choices[unit].unit.has_ladder:
            return True
        return borrowed < self.situation.fallen_ladders.count(cell)

    def _worst(self, stack: Profile, best_column: int, armour: int) -> int:
        """The enemy picks the odds that gain him most for the strength that they take."""
        worst, effort = 0, self._effort * armour
        for column in range(best_column + 1):
            worst = max(worst, stack.melee[column] - (effort * column if column else effort // 2))
        return worst

    def _fear(self, cell: int) -> int:
        """A percentage. An enemy is slow to attack where he would be struck back by greater numbers."""
        if cell not in self._fears:
            situation = self.situation
            ours, theirs = situation.our_presence.get(cell, 0), situation.their_presence.get(cell, 0)
            fear = max(10, 100 + situation.weights.support * (theirs - ours) // (theirs + ours + 1))
            # Numbers count for little against the walls, and one who gives those up is no safer.
            is_line = self.posts[cell] and situation.is_held(cell)
            self._fears[cell] = min(fear, situation.weights.fear_on_walls) if is_line else fear
        return self._fears[cell]

    def _enter(self, unit: int, cell: int, target: int) -> None:
        self.at[unit], self.target[unit] = cell, target
        self.members[cell].append(unit)
        self._count(unit, cell, 1)

    def _leave(self, unit: int) -> None:
        cell = self.at[unit]
        self._count(unit, cell, -1)
        self.members[cell].remove(unit)

    def _count(self, unit: int, cell: int, sign: int) -> None:
        self._total += sign * self.choices[unit].merits[cell]
        self._stack_codes[cell] += sign * self.codes[unit]
        self._touch(cell)
        for other in self.members[cell]:
            target = self.target[other]
            if target != IDLE and target not in self._stale_targets:
                self._stale_targets.append(target)
        if not self.grades[unit]:
            if self.target[unit] == IDLE and cell in self.zones and self.choices[unit].can_fight:
                self._total -= sign * self._forced_attack
            self.troops[cell] += sign
            if self.troops[cell] == (sign > 0):
                self._touch_around(cell)

    def _touch(self, cell: int) -> None:
        if cell not in self._stale_cells:
            self._stale_cells.append(cell)

    def _touch_around(self, cell: int) -> None:
        for side in self.grid.sides[cell]:
            if self.troops[side.start]:
                self._touch(side.start)

    def _update_target(self, cell: int) -> None:
        target = self.targets[cell]
        strength = raised = 0
        is_open = is_daunted = False
        for side in target.sides:
            if not self.troops[side.start]:
                continue
            attack, grade, first = 0, 0, len(self.at)
            for unit in self.members[side.start]:
                grade = max(grade, self.grades[unit])
                if self.target[unit] != IDLE:
                    first = min(first, unit)
                if self.target[unit] == cell:
                    attack += tables.STREAM_ATTACK if side.is_wading else self.attacks[unit]
                    if target.takes_charge and side.start in self.choices[unit].charges:
                        attack += tables.CHARGE_BONUS
            if attack:
                # A leader joins only one attack from his hex.
                strength += attack + (grade if self.target[first] == cell else 0)
                is_open = is_open or not side.is_sheltered or (side.start, cell) in self.situation.bridges
                is_daunted = is_daunted or (not grade and side.start in self._dread)
                raised += side.needs_ladder and (side.start, cell) not in self.situation.ladders
        value, silenced, profile = target.ladder_value * (raised + min(1, raised)) // 2, 0, target.profile
        target.column = -1
        if profile is not None and strength:
            column = column_of(strength, profile.armour + (0 if is_open else profile.troops))
            column = target.column = column - (is_daunted and column > 0)
            if column >= 0:
                value += target.gains[column]
                silenced = profile.silenced[column]
        self._total += value - target.value
        target.value = value
        if silenced != self.silenced[cell]:
            self.silenced[cell] = silenced
            self._touch_around(cell)
