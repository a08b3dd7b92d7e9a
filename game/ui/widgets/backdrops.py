"""The pictures of places, cut to any shape. Sizes are in pixels."""

from functools import lru_cache

from pygame import Surface

from game.ui.widgets import sprites

_PLAIN = "passage"
# The width and height of every file's view box.
_WIDTH, _HEIGHT = 480, 320
# Of the height that a wide shape has no room for. A picture's subject is a little above its middle.
_CUT_FROM_TOP = 0.38


@lru_cache(maxsize=4)
def backdrop(name: str, size: tuple[int, int]) -> Surface:
    """The middle of a place's picture, filling a size. An unknown name gives a plain passage."""
    scale = max(size[0] / _WIDTH, size[1] / _HEIGHT)
    whole = round(_WIDTH * scale) + 2, round(_HEIGHT * scale) + 2
    name = name if name in sprites.picture_names("backdrops") else _PLAIN
    drawn, picture = sprites.load_picture("backdrops", name, whole), Surface(size)
    picture.blit(drawn, ((size[0] - drawn.width) // 2, round((size[1] - drawn.height) * _CUT_FROM_TOP)))
    return picture
