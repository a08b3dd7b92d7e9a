"""Makes sprites of an artwork's stamps. Colours are premultiplied, so scaling leaves no dark fringe."""

from io import BytesIO

import pygame
from pygame import Surface

from game.content.tiled.image_limits import BadPicture, unplaced
from game.rules.artwork import WHITE, Colour, Picture, Stamp

Shrink = tuple[int, int]  # how many times narrower, and how many times lower
FULL_SIZE = (1, 1)
# A sprite up to this long is turned at twice its size, for smooth edges.
LONGEST_SMOOTHED = 1024


class Sprites:
    def __init__(self, pictures: tuple[Picture, ...]) -> None:
        """Their sizes must have been checked, since this decodes them."""
        self._pictures = [_decode(picture) for picture in pictures]
        self._made: dict[tuple[Stamp, Colour, Shrink], Surface] = {}

    def get(self, stamp: Stamp, tint: Colour, shrink: Shrink) -> Surface:
        key = unplaced(stamp), tint, shrink
        if key not in self._made:
            if shrink == FULL_SIZE:
                self._made[key] = self._make(stamp, tint)
            else:
                full = self.get(stamp, tint, FULL_SIZE)
                # Rounding up makes neighbours overlap a little, where rounding down would open seams.
                size = -(-full.width // shrink[0]), -(-full.height // shrink[1])
                self._made[key] = pygame.transform.smoothscale(full, size)
        return self._made[key]

    def _make(self, stamp: Stamp, tint: Colour) -> Surface:
        sprite = self._pictures[stamp.picture].subsurface(stamp.part)
        size = max(1, round(stamp.size[0])), max(1, round(stamp.size[1]))
        if size != sprite.size:
            sprite = _stretched(sprite, size)
        if any(stamp.flips):
            sprite = pygame.transform.flip(sprite, *stamp.flips)
        if stamp.angle % 360:
            sprite = _rotated(sprite, stamp.angle % 360)
        if tint != WHITE:
            *levels, alpha = tint
            sprite = sprite.copy()
            sprite.fill([*(level * alpha // 255 for level in levels), alpha], None, pygame.BLEND_RGBA_MULT)
        return sprite


def _stretched(sprite: Surface, size: tuple[int, int]) -> Surface:
    """Shrinking comes first, or a wide picture made tall would pass through a huge one."""
    least = min(size[0], sprite.width), min(size[1], sprite.height)
    return pygame.transform.smoothscale(pygame.transform.smoothscale(sprite, least), size)


def _rotated(sprite: Surface, angle: float) -> Surface:
    """Clockwise. It grows by whole pixels on every side, so that its centre stays where it was."""
    if max(sprite.size) > LONGEST_SMOOTHED:
        return pygame.transform.rotate(sprite, -angle)
    large = pygame.transform.rotate(pygame.transform.scale_by(sprite, 2), -angle)
    width, height = (
        own + (turned - 2 * own) // 4 * 2 + 2 for own, turned in zip(sprite.size, large.size, strict=True)
    )
    padded = clear((2 * width, 2 * height))
    padded.blit(large, large.get_rect(center=(width, height)), special_flags=pygame.BLEND_PREMULTIPLIED)
    return pygame.transform.smoothscale(padded, (width, height))


def _decode(picture: Picture) -> Surface:
    try:
        loaded = pygame.image.load(BytesIO(picture.data))
    except pygame.error as error:
        raise BadPicture("is damaged") from error
    surface = pygame.image.frombytes(pygame.image.tobytes(loaded, "BGRA"), loaded.size, "BGRA")
    if picture.clear:
        keyed = pygame.mask.from_threshold(surface, picture.clear, (1, 1, 1, 255))
        keyed.to_surface(surface, setcolor=(0, 0, 0, 0), unsetcolor=None)
    return surface.premul_alpha()


def clear(size: tuple[int, int]) -> Surface:
    return Surface(size, pygame.SRCALPHA, 32)
