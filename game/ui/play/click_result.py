"""`ClickResult`: what a click would do. Hovering previews it, and clicking runs it."""

from collections.abc import Callable
from typing import NamedTuple

from game.rules.refusals import Reason, forbid
from game.rules.rule_set import Action


class ClickResult(NamedTuple):
    """It may both do something and say why it does not do more."""

    do: Callable[[], object] | None = None
    action: Action | None = None  # to preview
    refusal: Reason | None = None

    def follow(self) -> None:
        if self.do:
            self.do()
        forbid(self.refusal)
