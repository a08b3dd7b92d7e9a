"""The computer's choice of counsel, the same at every level. Each part has its own rules' players."""

from typing import Any

from game.ai.player import Advice, Adviser
from game.rules.dice import draw
from game.rules.view import View


class CounselPicker(Adviser):
    """Picks a counsel at random by its seed, so that campaigns vary."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def advise(self, view: View[Any]) -> Advice:
        actions = view.actions()
        action = actions[draw(len(actions), "counsel", self._seed, view.state.turn, view.side)]
        if len(actions) == 1:
            return Advice(action, "There is nothing to choose.")
        return Advice(action, "Any counsel can win. This one is drawn by lot.")


def player(level: str, seed: int) -> CounselPicker:
    return CounselPicker(seed)
