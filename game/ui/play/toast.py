"""A short message or refusal, shown for a few seconds: in the order bar, or else above the prompt."""

from pygame import FRect
from pygame.typing import Point

from game.rules.refusals import Reason
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import note
from game.ui.widgets.rule_links import link_to_rule

_SECONDS = 5.0


class Toast:
    def __init__(self) -> None:
        self.clear()

    def show(self, text: str) -> None:
        """A `Reason` is shown as a refusal, and leads to its rule."""
        self.text, self._age = text, 0.0

    def clear(self) -> None:
        self.show("")

    def update(self, seconds: float, hot: HitArea | None) -> bool:
        """It stays while it is pointed at. Returns whether it has just gone."""
        if not (hot and hot.rule == self.text):
            self._age += seconds
        if has_gone := bool(self.text) and self._age > _SECONDS:
            self.clear()
        return has_gone

    def draw(self, canvas: Canvas, foot: Point, within: FRect, widest: float) -> None:
        if not self.text:
            return
        edge = theme.BRIGHT_RED if isinstance(self.text, Reason) else theme.GOLD
        box = note(canvas, self.text, foot, "midbottom", within, widest=widest, edge=edge, style=theme.STRONG)
        if isinstance(self.text, Reason):
            link_to_rule(canvas, box, self.text, is_labelled=True)
