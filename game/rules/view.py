"""One side's window on a match: all that a player, person or program, may ask."""

from typing import Any, Generic

from game.rules.odds import Odds
from game.rules.ruleset import Action, Concede, Decision, Outcome, P, Refusal, RuleSet


class View(Generic[P]):
    """What one side knows at one moment. It does not change when the match moves on."""

    def __init__(self, rules: RuleSet[P], position: P, side: str, step: int) -> None:
        self.rules = rules
        self.position = rules.view(position, side).copy()
        self.side = side
        self.step = step  # how many actions have been played

    @property
    def scenario(self) -> Any:
        return self.position.scenario

    @property
    def state(self) -> Any:
        return self.position.state

    @property
    def outcome(self) -> Outcome | None:
        return self.position.state.outcome

    @property
    def decision(self) -> Decision | None:
        """Whose choice it is, or None once the game has ended."""
        return None if self.outcome else self.rules.decision(self.position)

    @property
    def is_deciding(self) -> bool:
        decision = self.decision
        return decision is not None and decision.side == self.side

    def actors(self) -> list[str]:
        """The ids of this side's pieces that have something to do."""
        return self.rules.actors(self.position) if self.is_deciding else []

    def actions(self, actor: str | None = None) -> list[Action]:
        """What one piece may do; with no piece, the rest, such as ending the phase."""
        return self.rules.actions(self.position, actor) if self.is_deciding else []

    def check(self, action: Action) -> None:
        """Raise a Refusal unless this side may take the action."""
        if self.outcome:
            raise Refusal("The game is over.")
        if isinstance(action, Concede):
            if action.side != self.side:
                raise Refusal("A side may concede only for itself.")
        elif not self.is_deciding:
            raise Refusal("It is the other side’s decision.")
        else:
            self.rules.check(self.position, action)

    def why_not(self, action: Action) -> str | None:
        """The rule that forbids an action, or None if it is legal."""
        try:
            self.check(action)
        except Refusal as refusal:
            return str(refusal)
        return None

    def odds(self, action: Action) -> Odds | None:
        """The exact odds of an action, or None if it rolls no dice. An illegal one is refused."""
        self.check(action)
        return None if isinstance(action, Concede) else self.rules.odds(self.position, action)
