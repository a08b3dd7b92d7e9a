"""Gathering troops around the enemy hexes that are best worth attacking."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.battle.destinations import Destinations
from game.ai.battle.move_plan import Plan, Stack
from game.ai.battle.siege_work import can_raise
from game.ai.battle.values import Prospect, expected, repulse_risk
from game.rules.battle import melee_targets, tables
from game.rules.battle.actions import RaiseLadder
from game.rules.battle.combat_results import Attack
from game.rules.battle.terrain import Crossing
from game.rules.battle.units import Unit
from game.rules.hexes import Hex

SALLY = 350  # for each unit that leaves the walls, and half for one that could not man them
# In choosing who goes: each point of attack, and a ladder that might be raised elsewhere.
STRENGTH = 100
LADDER_WASTED = 30


class Role(NamedTuple):
    unit: Unit
    hex: Hex  # where it attacks from


class Strike(NamedTuple):
    merit: int
    target: Hex
    roles: tuple[Role, ...] = ()
    column: int = 0


def mount_strikes(plan: Plan, courses: Destinations | None) -> int:
    """Commit to the best attack, then the best with the troops left, while any pays. Return their merit.

    Without `courses` it is quicker, and does not mind an attack that leads away from the army's goals.
    """
    battle = plan.battle
    targets = sorted(battle.held(battle.enemy))
    starts = {start for target in targets for start in battle.ground.crossings(target)}
    comers: dict[Hex, list[str]] = {}
    for unit in battle.army(plan.side):
        is_able = (
            plan.doctrine.risks_leaders
            if unit.is_leader
            else unit.attack and not melee_targets.fighter_fault(unit)
        )
        if is_able:
            for hex in plan.routes([unit]).cost:
                if hex in starts and (hex == unit.hex or not (hex.level or unit.fire)):
                    comers.setdefault(hex, []).append(unit.id)

    def best(target: Hex) -> Strike:
        return _Muster(plan, courses, target, comers).best()

    queue = [(-strike.merit, strike.target) for strike in map(best, targets) if strike.roles]
    heapify(queue)
    total = 0
    while queue:
        # Earlier strikes may have taken its troops, so each is weighed again when its turn comes.
        strike = best(heappop(queue)[1])
        if queue and strike.roles and strike.merit < -queue[0][0]:
            heappush(queue, (-strike.merit, strike.target))
        elif strike.roles:
            _commit(plan, strike)
            total += strike.merit
    return total


class _Muster:
    """Adds attackers against one hex, likeliest first, and keeps the number that pays best."""

    def __init__(
        self, plan: Plan, courses: Destinations | None, target: Hex, comers: dict[Hex, list[str]]
    ) -> None:
        self.plan, self.courses, self.target = plan, courses, target
        battle = plan.battle
        self.comers = {
            hex: units
            for hex in battle.ground.crossings(target)
            if (units := [battle.state.units[id] for id in comers.get(hex, ()) if id not in plan.engaged])
        }
        self.zeal = plan.doctrine.zeal * plan.doctrine.favour(target) // 100
        self.roles: list[Role] = []
        self.stacks: dict[Hex, Stack] = {}  # as they would be, where they differ
        self.strength = self.cost = 0
        self._armours: dict[int, int] = {}

    def best(self) -> Strike:
        best, reached = Strike(0, self.target), None
        for role in self._candidates():
            self._add(role)
            # A unit that leaves the odds as they were is not worth weighing.
            if (column := tables.column(self.strength, self._armour())) in (None, reached):
                continue
            attack, reached = self._attack(), column
            merit = self._merit(attack)
            if merit > best.merit:
                best = Strike(merit, self.target, tuple(self.roles), attack.column)
            if attack.column == len(tables.COLUMNS) - 1:
                break
        return best

    def _candidates(self) -> Iterator[Role]:
        """Those already in place; then a stack for each hex, the safest hex first; then the leaders."""
        plan = self.plan
        hexes = sorted(self.comers, key=self._order)[: None if plan.doctrine.combines else 1]
        for hex in hexes:
            here = [unit for unit in self.comers[hex] if unit.hex == hex and unit.id not in plan.engaged]
            here.sort(key=lambda unit: -unit.attack)
            yield from (Role(unit, hex) for unit in here if self._can_join(unit, hex))
        for wants_leader in (False, True):
            for hex in hexes:
                units = [unit for unit in self.comers[hex] if unit.is_leader == wants_leader]
                units.sort(key=self._reluctance)
                yield from (Role(unit, hex) for unit in units if self._can_join(unit, hex))

    def _order(self, hex: Hex) -> tuple[bool, bool, int]:
        plan = self.plan
        is_wading = plan.battle.ground.terrain.get(hex) == "stream" and not self.target.level
        return is_wading, hex not in plan.ours, plan.exposure(hex).strength

    def _reluctance(self, unit: Unit) -> int:
        plan = self.plan
        post = plan.posts[unit.hex].value if unit.hex in plan.posts else 0
        missed = post // len(plan.friends(unit.hex)) + LADDER_WASTED * unit.has_ladder
        return missed - STRENGTH * (unit.attack + unit.grade)

    def _stack(self, hex: Hex) -> Stack:
        return self.stacks[hex] if hex in self.stacks else self.plan.friends(hex)

    def _can_join(self, unit: Unit, hex: Hex) -> bool:
        plan, battle = self.plan, self.plan.battle
        fellows = []
        for role in self.roles:
            if role.unit is unit:
                return False
            if role.hex == hex:
                fellows.append(role.unit)
        if unit.hex != hex and (unit.id in plan.settled or not plan.fits((*self._stack(hex), unit))):
            return False
        if unit.is_leader:
            is_led = any(it.is_leader for it in fellows)
            return bool(fellows) and not is_led and plan.would_lead(unit, hex, fellows)
        if battle.ground.crossings(hex)[self.target] is not Crossing.UP:
            return True
        if fellows or not unit.is_foot or battle.ground.is_blocked(hex, self.target):
            return False
        return bool(battle.ladder(hex, self.target)) or can_raise(plan, unit, hex, self.target)

    def _add(self, role: Role) -> None:
        unit, hex = role
        situation = self.plan.situation
        self.roles.append(role)
        self.strength += unit.grade or melee_targets.attack_of(
            self.plan.battle, replace(unit, hex=hex), self.target
        )
        self.stacks[hex] = self._stack(hex)
        if unit.hex != hex:
            self.stacks[unit.hex] = tuple(it for it in self._stack(unit.hex) if it is not unit)
            self.stacks[hex] += (unit,)
            is_sally = situation.is_home(unit.hex) and not situation.is_home(hex)
            self.cost += self.plan.doctrine.thrift + SALLY * is_sally // (1 if unit.goes_on_walls else 2)
            if self.courses and not unit.is_leader:
                self.cost -= min(0, self.courses.progress(unit, hex)) // 2

    def _armour(self) -> int:
        """It changes only when an attacker comes by an open side, so it is reckoned once for each hex."""
        hexes = len({role.hex for role in self.roles})
        if hexes not in self._armours:
            self._armours[hexes] = self._attack().armour
        return self._armours[hexes]

    def _attack(self) -> Attack:
        troops = [replace(unit, hex=hex) for unit, hex in self.roles if not unit.is_leader]
        attack = melee_targets.reckon(self.plan.battle, troops, self.target)
        leaders = [replace(unit, hex=hex) for unit, hex in self.roles if unit.is_leader]
        return attack._replace(units=(*troops, *leaders), strength=self.strength)

    def _merit(self, attack: Attack) -> int:
        plan = self.plan
        hope = expected(attack)
        merit = plan.situation.gain(attack) * self.zeal // 100 - repulse_risk(attack) - self.cost
        ours = plan.ours | {role.hex for role in self.roles}
        for hex, stack in self.stacks.items():
            before = self._with_nerve(plan.standing(hex, plan.friends(hex)))
            merit += self._standing_after(hex, stack, ours, hope) - before
        return merit

    def _with_nerve(self, standing: int) -> int:
        """Troops who do not attack can dodge some of their danger, but not all."""
        return max(standing, standing * self.plan.doctrine.nerve // 100)

    def _standing_after(self, hex: Hex, stack: Stack, ours: set[Hex], hope: Prospect) -> int:
        """A target that is silenced takes no part in the enemy's reply."""
        plan = self.plan
        if hex not in self.comers:
            return self._with_nerve(plan.standing(hex, stack))
        failed = plan.standing(hex, stack, plan.threats.exposure(hex, ours))
        silenced = plan.threats.standing.get(self.target, 0)
        won = plan.standing(hex, stack, plan.threats.exposure(hex, ours | {self.target}, silenced))
        return (won * hope.silenced + failed * (100 - hope.silenced)) // 100


