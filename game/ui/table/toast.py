"""A refusal or a piece of news, shown for a while above the prompt."""

from pygame import FRect
from pygame.typing import Point

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Spot
from game.ui.kit.citing import cite
from game.ui.kit.widgets import note

_SECONDS = 5.0


class Toast:
    def __init__(self) -> None:
        self.clear()

    def say(self, text: str, *, is_refusal: bool = False) -> None:
        self.text, self._is_refusal, self._age = text, is_refusal, 0.0

    def clear(self) -> None:
        self.say("")

    def update(self, seconds: float, hot: Spot | None) -> bool:
        """It stays while it is pointed at. Returns whether it has just gone."""
        if not (hot and hot.rule == self.text):
            self._age += seconds
        if has_gone := bool(self.text) and self._age > _SECONDS:
            self.clear()
        return has_gone

    def draw(self, canvas: Canvas, foot: Point, within: FRect, widest: float) -> None:
        if not self.text:
            return
        edge = theme.BRIGHT_RED if self._is_refusal else theme.GOLD
        box = note(canvas, self.text, foot, "midbottom", within, widest=widest, edge=edge, style=theme.STRONG)
        if self._is_refusal:
            cite(canvas, box, self.text, is_labelled=True)
