"""The battle player. Every level is this one, with more or less skill."""

from itertools import dropwhile
from typing import NamedTuple

from game.ai.battle.arrangement import IDLE, Arrangement
from game.ai.battle.choices import move_choices, setup_choices
from game.ai.battle.engines import choose_docking
from game.ai.battle.fire_phase import choose_fire
from game.ai.battle.force_choice import choose_forces
from game.ai.battle.goals import Goals
from game.ai.battle.lookahead import Draft, Lookahead
from game.ai.battle.marches import goals_for
from game.ai.battle.melee_phase import choose_melee
from game.ai.battle.move_phase import arrange, considered_value
from game.ai.battle.orders import Orders
from game.ai.battle.plan_words import describe
from game.ai.battle.situation import Situation
from game.ai.battle.strategy import Plan, choose_plan
from game.ai.battle.threats import Threats, present_threats
from game.ai.battle.weights import Weights
from game.ai.player import Advice, Adviser
from game.frame_gate import give_way
from game.rules.battle.position import Battle
from game.rules.battle.turn import EndPhase
from game.rules.intention import Intention
from game.rules.view import View

MOST_DRAFTS = 12
QUICK_PASSES = 2


class Skill(NamedTuple):
    weights: Weights
    refinements: int  # rounds of improving the plan
    passes: int  # of the search over the whole army
    rebuilds: int = 0  # of a part of the arrangement
    effort: int = 0  # other drafts of a Move phase that are tried, times the counters on the map
    combines_attacks: bool = True  # brings several hexes to bear on one target
    tells_plan: bool = True


class Commander(Adviser):
    """Keeps the remaining orders of the current phase, and nothing from one phase to the next."""

    def __init__(self, seed: int, skill: Skill) -> None:
        self.seed, self.skill = seed, skill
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

    def intention(self, view: View[Battle]) -> Intention:
        situation = Situation(view.position, self.skill.weights, self.seed)
        return describe(situation, self.plan(situation))

    def next_orders(self, battle: Battle) -> list[Advice]:
        """The next orders, as far as they can be given without seeing a die."""
        give_way()
        situation = Situation(battle, self.skill.weights, self.seed)
        match battle.state.phase:
            case "fire":
                return [choose_fire(situation, self.skill.combines_attacks)]
            case "melee":
                return [choose_melee(situation, self.skill.combines_attacks)]
            case _:
                first = self.forces(situation) if battle.state.phase == "setup" else choose_docking(situation)
                return [first] if first else self._arrange(situation)

    def forces(self, situation: Situation) -> Advice | None:
        return choose_forces(situation)

    def plan(self, situation: Situation) -> Plan:
        return choose_plan(situation, self.skill.refinements)

    def goals(self, situation: Situation, plan: Plan, threats: Threats) -> Goals:
        return goals_for(situation, plan, threats)

    def _arrange(self, situation: Situation) -> list[Advice]:
        skill, is_setup = self.skill, situation.battle.state.phase == "setup"
        is_fresh = not is_setup and not any(unit.has_moved for unit in situation.ours)
        plan = self.plan(situation)
        arrangement = self._search(situation, plan, skill.passes, skill.rebuilds * is_fresh)
        orders = self._best_orders(arrangement, plan) if skill.effort and is_fresh else Orders(arrangement)
        advice = orders.given
        if orders.is_complete or not advice:
            moved = "End the Move phase: no one else would gain by moving."
            advice.append(
                Advice(EndPhase(), "Begin the battle: the army stands well." if is_setup else moved)
            )
        intention = describe(situation, plan) if is_fresh and skill.tells_plan else None
        return [advice[0]._replace(intention=intention), *advice[1:]]

    def _search(self, situation: Situation, plan: Plan, passes: int, rebuilds: int = 0) -> Arrangement:
        threats = present_threats(situation, situation.enemy)
        goals = self.goals(situation, plan, threats)
        list_choices = setup_choices if situation.battle.state.phase == "setup" else move_choices
        arrangement = Arrangement(situation, goals, list_choices(situation, goals), threats)
        arrange(arrangement, passes, rebuilds, self.skill.combines_attacks)
        return arrangement

    def _best_orders(self, arrangement: Arrangement, plan: Plan) -> Orders:
        """Commanders of other tempers draft the turn under the same plan, and each draft is played on."""
        situation, battle = arrangement.situation, arrangement.situation.battle
        found = {tuple(arrangement.at): (Orders(arrangement), considered_value(arrangement))}
        for number in range(min(MOST_DRAFTS, self.skill.effort // len(battle.state.units))):
            weights = situation.weights.varied(self.seed, battle.clock, number)
            draft = self._search(Situation(battle, weights, self.seed), plan, QUICK_PASSES)
            if tuple(draft.at) not in found:
                for unit, (cell, target) in enumerate(zip(draft.at, draft.target, strict=True)):
                    arrangement.place(unit, cell, target if target in arrangement.targets else IDLE)
                arrangement.face(arrangement.threats_now())
                found[tuple(draft.at)] = Orders(arrangement), considered_value(arrangement)
        quick = Commander(self.seed, Skill(situation.weights, 0, QUICK_PASSES, tells_plan=False))
        drafts = [Draft(orders.battle, value) for orders, value in found.values()]
        return [*found.values()][Lookahead(situation, quick.next_orders).best(drafts)][0]
