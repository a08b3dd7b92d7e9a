"""The recruit and the captain: players that plan one phase at a time, by heuristics."""

from itertools import dropwhile

from game.ai.battle import siege_work
from game.ai.battle.assessment import Assessment
from game.ai.battle.attack_planning import plan_attacks
from game.ai.battle.destinations import Destinations
from game.ai.battle.fire_phase import choose_fire
from game.ai.battle.leaders import place_leaders
from game.ai.battle.melee_phase import choose_melee
from game.ai.battle.move_plan import Plan
from game.ai.battle.positioning import Positioner
from game.ai.battle.setup_phase import deploy
from game.ai.battle.weights import CAPTAIN, Weights
from game.ai.player import Advice, Adviser
from game.rules.battle.position import Battle
from game.rules.battle.turn import EndPhase
from game.rules.view import View


def plan_moves(assessment: Assessment, weights: Weights) -> Plan:
    """Plan the rest of a Move phase. The jobs that fewest units can do are given out first."""
    plan = Plan(assessment, weights)
    destinations = Destinations(plan)
    positioner = Positioner(plan, destinations)
    siege_work.climb_ladders(plan)
    if weights.minds_culvert:
        siege_work.bring_blasting_fire(plan)
        siege_work.guard_culvert(plan)
    positioner.make_room()
    siege_work.bring_rams(plan)
    plan_attacks(plan, destinations)
    siege_work.raise_ladders(plan, destinations)
    siege_work.gather_ladders(plan)
    destinations.detach_units()
    positioner.place_troops()
    place_leaders(plan)
    plan.orders.append(Advice(EndPhase(), "End the Move phase: no one else would gain by moving."))
    return plan


class Captain(Adviser):
    """Keeps the remaining orders of the current phase, and nothing from one phase to the next."""

    def __init__(self, seed: int, weights: Weights = CAPTAIN) -> None:
        self.seed = seed
        self.weights = weights._replace(noise_seed=seed)
        self._orders: list[Advice] = []
        self._due: tuple[int, int, str] | None = None  # the step, clock and phase of the next order

    def advise(self, view: View[Battle]) -> Advice:
        battle = view.position
        clock, phase = battle.clock, battle.state.phase
        is_as_planned = self._orders and self._due == (view.step, clock, phase)
        if not is_as_planned or view.why_not(self._orders[0].action):
            self._orders = list(dropwhile(lambda order: view.why_not(order.action), self.next_orders(battle)))
        self._due = (view.step + 1, clock, phase)
        return self._orders.pop(0)

    def next_orders(self, battle: Battle) -> list[Advice]:
        """The next orders, as far as they can be given without seeing a die."""
        match battle.state.phase:
            case "setup":
                return deploy(battle, self.seed, self.weights)
            case "fire":
                return [choose_fire(Assessment(battle, self.seed), self.weights)]
            case "move":
                return plan_moves(Assessment(battle, self.seed), self.weights).orders
            case "melee":
                return [choose_melee(Assessment(battle, self.seed), self.weights)]
