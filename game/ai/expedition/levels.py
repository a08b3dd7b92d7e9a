"""The three levels of opponent in an expedition."""

from typing import Any

from game.ai.expedition.doctrine import CAPTAIN, GENERAL, RECRUIT, Doctrine
from game.ai.expedition.guide import Guide
from game.ai.expedition.hunter import Hunter
from game.ai.player import Advice
from game.rules.ruleset import Action
from game.rules.view import View


class Commander:
    """It takes either side, and works everything out afresh from its view."""

    def __init__(self, seed: int, doctrine: Doctrine = CAPTAIN) -> None:
        self.seed, self.doctrine = seed, doctrine

    def choose(self, view: View[Any]) -> Action:
        return self.advise(view).action

    def advise(self, view: View[Any]) -> Advice:
        leader = Guide if view.side == view.scenario.company else Hunter
        return leader(view, self.doctrine, self.seed).advise()


def commander(level: str, seed: int) -> Commander:
    return Commander(seed, {"recruit": RECRUIT, "captain": CAPTAIN, "general": GENERAL}[level])
