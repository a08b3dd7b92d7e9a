"""Gives each unit a destination: the army's goals, or an empty strongpoint of its own."""

from game.ai.battle import distances
from game.ai.battle.army_split import assign_wards
from game.ai.battle.distances import UNREACHABLE, DistanceField
from game.ai.battle.move_plan import Plan
from game.rules.battle.units import Unit
from game.rules.hexes import Hex, distance

# Pull: the value of one movement point of progress, for each unit.
PRESSING_PULL = 45
HOLDING_PULL = 20
URGENT_PULL = 70
HASTE = 8  # the pull of a side that is behind grows by this percentage each turn
# In movement points: how near is near enough to support a strongpoint, or to wait for a gate to open.
SUPPORT_WITHIN = 2
WAIT_WITHIN = 2
# Movement points added to the true distance of a goal, to make it less attractive.
NEED_PER_STEP = 100
LEAST_NEED = 10
FALLBACK = 6
PER_OPEN_SIDE = 3
OTHER_WARD = 25
LOW_PRIORITY = 40
# A unit is detached to a strongpoint that is worth this much, within this many turns' march.
DETACH_VALUE = 240
DETACH_TURNS = 3


class Destinations:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        assessment = plan.assessment
        self._goals = assessment.goals() if assessment.is_pressing else self._holding_goals()
        self._wards = assign_wards(assessment) if assessment.is_pressing else {}
        self._fields: dict[tuple[bool, bool, Hex | None], DistanceField] = {}
        self._detached: dict[str, tuple[DistanceField, str]] = {}
        pull = PRESSING_PULL if assessment.is_pressing else HOLDING_PULL
        haste = 100 + HASTE * plan.battle.state.turn * (assessment.is_pressing and assessment.lead <= 0)
        self._pull = pull * plan.weights.goal_pull * haste // 10_000

    def field(self, unit: Unit) -> DistanceField:
        if unit.id in self._detached:
            return self._detached[unit.id][0]
        is_storming = unit.is_foot and not self._plan.assessment.is_inside(unit.hex)
        ward = self._wards.get(unit.id) if is_storming else None
        kind = (unit.goes_on_walls, unit.has_ladder, ward)
        if kind not in self._fields:
            self._fields[kind] = self._make_field(*kind)
        return self._fields[kind]

    def pull(self, unit: Unit) -> int:
        is_urgent = unit.id in self._detached or self._plan.assessment.is_given_up(unit.hex)
        return URGENT_PULL if is_urgent else self._pull

    def progress(self, unit: Unit, to: Hex) -> int:
        field = self.field(unit)
        here = field.get(unit.hex, UNREACHABLE)
        return self.pull(unit) * (here - field.get(to, here)) if here < UNREACHABLE else 0

    def reason(self, unit: Unit) -> str:
        assessment = self._plan.assessment
        if unit.id in self._detached:
            return self._detached[unit.id][1]
        if assessment.is_given_up(unit.hex):
            return "Fall back towards ground that can still be held."
        if not assessment.is_pressing:
            return "Close up behind the place where the enemy presses hardest."
        if unit.has_ladder and not assessment.is_inside(unit.hex):
            return "Bring the ladders up towards the weakest stretch of wall."
        if not assessment.objectives_to_win:
            return "Close with the enemy: every objective is won."
        nearest = min(assessment.objectives_to_win, key=lambda objective: distance(unit.hex, objective.hex))
        return f"Press on towards {nearest.name}."

    def detach_units(self) -> None:
        """Detach the nearest spare unit to each valuable strongpoint that is empty."""
        plan, battle = self._plan, self._plan.battle
        gates = distances.own_gates(battle, plan.side)
        turns = min(DETACH_TURNS, plan.assessment.turns_left + 1)
        spare = [unit for unit in plan.free() if unit.attack and not unit.fire]
        for hex, strongpoint in sorted(plan.strongpoints.items(), key=lambda entry: -entry[1].value):
            if strongpoint.value < DETACH_VALUE or battle.troops(hex) or self._is_hopeless(hex):
                continue
            candidates = []
            for unit in spare:
                if self._is_needed(unit, strongpoint.value):
                    continue
                field = distances.walk_to(battle.ground, hex, gates, unit.goes_on_walls)
                if (away := field.get(unit.hex, UNREACHABLE)) <= turns * unit.move:
                    candidates.append((100 * away // unit.move, unit, field))
            if candidates:
                _, unit, field = min(candidates, key=lambda candidate: candidate[0])
                spare.remove(unit)
                self._detached[unit.id] = field, strongpoint.reason

    def _is_needed(self, unit: Unit, elsewhere: int) -> bool:
        here, troops = self._plan.strongpoints.get(unit.hex), self._plan.battle.troops(unit.hex)
        return here is not None and 2 * here.value > elsewhere * len(troops)

    def _is_hopeless(self, hex: Hex) -> bool:
        """An objective in the enemy's midst is work for the army, and not for one unit."""
        assessment = self._plan.assessment
        objective = assessment.objectives.get(hex)
        if objective is None or assessment.is_ours(objective) or assessment.is_defended(hex):
            return False
        return assessment.distance_of_enemy(hex) <= SUPPORT_WITHIN

    def _holding_goals(self) -> dict[Hex, int]:
        """A holding army's goals: strongpoints in danger, enemy footholds, and last its objectives."""
        plan, assessment = self._plan, self._plan.assessment
        goals = {hex: cost + LOW_PRIORITY for hex, cost in assessment.goals().items()}
        for hex, objective in assessment.objectives.items():
            if assessment.is_ours(objective):
                goals[hex] = self._fallback_cost(hex) - objective.points // 3
        for hex, strongpoint in plan.strongpoints.items():
            if assessment.is_defended(hex):
                shortfall = strongpoint.value - plan.hex_value(hex, plan.friends(hex))
                goals[hex] = max(0, LEAST_NEED - shortfall // NEED_PER_STEP)
        for hex in sorted(plan.battle.held(plan.battle.enemy)):
            if assessment.is_defended(hex):
                goals[hex] = 0
        return goals

    def _fallback_cost(self, hex: Hex) -> int:
        """An objective's starting cost: lowest if narrow for a beaten garrison, or threatened for others."""
        assessment = self._plan.assessment
        if assessment.is_defended(hex):
            return LOW_PRIORITY
        if assessment.is_given_up(hex):
            return FALLBACK + PER_OPEN_SIDE * assessment.open_sides(hex)
        return assessment.distance_of_enemy(hex)

    def _make_field(self, on_foot: bool, has_ladder: bool, ward: Hex | None) -> DistanceField:
        assessment, goals = self._plan.assessment, self._goals
        if not assessment.is_pressing:
            field = assessment.field_to(goals, on_foot=on_foot, has_ladder=has_ladder)
            floor = min(goals.values(), default=0) + SUPPORT_WITHIN
            return {hex: max(cost, floor) for hex, cost in field.items()}
        if ward:
            ward_of = assessment.fortress.ward
            goals = {hex: cost + OTHER_WARD * (ward_of.get(hex) != ward) for hex, cost in goals.items()}
        if on_foot or assessment.is_garrison:
            return assessment.field_to(goals, on_foot=on_foot, has_ladder=has_ladder)
        # Horses and monsters with no way in wait near a gate.
        gates = {gate.outer: LOW_PRIORITY for gate in assessment.battle.state.gates if gate.points}
        targets = {hex: cost for hex, cost in goals.items() if hex in assessment.objectives} or goals
        field = assessment.field_to(gates | targets, on_foot=False, has_ladder=False)
        near = range(LOW_PRIORITY, LOW_PRIORITY + WAIT_WITHIN)
        return {hex: near.stop if cost in near else cost for hex, cost in field.items()}
