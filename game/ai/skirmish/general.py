"""A leader who draws up several plans for a whole movement, and plays out the turn after each."""

from typing import NamedTuple

from msgspec.structs import replace

from game.ai.player import Advice
from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.captain import Captain, decide
from game.ai.skirmish.destinations import Aims
from game.ai.skirmish.values import Choice
from game.ai.skirmish.weights import CAPTAIN, LEANINGS
from game.rules.dice import Dice, draw
from game.rules.rule_set import apply_events
from game.rules.skirmish import actions as do
from game.rules.skirmish.events.magic import is_creature
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rules import SkirmishRules
from game.rules.view import View

REHEARSALS = 2
PROGRESS = 70  # percent of the pull, for ground gained towards the figures' goals
FIRST_THOUGHT = 30  # another plan must look this much better than the usual one
_GUESSES = ("illusion", "summon-wolf")
# What these are worth is no gain to one side at the other's cost.
_IDLE = (do.Stand, do.Guard, do.Disengage, do.Ready, do.PickUp, do.BreakFree)
_RULES = SkirmishRules()


class Plan(NamedTuple):
    orders: list[Choice]
    result: Skirmish


def guess(skirmish: Skirmish, seed: int) -> Skirmish:
    """A position with every creature's nature drawn by lot. Its own too, or its plans would betray them."""
    guessed = skirmish.copy()
    guessed.state.enchantments = tuple(
        replace(it, spell=_GUESSES[draw(len(_GUESSES), "guess", seed, it.subject)])
        if is_creature(it.spell)
        else it
        for it in skirmish.state.enchantments
    )
    return guessed


class General(Captain):
    """It keeps the orders of the movement in hand, and nothing beyond them."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._orders: list[Choice] = []
        self._due = -1  # the step for the next of them

    def advise(self, view: View[Skirmish]) -> Advice:
        if view.position.state.phase != "move":
            return super().advise(view)
        if not self._orders or self._due != view.step or view.why_not(self._orders[0].action):
            self._orders = self._think(guess(view.position, self.seed))
        self._due = view.step + 1
        _, action, reason = self._orders.pop(0)
        return Advice(action, reason)

    def _think(self, skirmish: Skirmish) -> list[Choice]:
        plans: list[Plan] = []
        for doctrine in LEANINGS:
            trial, orders, dice = skirmish.copy(), [], self._dice(skirmish, "plan")
            while not trial.state.outcome:
                orders.append(decide(trial, doctrine, self.seed))
                if isinstance(orders[-1].action, do.EndPhase):
                    break
                _play(trial, orders[-1], dice)
            if all(trial.state != it.result.state for it in plans):
                plans.append(Plan(orders, trial))
        if len(plans) == 1:
            return plans[0].orders
        aims = Aims(Assessment(skirmish, CAPTAIN, self.seed))
        courses = {it.id: aims.course(it) for it in aims.situation.friends}

        def merit(plan: Plan) -> tuple[bool, int]:
            after = plan.result
            if after.state.outcome:
                return after.state.outcome.winner == skirmish.state.side, 0
            ends = {it.action.figure: it.action.to for it in plan.orders if isinstance(it.action, do.Move)}
            ground = sum(course.merit(ends.get(id, skirmish[id].hex)) for id, course in courses.items())
            return False, ground * PROGRESS // 100 + self._rehearse(after) + FIRST_THOUGHT * (
                plan is plans[0]
            )

        return max(plans, key=merit).orders

    def _rehearse(self, skirmish: Skirmish) -> int:
        """The enemy's reply, and then the turn's blows. Each counts at what it promises, not as it falls."""
        side, turn = skirmish.state.side, skirmish.state.turn
        met, dice = skirmish.copy(), self._dice(skirmish, "reply")
        while not met.state.outcome and met.state.turn == turn and met.state.phase in ("move", "review"):
            is_ours = met.state.phase == "move" and met.state.side == side
            _play(met, Choice(0, do.EndPhase(), "") if is_ours else decide(met, CAPTAIN, self.seed), dice)
        balance = 0
        for number in range(REHEARSALS):
            trial, dice = met.copy(), self._dice(skirmish, number)
            while not trial.state.outcome and trial.state.turn == turn:
                choice = decide(trial, CAPTAIN, self.seed)
                if not isinstance(choice.action, _IDLE):
                    balance += choice.value if trial.state.side == side else -choice.value
                _play(trial, choice, dice)
        return balance // REHEARSALS

    def _dice(self, skirmish: Skirmish, *key: object) -> Dice:
        return Dice(draw(2**32, "rehearsal", self.seed, skirmish.state.turn, *key))


def _play(skirmish: Skirmish, choice: Choice, dice: Dice) -> None:
    apply_events(skirmish, _RULES.resolve(skirmish, choice.action, dice))
