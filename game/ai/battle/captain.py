"""A commander who plans one phase at a time, by rule of thumb."""

from itertools import dropwhile

from game.ai.battle import siege_work
from game.ai.battle.assessment import Assessment
from game.ai.battle.attack_planning import mount_strikes
from game.ai.battle.destinations import Destinations
from game.ai.battle.fire_phase import shoot
from game.ai.battle.leaders import place_leaders
from game.ai.battle.melee_phase import fight
from game.ai.battle.move_plan import Plan
from game.ai.battle.positioning import Manoeuvre
from game.ai.battle.setup_phase import deploy
from game.ai.battle.weights import CAPTAIN, Weights
from game.ai.player import Advice, Adviser
from game.rules.battle.actions import EndPhase
from game.rules.battle.position import Battle
from game.rules.view import View


def plan_moves(situation: Assessment, doctrine: Weights) -> Plan:
    """The rest of a Move phase. The work that fewest can do is given out first."""
    plan = Plan(situation, doctrine)
    courses = Destinations(plan)
    manoeuvre = Manoeuvre(plan, courses)
    siege_work.climb_ladders(plan)
    if doctrine.minds_culvert:
        siege_work.bring_blasting_fire(plan)
        siege_work.guard_culvert(plan)
    manoeuvre.make_room()
    siege_work.bring_rams(plan)
    mount_strikes(plan, courses)
    siege_work.raise_ladders(plan, courses)
    siege_work.gather_ladders(plan)
    courses.send_errands()
    manoeuvre.place_troops()
    place_leaders(plan)
    plan.orders.append(Advice(EndPhase(), "End the Move phase: no one else would gain by moving."))
    return plan


class Captain(Adviser):
    """It keeps the orders of the phase in hand, and nothing from one phase to the next."""

    def __init__(self, seed: int, doctrine: Weights = CAPTAIN) -> None:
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
                return [shoot(Assessment(battle, self.seed), self.doctrine)]
            case "move":
                return plan_moves(Assessment(battle, self.seed), self.doctrine).orders
            case "melee":
                return [fight(Assessment(battle, self.seed), self.doctrine)]
