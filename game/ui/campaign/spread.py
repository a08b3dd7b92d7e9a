"""`Spread`: two facing pages of the book. A campaign has one for each kind of choice between parts."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, NamedTuple

from pygame import FRect

from game.rules.campaign.position import Campaign
from game.rules.rule_set import Action
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Scroll


class Reading(NamedTuple):
    """The campaign, and the side that is reading it."""

    campaign: Campaign
    side: str
    play: Callable[[Action], object] | None  # None while it is not that side's decision
    hint: Action | None


class Spread(ABC):
    name: ClassVar[str]  # on its tab

    def __init__(self) -> None:
        self._left, self._right = Scroll(), Scroll()

    @abstractmethod
    def draw(self, canvas: Canvas, left: FRect, right: FRect, reading: Reading) -> None: ...

    @abstractmethod
    def prompt(self, reading: Reading) -> str:
        """What to do here, beginning with a small letter."""

    def unspent(self, reading: Reading) -> int | None:
        """The figure on its tab, while there is something here to be had for it."""
        return None

    def follow(self, action: Action) -> bool:
        """Select what a hint names, and return whether it is on this spread."""
        return False
