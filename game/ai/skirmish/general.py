"""The general: a captain that searches for its moves, and forecasts the blows of the turn."""

from msgspec.structs import replace

from game.ai.player import Advice
from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.captain import Captain, decide
from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.move_search import MoveSearch
from game.ai.skirmish.plan_words import describe
from game.ai.skirmish.values import Choice
from game.ai.skirmish.weights import CAPTAIN, GENERAL
from game.rules.dice import draw
from game.rules.skirmish.events.magic import is_creature
from game.rules.skirmish.position import Skirmish
from game.rules.view import View

_GUESSES = ("illusion", "summon-wolf")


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
    """Its only state is the rest of the moves for this phase."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, GENERAL)
        self._orders: list[Choice] = []

    def advise(self, view: View[Skirmish]) -> Advice:
        skirmish, intention = view.position, None
        if skirmish.state.phase != "move":
            return super().advise(view)
        is_first = self._begins_to_move(view)
        if is_first or (self._orders and view.why_not(self._orders[0].action)):
            draft = MoveSearch(guess_creatures(skirmish, self.seed), self.seed).best()
            self._orders = draft.orders
            if is_first:
                intention = describe(GoalPlanner(Assessment(skirmish, CAPTAIN, self.seed), draft.tactic))
        _, action, reason = self._orders.pop(0) if self._orders else decide(self.planner(skirmish))
        return Advice(action, reason, intention)
