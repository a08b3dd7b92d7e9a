"""Plans the moves that gather units around the enemy hexes most worth attacking."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.battle.destinations import Destinations
from game.ai.battle.move_plan import Plan, Stack
from game.ai.battle.siege_work import can_raise
from game.ai.battle.values import MeanResult, expected, repulse_risk
from game.rules.battle import melee_targets, tables
from game.rules.battle.combat_results import Attack
from game.rules.battle.ladders import RaiseLadder
from game.rules.battle.terrain import Crossing
from game.rules.battle.units import Unit
from game.rules.hexes import Hex

SALLY = 350  # the cost of each unit that leaves the walls, or half for one that could not man them
# Weights in choosing who attacks: each point of attack, and a ladder that might be raised elsewhere.
STRENGTH = 100
LADDER_WASTED = 30


class Attacker(NamedTuple):
    unit: Unit
    hex: Hex  # where it attacks from


class PlannedAttack(NamedTuple):
    merit: int
    target: Hex
    attackers: tuple[Attacker, ...] = ()
    column: int = 0


def plan_attacks(plan: Plan, destinations: Destinations | None) -> int:
    """Commit to the best attack, then the best with the troops left, while any pays. Return their merit.

    Without `destinations` it is quicker, and does not mind an attack that leads away from the army's goals.
    """
    battle = plan.battle
    targets = sorted(battle.held(battle.enemy))
    starts = {start for target in targets for start in battle.ground.crossings(target)}
    in_reach: dict[Hex, list[str]] = {}
    for unit in battle.army(plan.side):
        is_able = (
            plan.weights.risks_leaders and not unit.must_survive
            if unit.is_leader
            else unit.attack and not melee_targets.fighter_fault(unit)
        )
        if is_able:
            for hex in plan.routes([unit]).cost:
                if hex in starts and (hex == unit.hex or not (hex.level or unit.fire)):
                    in_reach.setdefault(hex, []).append(unit.id)

    def best(target: Hex) -> PlannedAttack:
        return _AttackBuilder(plan, destinations, target, in_reach).best()

    queue = [(-planned.merit, planned.target) for planned in map(best, targets) if planned.attackers]
    heapify(queue)
    total = 0
    while queue:
        # Earlier attacks may have taken its units, so each is evaluated again when its turn comes.
        planned = best(heappop(queue)[1])
        if queue and planned.attackers and planned.merit < -queue[0][0]:
            heappush(queue, (-planned.merit, planned.target))
        elif planned.attackers:
            _commit(plan, planned)
            total += planned.merit
    return total


class _AttackBuilder:
    """Adds attackers against one hex, most suitable first, and keeps the number with the highest merit."""

    def __init__(
        self, plan: Plan, destinations: Destinations | None, target: Hex, in_reach: dict[Hex, list[str]]
    ) -> None:
        self.plan, self.destinations, self.target = plan, destinations, target
        battle = plan.battle
        self.in_reach = {
            hex: units
            for hex in battle.ground.crossings(target)
            if (units := [battle.state.units[id] for id in in_reach.get(hex, ()) if id not in plan.engaged])
        }
        self.aggression = plan.weights.aggression * plan.weights.bias_percent(target) // 100
        self.attackers: list[Attacker] = []
        self.stacks: dict[Hex, Stack] = {}  # as they would be, where they differ
        self.strength = self.cost = 0
        self._armours: dict[int, int] = {}

    def best(self) -> PlannedAttack:
        best, reached = PlannedAttack(0, self.target), None
        for attacker in self._candidates():
            self._add(attacker)
            # A unit that leaves the odds as they were is not worth evaluating.
            if (column := tables.column(self.strength, self._armour())) in (None, reached):
                continue
            attack, reached = self._attack(), column
            merit = self._merit(attack)
            if merit > best.merit:
                best = PlannedAttack(merit, self.target, tuple(self.attackers), attack.column)
            if attack.column == len(tables.COLUMNS) - 1:
                break
        return best

    def _candidates(self) -> Iterator[Attacker]:
        """Those already in place; then a stack for each hex, the safest hex first; then the leaders."""
        plan = self.plan
        hexes = sorted(self.in_reach, key=self._hex_order)[: None if plan.weights.combines_attacks else 1]
        for hex in hexes:
            here = [unit for unit in self.in_reach[hex] if unit.hex == hex and unit.id not in plan.engaged]
            here.sort(key=lambda unit: -unit.attack)
            yield from (Attacker(unit, hex) for unit in here if self._can_join(unit, hex))
        for wants_leader in (False, True):
            for hex in hexes:
                units = [unit for unit in self.in_reach[hex] if unit.is_leader == wants_leader]
                units.sort(key=self._cost_to_send)
                yield from (Attacker(unit, hex) for unit in units if self._can_join(unit, hex))

    def _hex_order(self, hex: Hex) -> tuple[bool, bool, int]:
        plan = self.plan
        is_wading = plan.battle.ground.terrain.get(hex) == "stream" and not self.target.level
        return is_wading, hex not in plan.ours, plan.exposure(hex).strength

    def _cost_to_send(self, unit: Unit) -> int:
        plan = self.plan
        held = plan.strongpoints[unit.hex].value if unit.hex in plan.strongpoints else 0
        missed = held // len(plan.friends(unit.hex)) + LADDER_WASTED * unit.has_ladder
        return missed - STRENGTH * (unit.attack + unit.grade)

    def _stack(self, hex: Hex) -> Stack:
        return self.stacks[hex] if hex in self.stacks else self.plan.friends(hex)

    def _can_join(self, unit: Unit, hex: Hex) -> bool:
        plan, battle = self.plan, self.plan.battle
        same_hex = []
        for attacker in self.attackers:
            if attacker.unit is unit:
                return False
            if attacker.hex == hex:
                same_hex.append(attacker.unit)
        if unit.hex != hex and (unit.id in plan.settled or not plan.fits((*self._stack(hex), unit))):
            return False
        if unit.is_leader:
            is_led = any(other.is_leader for other in same_hex)
            return bool(same_hex) and not is_led and plan.would_lead(unit, hex, same_hex)
        if battle.ground.crossings(hex)[self.target] is not Crossing.UP:
            return True
        if same_hex or not unit.is_foot or battle.ground.is_blocked(hex, self.target):
            return False
        return bool(battle.ladder(hex, self.target)) or can_raise(plan, unit, hex, self.target)

    def _add(self, attacker: Attacker) -> None:
        unit, hex = attacker
        assessment = self.plan.assessment
        self.attackers.append(attacker)
        placed = replace(unit, hex=hex)
        self.strength += unit.grade or melee_targets.attack_of(self.plan.battle, placed, self.target)
        self.stacks[hex] = self._stack(hex)
        if unit.hex != hex:
            self.stacks[unit.hex] = tuple(other for other in self._stack(unit.hex) if other is not unit)
            self.stacks[hex] += (unit,)
            is_sally = assessment.is_defended(unit.hex) and not assessment.is_defended(hex)
            sally = SALLY if unit.goes_on_walls else SALLY // 2
            self.cost += self.plan.weights.attacker_cost + (sally if is_sally else 0)
            if self.destinations and not unit.is_leader:
                self.cost -= min(0, self.destinations.progress(unit, hex)) // 2

    def _armour(self) -> int:
        """It changes only when an attacker comes by an open side, so it is cached by the number of hexes."""
        hexes = len({attacker.hex for attacker in self.attackers})
        if hexes not in self._armours:
            self._armours[hexes] = self._attack().armour
        return self._armours[hexes]

    def _attack(self) -> Attack:
        troops = [replace(unit, hex=hex) for unit, hex in self.attackers if not unit.is_leader]
        attack = melee_targets.build_attack(self.plan.battle, troops, self.target)
        leaders = [replace(unit, hex=hex) for unit, hex in self.attackers if unit.is_leader]
        return attack._replace(units=(*troops, *leaders), strength=self.strength)

    def _merit(self, attack: Attack) -> int:
        plan = self.plan
        mean = expected(attack)
        merit = plan.assessment.gain(attack) * self.aggression // 100 - repulse_risk(attack) - self.cost
        ours = plan.ours | {attacker.hex for attacker in self.attackers}
        for hex, stack in self.stacks.items():
            before = self._discounted(plan.hex_value(hex, plan.friends(hex)))
            merit += self._value_after(hex, stack, ours, mean) - before
        return merit

    def _discounted(self, value: int) -> int:
        """Discount a negative value: troops who do not attack can avoid some of their danger, but not all."""
        return max(value, value * self.plan.weights.prior_danger // 100)

    def _value_after(self, hex: Hex, stack: Stack, ours: set[Hex], mean: MeanResult) -> int:
        """A hex's mean value after the attack. A silenced target takes no part in the enemy's reply."""
        plan = self.plan
        if hex not in self.in_reach:
            return self._discounted(plan.hex_value(hex, stack))
        failed = plan.hex_value(hex, stack, plan.threats.exposure(hex, ours))
        silenced = plan.threats.occupants.get(self.target, 0)
        won = plan.hex_value(hex, stack, plan.threats.exposure(hex, ours | {self.target}, silenced))
        return (won * mean.silenced + failed * (100 - mean.silenced)) // 100


def _commit(plan: Plan, planned: PlannedAttack) -> None:
    battle, target = plan.battle, planned.target
    odds = tables.COLUMNS[planned.column]
    for unit, hex in planned.attackers:
        is_by_ladder = battle.ground.crossings(hex)[target] is Crossing.UP
        plan.move([unit], hex, _reason(plan, planned, unit, hex))
        plan.engaged.add(unit.id)
        if is_by_ladder and not unit.is_leader and not battle.ladder(hex, target):
            reason = f"Raise a ladder here: the wall above can be stormed at {odds}."
            plan.attempt(RaiseLadder(unit.id, target), [unit], reason)


def _reason(plan: Plan, planned: PlannedAttack, unit: Unit, hex: Hex) -> str:
    battle, assessment, target = plan.battle, plan.assessment, planned.target
    odds, name = tables.COLUMNS[planned.column], battle.troops(target)[0].name
    if unit.is_leader:
        return f"Send {unit.name} to lead the attack on {name}, at {odds}."
    if battle.ground.crossings(hex)[target] is Crossing.UP:
        return f"Go to the wall’s foot, to storm it by ladder at {odds}."
    if target.level:
        return f"Attack the tunnel at {odds}, before the wall is blasted."
    if assessment.is_defended(target):
        return f"Counter-attack the foothold at {odds}, before it grows."
    if assessment.is_defended(unit.hex) and not assessment.is_defended(hex):
        return f"Sally out against {name}: the attack will be at {odds}."
    if battle.ground.crossings(hex)[target] is Crossing.DOWN:
        return f"Man the wall above {name}, to strike down at {odds}."
    return f"Close with {name}: the attack will be at {odds}."
