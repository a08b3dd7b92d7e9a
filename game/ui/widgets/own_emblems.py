"""Draws the emblems that authors' scenarios bring."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from io import BytesIO

import pygame
from pygame import Surface

from game.rules.emblems import MOST_EMBLEMS, emblem_name
from game.ui.widgets.theme import Colour

# How far the levels of a silhouette may stray from its one colour, and in what share of its pixels further.
_SAME_COLOUR, _STRAY_SHARE = (48, 48, 48, 255), 0.03
# The authors' own emblems of every scenario that has been shown, by name.
_own_emblems: dict[str, bytes] = {}


def add_emblems(pictures: Iterable[bytes]) -> None:
    """Make a scenario's own emblems known, before any of its pieces is drawn."""
    _own_emblems.update((emblem_name(picture), picture) for picture in pictures)


def own_emblem(name: str, pixels: int, colour: Colour) -> Surface | None:
    decoded = _decoded(name) if name in _own_emblems else None
    return _fitted(*decoded, pixels, colour) if decoded else None


@lru_cache(maxsize=MOST_EMBLEMS)
def _decoded(name: str) -> tuple[Surface, bool] | None:
    """Its picture, and whether that is a silhouette. None if it cannot be drawn, as a save's may not."""
    from game.content.tiled.image_limits import BadPicture, check_emblem  # slow to import, and seldom needed

    with suppress(BadPicture, pygame.error):
        check_emblem(_own_emblems[name])
        loaded = pygame.image.load(BytesIO(_own_emblems[name]))
        picture = Surface(loaded.size, pygame.SRCALPHA)
        picture.blit(loaded)
        shape = pygame.mask.from_surface(picture)
        average = pygame.transform.average_color(picture, picture.get_rect(), True)
        alike = pygame.mask.from_threshold(picture, average, _SAME_COLOUR).overlap_area(shape, (0, 0))
        return picture, (1 - _STRAY_SHARE) * shape.count() <= alike < (
            1 - _STRAY_SHARE
        ) * picture.width * picture.height
    return None


def _fitted(picture: Surface, is_silhouette: bool, pixels: int, colour: Colour) -> Surface:
    """In the middle of a square. A silhouette takes the colour, as the game's own emblems do."""
    share, square = pixels / max(picture.size), Surface((pixels, pixels), pygame.SRCALPHA)
    small = pygame.transform.smoothscale(picture, [max(1, round(side * share)) for side in picture.size])
    square.blit(small, small.get_rect(center=square.get_rect().center))
    if is_silhouette:
        square.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
        square.fill((*colour[:3], 255), special_flags=pygame.BLEND_RGBA_MULT)
    return square
