"""A die rolled on the map."""

from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from game.rules.hexes import Hex
from game.ui.kit import sprites, theme
from game.ui.kit.widgets import note
from game.ui.table.map_view import MapView

_SIZE = 44
# The places of the spots, numbered along the rows of a three by three grid.
_SPOTS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
_TUMBLES = 6


def draw_roll(view: MapView, hex: Hex, die: int, verdict: str, progress: float) -> None:
    """The die tumbles while `progress` goes from 0 to 1, and then shows its verdict."""
    if progress < 0:
        return
    canvas = view.canvas
    at = view.centre(hex) + Vector2(view.radius * 1.1 + canvas.px(_SIZE) * 0.6, -view.radius * 0.6)
    if progress < 1:
        tumbling = _face(1 + (die + int(progress * _TUMBLES) * 5) % 6, canvas.px(_SIZE))
        view.put(pygame.transform.rotozoom(tumbling, (1 - progress) ** 2 * 300, 1), at)
    else:
        view.put(_face(die, canvas.px(_SIZE)), at)
        beside = view.units(at) + Vector2(_SIZE / 2 + 6, 0)
        note(
            canvas,
            verdict,
            beside,
            "midleft",
            view.rect,
            edge=theme.GOLD,
            style=theme.STRONG._replace(size=16),
        )


@lru_cache(maxsize=12)
def _face(number: int, size: int) -> Surface:
    face = sprites.rounded((size, size), size // 5, theme.TEXT, theme.INK, max(1, size // 24)).copy()
    for spot in map(int, _SPOTS[number]):
        at = Vector2(spot % 3 + 1, spot // 3 + 1) * size / 4
        pygame.draw.aacircle(face, theme.INK, at, size * 0.085)
    return face
