"""A small picture of a whole map, painted a little each frame."""

import pygame
from pygame import Surface

from game.rules.board import Board
from game.ui.map.geometry import bounds
from game.ui.map.paint.painting import Painting

_LEAST_RADIUS = 8


class Thumbnail:
    def __init__(self, board: Board, size: tuple[int, int], light: str) -> None:
        box = bounds(board)
        fit = min(size[0] / box.w, size[1] / box.h)
        self.size, self.light = size, light
        self._radius = max(_LEAST_RADIUS, int(fit) + 1)
        self._origin = round(box.x * self._radius), round(box.y * self._radius)
        self._large = Surface((int(box.w * self._radius), int(box.h * self._radius)), depth=32)
        self._painting: Painting | None = Painting(board)
        self.picture = Surface((round(box.w * fit), round(box.h * fit)), depth=32)

    def work(self, hurry: bool) -> bool:
        """Improve the picture. Returns whether it is finished."""
        if self._painting:
            if self._painting.draw(self._large, self._origin, self._radius, light=self.light, hurry=hurry):
                self._painting = None
            self.picture = pygame.transform.smoothscale(self._large, self.picture.size)
        return self._painting is None
