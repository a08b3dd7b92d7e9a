"""The general: makes several plans for a movement phase, and scores each by playing out the turn."""

from typing import NamedTuple

from msgspec.structs import replace

from game.ai.player import Advice
from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.captain import Captain, decide
from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.values import Choice
from game.ai.skirmish.weights import CAPTAIN, PLAN_WEIGHTS
from game.rules.dice import Dice, draw
from game.rules.rule_set import apply_events
from game.rules.skirmish import actions as do
from game.rules.skirmish.events.magic import is_creature
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rules import SkirmishRules
from game.rules.view import View

ROLLOUTS = 2
PROGRESS = 70  # percent of the pull, for ground gained towards the figures' goals
USUAL_PLAN_BONUS = 30  # another plan must look this much better than the usual one
_GUESSES = ("illusion", "summon-wolf")
# Left out of a rollout's value, since they are no gain to one side at the other's cost.
_IDLE = (do.Stand, do.Guard, do.Disengage, do.Ready, do.PickUp, do.BreakFree)
_RULES = SkirmishRules()


class Plan(NamedTuple):
    orders: list[Choice]
    result: Skirmish


def guess_creatures(skirmish: Skirmish, seed: int) -> Skirmish:
    """A copy with each creature randomly real or not. Its own too, or its plans would give them away."""
    guessed = skirmish.copy()
    guessed.state.enchantments = tuple(
        replace(enchantment, spell=_GUESSES[draw(len(_GUESSES), "guess", seed, enchantment.subject)])
        if is_creature(enchantment.spell)
        else enchantment
        for enchantment in skirmish.state.enchantments
    )
    return guessed


class General(Captain):
    """Its only state is the rest of the plan for this movement phase."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._orders: list[Choice] = []
        self._due = -1  # the step for the next of them

    def advise(self, view: View[Skirmish]) -> Advice:
        if view.position.state.phase != "move":
            return super().advise(view)
        if not self._orders or self._due != view.step or view.why_not(self._orders[0].action):
            self._orders = self._best_plan(guess_creatures(view.position, self.seed))
        self._due = view.step + 1
        _, action, reason = self._orders.pop(0)
        return Advice(action, reason)

    def _best_plan(self, skirmish: Skirmish) -> list[Choice]:
        plans: list[Plan] = []
        for weights in PLAN_WEIGHTS:
            trial, orders, dice = skirmish.copy(), [], self._dice(skirmish, "plan")
            while not trial.state.outcome:
                orders.append(decide(GoalPlanner(Assessment(trial, weights, self.seed))))
                if isinstance(orders[-1].action, do.EndPhase):
                    break
                _play(trial, orders[-1], dice)
            if all(trial.state != plan.result.state for plan in plans):
                plans.append(Plan(orders, trial))
        if len(plans) == 1:
            return plans[0].orders
        planner = GoalPlanner(Assessment(skirmish, CAPTAIN, self.seed))
        goals = {friend.id: planner.goal_of(friend) for friend in planner.assessment.friends}

        def score(plan: Plan) -> tuple[bool, int]:
            after = plan.result
            if after.state.outcome:
                return after.state.outcome.winner == skirmish.state.side, 0
            ends = {move.figure: move.to for _, move, _ in plan.orders if isinstance(move, do.Move)}
            ground = sum(goal.score(ends.get(id, skirmish[id].hex)) for id, goal in goals.items())
            bonus = USUAL_PLAN_BONUS if plan is plans[0] else 0
            return False, ground * PROGRESS // 100 + self._rollout_value(after) + bonus

        return max(plans, key=score).orders

    def _rollout_value(self, skirmish: Skirmish) -> int:
        """Plays the enemy's move and the turn's actions, each counted at its expected value."""
        side, turn = skirmish.state.side, skirmish.state.turn
        met, dice = skirmish.copy(), self._dice(skirmish, "reply")
        while not met.state.outcome and met.state.turn == turn and met.state.phase in ("move", "review"):
            is_ours = met.state.phase == "move" and met.state.side == side
            _play(met, Choice(0, do.EndPhase(), "") if is_ours else decide(self.planner(met)), dice)
        balance = 0
        for number in range(ROLLOUTS):
            trial, dice = met.copy(), self._dice(skirmish, number)
            while not trial.state.outcome and trial.state.turn == turn:
                choice = decide(self.planner(trial))
                if not isinstance(choice.action, _IDLE):
                    balance += choice.value if trial.state.side == side else -choice.value
                _play(trial, choice, dice)
        return balance // ROLLOUTS

    def _dice(self, skirmish: Skirmish, *key: object) -> Dice:
        return Dice(draw(2**32, "rehearsal", self.seed, skirmish.state.turn, *key))


def _play(skirmish: Skirmish, choice: Choice, dice: Dice) -> None:
    apply_events(skirmish, _RULES.resolve(skirmish, choice.action, dice))