def _commit(plan: Plan, strike: Strike) -> None:
    battle, target = plan.battle, strike.target
    odds = tables.COLUMNS[strike.column]
    for unit, hex in strike.roles:
        is_escalade = battle.ground.crossings(hex)[target] is Crossing.UP
        plan.move([unit], hex, _reason(plan, strike, unit, hex))
        plan.engaged.add(unit.id)
        if is_escalade and not unit.is_leader and not battle.ladder(hex, target):
            reason = f"Raise a ladder here: the wall above can be stormed at {odds}."
            plan.attempt(RaiseLadder(unit.id, target), [unit], reason)


def _reason(plan: Plan, strike: Strike, unit: Unit, hex: Hex) -> str:
    battle, situation, target = plan.battle, plan.situation, strike.target
    odds, name = tables.COLUMNS[strike.column], battle.troops(target)[0].name
    if unit.is_leader:
        return f"Send {unit.name} to lead the attack on {name}, at {odds}."
    if battle.ground.crossings(hex)[target] is Crossing.UP:
        return f"Go to the wall’s foot, to storm it by ladder at {odds}."
    if target.level:
        return f"Attack the tunnel at {odds}, before the wall is blasted."
    if situation.is_home(target):
        return f"Counter-attack the foothold at {odds}, before it grows."
    if situation.is_home(unit.hex) and not situation.is_home(hex):
        return f"Sally out against {name}: the attack will be at {odds}."
    if battle.ground.crossings(hex)[target] is Crossing.DOWN:
        return f"Man the wall above {name}, to strike down at {odds}."
    return f"Close with {name}: the attack will be at {odds}."
