"""The manual's diagrams, drawn by the game's own painter and pieces from what the rules answer.

A page asks for one as a picture, diagrams/NAME.jpg. The game draws it afresh at the size needed, and
build/write_manual.py writes the same into that file.
"""

from collections.abc import Callable
from functools import lru_cache

from pygame import FRect, Surface, Vector2

from game.ui.kit.canvas import Canvas
from game.ui.reference.diagrams import battle, expedition, skirmish, stances
from game.ui.reference.diagrams.boards import SIZE

# How each is drawn, and its height in units when it is as wide as `SIZE`.
DIAGRAMS: dict[str, tuple[Callable[[Canvas], None], float]] = {
    **{
        draw.__name__: (draw, SIZE[1])
        for draw in (*battle.DIAGRAMS, *skirmish.DIAGRAMS, *expedition.DIAGRAMS)
    },
    "circles": (stances.circles, stances.HEIGHT),
}


def size_of(name: str, width: float) -> tuple[float, float]:
    return width, DIAGRAMS[name][1] * width / SIZE[0]


@lru_cache(maxsize=6)
def picture(name: str, pixels: int) -> Surface:
    draw, height = DIAGRAMS[name]
    canvas = Canvas(Surface((pixels, round(size_of(name, pixels)[1])), depth=32), Vector2(-1, -1))
    canvas.scale, canvas.rect = pixels / SIZE[0], FRect(0, 0, SIZE[0], height)
    draw(canvas)
    return canvas.surface
