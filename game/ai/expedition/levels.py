"""The three levels of opponent in an expedition."""

from typing import Any

from game.ai.expedition.company_player import CompanyPlayer
from game.ai.expedition.shadow_player import ShadowPlayer
from game.ai.expedition.weights import CAPTAIN, GENERAL, RECRUIT, Weights
from game.ai.player import Advice
from game.rules.rule_set import Action
from game.rules.view import View


class Commander:
    """It takes either side, and works everything out afresh from its view."""

    def __init__(self, seed: int, doctrine: Weights = CAPTAIN) -> None:
        self.seed, self.doctrine = seed, doctrine

    def choose(self, view: View[Any]) -> Action:
        return self.advise(view).action

    def advise(self, view: View[Any]) -> Advice:
        leader = CompanyPlayer if view.side == view.scenario.company else ShadowPlayer
        return leader(view, self.doctrine, self.seed).advise()


def player(level: str, seed: int) -> Commander:
    return Commander(seed, {"recruit": RECRUIT, "captain": CAPTAIN, "general": GENERAL}[level])
