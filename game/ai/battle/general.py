"""A commander who draws up several plans for each Move phase, and rehearses them before he chooses."""

from game.ai.battle.captain import Captain, plan_moves
from game.ai.battle.courses import Courses
from game.ai.battle.doctrine import GENERAL, Doctrine
from game.ai.battle.plan import Plan
from game.ai.battle.rehearsal import Rehearsal
from game.ai.player import Advice
from game.rules.battle.position import Battle

# Rehearsals in a turn, times the counters on the map.
EFFORT = 600
FEWEST_REHEARSALS, MOST_REHEARSALS = 10, 24
PROGRESS = 60  # the percentage at which ground gained towards the army's goals is counted
FIRST_THOUGHT = 60  # another plan must look this much better than his usual one


def leanings(usual: Doctrine) -> list[Doctrine]:
    """His usual way, and then warier, bolder, more dogged and more patient ones."""
    return [
        usual,
        usual._replace(caution=usual.caution * 2, drive=usual.drive // 2),
        usual._replace(caution=usual.caution // 2, zeal=usual.zeal * 3 // 2),
        usual._replace(tenacity=usual.tenacity * 2, zeal=usual.zeal * 2 // 3),
        usual._replace(tenacity=usual.tenacity // 3, drive=usual.drive * 3 // 2),
    ]


class General(Captain):
    def __init__(self, seed: int) -> None:
        super().__init__(seed, GENERAL)

    def think(self, battle: Battle) -> list[Advice]:
        if battle.state.phase != "move":
            return super().think(battle)
        plans: list[Plan] = []
        for doctrine in leanings(self.doctrine):
            plan = plan_moves(battle, self.seed, doctrine)
            if all(plan.battle.state != other.battle.state for other in plans):
                plans.append(plan)
        return self._best(battle, plans).orders

    def _best(self, battle: Battle, plans: list[Plan]) -> Plan:
        """Rehearse every plan, drop the worst, and go on with the rest while the effort lasts."""
        courses = Courses(Plan(battle, self.seed, self.doctrine))
        bonus = {plan: _progress(battle, plan, courses) * PROGRESS // 100 for plan in plans}
        bonus[plans[0]] += FIRST_THOUGHT
        totals = dict.fromkeys(plans, 0)
        left = min(MOST_REHEARSALS, max(FEWEST_REHEARSALS, EFFORT // len(battle.state.units)))
        rounds = 0
        while 1 < len(plans) <= left:
            for plan in plans:
                totals[plan] += bonus[plan] + Rehearsal(plan.battle, self.seed, rounds).result()
            left, rounds = left - len(plans), rounds + 1
            keep = max(2, len(plans) - (1 if left > FEWEST_REHEARSALS else 2))
            plans = sorted(plans, key=lambda plan: -totals[plan])[:keep]
        return plans[0]


def _progress(battle: Battle, plan: Plan, courses: Courses) -> int:
    after = plan.battle.state.units
    return sum(courses.progress(unit, after[unit.id].hex) for unit in battle.army(plan.side) if unit.attack)
