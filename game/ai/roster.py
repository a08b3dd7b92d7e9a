"""The computer players, by name."""

from typing import Any

from game.ai.player import Advice, Adviser, Player, RandomPlayer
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
    return _commander(view, "captain", seed).advise(view)


def _commander(view: View[Any], level: str, seed: int) -> Adviser:
    """A rule set's players are imported only when needed, so that the game starts fast."""
    if view.rules.name == "battle":
        from game.ai.battle.levels import commander

        return commander(level, seed)
    if view.rules.name == "skirmish":
        from game.ai.skirmish import levels

        return levels.commander(level, seed)
    raise ValueError(f"No computer player knows the {view.rules.name} rules.")


class _Opponent:
    """A level of play, in whichever rule set it is shown."""

    def __init__(self, level: str, seed: int) -> None:
        self._level, self._seed = level, seed
        self._commanders: dict[str, Player] = {}

    def choose(self, view: View[Any]) -> Action:
        if view.rules.name not in self._commanders:
            self._commanders[view.rules.name] = _commander(view, self._level, self._seed)
        return self._commanders[view.rules.name].choose(view)
