"""A board's labels as pictures to lay on the land, which fade where pieces stand on them or beside them."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.rules.board import Label
from game.ui.map.map_view import MapView
from game.ui.map.paint import place_names
from game.ui.map.paint.terrain_layout import Land
from game.ui.map.paint.time_of_day import LIGHTS

_FADED = (255, 255, 255, 56)
# How near a piece may come to a label's letters before the label fades, in hex radii.
_CLEARANCE = 0.2


def draw_place_names(land: Land, light: str, view: MapView, covered: Sequence[Rect]) -> None:
    """The view must be a recording's, in pixels of the whole map."""
    radius = view.radius
    for label, box, ends, height in _lines(land, radius):
        if view.near.colliderect(box):
            reach = round(height + 2 * _CLEARANCE * radius)
            near = box.inflate(reach, reach).collideobjectsall(covered)
            is_faded = any(rect.inflate(reach, reach).clipline(ends) for rect in near)
            picture = _picture(land, label, radius, light, is_faded)
            view.surface.blit(picture, picture.get_rect(center=box.center))


@lru_cache(maxsize=4)
def _lines(land: Land, radius: int) -> list[tuple[Label, Rect, tuple[Vector2, Vector2], float]]:
    """Each label that is large enough to read, with its box, the ends of its line, and its type's height."""
    lines = []
    for label in place_names.labels(land):
        height, spacing = place_names.style(land, label)
        if height * radius >= place_names.SMALLEST_LEGIBLE:
            box = Rect([round(length * radius) for length in place_names.extent(land, label)])
            half = Vector2(place_names.width(label.text, spacing) * height * radius / 2, 0).rotate(
                label.angle
            )
            lines.append((label, box, (box.center - half, box.center + half), height * radius))
    return lines


@lru_cache(maxsize=40)
def _picture(land: Land, label: Label, radius: int, light: str, is_faded: bool) -> Surface:
    if is_faded:
        picture = _picture(land, label, radius, light, False).copy()
        picture.fill(_FADED, special_flags=pygame.BLEND_RGBA_MULT)
        return picture
    picture = place_names.lettered(land, label, radius, LIGHTS[light])
    return picture.subsurface(picture.get_bounding_rect()).copy()
