"""A commander who draws up several plans for each Move phase, and rehearses them before he chooses."""

from collections.abc import Iterator
from itertools import count, islice

from game.ai.battle.assessment import Assessment
from game.ai.battle.captain import Captain, plan_moves
from game.ai.battle.destinations import Destinations
from game.ai.battle.move_plan import Plan
from game.ai.battle.rollout import Rollout
from game.ai.battle.weights import GENERAL, TEXTBOOK, Weights
from game.ai.player import Advice
from game.rules.battle.position import Battle

# Plans in a turn, times the counters on the map.
EFFORT = 400
FEWEST_PLANS, MOST_PLANS = 7, 12
SPARING = 150  # the thrift of a plan that spreads its troops over more attacks
HUNCH = 30  # the bias of a plan made on a hunch
FINAL_REHEARSALS = 2  # of the last two plans
POSTS = 50  # the percentage at which the posts that a plan mans are counted
PROGRESS = 60  # the percentage at which ground gained towards the army's goals is counted
FIRST_THOUGHT = 60  # another plan must look this much better than his usual one


def leanings(usual: Weights, turn: int) -> Iterator[Weights]:
    """His usual way; a warier, a thriftier, a bolder and a more dogged one; and then hunches without end."""
    yield usual
    yield usual._replace(caution=usual.caution * 2, drive=usual.drive // 2)
    yield usual._replace(thrift=SPARING, tenacity=usual.tenacity // 2)
    yield usual._replace(caution=usual.caution // 3, drive=usual.drive * 3 // 2)
    yield usual._replace(tenacity=usual.tenacity * 2, zeal=usual.zeal * 2 // 3)
    for number in count(1):
        caution = usual.caution * (2 + number % 3) // 3
        yield usual._replace(bias=HUNCH, hunch=usual.hunch + MOST_PLANS * turn + number, caution=caution)


class General(Captain):
    def __init__(self, seed: int) -> None:
        super().__init__(seed, GENERAL)

    def think(self, battle: Battle) -> list[Advice]:
        if battle.state.phase != "move":
            return super().think(battle)
        situation = Assessment(battle, self.seed)
        plans: list[Plan] = []
        wanted = min(MOST_PLANS, max(FEWEST_PLANS, EFFORT // len(battle.state.units)))
        for doctrine in islice(leanings(self.doctrine, battle.state.turn), wanted):
            plan = plan_moves(situation, doctrine)
            if all(plan.battle.state != other.battle.state for other in plans):
                plans.append(plan)
        return self._best(battle, plans).orders

    def _best(self, battle: Battle, plans: list[Plan]) -> Plan:
        """Rehearse every plan, drop the worse half, and go on so until one is left."""
        plain = Plan(plans[0].situation, TEXTBOOK)
        courses = Destinations(plain)
        bonus = {
            plan: (PROGRESS * _progress(battle, plan, courses) + POSTS * _posts_held(plan, plain)) // 100
            for plan in plans
        }
        bonus[plans[0]] += FIRST_THOUGHT
        totals = dict.fromkeys(plans, 0)
        rehearsals = count()
        while len(plans) > 1:
            for number in islice(rehearsals, 1 if len(plans) > 2 else FINAL_REHEARSALS):
                for plan in plans:
                    totals[plan] += bonus[plan] + Rollout(plan.battle, self.seed, number).result()
            plans = sorted(plans, key=lambda plan: -totals[plan])[: (len(plans) + 1) // 2]
        return plans[0]


def _progress(battle: Battle, plan: Plan, courses: Destinations) -> int:
    after = plan.battle.state.units
    return sum(courses.progress(unit, after[unit.id].hex) for unit in battle.army(plan.side) if unit.attack)


def _posts_held(plan: Plan, plain: Plan) -> int:
    """A rehearsal shows only the enemy's blows, and not the empty places that he could walk into."""
    return sum(post.value for hex, post in plain.posts.items() if hex in plan.ours)
