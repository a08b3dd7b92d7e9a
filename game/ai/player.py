"""The interface of a computer player, and the random player."""

from abc import ABC, abstractmethod
from operator import countOf
from typing import Any, NamedTuple, Protocol

from game.rules.dice import draw_by_text
from game.rules.intention import Intention
from game.rules.rule_set import Action
from game.rules.view import View

# Each piece is this many times as likely to be picked as ending the phase is.
_ACTOR_WEIGHT = 3


class Player(Protocol):
    def choose(self, view: View[Any]) -> Action:
        """A legal action for the side whose view this is. It is that side's decision."""


class Advice(NamedTuple):
    """An action, in one line the reason for it, and the plan if it was made for this action."""

    action: Action
    reason: str
    intention: Intention | None = None


class Adviser(ABC):
    """A player that can give its reasons."""

    @abstractmethod
    def advise(self, view: View[Any]) -> Advice:
        """What it would choose, and why."""

    def intention(self, view: View[Any]) -> Intention | None:
        """Its plan for the game as it stands, if it is a player that makes one."""
        return None

    def choose(self, view: View[Any]) -> Action:
        return self.advise(view).action


class RandomPlayer:
    """Picks a piece, then a kind of action, then one of that kind, so that rare rules get played too."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def choose(self, view: View[Any]) -> Action:
        actors, key = view.actors(), f"random:{self.seed}:{view.step}:"
        weighted = len(actors) * _ACTOR_WEIGHT
        lot = draw_by_text(weighted + bool(view.actions()), key + "actor")
        actions = view.actions(actors[lot % len(actors)] if lot < weighted else None)
        if countOf(map(type, actions), type(actions[0])) < len(actions):
            kinds = list(dict.fromkeys(map(type, actions)))
            kind = kinds[draw_by_text(len(kinds), key + "kind")]
            actions = [action for action in actions if type(action) is kind]
        return actions[draw_by_text(len(actions), key + "action")]
