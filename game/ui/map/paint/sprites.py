"""Renders a single mark, drawn about the origin, as a sprite."""

from pygame import BLEND_RGBA_MAX, SRCALPHA, Rect, Surface, Vector2

from game.ui.map.paint.marks import Mark, ZOrder, render

SPRITES_KEPT = 128


def blank(reach: float) -> Mark:
    return Mark(ZOrder.PORTAL, Vector2(), reach)


def sprite(mark: Mark, radius: int) -> Surface:
    half = int(mark.box.right * radius) + 1
    drawn = render([mark], Rect(-half, -half, 2 * half, 2 * half), radius)
    # In the screen's own order of colours it is blitted many times faster.
    picture = Surface(drawn.size, SRCALPHA)
    picture.blit(drawn, special_flags=BLEND_RGBA_MAX)
    return picture


def place(target: Surface, picture: Surface, middle: Vector2) -> None:
    target.blit(picture, picture.get_rect(center=(round(middle.x), round(middle.y))))
