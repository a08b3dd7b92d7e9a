"""Where each unit is bound: with the army towards its goals, or on an errand of its own."""

from game.ai.battle import distances
from game.ai.battle.army_split import wings
from game.ai.battle.distances import NO_WAY, Field
from game.ai.battle.move_plan import Plan
from game.rules.battle.units import Unit
from game.rules.hexes import Hex, distance

# The value of a movement point's progress, for each unit.
PRESSING_PULL = 45
HOLDING_PULL = 20
URGENT_PULL = 70
HASTE = 8  # the pull of a side that is behind grows by this percentage each turn
# As movement points: how near is near enough for those who support a post, or wait for a gate to open.
SUPPORT_WITHIN = 2
WAIT_WITHIN = 2
# How far off the goals of an army seem, in movement points added to the true distance.
NEED_PER_STEP = 100
FAINTEST_NEED = 10
REFUGE = 6
PER_OPEN_SIDE = 3
OTHER_WING = 25
AFTERTHOUGHT = 40
# An errand is for a post worth this much, within this many turns' march.
ERRAND_WORTH = 240
ERRAND_TURNS = 3


class Destinations:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        situation = plan.situation
        self._goals = situation.aims() if situation.is_pressing else self._needs()
        self._wings = wings(situation) if situation.is_pressing else {}
        self._fields: dict[tuple[bool, bool, Hex | None], Field] = {}
        self._errands: dict[str, tuple[Field, str]] = {}
        pull = PRESSING_PULL if situation.is_pressing else HOLDING_PULL
        haste = 100 + HASTE * plan.battle.state.turn * (situation.is_pressing and situation.lead <= 0)
        self._pull = pull * plan.doctrine.drive * haste // 10_000

    def field(self, unit: Unit) -> Field:
        if unit.id in self._errands:
            return self._errands[unit.id][0]
        wing = (
            None if self._plan.situation.is_within(unit.hex) or not unit.is_foot else self._wings.get(unit.id)
        )
        kind = (unit.goes_on_walls, unit.has_ladder, wing)
        if kind not in self._fields:
            self._fields[kind] = self._survey(*kind)
        return self._fields[kind]

    def pull(self, unit: Unit) -> int:
        is_urgent = unit.id in self._errands or self._plan.situation.is_given_up(unit.hex)
        return URGENT_PULL if is_urgent else self._pull

    def progress(self, unit: Unit, to: Hex) -> int:
        field = self.field(unit)
        here = field.get(unit.hex, NO_WAY)
        return self.pull(unit) * (here - field.get(to, here)) if here < NO_WAY else 0

    def reason(self, unit: Unit) -> str:
        situation = self._plan.situation
        if unit.id in self._errands:
            return self._errands[unit.id][1]
        if situation.is_given_up(unit.hex):
            return "Fall back towards ground that can still be held."
        if not situation.is_pressing:
            return "Close up behind the place where the enemy presses hardest."
        if unit.has_ladder and not situation.is_within(unit.hex):
            return "Bring the ladders up towards the weakest stretch of wall."
        aims = [it for it in situation.objectives.values() if not situation.is_ours(it)]
        if not aims:
            return "Close with the enemy: every objective is won."
        return f"Press on towards {min(aims, key=lambda it: distance(unit.hex, it.hex)).name}."

    def send_errands(self) -> None:
        """Send the nearest spare unit to each good post that is empty, however many turns away."""
        plan, battle = self._plan, self._plan.battle
        gates = distances.own_gates(battle, plan.side)
        turns = min(ERRAND_TURNS, plan.situation.turns_left + 1)
        spare = [unit for unit in plan.free() if unit.attack and not unit.fire]
        for hex, post in sorted(plan.posts.items(), key=lambda it: -it[1].value):
            if post.value < ERRAND_WORTH or battle.troops(hex) or self._is_hopeless(hex):
                continue
            offers = []
            for unit in spare:
                if self._is_needed(unit, post.value):
                    continue
                field = distances.walk_to(battle.ground, hex, gates, unit.goes_on_walls)
                if (away := field.get(unit.hex, NO_WAY)) <= turns * unit.move:
                    offers.append((100 * away // unit.move, unit, field))
            if offers:
                _, unit, field = min(offers, key=lambda offer: offer[0])
                spare.remove(unit)
                self._errands[unit.id] = field, post.reason

    def _is_needed(self, unit: Unit, elsewhere: int) -> bool:
        post = self._plan.posts.get(unit.hex)
        return post is not None and 2 * post.value > elsewhere * len(self._plan.battle.troops(unit.hex))

    def _is_hopeless(self, hex: Hex) -> bool:
        """An objective in the enemy's midst is work for the army, and not for one unit."""
        situation = self._plan.situation
        objective = situation.objectives.get(hex)
        if objective is None or situation.is_ours(objective) or situation.is_home(hex):
            return False
        return situation.distance_of_enemy(hex) <= SUPPORT_WITHIN

    def _needs(self) -> dict[Hex, int]:
        """Where a holding army is wanted: at posts in danger, at footholds, and last at its refuges."""
        plan, situation = self._plan, self._plan.situation
        needs = {hex: cost + AFTERTHOUGHT for hex, cost in situation.aims().items()}
        for hex, objective in situation.objectives.items():
            if situation.is_ours(objective):
                needs[hex] = self._refuge(hex) - objective.points // 3
        for hex, post in plan.posts.items():
            if situation.is_home(hex):
                wanting = post.value - plan.standing(hex, plan.friends(hex))
                needs[hex] = max(0, FAINTEST_NEED - wanting // NEED_PER_STEP)
        for hex in sorted(plan.battle.held(plan.battle.enemy)):
            if situation.is_home(hex):
                needs[hex] = 0
        return needs

    def _refuge(self, hex: Hex) -> int:
        """A beaten garrison makes for the narrowest place; an army in the field, for the most threatened."""
        situation = self._plan.situation
        if situation.is_home(hex):
            return AFTERTHOUGHT
        if situation.is_given_up(hex):
            return REFUGE + PER_OPEN_SIDE * situation.open_sides(hex)
        return situation.distance_of_enemy(hex)

    def _survey(self, on_foot: bool, has_ladder: bool, wing: Hex | None) -> Field:
        situation, goals = self._plan.situation, self._goals
        if not situation.is_pressing:
            field = situation.way(goals, on_foot=on_foot, has_ladder=has_ladder)
            floor = min(goals.values(), default=0) + SUPPORT_WITHIN
            return {hex: max(cost, floor) for hex, cost in field.items()}
        if wing:
            ward = situation.fortress.ward
            goals = {hex: cost + OTHER_WING * (ward.get(hex) != wing) for hex, cost in goals.items()}
        if on_foot or situation.is_garrison:
            return situation.way(goals, on_foot=on_foot, has_ladder=has_ladder)
        # Horses and monsters with no way in wait near a gate.
        gates = {gate.outer: AFTERTHOUGHT for gate in situation.battle.state.gates if gate.points}
        prizes = {hex: cost for hex, cost in goals.items() if hex in situation.objectives} or goals
        field = situation.way(gates | prizes, on_foot=False, has_ladder=False)
        near = range(AFTERTHOUGHT, AFTERTHOUGHT + WAIT_WITHIN)
        return {hex: near.stop if cost in near else cost for hex, cost in field.items()}
