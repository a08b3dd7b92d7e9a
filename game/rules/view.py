"""`View`: what one side can see of a match and ask about it. All players use it, people or programs."""

from typing import Any, Generic

from game.rules.odds import Odds
from game.rules.refusals import Reason, Refusal, RuleId
from game.rules.rule_set import Action, Concede, Decision, Outcome, P, RuleSet

WHO_DECIDES = RuleId("who-decides")
CONCEDING = RuleId("conceding")


class View(Generic[P]):
    """What one side knows at one moment. It does not change when the match moves on."""

    def __init__(self, rules: RuleSet[P], position: P, side: str, step: int) -> None:
        self.rules = rules
        self.side = side
        self.step = step  # how many actions this side has seen played
        self._seen, self._is_shared = rules.view(position, side), True
        self.outcome: Outcome | None = self._seen.state.outcome
        # Whose choice it is, or None once the game has ended.
        self.decision: Decision | None = None if self.outcome else rules.decision(self._seen)
        self.is_deciding = self.decision is not None and self.decision.side == side

    @property
    def position(self) -> P:
        """A copy, made when first asked for, so that nothing done to it can reach the match."""
        if self._is_shared:
            self._seen, self._is_shared = self._seen.copy(), False
        return self._seen

    @property
    def scenario(self) -> Any:
        return self._seen.scenario

    @property
    def state(self) -> Any:
        return self.position.state

    def actors(self) -> list[str]:
        """The ids of this side's pieces that have something to do."""
        return self.rules.actors(self._seen) if self.is_deciding else []

    def actions(self, actor: str | None = None) -> list[Action]:
        """What one piece may do; with no piece, the rest, such as ending the phase."""
        return self.rules.actions(self._seen, actor) if self.is_deciding else []

    def check(self, action: Action) -> None:
        """Raise a Refusal unless this side may take the action."""
        if self.outcome:
            raise Refusal("The game is over.", WHO_DECIDES)
        if isinstance(action, Concede):
            if action.side != self.side:
                raise Refusal("A side may concede only for itself.", CONCEDING)
        elif not self.is_deciding:
            raise Refusal("It is the other side’s decision.", WHO_DECIDES)
        else:
            self.rules.check(self._seen, action)

    def why_not(self, action: Action) -> Reason | None:
        """The rule that forbids an action, or None if it is legal."""
        try:
            self.check(action)
        except Refusal as refusal:
            return refusal.reason
        return None

    def odds(self, action: Action) -> Odds | None:
        """The exact odds of an action, or None if it rolls no dice. An illegal one is refused."""
        self.check(action)
        return None if isinstance(action, Concede) else self.rules.odds(self._seen, action)
