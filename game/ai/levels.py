"""Makes a computer player from the name of its level, and gives hints."""

from typing import Any

from game.ai.player import Advice, Adviser, Player, RandomPlayer
from game.rules.inner_match import innermost_view
from game.rules.registry import find
from game.rules.view import View

__all__ = ["COMPUTERS", "HUMAN", "LEVELS", "Advice", "advise", "computer", "decide"]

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
    captain = _player(view.rules.name, "captain", seed)
    advice = captain.advise(view)
    return advice._replace(intention=advice.intention or captain.intention(view))


def decide(player: Player, view: View[Any]) -> Advice:
    """What any player chooses, with its reason and its plan if it gives them."""
    return player.advise(view) if isinstance(player, Adviser) else Advice(player.choose(view), "")


def _player(rules: str, level: str, seed: int) -> Adviser:
    adviser: Adviser = find("ai", rules, "levels:player")(level, seed)
    return adviser


class _Opponent(Adviser):
    """Passes each decision to this level's player for the rule set now in play."""

    def __init__(self, level: str, seed: int) -> None:
        self._level, self._seed = level, seed
        self._players: dict[str, Adviser] = {}

    def advise(self, view: View[Any]) -> Advice:
        view = innermost_view(view)
        if (rules := view.rules.name) not in self._players:
            self._players[rules] = _player(rules, self._level, self._seed)
        return self._players[rules].advise(view)
