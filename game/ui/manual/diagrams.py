"""Renders the manual's diagrams, which each rule set draws with the game's own painter and pieces.

A page asks for one as a picture, diagrams/NAME.jpg. The game draws it afresh at the size needed, and
build/write_manual.py writes the same into that file.
"""

from collections.abc import Callable
from functools import lru_cache

from pygame import FRect, Surface, Vector2

from game.rules.registry import find, find_all
from game.ui.manual.diagram_boards import SIZE
from game.ui.widgets.canvas import Canvas


def diagrams() -> dict[str, tuple[Callable[[Canvas], None], float]]:
    """How each is drawn, and its height in units when it is as wide as `SIZE`."""
    return {
        draw.__name__: (draw, find("ui", rules, "manual_diagrams:HEIGHT") or SIZE[1])
        for rules, own in find_all("ui", "manual_diagrams:DIAGRAMS").items()
        for draw in own
    }


def size_of(name: str, width: float) -> tuple[float, float]:
    return width, diagrams()[name][1] * width / SIZE[0]


@lru_cache(maxsize=6)
def picture(name: str, pixels: int) -> Surface:
    draw, height = diagrams()[name]
    canvas = Canvas(Surface((pixels, round(size_of(name, pixels)[1])), depth=32), Vector2(-1, -1))
    canvas.scale, canvas.rect = pixels / SIZE[0], FRect(0, 0, SIZE[0], height)
    draw(canvas)
    return canvas.surface
