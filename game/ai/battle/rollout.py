"""Scores a plan by playing it out on a copy of the battle, with the enemy's reply."""

from game.ai.battle import siege_work
from game.ai.battle.assessment import Assessment
from game.ai.battle.attack_planning import plan_attacks
from game.ai.battle.captain import Captain
from game.ai.battle.move_plan import Plan
from game.ai.battle.values import POINT, expected, repulse_risk
from game.ai.battle.weights import DEFAULT_WEIGHTS
from game.rules.battle import fire, melee_targets
from game.rules.battle.combat_results import Attack
from game.rules.battle.culvert import Blast
from game.rules.battle.fire import Fire
from game.rules.battle.melee import Melee
from game.rules.battle.position import Battle
from game.rules.battle.rules import BattleRules
from game.rules.battle.turn import EndPhase
from game.rules.dice import Dice, draw
from game.rules.rule_set import Action, apply_events

NEXT_ATTACKS = 60  # the percentage at which attacks that we could make the turn after are counted
BREACH = 1200
INSIDE = 150  # each besieger on or behind the wall
VICTORY = 3000

_RULES = BattleRules()


class Rollout:
    """One way that the next two player turns might go.

    Luck would drown the difference between plans. So an attack is scored by the mean of its six faces,
    and the die only carries the play on; and in every plan a hex is attacked with the same die.
    """

    def __init__(self, planned: Battle, seed: int, number: int) -> None:
        self.battle = planned.copy()
        self.side = planned.state.side
        self.seed = seed
        self._key = ("rehearsal", seed, number)
        self._captain = Captain(seed, DEFAULT_WEIGHTS)
        self._score = 0

    def result(self) -> int:
        """How well things stand for the planner, after his melee and the whole of the enemy's turn."""
        battle, start = self.battle, self.battle.clock
        self._play(EndPhase())
        while not battle.state.outcome and not (battle.clock > start + 1 and battle.state.phase != "fire"):
            if battle.state.phase == "move":
                battle = self.battle = self._plan_attacks_only()[0]
                self._play(EndPhase())
            else:
                self._play(self._captain.next_orders(battle)[0].action)
        return self._score + self._ground_held() + self._outlook()

    def _play(self, action: Action) -> None:
        battle = self.battle
        sign = 1 if battle.state.side == self.side else -1
        where: object = action
        if isinstance(action, Fire | Melee):
            attack = self._attack_of(action)
            mean, is_last_turn = expected(attack), battle.state.turn == battle.scenario.turns
            self._score += sign * (mean.points if is_last_turn else mean.harm - repulse_risk(attack))
            where = action.target
        elif isinstance(action, Blast):
            self._score += sign * BREACH
        dice = Dice(draw(1 << 30, *self._key, battle.clock, battle.state.phase, where))
        apply_events(battle, _RULES.resolve(battle, action, dice))

    def _attack_of(self, action: Fire | Melee) -> Attack:
        reckon = fire.build_attack if isinstance(action, Fire) else melee_targets.build_attack
        return reckon(self.battle, self.battle.own(action.units), action.target)

    def _ground_held(self) -> int:
        battle = self.battle
        assessment = Assessment(battle, self.seed)
        garrison, holders = battle.scenario.garrison, battle.state.holders
        total = 0
        for objective in battle.scenario.objectives:
            if objective.name in holders:
                final = 2 * POINT * objective.points
                worth = final if battle.state.outcome else assessment.value_of(objective)
                total += worth // 2 if holders[objective.name] == self.side else -worth // 2
        besiegers = battle.army(battle.scenario.enemy(garrison))
        inside = 0 if battle.state.outcome else sum(assessment.is_inside(unit.hex) for unit in besiegers)
        return total + INSIDE * (-inside if self.side == garrison else inside)

    def _outlook(self) -> int:
        battle = self.battle
        if outcome := battle.state.outcome:
            return 0 if outcome.winner is None else VICTORY if outcome.winner == self.side else -VICTORY
        if battle.state.side != self.side or battle.state.phase != "move":
            return 0
        return self._plan_attacks_only()[1] * NEXT_ATTACKS // 100

    def _plan_attacks_only(self) -> tuple[Battle, int]:
        """Only the part of a Move phase that leads to fighting: the position after it, and its merit."""
        plan = Plan(Assessment(self.battle, self.seed), DEFAULT_WEIGHTS)
        siege_work.climb_ladders(plan)
        siege_work.bring_blasting_fire(plan)
        siege_work.bring_rams(plan)
        merit = plan_attacks(plan, None)
        return plan.battle, merit
