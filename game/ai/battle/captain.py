"""A commander who plans one phase at a time, by rule of thumb."""

from itertools import dropwhile

from game.ai.battle import siege
from game.ai.battle.courses import Courses
from game.ai.battle.deploying import deploy
from game.ai.battle.doctrine import CAPTAIN, Doctrine
from game.ai.battle.fighting import fight
from game.ai.battle.leaders import place_leaders
from game.ai.battle.manoeuvre import Manoeuvre
from game.ai.battle.plan import Plan
from game.ai.battle.shooting import shoot
from game.ai.battle.situation import Situation
from game.ai.battle.strikes import mount_strikes
from game.ai.player import Advice, Adviser
from game.rules.battle.actions import EndPhase
from game.rules.battle.position import Battle
from game.rules.view import View


def plan_moves(situation: Situation, doctrine: Doctrine) -> Plan:
    """The rest of a Move phase. The work that fewest can do is given out first."""
    plan = Plan(situation, doctrine)
    courses = Courses(plan)
    manoeuvre = Manoeuvre(plan, courses)
    siege.climb_ladders(plan)
    if doctrine.minds_culvert:
        siege.bring_blasting_fire(plan)
        siege.guard_culvert(plan)
    manoeuvre.make_room()
    siege.bring_rams(plan)
    mount_strikes(plan, courses)
    siege.raise_ladders(plan, courses)
    siege.gather_ladders(plan)
    courses.send_errands()
    manoeuvre.place_troops()
    place_leaders(plan)
    plan.orders.append(Advice(EndPhase(), "End the Move phase: no one else would gain by moving."))
    return plan


class Captain(Adviser):
    """It keeps the orders of the phase in hand, and nothing from one phase to the next."""

    def __init__(self, seed: int, doctrine: Doctrine = CAPTAIN) -> None:
        self.seed = seed
        self.doctrine = doctrine._replace(hunch=seed)
        self._orders: list[Advice] = []
        self._due: tuple[int, int, str] | None = None  # the moment for the next of them

    def advise(self, view: View[Battle]) -> Advice:
        battle = view.position
        clock, phase = battle.clock, battle.state.phase
        is_on_course = self._orders and self._due == (view.step, clock, phase)
        if not is_on_course or view.why_not(self._orders[0].action):
            self._orders = list(dropwhile(lambda it: view.why_not(it.action), self.think(battle)))
        self._due = (view.step + 1, clock, phase)
        return self._orders.pop(0)

    def think(self, battle: Battle) -> list[Advice]:
        """The next orders, as far as they can be given without seeing a die."""
        match battle.state.phase:
            case "setup":
                return deploy(battle, self.seed, self.doctrine)
            case "fire":
                return [shoot(Situation(battle, self.seed), self.doctrine)]
            case "move":
                return plan_moves(Situation(battle, self.seed), self.doctrine).orders
            case "melee":
                return [fight(Situation(battle, self.seed), self.doctrine)]
