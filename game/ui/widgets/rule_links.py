"""Marks a refusal on screen as one whose rule can be opened."""

from pygame import FRect

from game.rules.refusals import Reason
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.sprites import pip


def flagged(canvas: Canvas, refusal: Reason) -> str:
    """The words for a note that follows the pointer, and so answers only to F1."""
    canvas.refusal = refusal
    return f"{refusal}\n\nF1 for the rule"


def cite(canvas: Canvas, rect: FRect, refusal: Reason, *, is_labelled: bool = False) -> None:
    """For words that stay where they are, and answer to a click as well."""
    canvas.refusal = refusal
    canvas.hit_area(HitArea(rect.copy(), "Refusal", rule=refusal))
    if is_labelled:
        label = pip(" Click for the rule ", canvas.px(16), theme.GOLD, theme.INK)
        canvas.hit_area(
            HitArea(canvas.blit(label, (rect.right - 8, rect.y - 5), "midright"), "Rule", rule=refusal)
        )
