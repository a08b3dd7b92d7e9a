"""What a click would do. Hovering previews it, and clicking does it."""

from collections.abc import Callable
from typing import NamedTuple

from game.rules.ruleset import Action, Refusal


class Intent(NamedTuple):
    """It may both do something and say why it does not do more."""

    do: Callable[[], object] | None = None
    action: Action | None = None  # to preview
    refusal: str = ""

    def follow(self) -> None:
        if self.do:
            self.do()
        if self.refusal:
            raise Refusal(self.refusal)
