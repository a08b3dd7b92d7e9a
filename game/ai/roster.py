"""The computer players, by name."""

from importlib import import_module
from typing import Any

from game.ai.player import Advice, Adviser, Player, RandomPlayer
from game.rules.inner import innermost_view
from game.rules.ruleset import Action
from game.rules.view import View

__all__ = ["COMPUTERS", "HUMAN", "LEVELS", "Advice", "advise", "computer"]

HUMAN = "human"
LEVELS = ("recruit", "captain", "general")
COMPUTERS = ("random", *LEVELS)


def computer(name: str, seed: int) -> Player:
    """A computer player. One seed gives the same play on every machine."""
    if name not in COMPUTERS:
        raise ValueError(f"There is no computer player called {name!r}. There are: {', '.join(COMPUTERS)}.")
    return _Opponent(name, seed) if name in LEVELS else RandomPlayer(seed)


def advise(view: View[Any], seed: int) -> Advice:
    """What the captain would do next, and why. It must be the decision of the side whose view this is."""
    view = innermost_view(view)
    return _commander(view.rules.name, "captain", seed).advise(view)


def _commander(rules: str, level: str, seed: int) -> Adviser:
    """A rule set's players are imported only when needed, so that the game starts fast."""
    commander: Adviser = import_module(f"game.ai.{rules}.levels").commander(level, seed)
    return commander


class _Opponent:
    """A level of play, in whichever rule set it is shown."""

    def __init__(self, level: str, seed: int) -> None:
        self._level, self._seed = level, seed
        self._commanders: dict[str, Player] = {}

    def choose(self, view: View[Any]) -> Action:
        view = innermost_view(view)
        if (rules := view.rules.name) not in self._commanders:
            self._commanders[rules] = _commander(rules, self._level, self._seed)
        return self._commanders[rules].choose(view)
