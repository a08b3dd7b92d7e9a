"""The general: a player that makes several plans for each Move phase, and chooses one by rollouts."""

from collections.abc import Iterator
from itertools import count, islice

from game.ai.battle.assessment import Assessment
from game.ai.battle.captain import Captain, plan_moves
from game.ai.battle.destinations import Destinations
from game.ai.battle.move_plan import Plan
from game.ai.battle.rollout import Rollout
from game.ai.battle.weights import DEFAULT_WEIGHTS, GENERAL, Weights
from game.ai.player import Advice
from game.rules.battle.position import Battle

# Plans in a turn, times the counters on the map.
EFFORT = 400
FEWEST_PLANS, MOST_PLANS = 7, 12
SPARING = 150  # the attacker cost of a plan that spreads its troops over more attacks
RANDOM_BIAS = 30  # the bias of a randomised plan
FINAL_ROLLOUTS = 2  # of the last two plans
STRONGPOINTS = 50  # the percentage at which the strongpoints that a plan holds are counted
PROGRESS = 60  # the percentage at which ground gained towards the army's goals is counted
USUAL_PLAN_BONUS = 60  # another plan must score this much more than the one with the usual weights


def weight_variants(usual: Weights, turn: int) -> Iterator[Weights]:
    """The usual weights; cautious, sparing, bold and defensive ones; then endless randomised ones."""
    yield usual
    yield usual._replace(caution=usual.caution * 2, goal_pull=usual.goal_pull // 2)
    yield usual._replace(attacker_cost=SPARING, holding=usual.holding // 2)
    yield usual._replace(caution=usual.caution // 3, goal_pull=usual.goal_pull * 3 // 2)
    yield usual._replace(holding=usual.holding * 2, aggression=usual.aggression * 2 // 3)
    for number in count(1):
        caution = usual.caution * (2 + number % 3) // 3
        seed = usual.noise_seed + MOST_PLANS * turn + number
        yield usual._replace(bias=RANDOM_BIAS, noise_seed=seed, caution=caution)


class General(Captain):
    def __init__(self, seed: int) -> None:
        super().__init__(seed, GENERAL)

    def next_orders(self, battle: Battle) -> list[Advice]:
        if battle.state.phase != "move":
            return super().next_orders(battle)
        assessment = Assessment(battle, self.seed)
        plans: list[Plan] = []
        wanted = min(MOST_PLANS, max(FEWEST_PLANS, EFFORT // len(battle.state.units)))
        for weights in islice(weight_variants(self.weights, battle.state.turn), wanted):
            plan = plan_moves(assessment, weights)
            if all(plan.battle.state != other.battle.state for other in plans):
                plans.append(plan)
        return self._best(battle, plans).orders

    def _best(self, battle: Battle, plans: list[Plan]) -> Plan:
        """Roll out every plan, drop the worse half, and repeat until one is left."""
        baseline = Plan(plans[0].assessment, DEFAULT_WEIGHTS)
        destinations = Destinations(baseline)
        bonus = {plan: _position_bonus(battle, plan, baseline, destinations) for plan in plans}
        bonus[plans[0]] += USUAL_PLAN_BONUS
        totals = dict.fromkeys(plans, 0)
        rollouts = count()
        while len(plans) > 1:
            for number in islice(rollouts, 1 if len(plans) > 2 else FINAL_ROLLOUTS):
                for plan in plans:
                    totals[plan] += bonus[plan] + Rollout(plan.battle, self.seed, number).result()
            plans = sorted(plans, key=lambda plan: -totals[plan])[: (len(plans) + 1) // 2]
        return plans[0]


def _position_bonus(battle: Battle, plan: Plan, baseline: Plan, destinations: Destinations) -> int:
    """What a rollout misses: progress towards the goals, and hexes that the enemy could walk into."""
    after, army = plan.battle.state.units, battle.army(plan.side)
    progress = sum(destinations.progress(unit, after[unit.id].hex) for unit in army if unit.attack)
    held = sum(strongpoint.value for hex, strongpoint in baseline.strongpoints.items() if hex in plan.ours)
    return (PROGRESS * progress + STRONGPOINTS * held) // 100
