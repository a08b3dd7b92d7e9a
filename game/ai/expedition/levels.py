"""The three levels of opponent in an expedition."""

from typing import Any

from game.ai.expedition.company_player import CompanyPlayer
from game.ai.expedition.shadow_player import ShadowPlayer
from game.ai.expedition.weights import CAPTAIN, GENERAL, RECRUIT, Weights
from game.ai.player import Advice, Adviser
from game.rules.intention import Intention
from game.rules.view import View


class ExpeditionPlayer(Adviser):
    """Plays either side, and keeps nothing between decisions."""

    def __init__(self, seed: int, weights: Weights = CAPTAIN) -> None:
        self.seed, self.weights = seed, weights

    def advise(self, view: View[Any]) -> Advice:
        return self._side_player(view).advise()

    def intention(self, view: View[Any]) -> Intention:
        return self._side_player(view).intention()

    def _side_player(self, view: View[Any]) -> CompanyPlayer | ShadowPlayer:
        side_player = CompanyPlayer if view.side == view.scenario.company else ShadowPlayer
        return side_player(view, self.weights, self.seed)


def player(level: str, seed: int) -> ExpeditionPlayer:
    return ExpeditionPlayer(seed, {"recruit": RECRUIT, "captain": CAPTAIN, "general": GENERAL}[level])
