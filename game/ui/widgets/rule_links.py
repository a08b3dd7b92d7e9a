"""Links a refusal on screen to its rule in the manual."""

from pygame import FRect

from game.rules.refusals import Reason
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.sprites import pip


def with_rule_hint(canvas: Canvas, refusal: Reason) -> str:
    """Make F1 open a refusal's rule, and return the text for a note that follows the pointer."""
    canvas.refusal = refusal
    return f"{refusal}\n\nF1 for the rule"


def link_to_rule(canvas: Canvas, rect: FRect, refusal: Reason, *, is_labelled: bool = False) -> None:
    """Make F1, or a click in `rect`, open a refusal's rule."""
    canvas.refusal = refusal
    canvas.hit_area(HitArea(rect.copy(), "Refusal", rule=refusal))
    if is_labelled:
        label = pip(" Click for the rule ", canvas.px(16), theme.GOLD, theme.INK)
        label_rect = canvas.blit(label, (rect.right - 8, rect.y - 5), "midright")
        canvas.hit_area(HitArea(label_rect, "Rule", rule=refusal))
