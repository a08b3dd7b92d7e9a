"""Every level takes counsel alike: the parts themselves go to the players of their own rules."""

from typing import Any

from game.ai.player import Advice, Adviser
from game.rules.dice import draw
from game.rules.view import View


class Counsellor(Adviser):
    """Counsels are a matter of taste, so it picks by its seed, and no two campaigns run alike."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def advise(self, view: View[Any]) -> Advice:
        actions = view.actions()
        action = actions[draw(len(actions), "counsel", self._seed, view.state.turn, view.side)]
        reason = (
            "Any counsel can win. This one is drawn by lot." if actions[1:] else "There is nothing to choose."
        )
        return Advice(action, reason)


def player(level: str, seed: int) -> Counsellor:
    return Counsellor(seed)
