"""Draws dice rolling on the map."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import FRect, Surface, Vector2

from game.rules.hexes import Hex
from game.ui.map.map_view import MapView
from game.ui.widgets import sprites, theme
from game.ui.widgets.controls import note

_SIZE = 44
# The places of the spots, numbered along the rows of a three by three grid.
_SPOTS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
_TUMBLES = 6


def draw_roll(view: MapView, hex: Hex, dice: Sequence[int], verdict: str, progress: float) -> None:
    """Above a hex, the dice tumble while `progress` goes from 0 to 1, and then their verdict shows."""
    if progress < 0:
        return
    canvas = view.canvas
    size = _SIZE if len(dice) == 1 else _SIZE * 0.7
    row = FRect(0, 0, (size + 4) * len(dice), size * bool(dice))
    row.midbottom = view.units(view.centre(hex) - Vector2(0, view.radius * 1.1))
    row.clamp_ip(view.rect.inflate(-8, -80))
    for index, die in enumerate(dice):
        at = row.x + (size + 4) * (index + 0.5), row.centery
        if progress < 1:
            tumbling = _face(1 + (die + int(progress * _TUMBLES) * 5) % 6, canvas.px(size))
            canvas.blit(pygame.transform.rotozoom(tumbling, (1 - progress) ** 2 * (300 + 70 * index), 1), at)
        else:
            canvas.blit(_face(die, canvas.px(size)), at)
    if progress >= 1:
        style = theme.STRONG._replace(size=16)
        above = row.centerx, row.top - 4
        note(canvas, verdict, above, "midbottom", view.rect, edge=theme.GOLD, style=style)


@lru_cache(maxsize=12)
def _face(number: int, size: int) -> Surface:
    face = sprites.rounded((size, size), size // 5, theme.TEXT, theme.INK, max(1, size // 24)).copy()
    for spot in map(int, _SPOTS[number]):
        at = Vector2(spot % 3 + 1, spot // 3 + 1) * size / 4
        pygame.draw.aacircle(face, theme.INK, at, size * 0.085)
    return face
