"""The surface on which stamps are laid, before it is stretched to the size that is shown."""

from math import ceil, floor, log2

import pygame
from pygame import Surface, Vector2

from game.ui.map.tiles.sprites import clear

# Stamps are shrunk beforehand only if they would be laid on more than this many pixels for each one shown.
FINEST = 3


class StampSurface:
    """Lengths are in Tiled's pixels, with hex 0,0 centred on 0,0.

    What is shown has its top left at `corner`, and `size` pixels of its own, each `density` of Tiled's.
    """

    def __init__(self, corner: Vector2, density: Vector2, size: tuple[int, int]) -> None:
        self._corner, self._density, self._size = corner, density, size
        across, down = (2 ** max(0, ceil(log2(pixels / FINEST))) for pixels in density)
        self.shrink: tuple[int, int] = across, down
        self.left, self.top = (floor(corner.x / across) - 2) * across, (floor(corner.y / down) - 2) * down
        width, height = ceil(size[0] * density.x / across) + 6, ceil(size[1] * density.y / down) + 6
        self.right, self.bottom = self.left + width * across, self.top + height * down
        self.surface = clear((width, height))

    def to_surface(self, x: float, y: float) -> tuple[float, float]:
        """Where a point lies on the surface."""
        return (x - self.left) / self.shrink[0], (y - self.top) / self.shrink[1]

    def lay(self, sprite: Surface, x: float, y: float) -> None:
        """Centred on a point."""
        x, y = self.to_surface(x, y)
        left, top = floor(x - sprite.width / 2 + 0.5), floor(y - sprite.height / 2 + 0.5)
        if -sprite.width < left < self.surface.width and -sprite.height < top < self.surface.height:
            self.surface.blit(sprite, (left, top), special_flags=pygame.BLEND_PREMULTIPLIED)

    def stretched(self) -> Surface:
        start = self.to_surface(*self._corner)
        (width, x), (height, y) = (
            _fit(self.surface.size[axis], self.shrink[axis] / self._density[axis], start[axis])
            for axis in (0, 1)
        )
        shown = clear(self._size)
        stretched = pygame.transform.smoothscale(self.surface, (width, height))
        shown.blit(stretched, (-x, -y), special_flags=pygame.BLEND_PREMULTIPLIED)
        return shown


def _fit(length: int, zoom: float, start: float) -> tuple[int, int]:
    """The length to stretch to, and where `start` then lies."""
    if round((length - 1) * zoom) > length:  # enlarging spreads the span between the end pixels' centres
        return round((length - 1) * zoom), round((start - 0.5) * zoom + 0.5)
    return max(1, round(length * zoom)), round(start * zoom)
