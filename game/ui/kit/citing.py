"""Marks a refusal on screen as one whose rule can be opened."""

from pygame import FRect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Spot
from game.ui.kit.sprites import pip


def flagged(canvas: Canvas, refusal: str) -> str:
    """The words for a note that follows the pointer, and so answers only to F1."""
    canvas.refusal = refusal
    return f"{refusal}\n\nF1 for the rule"


def cite(canvas: Canvas, rect: FRect, refusal: str, *, is_labelled: bool = False) -> None:
    """For words that stay where they are, and answer to a click as well."""
    canvas.refusal = refusal
    canvas.spot(Spot(rect.copy(), "Refusal", rule=refusal))
    if is_labelled:
        label = pip(" Click for the rule ", canvas.px(16), theme.GOLD, theme.INK)
        canvas.spot(Spot(canvas.blit(label, (rect.right - 8, rect.y - 5), "midright"), "Rule", rule=refusal))
